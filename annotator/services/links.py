"""What a name can be linked to: the KB's entities, those that the team added, and the project's NIL clusters."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from django.db.models import Exists, OuterRef

from annotator.models import Project
from annotator.services import clusters, knowledge, labels, model_choice
from annotator.services.batching import chunks
from annotator.services.reading import reader_for
from annotator.services.visibility import Visibility
from edl_core.errors import EdlError
from edl_core.kb import Entity
from edl_core.kb.sound import is_latin
from edl_core.linking import Linker, Ranker, name_of
from edl_core.text import is_nil

SHOWN = 6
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
    kb, added = knowledge.kb_if_built(project), knowledge.as_entities(project.added.all())
    return Linker(kb, confirmed, added, _ranker(visibility)) if kb else None


def describe(project: Project, links: Iterable[str | None]) -> dict[str, dict[str, str]]:
    """A name and a description for each link that has them."""
    wanted, described = {link for link in links if link}, {}
    for chunk in chunks(link for link in wanted if is_nil(link)):
        for link, name, type in project.clusters.filter(link__in=chunk).values_list("link", "name", "type"):
            described[link] = {"name": name, "type": type, "description": f"Not in the knowledge base ({link})"}
    if ids := {link for link in wanted if not is_nil(link)}:
        kb = knowledge.kb_if_built(project)
        described |= {id: _entity(entity) for id, entity in (kb.get(ids) if kb else {}).items()}
        for chunk in chunks(ids - described.keys()):
            described |= {e.id: _entity(e) for e in knowledge.as_entities(project.added.filter(link__in=chunk))}
    return described


def _entity(entity: Entity) -> dict[str, str]:
    return {"name": entity.name, "type": entity.type, "description": entity.description}


def candidates(visibility: Visibility, start: int, end: int, type: str, translation: str) -> list[dict[str, Any]]:
    """What a span of the document at hand may refer to, best first: entities, and clusters with a name like it."""
    project, document, is_blind = visibility.project, visibility.document, visibility.is_blind
    assert document
    name = name_of(document.text[start:end], type, reader_for(project, document.lang, is_blind), translation)
    confirmed = labels.allowed_links(visibility, name.keys)
    linkers = [_linker(visibility, confirmed)]
    if confirmed:  # a confirmed link takes nearly all of the probability, and must not push its rivals off the list
        linkers.append(_linker(visibility, {}))
    rankings = [linker.rank(name).candidates if linker else [] for linker in linkers]
    plausible = {entity.id for ranked in rankings for entity, probability in ranked if probability >= MIN_PROBABILITY}
    found: list[dict[str, Any]] = [
        {"id": e.id, **_entity(e), "probability": p} for e, p in rankings[0] if e.id in plausible
    ]
    same = [link for votes in confirmed.values() for link in votes if is_nil(link)]
    near = [] if is_blind else [link for link in clusters.clusters_of(project).near(name) if link not in same][:2]
    described = describe(project, [*same, *near])
    first, last = ([{"id": link, **described[link]} for link in dict.fromkeys(links)] for links in (same, near))
    return [*first, *found[: SHOWN - len(last)], *last][:SHOWN]


def search(project: Project, typed: str, type: str = "", is_blind: bool = False) -> list[dict[str, Any]]:
    """By English, by the original script, by romanization, by id or by address."""
    typed, visibility = typed.strip(), Visibility(project, is_blind=is_blind)
    name = name_of(typed, type, reader_for(project, project.lang, is_blind), typed if is_latin(typed) else "")
    linker = _linker(visibility, labels.allowed_links(visibility, name.keys))
    entities = [{"id": entity.id, **_entity(entity)} for entity in (linker.search(name) if linker else [])]
    used = project.clusters.filter(Exists(project.mentions.filter(link=OuterRef("link")))).values_list(
        "link", flat=True
    )
    own = [] if is_blind else [*used.filter(link=typed.upper()), *used.filter(name__icontains=typed)[:2]]
    own += clusters.clusters_of(project).near(name)[:1] if name.parts and not is_blind else []
    nils = [{"id": id, **shown} for id, shown in describe(project, own).items()]
    return [*entities[:1], *nils, *entities[1:]][:8] if typed.upper() not in own else [*nils, *entities][:8]
