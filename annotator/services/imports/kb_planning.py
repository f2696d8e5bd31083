"""Decides what each of a project's stored ids becomes in another KB. Nothing here writes to the database."""

from dataclasses import dataclass, field
from typing import NamedTuple

from annotator.models import AddedEntity, Document, Project
from annotator.services.kb import former_ids
from annotator.services.projects import stored_names
from annotator.services.reading.readers import readers_for
from edl_core import kb as engine
from edl_core import text
from edl_core.kb.identity import Counterparts
from edl_core.kb.ids import is_global, qualified, unqualified
from edl_core.linking import Linker, name_of

SAMPLED_IDS = 30
"""How many ids from files are tried, to tell whether they are the new KB's."""
MIN_FITTING_SHARE = 1 / 3
"""They are if, for this share of them, the name that was linked fits the new KB's entity of that id."""
MIN_FITTING_PROBABILITY = 0.01
"""A name fits an entity to which the linker gives at least this probability."""


@dataclass
class Plan:
    moves: dict[str, str] = field(default_factory=dict)
    """Each id's next one, which may be the same."""
    kept: list[AddedEntity] = field(default_factory=list)
    """Entities of the old KB that the new one lacks."""
    taken_over: set[str] = field(default_factory=set)
    """The ids of added entities that the new KB has."""
    unknown: set[str] = field(default_factory=set)
    """The next ids of those that came in files, and that the new KB lacks too."""


class _LinkedName(NamedTuple):
    document_id: int
    mention: text.Mention


class Planner:
    """It remembers what is slow to work out, so that a second plan is quick."""

    def __init__(self, project: Project, old_kb: engine.KnowledgeBase, new_kb: engine.KnowledgeBase) -> None:
        self._old_kb = old_kb
        self._new_kb = new_kb
        kept_from_earlier_kbs = map(_as_entity, project.added.filter(author=""))
        self._counterparts = Counterparts(old_kb, new_kb, kept_from_earlier_kbs, type_name=project.current_type)
        self._known_counterparts: dict[str, engine.Entity | None] = {}
        self._are_files_for_new_kb: bool | None = None

    def plan(self, project: Project, links: set[str]) -> Plan:
        """An id is of the old KB, or else of an added entity, or else it came in a file."""
        plan = Plan()
        for link, entity in self._old_kb.get(links).items():
            if counterpart := self._counterpart(entity):
                plan.moves[link] = counterpart.id
            else:
                kept = former_ids.keep(project, self._old_kb, entity)
                plan.kept.append(kept)
                plan.moves[link] = kept.link
        for added in project.added.all():
            if added.link not in plan.moves:
                self._plan_added(added, plan)
        self._plan_imported(project, links - plan.moves.keys(), plan)
        return plan

    def _counterpart(self, entity: engine.Entity) -> engine.Entity | None:
        if entity.id not in self._known_counterparts:
            self._known_counterparts[entity.id] = self._counterparts.of(entity)
        return self._known_counterparts[entity.id]

    def _plan_added(self, added: AddedEntity, plan: Plan) -> None:
        entity = _as_entity(added)
        counterpart = self._counterparts.with_same_id(entity) if added.author else self._counterpart(entity)
        if counterpart:
            plan.moves[added.link] = counterpart.id
            plan.taken_over.add(added.link)
        elif self._new_kb.get([added.link]):  # the new KB uses its id for another entity
            plan.moves[added.link] = qualified(entity)
        else:
            plan.moves[added.link] = added.link

    def _plan_imported(self, project: Project, links: set[str], plan: Plan) -> None:
        in_new_kb = self._new_kb.get({*links, *map(unqualified, links)})
        matches = {}
        for link in links:
            if entity := in_new_kb.get(link) or in_new_kb.get(unqualified(link)):
                matches[link] = entity
        # An id that is not global, such as a bare number, may be in the new KB by coincidence.
        uncertain = {link: entity for link, entity in matches.items() if not is_global(link)}
        if uncertain and self._are_files_for_new_kb is None:
            self._are_files_for_new_kb = _do_names_fit(project, self._new_kb, uncertain)
        for link in links:
            if link in matches and (link not in uncertain or self._are_files_for_new_kb):
                plan.moves[link] = matches[link].id
                continue
            next_link = link
            if link in in_new_kb:  # the new KB uses the id for another entity
                unknown = engine.Entity(link, description=f"In a file, before switch {project.kb_switches}")
                next_link = qualified(unknown)
            plan.moves[link] = next_link
            plan.unknown.add(next_link)


def _as_entity(added: AddedEntity) -> engine.Entity:
    return engine.Entity(id=added.link, name=added.name, type=added.type, description=added.description)


def _do_names_fit(project: Project, kb: engine.KnowledgeBase, entities: dict[str, engine.Entity]) -> bool:
    """Whether the files were linked to this KB. Nothing but the names that they link says what their ids mean."""
    linker = Linker(kb, types=project.type_set)
    readers = readers_for(project)
    fits = []
    for link, (document_id, mention) in _sample_names(project, set(entities)).items():
        document = Document.objects.select_related("content").filter(pk=document_id).first()
        if document is None:
            continue
        surface = document.text[mention.start : mention.end]
        name = name_of(surface, mention.type, readers(document.lang), mention.translation)
        probabilities = {entity.id: probability for entity, probability in linker.rank(name).candidates}
        fits.append(probabilities.get(entities[link].id, 0) >= MIN_FITTING_PROBABILITY)
    return sum(fits) >= MIN_FITTING_SHARE * len(fits)


def _sample_names(project: Project, links: set[str]) -> dict[str, _LinkedName]:
    """For some of the links, a name that has it: from people's work if possible, and otherwise from proposals."""
    sample = {}
    names = project.mentions.filter(mention_type="NAM").select_related("layer")
    for link in sorted(links):
        if row := names.filter(link=link).first():
            mention = text.Mention(row.start, row.end, row.type, translation=row.translation)
            sample[link] = _LinkedName(row.layer.document_id, mention)
        if len(sample) == SAMPLED_IDS:
            return sample
    for document_id, proposed in stored_names.proposed_names(project):
        if proposed.link in links and len(sample) < SAMPLED_IDS:
            sample.setdefault(proposed.link, _LinkedName(document_id, proposed.as_mention()))
    return sample
