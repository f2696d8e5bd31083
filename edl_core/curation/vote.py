"""Merges several people's work on a document. A sentence that somebody has not done is their abstention.

The most common answer wins. A non-speaker more often misses a name than invents one, so in a tie a name beats
silence. An explicit rejection beats a suggestion that was only accepted. Any other tie waits for an adjudicator.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple, TypeVar

from edl_core.text import NIL, Document, Mention, Span, is_nil

PASSIVE = "suggested"
"""The origin of a suggestion that was accepted as it was."""
T = TypeVar("T", bound=Hashable)


class SentenceWork(NamedTuple):
    annotator: str
    is_done: bool
    mentions: list[Mention]
    """Those that start in the sentence."""
    rejected: list[Span]


class Dispute(NamedTuple):
    start: int
    end: int
    about: str
    """span, type or link."""
    answers: dict[str, list[Mention]]
    """By annotator."""
    winner: list[Mention] | None
    """None if the names wait for an adjudicator."""
    is_decided: bool
    """False also if only a link waits, which the winner then has as undecided."""


class Outcome(NamedTuple):
    """For one sentence."""

    voters: int
    agreed: list[Mention]
    disputes: list[Dispute]
    rejected: list[Span]

    @property
    def mentions(self) -> list[Mention] | None:
        """None if nobody has done the sentence, or some of its names wait."""
        if not self.voters or any(dispute.winner is None for dispute in self.disputes):
            return None
        return [*self.agreed, *(mention for dispute in self.disputes for mention in dispute.winner or ())]


def by_sentence(document: Document) -> list[SentenceWork]:
    ends = [sentence.end for sentence in document.sentences]
    done = _done_sentences(document)
    work = [SentenceWork(document.annotator, position in done, [], []) for position in range(len(ends))]
    for mention in document.mentions:
        work[min(bisect_right(ends, mention.start), len(ends) - 1)].mentions.append(mention)
    for span in document.rejected:
        work[min(bisect_right(ends, span[0]), len(ends) - 1)].rejected.append(span)
    return work


def _done_sentences(document: Document) -> set[int]:
    if not document.annotated:
        return set()
    if document.reviewed is None:
        return set(range(len(document.sentences)))
    starts = [sentence.start for sentence in document.sentences]
    ends = [sentence.end for sentence in document.sentences]
    done: set[int] = set()
    for start, end in document.reviewed:
        done.update(range(bisect_left(starts, start), bisect_right(ends, end)))
    return done


def same_link(link: str | None) -> str | None:
    """People who both say NIL agree, whichever clusters their names fell in."""
    return NIL if is_nil(link) else link


def vote(layers: Sequence[Document]) -> list[Outcome]:
    """An outcome for each sentence. The layers are of one segmented text, and name their annotators."""
    return [_outcome([own for own in work if own.is_done]) for work in zip(*map(by_sentence, layers), strict=True)]


def overruled(outcome: Outcome, mentions: Sequence[Mention], rejected: Sequence[Span]) -> Outcome:
    """With these verdicts in place of the vote's on the same spans. Its disputes stay, and those that wait still do."""
    ruled = {mention.span for mention in mentions}.union(rejected)

    def standing(voted: list[Mention]) -> list[Mention]:
        return [mention for mention in voted if mention.span not in ruled]

    disputes = [
        dispute._replace(winner=standing(dispute.winner)) if dispute.winner else dispute for dispute in outcome.disputes
    ]
    agreed = [*standing(outcome.agreed), *mentions]
    return Outcome(outcome.voters, agreed, disputes, sorted({*outcome.rejected, *rejected}))


def clear_of(mentions: Iterable[Mention], spans: Iterable[Span]) -> list[Span]:
    """The spans that overlap none of the mentions."""
    taken = sorted(mention.span for mention in mentions)
    starts = [start for start, _ in taken]
    furthest_end = list(accumulate((end for _, end in taken), max, initial=0))
    return [(start, end) for start, end in spans if furthest_end[bisect_left(starts, end)] <= start]


