"""What a name can be linked to: the KB's entities, those that the team added, and the project's NIL clusters."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from annotator.models import NilCluster, Project
from annotator.services.batching import chunks
from annotator.services.kb import knowledge_bases
from annotator.services.linking import nil_clusters, team_labels
from annotator.services.reading.readers import readers_within
from annotator.services.visibility import model_choice
from annotator.services.visibility.visibility import Visibility
from edl_core.errors import EdlError
from edl_core.kb import Entity
from edl_core.linking import Linker, Name, Ranker, name_of
from edl_core.linking.linker import Candidate
from edl_core.text import is_nil
from edl_core.transliteration.sound import is_latin

SHOWN = 6
SEARCH_RESULTS = 8
NEAR_CLUSTERS = 2
MAX_MATCHING_CLUSTERS = 50
MIN_PROBABILITY = 0.0005

open_ranker = lru_cache(maxsize=4)(Ranker.load)


def _ranker(visibility: Visibility) -> Ranker | None:
    version = model_choice.model_for(visibility)
    try:
        return open_ranker(version.folder) if version else None
    except EdlError:  # the suggestions job reports a damaged model
        return None


def _linker(visibility: Visibility, confirmed: Mapping[str, Counter[str]]) -> Linker | None:
    project = visibility.project
    kb, added = knowledge_bases.kb_if_built(project), knowledge_bases.as_entities(project.added.all())
    return Linker(kb, confirmed, added, _ranker(visibility)) if kb else None


def describe(project: Project, links: Iterable[str | None]) -> dict[str, dict[str, str]]:
    """A name and a description for each link that has them."""
    wanted, described = {link for link in links if link}, {}
    for chunk in chunks(link for link in wanted if is_nil(link)):
        for link, name, type in project.clusters.filter(link__in=chunk).values_list("link", "name", "type"):
            described[link] = {"name": name, "type": type, "description": f"Not in the knowledge base ({link})"}
    if ids := {link for link in wanted if not is_nil(link)}:
        kb = knowledge_bases.kb_if_built(project)
        described |= {id: _entity(entity) for id, entity in (kb.get(ids) if kb else {}).items()}
        for chunk in chunks(ids - described.keys()):
            described |= {e.id: _entity(e) for e in knowledge_bases.as_entities(project.added.filter(link__in=chunk))}
    return described


def _entity(entity: Entity) -> dict[str, str]:
    return {"name": entity.name, "type": entity.type, "description": entity.description}


def candidates(visibility: Visibility, start: int, end: int, type: str, translation: str) -> list[dict[str, Any]]:
    """What a span of the document at hand may refer to, best first: entities, and clusters with a name like it."""
    document = visibility.document
    assert document
    name = name_of(document.text[start:end], type, readers_within(visibility)(document.lang), translation)
    confirmed = team_labels.confirmed_links(visibility, name.keys)
    ranked = _ranked(visibility, confirmed, name)
    plausible = {entity.id for entity, probability in ranked if probability >= MIN_PROBABILITY}
    if confirmed:  # a confirmed link takes nearly all of the probability, and must not push its rivals off the list
        unconfirmed = _ranked(visibility, {}, name)
        plausible.update(entity.id for entity, probability in unconfirmed if probability >= MIN_PROBABILITY)
    entities = [
        {"id": entity.id, **_entity(entity), "probability": probability}
        for entity, probability in ranked
        if entity.id in plausible
    ]
    same = [link for votes in confirmed.values() for link in votes if is_nil(link)]
    near = [link for link in nil_clusters.clusters_of(visibility).near(name) if link not in same][:NEAR_CLUSTERS]
    first, last = _listed(visibility.project, same), _listed(visibility.project, near)
    return [*first, *entities[: SHOWN - len(last)], *last][:SHOWN]


def _ranked(visibility: Visibility, confirmed: Mapping[str, Counter[str]], name: Name) -> list[Candidate]:
    linker = _linker(visibility, confirmed)
    return linker.rank(name).candidates if linker else []


def _listed(project: Project, links: list[str]) -> list[dict[str, Any]]:
    described = describe(project, links)
    return [{"id": link, **described[link]} for link in dict.fromkeys(links) if link in described]


def search(visibility: Visibility, typed: str, type: str = "") -> list[dict[str, Any]]:
    """By English, by the original script, by romanization, by id or by address."""
    project, typed = visibility.project, typed.strip()
    name = name_of(typed, type, readers_within(visibility)(project.lang), typed if is_latin(typed) else "")
    linker = _linker(visibility, team_labels.confirmed_links(visibility, name.keys))
    entities = [{"id": entity.id, **_entity(entity)} for entity in (linker.search(name) if linker else [])]
    if by_id := _clusters_in_sight(visibility, project.clusters.filter(link=typed.upper())):
        return [*_listed(project, by_id), *entities][:SEARCH_RESULTS]
    links = _clusters_in_sight(visibility, project.clusters.filter(name__icontains=typed))[:NEAR_CLUSTERS]
    if name.parts:
        links += nil_clusters.clusters_of(visibility).near(name)[:1]
    return [*entities[:1], *_listed(project, links), *entities[1:]][:SEARCH_RESULTS]


def _clusters_in_sight(visibility: Visibility, matching: QuerySet[NilCluster]) -> list[str]:
    used = matching.filter(Exists(visibility.project.mentions.filter(link=OuterRef("link"))))
    links = list(used.values_list("link", flat=True)[:MAX_MATCHING_CLUSTERS])
    in_sight = team_labels.links_in_sight(visibility, links)
    return [link for link in links if link in in_sight]
