"""A layer's history of edits.

A row never changes, though types are renamed and ids move. So each stored change says how many renames and switches of
KB the project had had, and is brought up to date when it is read.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypedDict
from uuid import UUID

from django.db.models import QuerySet

from annotator.models import Edit, Layer, Project
from annotator.services.kb import former_ids
from annotator.services.layers import sql
from annotator.services.layers.slots import Change, ChangeFields, EditRequest
from annotator.services.linking import nil_clusters
from edl_core.text import is_nil

LATEST = 200
"""How many gestures can be undone after a reload."""

Stored = dict[str, Any]
"""A change's fields, and where they apply: `kb_switches`, `type_renames`, and the `answer` to the question before."""


class HistoryEntry(TypedDict):
    id: UUID
    action: str
    """do, undo or redo."""
    label: str
    changes: list[ChangeFields]


def record(
    project: Project,
    layer: Layer,
    request: EditRequest,
    author: str,
    changes: Sequence[Change],
    replaced_answers: Mapping[int, str],
) -> None:
    """`replaced_answers` is by the position of the change."""
    counts = {"kb_switches": project.kb_switches, "type_renames": len(project.type_renames)}
    moment = {name: count for name, count in counts.items() if count}
    stored = [change.model_dump() | moment for change in changes]
    for position, answer in replaced_answers.items():
        stored[position]["answer"] = answer
    sql.insert(
        Edit,
        layer_id=layer.pk,
        uid=request.id.hex,
        author=author,
        action=request.action,
        label=request.label,
        changes=json.dumps(stored),
        created_at=sql.now(),
    )


def latest(project: Project, layer: Layer) -> list[HistoryEntry]:
    """The oldest first, in the project's present types and ids."""
    edits = list(layer.edits.order_by("-pk")[:LATEST])
    edits.reverse()
    _bring_up_to_date(project, edits)
    return [HistoryEntry(id=edit.uid, action=edit.action, label=edit.label, changes=edit.changes) for edit in edits]


def saved_changes(layer_name: str, request: EditRequest) -> list[ChangeFields] | None:
    """Of the edit with this id in somebody's layer, if it has been applied."""
    same = Edit.objects.filter(layer__document=request.document, layer__name=layer_name, uid=request.id)
    edit = same.select_related("layer__project").first()
    if edit is None:
        return None
    _bring_up_to_date(edit.layer.project, [edit])
    return list(edit.changes)


def _bring_up_to_date(project: Project, edits: Iterable[Edit]) -> None:
    """In memory only."""
    mentions_at: defaultdict[int, list[dict[str, Any]]] = defaultdict(list)
    for edit in edits:
        for change in edit.changes:
            change.pop("answer", None)
            renames_seen = change.pop("type_renames", 0)
            kb_switches = change.pop("kb_switches", 0)
            for mention in _mentions_in(change):
                mention["type"] = project.current_type(mention["type"], renames_seen)
                mentions_at[kb_switches].append(mention)
    for kb_switches, mentions in mentions_at.items():
        links = {mention["link"] for mention in mentions if mention["link"]}
        nils = set(filter(is_nil, links))
        moves = nil_clusters.follow(project, nils) | former_ids.recorded(project, links - nils, kb_switches)
        for mention in mentions:
            mention["link"] = moves.get(mention["link"], mention["link"])


def _mentions_in(change: Stored) -> list[dict[str, Any]]:
    return [value for value in (change["before"], change["after"]) if isinstance(value, dict)]


def _changes_in(edits: QuerySet[Edit]) -> Iterator[Stored]:
    for changes in edits.values_list("changes", flat=True).iterator():
        yield from changes


def links_in(edits: QuerySet[Edit], kb_switches: int) -> set[str]:
    """Of the edits that were made after just so many switches."""
    links: set[str] = set()
    for change in _changes_in(edits):
        if change.get("kb_switches", 0) == kb_switches:
            links.update(mention["link"] for mention in _mentions_in(change) if mention["link"])
    return links


def answer_to(home: Layer, document: int, asked: Change, present_answer: str) -> str:
    """What had been answered when this very question was last replaced or taken back."""
    if asked.after is None:
        return ""
    for change in _changes_in(home.edits.order_by("-pk")):
        is_here = (change["document"] or home.document_id) == document and change["slot"] == asked.slot
        if is_here and change["before"] == asked.after:
            # A change that records no answer left it on the sentence.
            return str(change.get("answer", present_answer))
    return ""