def _outcome(voters: list[SentenceWork]) -> Outcome:
    rejected = sorted({span for voter in voters for span in voter.rejected})
    if len(voters) < 2:
        return Outcome(len(voters), [m for voter in voters for m in voter.mentions], [], rejected)
    marked = [{mention.span: mention for mention in voter.mentions} for voter in voters]
    common = set(marked[0]).intersection(*marked[1:])
    contested = set(marked[0]).union(*marked[1:]) - common
    refusals = [set(voter.rejected) for voter in voters]
    agreed, disputes = [], []
    for group in [*([span] for span in sorted(common)), *_overlapping(sorted(contested))]:
        answers = [_at(group, by_span) for by_span in marked]
        dispute = _settle(group, voters, answers, refusals)
        if dispute.about:
            disputes.append(dispute)
        else:
            agreed += dispute.winner or []
    return Outcome(len(voters), agreed, sorted(disputes, key=lambda d: (d.start, -d.end)), rejected)


def _at(spans: list[Span], by_span: dict[Span, Mention]) -> list[Mention]:
    return [by_span[span] for span in spans if span in by_span]


def _overlapping(spans: Iterable[Span]) -> list[list[Span]]:
    groups: list[list[Span]] = []
    reached = 0
    for start, end in spans:
        if start >= reached:
            groups.append([])
        groups[-1].append((start, end))
        reached = max(reached, end)
    return groups


def _leaders(choices: Iterable[T]) -> list[T]:
    counts = Counter(choices)
    return [choice for choice, count in counts.items() if count == max(counts.values())]


def _settle(
    group: list[Span], voters: list[SentenceWork], answers: list[list[Mention]], refusals: list[set[Span]]
) -> Dispute:
    readings = [tuple(mention.span for mention in answer) for answer in answers]
    leaders = _leaders(readings)

    def refused_by(reading: tuple[Span, ...]) -> bool:
        return any(
            rival != reading and rival in leaders and not refused.isdisjoint(reading)
            for rival, refused in zip(readings, refusals, strict=True)
        )

    def is_passive(reading: tuple[Span, ...]) -> bool:
        return all(
            m.origin == PASSIVE for answer, own in zip(answers, readings, strict=True) if own == reading for m in answer
        )

    if len(leaders) > 1:
        is_silence = not any(refused_by(reading) for reading in leaders)
        leaders = [own for own in leaders if not (is_passive(own) and refused_by(own)) and (own or not is_silence)]
    about = "span" if len(set(readings)) > 1 else ""
    winner: list[Mention] | None = [] if len(leaders) == 1 else None
    is_decided = winner is not None
    backers = [answer for answer, own in zip(answers, readings, strict=True) if [own] == leaders]
    for alike in zip(*backers, strict=True):
        # The mention that somebody worked on speaks for the rest.
        alike = tuple(sorted(alike, key=lambda mention: (mention.origin == PASSIVE, not mention.translation)))
        kinds = [(mention.type, mention.mention_type) for mention in alike]
        links = [same_link(mention.kb_id) for mention in alike if mention.kb_id]
        about = about or ("type" if len(set(kinds)) > 1 else "link" if len(set(links)) > 1 else "")
        (kind, *tied_kinds), (link, *tied_links) = _leaders(kinds), _leaders(links) or [None]
        is_decided = is_decided and not tied_kinds and not tied_links
        if tied_kinds or winner is None:
            winner = None
        else:
            chosen = None if tied_links else next(m.kb_id for m in alike if same_link(m.kb_id) == link)
            winner.append(replace(alike[kinds.index(kind)], kb_id=chosen))
    named = {voter.annotator: answer for voter, answer in zip(voters, answers, strict=True)}
    return Dispute(group[0][0], max(end for _, end in group), about, named, winner, is_decided)
