"""Moves a project onto another KB, in one transaction. Every stored id goes on meaning the entity that it meant."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import F, Max, OuterRef, QuerySet, Subquery

from annotator.job_kinds import JobKind
from annotator.models import AddedEntity, Document, Edit, FormerId, KnowledgeBase, Project, Proposal, Suggestions
from annotator.services import locks
from annotator.services.batching import chunks
from annotator.services.jobs import runs
from annotator.services.kb import former_ids, imported_ids, knowledge_bases
from annotator.services.layers import history
from annotator.services.reading.readers import readers_for
from annotator.services.schedule import changes
from edl_core import kb as engine
from edl_core import text
from edl_core.errors import EdlError
from edl_core.kb.identity import Counterparts
from edl_core.kb.ids import is_global, qualified, unqualified
from edl_core.linking import Linker, name_of

SAMPLED_IDS = 30
RECOGNISED_SHARE = 1 / 3
"""Ids from files are a KB's if, in this share of a sample, the name that was linked fits its entity of that id."""
PLAUSIBLE = 0.01
_LINK_IN_PROPOSED_NAME = 4


class _Ids(NamedTuple):
    in_use: set[str]
    """In mentions and proposals."""
    remembered: set[str]
    """Wherever else an undo or a late edit may find them."""


@dataclass
class _Plan:
    moves: dict[str, str] = field(default_factory=dict)
    """Each id's next one, which may be the same."""
    kept: list[AddedEntity] = field(default_factory=list)
    """Entities of the old KB that the new one lacks."""
    taken_over: set[str] = field(default_factory=set)
    """Added entities that the new KB has."""
    unknown: set[str] = field(default_factory=set)
    """The next ids of those that came in files, and that the new KB lacks too."""


def switch(run: runs.Run, chosen: KnowledgeBase | None, new: engine.KnowledgeBase) -> None:
    """The job's `carried` then says how many ids in use changed, and how many entities in use were kept."""
    project = run.project
    if project.kb == chosen:
        run.remember(params=run.job.params | {"carried": [0, 0]})
        return
    old = knowledge_bases.kb_for(project, run.progress)
    run.progress("Carrying links over", 0, 0)
    edits = Edit.objects.filter(layer__project=project)
    with locks.changing(project.pk):  # no edit is under way, so all that are still to come get higher ids
        last_read = edits.aggregate(last=Max("pk"))["last"] or 0
    # The slow work is done first, while people can still save. Only what they add meanwhile is left for later.
    in_history = history.links_in(edits.filter(pk__lte=last_read), project.kb_switches)
    planner = _Planner(project, old, new)
    planner.plan(project, _stored_ids(project, in_history))

    with run.publishing():
        project = run.project
        if chosen and not KnowledgeBase.objects.filter(pk=chosen.pk).exists():
            raise EdlError("That knowledge base has been deleted.")
        in_history |= history.links_in(edits.filter(pk__gt=last_read), project.kb_switches)
        ids = _stored_ids(project, in_history)
        plan = planner.plan(project, ids)
        _move_ids(project, plan)
        kept = _keep_entities(project, plan, ids.in_use)
        Project.objects.filter(pk=project.pk).update(
            kb=chosen,
            kb_switches=F("kb_switches") + 1,
            former_kbs=project.former_kbs | {str(project.kb_switches): project.kb and project.kb.folder_name},
        )
        changes.aids_changed(project)
        runs.enqueue(JobKind.GLOSSARY, project)
        changed = sum(plan.moves[link] != link for link in ids.in_use)
        run.remember(params=run.job.params | {"carried": [changed, kept]})


def _stored_ids(project: Project, in_history: set[str]) -> _Ids:
    in_use = set(project.mentions.values_list("link", flat=True).distinct())
    in_use.update(mention.kb_id or "" for _, mention in _proposed(project))
    remembered = set(in_history)
    for rows, column in [*_columns_with_ids(project), (project.imported_ids.all(), "link")]:
        remembered.update(rows.order_by().values_list(column, flat=True).distinct())
    for declined in project.clusters.values_list("declined", flat=True):
        remembered.update(declined)
    for held, proposed in project.findings.values_list("held", "proposed"):
        remembered.update(value["link"] for value in (held, proposed) if value)
    remembered.update(project.added.values_list("link", flat=True))
    return _Ids(_of_entities(in_use), _of_entities(remembered))


