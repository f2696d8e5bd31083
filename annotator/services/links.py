"""What a name can be linked to: the KB's entities, those that the team added, and the project's NIL clusters."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from django.db.models import Exists, OuterRef

from annotator.models import Document, Project
from annotator.services import clusters, knowledge, labels
from annotator.services.batching import chunks
from annotator.services.reading import reader_for
from edl_core.errors import EdlError
from edl_core.kb import Entity
from edl_core.kb.sound import is_latin
from edl_core.linking import Linker, Ranker, name_of
from edl_core.text import is_nil

SHOWN = 6
MIN_PROBABILITY = 0.0005

open_ranker = lru_cache(maxsize=4)(Ranker.load)


def ranker_of(project: Project) -> Ranker | None:
    try:
        return open_ranker(project.live_model.folder) if project.live_model else None
    except EdlError:  # the suggestions job reports a damaged model
        return None


def _linker(project: Project, confirmed: Mapping[str, Counter[str]], is_blind: bool) -> Linker | None:
    kb, added = knowledge.kb_if_built(project), knowledge.as_entities(project.added.all())
    return Linker(kb, confirmed, added, None if is_blind else ranker_of(project)) if kb else None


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


def candidates(
    document: Document, start: int, end: int, type: str, translation: str, is_blind: bool
) -> list[dict[str, Any]]:
    """What a span may refer to, best first: entities, and clusters with a name like it."""
    project = document.project
    name = name_of(document.text[start:end], type, reader_for(project, document.lang, is_blind), translation)
    confirmed = {} if is_blind else labels.confirmed_links(project, name.keys, hidden_in(document))
    # A confirmed link takes nearly all of the probability, and must not push its rivals off the list.
    linkers = (_linker(project, votes, is_blind) for votes in [confirmed, {}][: 1 + bool(confirmed)])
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


def hidden_in(document: Document) -> Document | None:
    """The document itself, if several people have it: one's labels must not reach another as aids."""
    return document if document.takers > 1 or (document.takers and document.is_open) else None


def search(project: Project, typed: str, type: str = "", is_blind: bool = False) -> list[dict[str, Any]]:
    """By English, by the original script, by romanization, by id or by address."""
    typed = typed.strip()
    name = name_of(typed, type, reader_for(project, project.lang, is_blind), typed if is_latin(typed) else "")
    linker = _linker(project, {} if is_blind else labels.confirmed_links(project, name.keys), is_blind)
    entities = [{"id": entity.id, **_entity(entity)} for entity in (linker.search(name) if linker else [])]
    used = project.clusters.filter(Exists(project.mentions.filter(link=OuterRef("link")))).values_list(
        "link", flat=True
    )
    own = [] if is_blind else [*used.filter(link=typed.upper()), *used.filter(name__icontains=typed)[:2]]
    own += clusters.clusters_of(project).near(name)[:1] if name.parts and not is_blind else []
    nils = [{"id": id, **shown} for id, shown in describe(project, own).items()]
    return [*entities[:1], *nils, *entities[1:]][:8] if typed.upper() not in own else [*nils, *entities][:8]
