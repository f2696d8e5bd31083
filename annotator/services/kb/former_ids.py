"""What an entity's id means, which may depend on the KB that the project had when somebody read it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from annotator.limits import NAME_LENGTH
from annotator.models import AddedEntity, Project
from annotator.services.batching import chunks
from annotator.services.kb import knowledge_bases
from annotator.services.schedule import changes
from edl_core import kb as engine
from edl_core.kb.identity import Counterparts
from edl_core.kb.ids import is_generated, is_global, qualified


class Meaning(NamedTuple):
    link: str
    """The present id."""
    dormant: AddedEntity | None = None
    """An entity of an earlier KB, which must be woken before a mention is linked to it."""


def meaning(project: Project, link: str, kb_switches: int | None = None) -> Meaning | None:
    """None if there never was such an id. With no `kb_switches`, the latest meaning counts."""
    if kb_switches == project.kb_switches:
        return _present(project, link)
    if kb_switches is None:
        earlier = (_former(project, link, then) for then in reversed(range(project.kb_switches)))
        return _present(project, link) or next(filter(None, earlier), None)
    if found := _former(project, link, kb_switches):
        return found
    # A page that is out of date still searches the present KB. If its own is deleted, nothing tells whose id this is.
    is_unambiguous = is_global(link) or knowledge_bases.former_kb(project, kb_switches) is not None
    return _present(project, link) if is_unambiguous else None


def _present(project: Project, link: str) -> Meaning | None:
    kb = knowledge_bases.kb_if_built(project)
    if kb and (entity := kb.get([link]).get(link)):
        return Meaning(entity.id)
    if added := project.added.filter(link=link).first():
        return Meaning(link, added if added.is_dormant else None)
    may_be_in_unbuilt_starter = kb is None and is_global(link)
    is_imported = project.imported_ids.filter(link=link).exists() or project.mentions.filter(link=link).exists()
    return Meaning(link) if is_imported or may_be_in_unbuilt_starter else None


def _former(project: Project, link: str, kb_switches: int) -> Meaning | None:
    if moved_to := recorded(project, [link], kb_switches).get(link):
        return _present(project, moved_to)
    # Nobody had used it by the time of the switch.
    old = knowledge_bases.former_kb(project, kb_switches)
    new = knowledge_bases.kb_if_built(project)
    entity = old.get([link]).get(link) if old else None
    if not (old and new and entity):
        return None
    if counterpart := Counterparts(old, new).of(entity):
        return Meaning(counterpart.id)
    kept = keep(project, old, entity)
    return _present(project, kept.link) or Meaning(kept.link, kept)


def recorded(project: Project, links: Iterable[str], kb_switches: int) -> dict[str, str]:
    """The present ids of those that were in use, or in the history, after so many switches."""
    moves: dict[str, str] = {}
    if kb_switches < project.kb_switches:
        for chunk in chunks(links):
            rows = project.former_ids.filter(kb_switches=kb_switches, link__in=chunk)
            moves.update(rows.values_list("link", "moved_to"))
    return moves


def keep(project: Project, old: engine.KnowledgeBase, entity: engine.Entity) -> AddedEntity:
    """An unsaved, dormant row for an entity that the next KB lacks, under an id that cannot mean another."""
    ids = [entity.id, *old.other_ids(entity.id)]
    safe_ids = [id for id in ids if is_global(id) or is_generated(id)]
    type = project.current_type(entity.type)
    return AddedEntity(
        project=project,
        link=safe_ids[0] if safe_ids else qualified(entity),
        name=entity.name,
        type=type if type in project.types else "",
        description=entity.description[:NAME_LENGTH],
        is_dormant=True,
    )


def wake(project: Project, entities: Collection[AddedEntity]) -> None:
    """Make them candidates. Call it with the project's lock."""
    for entity in entities:
        fields = {"name": entity.name, "type": entity.type, "description": entity.description}
        project.added.update_or_create(link=entity.link, defaults={"is_dormant": False}, create_defaults=fields)
    if entities:
        changes.aids_changed(project)