def _of_entities(links: set[str]) -> set[str]:
    return {link for link in links if link and not text.is_nil(link)}


def _columns_with_ids(project: Project) -> list[tuple[QuerySet[Any], str]]:
    """Besides the mentions'."""
    return [
        (project.clusters.all(), "moved_to"),
        (project.relinks.all(), "source"),
        (project.relinks.all(), "target"),
        (project.former_ids.filter(kb_switches__lt=project.kb_switches), "moved_to"),
    ]


def _proposals(project: Project) -> Iterator[Proposal]:
    return Proposal.objects.filter(document__project=project).iterator()


def _proposed(project: Project) -> Iterator[tuple[int, text.Mention]]:
    for proposal in _proposals(project):
        yield from ((proposal.document_id, text.Mention(*name)) for name in proposal.names)


class _Planner:
    """Decides what each id becomes. It remembers what is slow to work out, so that a second plan is quick."""

    def __init__(self, project: Project, old: engine.KnowledgeBase, new: engine.KnowledgeBase) -> None:
        self._old = old
        self._new = new
        kept = map(_as_entity, project.added.filter(author=""))
        self._counterparts = Counterparts(old, new, kept, type_name=project.current_type)
        self._found: dict[str, engine.Entity | None] = {}
        self._are_files_for_new_kb: bool | None = None

    def plan(self, project: Project, ids: _Ids) -> _Plan:
        plan = _Plan()
        wanted = ids.in_use | ids.remembered
        for link, entity in self._old.get(wanted).items():
            if counterpart := self._counterpart(entity):
                plan.moves[link] = counterpart.id
            else:
                plan.kept.append(former_ids.keep(project, self._old, entity))
                plan.moves[link] = plan.kept[-1].link
        for added in project.added.all():
            if added.link not in plan.moves:
                self._plan_added(added, plan)
        self._plan_imported(project, wanted - plan.moves.keys(), plan)
        return plan

    def _counterpart(self, entity: engine.Entity) -> engine.Entity | None:
        if entity.id not in self._found:
            self._found[entity.id] = self._counterparts.of(entity)
        return self._found[entity.id]

    def _plan_added(self, added: AddedEntity, plan: _Plan) -> None:
        entity = _as_entity(added)
        counterpart = self._counterparts.with_same_id(entity) if added.author else self._counterpart(entity)
        if counterpart:
            plan.moves[added.link] = counterpart.id
            plan.taken_over.add(added.link)
        elif self._new.get([added.link]):
            plan.moves[added.link] = qualified(entity)
        else:
            plan.moves[added.link] = added.link

    def _plan_imported(self, project: Project, links: set[str], plan: _Plan) -> None:
        found = self._new.get({*links, *map(unqualified, links)})
        matches = {link: entity for link in links if (entity := found.get(link) or found.get(unqualified(link)))}
        doubtful = {link: entity for link, entity in matches.items() if not is_global(link)}
        if doubtful and self._are_files_for_new_kb is None:
            self._are_files_for_new_kb = _do_names_fit(project, self._new, doubtful)
        for link in links:
            if link in matches and (link not in doubtful or self._are_files_for_new_kb):
                plan.moves[link] = matches[link].id
                continue
            stranger = engine.Entity(link, description=f"In a file, before switch {project.kb_switches}")
            plan.moves[link] = qualified(stranger) if link in found else link
            plan.unknown.add(plan.moves[link])


def _as_entity(added: AddedEntity) -> engine.Entity:
    return engine.Entity(added.link, added.name, added.type, added.description)


