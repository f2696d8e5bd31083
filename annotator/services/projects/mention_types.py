"""A project's types of name, and their keys in the room."""

from collections.abc import Iterable, Mapping

import regex

from annotator.models import ClusterName, Project, Proposal, Suggestions
from annotator.services import locks
from annotator.services.schedule import changes
from edl_core.errors import EdlError
from edl_core.reading.notes import DESIGNATORS
from edl_core.text import PLACES

MAX_TYPES = 30
KEYS = "1234567890BCIOPTYZ"
"""Those that the room uses for nothing else."""
_TYPE_IN_PROPOSED_NAME = 2


def checked(types: Iterable[str]) -> list[str]:
    own = list(dict.fromkeys(types))
    if not 0 < len(own) <= MAX_TYPES or not all(
        regex.fullmatch(r"[^\s\p{C}]{1,30}(?<!\.NOM|\.NAM)", type) for type in own
    ):
        raise EdlError(f"A project has from 1 to {MAX_TYPES} types, each one short word, such as PER or ORG.")
    return own


def check_keys(keys: Mapping[str, str]) -> None:
    chosen = [key for key in keys.values() if key]
    if len(set(chosen)) < len(chosen) or not set(chosen) <= set(KEYS):
        raise EdlError(f"Give each type a key of its own, from {' '.join(KEYS)}.")


def add(project: Project, wanted: Iterable[str]) -> list[str]:
    """Returns those that were new."""
    with locks.changing(project.pk):
        project.refresh_from_db(fields=["types"])
        new = sorted(set(wanted) - {"", *project.types})
        if new:
            project.types = checked([*project.types, *new])
            project.save(update_fields=["types"])
    return new


def release_removed(project: Project) -> None:
    """Call it with the project's lock, when `project.types` has lost some. It refuses if people's work has those."""
    if used := project.mentions.exclude(type__in=project.types).first():
        raise EdlError(f"Names are already tagged {used.type}, so it cannot be removed. Merge it into another type.")
    if note := project.notes.filter(kind__in=DESIGNATORS).exclude(value__in=project.types).first():
        raise EdlError(
            f"The designator “{note.word}” points to {note.value}, so it cannot be removed. "
            "Merge it into another type, or delete that note."
        )
    project.added.exclude(type__in=project.types).update(type="")
    for cluster in project.clusters.exclude(type__in=["", *project.types]):
        mention = project.mentions.filter(link=cluster.link).first()
        cluster.type = mention.type if mention else ""
        cluster.save(update_fields=["type"])
    Suggestions.objects.filter(document__project=project).delete()


def rename(project: Project, old: str, new: str) -> None:
    """In every layer. If the project has the new type already, the two are merged."""
    with locks.changing(project.pk):
        project.refresh_from_db()
        if old not in project.types:
            raise EdlError(f"This project has no type {old}.")
        if old == new:
            return
        _rename_in_proposals(project, old, new)
        _rename_in_settings(project, old, new)
        # A layer with no such name may still have one in its history.
        changes.layers_changed(project.layers.filter(revision__gt=0))
        _refile_cluster_names(project, old, new)
        for rows in (project.mentions, project.clusters, project.added):
            rows.filter(type=old).update(type=new)
        project.notes.filter(kind__in=DESIGNATORS, value=old).update(value=new)
        _rename_in_findings(project, old, new)
        Suggestions.objects.filter(document__project=project).delete()
        changes.corpus_changed(project)


def _rename_in_settings(project: Project, old: str, new: str) -> None:
    keys = project.keys
    types = list(project.types)
    if new in types:
        types.remove(old)
    else:
        types[types.index(old)] = new
    project.types = checked(types)
    project.chosen_keys = {type: keys.get(type, keys[old]) for type in project.types}
    project.renamed = {former: new if now == old else now for former, now in project.renamed.items()} | {old: new}
    project.type_renames = [*project.type_renames, [old, new]]
    project.notes_revision += 1
    project.save(update_fields=["types", "chosen_keys", "renamed", "type_renames", "notes_revision"])


def _rename_in_proposals(project: Project, old: str, new: str) -> None:
    for proposal in Proposal.objects.filter(document__project=project).iterator():
        affected = [name for name in proposal.names if project.current_type(name[_TYPE_IN_PROPOSED_NAME]) == old]
        for name in affected:
            name[_TYPE_IN_PROPOSED_NAME] = new
        if affected:
            proposal.save(update_fields=["names"])


def _refile_cluster_names(project: Project, old: str, new: str) -> None:
    """A block starts with its type, or with LOC for any place. Names are compared only within one."""
    old_start, new_start = ("LOC " if type in PLACES else f"{type} " for type in (old, new))
    affected = project.mentions.filter(type=old).values("link")
    refiled = [
        ClusterName(
            project=project,
            link=name.link,
            block=(new_start + name.block.removeprefix(old_start))[:50],
            words=name.words,
        )
        for name in project.cluster_names.filter(link__in=affected, block__startswith=old_start)
    ]
    ClusterName.objects.bulk_create(refiled, ignore_conflicts=True)


def _rename_in_findings(project: Project, old: str, new: str) -> None:
    """Those that somebody has called right stay. The others' reasons name types, and the next check makes them anew."""
    project.findings.filter(is_dismissed=False).delete()
    for finding in project.findings.all():
        affected = [value for value in (finding.held, finding.proposed) if value and value["type"] == old]
        for value in affected:
            value["type"] = new
        if affected:
            finding.save(update_fields=["held", "proposed"])
