"""A project's types of name, and their keys in the room."""

from collections.abc import Iterable, Mapping

import regex

from annotator.models import ClusterName, Project, Suggestions
from annotator.services import locks
from annotator.services.projects import stored_names
from annotator.services.projects.stored_names import ProposedName
from annotator.services.schedule import changes
from edl_core.errors import EdlError
from edl_core.reading.notes import DESIGNATORS
from edl_core.text import PLACES

MAX_TYPES = 30
KEYS = "1234567890BCIOPTYZ"
"""The keys that a type can have: those that the room uses for nothing else."""
BLOCK_LENGTH = 50
"""The most characters in `ClusterName.block`."""
_TYPE_NAME = regex.compile(r"[^\s\p{C}]{1,30}(?<!\.NOM|\.NAM)")
"""One word that fits `Mention.type`. It must not end as the labels in files do that give a mention's kind."""


def checked(types: Iterable[str]) -> list[str]:
    """The types without repeats, if a project can have them."""
    distinct = list(dict.fromkeys(types))
    are_words = all(_TYPE_NAME.fullmatch(type) for type in distinct)
    if not 0 < len(distinct) <= MAX_TYPES or not are_words:
        raise EdlError(f"A project has from 1 to {MAX_TYPES} types, each one short word, such as PER or ORG.")
    return distinct


def check_keys(keys: Mapping[str, str]) -> None:
    chosen = [key for key in keys.values() if key]
    has_repeats = len(set(chosen)) < len(chosen)
    if has_repeats or not set(chosen) <= set(KEYS):
        raise EdlError(f"Give each type a key of its own, from {' '.join(KEYS)}.")


def add(project: Project, wanted: Iterable[str]) -> list[str]:
    """Add the types that the project lacks, and return them."""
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
    """Rename a type wherever it is stored. If the project has the new type already, the two are merged."""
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
    for former, current in project.renamed.items():
        if current == old:
            project.renamed[former] = new
    project.renamed[old] = new
    project.type_renames = [*project.type_renames, [old, new]]
    project.notes_revision += 1
    project.save(update_fields=["types", "chosen_keys", "renamed", "type_renames", "notes_revision"])


def _rename_in_proposals(project: Project, old: str, new: str) -> None:
    def renamed(name: ProposedName) -> ProposedName:
        return name._replace(type=new) if project.current_type(name.type) == old else name

    stored_names.rewrite_proposals(project, renamed)


def _refile_cluster_names(project: Project, old: str, new: str) -> None:
    """NIL names are compared only within one block, and a block depends on the type. So file them under the new one."""
    old_prefix = _block_prefix(old)
    new_prefix = _block_prefix(new)
    affected_links = project.mentions.filter(type=old).values("link")
    refiled = []
    for name in project.cluster_names.filter(link__in=affected_links, block__startswith=old_prefix):
        block = new_prefix + name.block.removeprefix(old_prefix)
        refiled.append(ClusterName(project=project, link=name.link, block=block[:BLOCK_LENGTH], words=name.words))
    ClusterName.objects.bulk_create(refiled, ignore_conflicts=True)


def _block_prefix(type: str) -> str:
    """A block starts with its type, or with LOC for any place."""
    return "LOC " if type in PLACES else f"{type} "


def _rename_in_findings(project: Project, old: str, new: str) -> None:
    """Only the dismissed ones stay. The others' reasons name types, and the next check makes them anew."""
    project.findings.filter(is_dismissed=False).delete()
    stored_names.replace_in_findings(project, "type", {old: new})