def _do_names_fit(project: Project, kb: engine.KnowledgeBase, entities: dict[str, engine.Entity]) -> bool:
    """Whether the files were linked to this KB. Nothing but the names that they link says what their ids mean."""
    linker, readers = Linker(kb), readers_for(project)
    fits = []
    for link, (document_id, mention) in _sample(project, set(entities)).items():
        document = Document.objects.select_related("content").filter(pk=document_id).first()
        if document:
            surface = document.text[mention.start : mention.end]
            name = name_of(surface, mention.type, readers(document.lang), mention.translation)
            chances = {entity.id: probability for entity, probability in linker.rank(name).candidates}
            fits.append(chances.get(entities[link].id, 0) >= PLAUSIBLE)
    return sum(fits) >= RECOGNISED_SHARE * len(fits)


def _sample(project: Project, links: set[str]) -> dict[str, tuple[int, text.Mention]]:
    """For some of the links, a name that has it, with its document."""
    sample = {}
    names = project.mentions.filter(mention_type="NAM").select_related("layer")
    for link in sorted(links):
        if row := names.filter(link=link).first():
            mention = text.Mention(row.start, row.end, row.type, translation=row.translation)
            sample[link] = (row.layer.document_id, mention)
        if len(sample) == SAMPLED_IDS:
            return sample
    for document_id, mention in _proposed(project):
        if mention.kb_id in links and len(sample) < SAMPLED_IDS:
            sample.setdefault(mention.kb_id, (document_id, mention))
    return sample


def _move_ids(project: Project, plan: _Plan) -> None:
    """One statement for each column, since two entities may have swapped their ids."""
    FormerId.objects.bulk_create(
        FormerId(project=project, kb_switches=project.kb_switches, link=link, moved_to=moved_to)
        for link, moved_to in plan.moves.items()
    )
    moved = project.former_ids.filter(kb_switches=project.kb_switches).exclude(link=F("moved_to"))
    moved_mentions = project.mentions.filter(link__in=moved.values("link"))
    changes.layers_changed(project.layers.filter(pk__in=moved_mentions.values("layer")))
    for rows, column in [(project.mentions.all(), "link"), *_columns_with_ids(project)]:
        next_id = Subquery(moved.filter(link=OuterRef(column)).values("moved_to"))
        rows.filter(**{f"{column}__in": moved.values("link")}).update(**{column: next_id})

    moves = {link: moved_to for link, moved_to in plan.moves.items() if moved_to != link}
    _move_in_proposals(project, moves)
    _move_in_findings(project, moves)
    for cluster in project.clusters.exclude(declined=[]):
        cluster.declined = [plan.moves[link] for link in cluster.declined]
        cluster.save(update_fields=["declined"])
    project.clusters.exclude(offer="").update(offer="")
    project.imported_ids.all().delete()
    imported_ids.record(project, plan.unknown)
    Suggestions.objects.filter(document__project=project).delete()


def _move_in_proposals(project: Project, changes: dict[str, str]) -> None:
    for proposal in _proposals(project):
        affected = [name for name in proposal.names if name[_LINK_IN_PROPOSED_NAME] in changes]
        for name in affected:
            name[_LINK_IN_PROPOSED_NAME] = changes[name[_LINK_IN_PROPOSED_NAME]]
        if affected:
            proposal.save(update_fields=["names"])


def _move_in_findings(project: Project, changes: dict[str, str]) -> None:
    for finding in project.findings.all():
        affected = [value for value in (finding.held, finding.proposed) if value and value["link"] in changes]
        for value in affected:
            value["link"] = changes[value["link"]]
        if affected:
            finding.save(update_fields=["held", "proposed"])


def _keep_entities(project: Project, plan: _Plan, in_use: set[str]) -> int:
    """Returns how many of the old KB's entities that are in use became added ones."""
    for chunk in chunks(plan.taken_over):
        project.added.filter(link__in=chunk).delete()
    for added in project.added.all():
        if plan.moves[added.link] != added.link:
            moved_to = plan.moves[added.link]
            project.added.filter(link=moved_to).delete()  # the same id is the same name, type and description
            project.added.filter(pk=added.pk).update(link=moved_to)
    AddedEntity.objects.bulk_create(plan.kept, ignore_conflicts=True)
    next_in_use = {plan.moves[link] for link in in_use}
    for chunk in chunks(next_in_use):
        project.added.filter(link__in=chunk, is_dormant=True).update(is_dormant=False)
    return len({entity.link for entity in plan.kept} & next_in_use)
