"""Applies edits (see slots.py) to layers."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import cache, partial
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from django.contrib.auth.models import User
from django.db import IntegrityError
from pydantic import ValidationError

from annotator.models import ADJUDICATED, Document, Layer, Project, Role
from annotator.services import access, locks
from annotator.services.kb import former_ids
from annotator.services.layers import history, layers, loading, slot_store
from annotator.services.layers.late_edits import Follower
from annotator.services.layers.slots import Change, MentionValue, Request
from annotator.services.linking import nil_clusters
from annotator.services.reading.readers import readers_within
from annotator.services.schedule import queue
from annotator.services.visibility import visibility
from edl_core.errors import EdlError
from edl_core.linking import Name, name_of
from edl_core.reading import Reader
from edl_core.text import MAX_NAME_CHARACTERS, NIL, is_nil, letters


class Result(NamedTuple):
    status: Literal["saved", "conflict", "refused"]
    message: str = ""
    changes: list[dict[str, Any]] | None = None
    """If saved, the changes as stored. In a conflict, with each `before` as it is now."""
    revision: int | None = None
    """Of the layer on the edit's document, if this very request changed it."""


class _Conflict(Exception):
    pass


class _NeedsProjectLock(Exception):
    """The edit turns out to write more than its layers."""


class _Edit(NamedTuple):
    """A request with all that can be worked out for it before a lock is taken."""

    request: Request
    user: User
    layer_name: str
    documents: dict[int, Document]
    """In the order of their ids, in which every edit locks them."""
    nil_names: dict[int, Name]
    """By the position of the change."""


class _Step(NamedTuple):
    """A change as it will be stored, and where."""

    document: Document
    layer: Layer
    change: Change


