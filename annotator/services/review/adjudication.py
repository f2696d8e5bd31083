"""Which documents need an adjudicator, and what the adjudicator is shown of one."""

from typing import NotRequired, TypedDict

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Sum

from annotator.models import ADJUDICATED, Document, Layer, Project
from annotator.services.layers.loading import LoadedLayer, load_layers
from annotator.services.layers.slots import MentionFields, value_of
from annotator.services.linking import candidates
from annotator.services.review import stats
from edl_core import text
from edl_core.curation.vote import Dispute, Outcome, SentenceWork, by_sentence


class PlacedName(MentionFields):
    start: int
    end: int


class VotedName(PlacedName):
    """A name that the annotators agree on, or that wins their vote."""

    agreed: NotRequired[bool]
    reasons: list[str]


Answer = list[PlacedName] | None
"""One annotator's names in some stretch of a sentence. None if they have not done the sentence."""


class DisputeView(TypedDict):
    start: int
    end: int
    about: str
    """What the annotators disagree about: "span", "type" or "link"."""
    is_decided: bool
    """Whether the vote settles all of it, links included."""
    waits: bool
    """Whether the vote gives no names here, so that only an adjudicator can."""
    answers: list[Answer]
    """In the order of the view's `people`."""


class SentenceView(TypedDict):
    rows: list[Answer]
    """In the order of the view's `people`."""
    disputes: list[DisputeView]
    changed: bool
    """Whether an annotator has changed it since it was adjudicated."""


class AdjudicationView(TypedDict):
    """It has the keys of a document's suggestions, and is shown in their place."""

    names: list[VotedName]
    hints: list[PlacedName]
    """Always empty."""
    entities: dict[str, candidates.Described]
    people: list[str]
    sentences: list[SentenceView]


def to_adjudicate(project: Project, q: str = "", only_waiting: bool = False) -> QuerySet[Document]:
    """The documents with a dispute, or with a sentence that has changed since it was adjudicated."""
    has_disputes = Q(tied_sentences__gt=0) if only_waiting else Q(disputed__gt=0)
    return project.documents.filter(Q(flagged__gt=0) | has_disputes, name__icontains=q)


def totals(project: Project) -> dict[str, int]:
    """How many sentences are disputed, tied and flagged in the documents to adjudicate."""
    return to_adjudicate(project).aggregate(
        disputed_sentences=Sum("disputed", default=0),
        waiting_sentences=Sum("tied_sentences", default=0),
        flagged_sentences=Sum("flagged", default=0),
    )


def next_document(project: Project) -> Document | None:
    """One of the documents to adjudicate, whenever there is any.

    Those that annotators still have come late, and last of all those that an adjudicator finished with something open.
    """
    stats.catch_up(project)
    layers = Layer.objects.filter(document=OuterRef("pk"))
    documents = to_adjudicate(project).alias(
        left_at=Subquery(layers.filter(name=ADJUDICATED).values("finished_at")),
        is_being_annotated=Exists(layers.of_annotators().taken().filter(finished_at=None)),
    )
    return documents.order_by(F("left_at").asc(nulls_first=True), "is_being_annotated", "pk").first()


def version(document: Document) -> str:
    """A string that changes whenever the document's view may have."""
    revisions = document.layers.order_by("pk").values_list("revision", flat=True)
    return ".".join(map(str, revisions)) or "none"


def view(document: Document) -> AdjudicationView:
    """What is agreed and what the vote gives, with a row for each annotator."""
    (annotated,) = load_layers([document])
    annotators = [loaded for loaded in annotated.annotators if loaded.reviews]
    work_by_annotator = [by_sentence(loaded.document) for loaded in annotators]
    flagged = annotated.flagged()
    names = []
    sentences = []
    for position, outcome in enumerate(annotated.votes):
        names += _voted_names(outcome)
        sentence = SentenceView(
            rows=[_row(work[position]) for work in work_by_annotator],
            disputes=[_dispute_view(dispute, position, annotators) for dispute in outcome.disputes],
            changed=position in flagged,
        )
        sentences.append(sentence)
    links: set[str | None] = set()
    for loaded in annotators:
        links.update(mention.kb_id for mention in loaded.document.mentions)
    return AdjudicationView(
        names=names,
        hints=[],
        entities=candidates.describe(document.project, links),
        people=[loaded.layer.name for loaded in annotators],
        sentences=sentences,
    )


def _placed(mention: text.Mention) -> PlacedName:
    return {"start": mention.start, "end": mention.end, **value_of(mention)}


def _row(work: SentenceWork) -> Answer:
    if not work.is_done:
        return None
    return [_placed(mention) for mention in work.mentions]


def _voted_names(outcome: Outcome) -> list[VotedName]:
    names: list[VotedName] = []
    reason = "Every annotator has this" if outcome.voters > 1 else "Only one annotator has done this sentence"
    for mention in outcome.agreed:
        names.append({**_placed(mention), "agreed": True, "reasons": [reason]})
    for dispute in outcome.disputes:
        for mention in dispute.winner or ():
            names.append({**_placed(mention), "reasons": [_why_it_wins(dispute)]})
    return names


def _why_it_wins(dispute: Dispute) -> str:
    winner = _spans_and_types(dispute.winner or [])
    backers = [name for name, answer in dispute.answers.items() if _spans_and_types(answer) == winner]
    if not backers:
        return "The vote, by span and then by type"
    return f"The vote goes with {', '.join(backers)}"


def _spans_and_types(mentions: list[text.Mention]) -> list[tuple[text.Span, str]]:
    return [(mention.span, mention.type) for mention in mentions]


def _dispute_view(dispute: Dispute, position: int, annotators: list[LoadedLayer]) -> DisputeView:
    answers: list[Answer] = []
    for loaded in annotators:
        if position in loaded.done:
            answers.append([_placed(mention) for mention in dispute.answers[loaded.layer.name]])
        else:
            answers.append(None)
    return DisputeView(
        start=dispute.start,
        end=dispute.end,
        about=dispute.about,
        is_decided=dispute.is_decided,
        waits=dispute.winner is None,
        answers=answers,
    )