def apply(user: User, data: object) -> Result:
    try:
        request = Request.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        return Result("refused", f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
    wanted = {request.document, *(change.document for change in request.changes if change.document)}
    documents = {pk: row for pk in sorted(wanted) if (row := slot_store.document_for(user, pk, _roles_for(request)))}
    if len(documents) < len(wanted):
        return Result("refused", _not_allowed(request))
    if len({document.project_id for document in documents.values()}) > 1:
        return Result("refused", "An edit's documents must be in one project.")
    layer_name = user.username if request.layer == "own" else ADJUDICATED
    try:
        return _apply(_Edit(request, user, layer_name, documents, _nil_names(request, documents, layer_name)))
    except (_Conflict, EdlError, IntegrityError) as error:
        # One that is sent again ends here, since the history takes each id only once.
        if earlier := history.saved_changes(layer_name, request):
            return Result("saved", changes=earlier)
        if isinstance(error, _Conflict):
            return Result("conflict", "This was changed meanwhile, in another tab or by somebody else.", error.args[0])
        if isinstance(error, EdlError):
            return Result("refused", str(error))
        raise


def _roles_for(request: Request) -> Collection[str]:
    return access.at_least(Role.ANNOTATOR if request.layer == "own" else Role.ADJUDICATOR)


def _not_allowed(request: Request) -> str:
    what = "in any of your projects" if request.layer == "own" else "yours to adjudicate"
    return f"That document is not {what}."


def _nil_names(request: Request, documents: dict[int, Document], layer_name: str) -> dict[int, Name]:
    """Romanizing may have to wait for uroman to start."""

    @cache
    def reader_in(document: Document) -> Reader:
        return readers_within(visibility.in_document(document, layer_name))(document.lang)

    names = {}
    for position, change in enumerate(request.changes):
        mention = change.after
        if isinstance(mention, MentionValue) and is_nil(mention.link):
            document = documents[change.document or request.document]
            surface = document.text[slice(*change.numbers)]
            type = document.project.current_type(mention.type)
            names[position] = name_of(surface, type, reader_in(document), mention.translation)
    return names


def _apply(edit: _Edit) -> Result:
    """Most edits run side by side. One that may write to a cluster or an added entity runs alone."""
    project_id = edit.documents[edit.request.document].project_id
    if not edit.nil_names:
        with suppress(_NeedsProjectLock), locks.editing(project_id):
            return _save(edit, project_id, is_alone=False)
    with locks.changing(project_id):
        return _save(edit, project_id, is_alone=True)


def _save(edit: _Edit, project_id: int, is_alone: bool) -> Result:
    request = edit.request
    project = slot_store.project_for(edit.user, project_id, _roles_for(request))
    if project is None:
        raise EdlError(_not_allowed(request))
    revised = {pk: layers.revise(edit.layer_name, document) for pk, document in edit.documents.items()}
    home = revised[request.document].layer
    follower = Follower(project, request.kb_switches, request.type_renames)
    steps = _steps(edit, {pk: layer for pk, (layer, _) in revised.items()}, follower)
    if follower.dormant and not is_alone:
        raise _NeedsProjectLock
    former_ids.wake(project, follower.dormant.values())

    source_digests = _source_digests(steps) if home.is_adjudicated else {}
    in_sight = cache(partial(visibility.in_document, person=edit.layer_name))
    replaced_answers = {}
    settled = {}
    for position, (document, layer, change) in enumerate(steps):
        if change.kind == "question":
            replaced_answers[position] = _ask(home, layer, change)
            continue
        mention = change.after
        if isinstance(mention, MentionValue) and is_nil(mention.link) and position in edit.nil_names:
            name = edit.nil_names[position]._replace(type=mention.type)
            if mention.link == NIL:
                mention.link = nil_clusters.of_same_name(in_sight(document), name)
            mention.link = nil_clusters.settle(project, str(mention.link), name)
            settled[mention.link] = name
        slot_store.write(layer, document, change, source_digests.get((document.pk, change.slot), ""))
    for link, name in settled.items():
        nil_clusters.rename_if_outdated(project, link, name)

    worked_on = {step.document.pk for step in steps if step.change.kind != "question"}
    if begun := [pk for pk in sorted(worked_on) if not revised[pk].had_work]:
        queue.recount(project, begun)
    changes = [step.change for step in steps]
    history.record(project, home, request, edit.user.username, changes, replaced_answers)
    if any(map(_teaches, changes)):
        slot_store.outdate_suggestions(request.document)
    return Result("saved", changes=[change.model_dump() for change in changes], revision=home.revision)


def _steps(edit: _Edit, layer_of: dict[int, Layer], follower: Follower) -> list[_Step]:
    """Each change from what its slot holds, to its value in the project's present types and ids."""
    steps = []
    is_conflict = False
    for asked in edit.request.changes:
        document = edit.documents[asked.document or edit.request.document]
        layer = layer_of[document.pk]
        held = slot_store.read(layer, asked)
        is_as_expected = follower.still_holds(layer, asked, held)
        after = follower.after(asked, held if is_as_expected else None)
        _check(follower.project, document, asked.model_copy(update={"after": after}))
        is_conflict = is_conflict or not (is_as_expected or follower.is_done(held, after))
        steps.append(_Step(document, layer, asked.model_copy(update={"before": held, "after": after})))
    if is_conflict:
        pairs = zip(edit.request.changes, steps, strict=True)
        raise _Conflict([asked.model_copy(update={"before": step.change.before}).model_dump() for asked, step in pairs])
    return steps


def _source_digests(steps: list[_Step]) -> dict[tuple[int, str], str]:
    """For each sentence that is adjudicated, by its document and slot."""
    slots_in: defaultdict[Document, dict[int, str]] = defaultdict(dict)
    for document, _, change in steps:
        if change.kind == "sentence" and change.after is not None:
            slots_in[document][change.numbers[0]] = change.slot
    source_digests = {}
    for document, slots in slots_in.items():
        for sentence, digest in loading.source_digests(Document.objects.get(pk=document.pk), slots).items():
            source_digests[document.pk, slots[sentence]] = digest
    return source_digests


def _ask(home: Layer, layer: Layer, change: Change) -> str:
    """An answer belongs to its question, and comes back with it. Returns the answer that the sentence had."""
    (sentence,) = change.numbers
    answer = slot_store.answer_on(layer, sentence)
    if change.after != change.before:
        earlier_answer = history.answer_to(home, layer.document_id, change, answer)
        slot_store.write_question(layer, sentence, str(change.after or ""), earlier_answer)
    return answer


def _teaches(change: Change) -> bool:
    """Whether it says something that the document's other suggestions do not yet know."""
    if isinstance(change.after, MentionValue):
        return change.after.origin != "suggested" or change.before is not None
    return change.after == "rejected"


def _check(project: Project, document: Document, change: Change) -> None:
    if change.kind != "span":
        if change.numbers[0] >= document.sentence_count:
            raise EdlError(f"The document has only {document.sentence_count} sentences, counted from 0.")
        return
    start, end = change.numbers
    if not start < end <= len(document.text):
        raise EdlError(f"The span [{start}, {end}] is not within the {len(document.text)} characters of text.")
    if isinstance(change.after, MentionValue):
        if change.after.type not in project.types:
            raise EdlError(f"This project has no type {change.after.type}.")
        if end - start > MAX_NAME_CHARACTERS:
            raise EdlError(f"A name cannot be longer than {MAX_NAME_CHARACTERS} characters.")
        # An imported mention keeps its edges, wherever they are.
        if (
            change.before is None
            and change.after.origin != "imported"
            and not all(_is_between_letters(document.text, edge) for edge in (start, end))
        ):
            raise EdlError("A name cannot start or end between a letter and its marks.")


def _is_between_letters(text: str, offset: int) -> bool:
    start = max(0, offset - 30)
    # A mark that stands alone after a space is a token of its own.
    return text[offset - 1 : offset].isspace() or offset - start in accumulate(
        map(len, letters(text[start : offset + 1])), initial=0
    )
