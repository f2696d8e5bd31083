"""Merges several people's work on a document. A sentence that somebody has not done is their abstention.

The most common answer wins. A non-speaker more often misses a name than invents one, so in a tie a name beats
silence. An explicit rejection beats a suggestion that was only accepted. Any other tie waits for an adjudicator.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, chain
from typing import NamedTuple, TypeVar

from edl_core.text import NIL, Document, Mention, Span, is_nil

ACCEPTED_SUGGESTION = "suggested"
"""The origin of a suggestion that was accepted as it was."""
Choice = TypeVar("Choice", bound=Hashable)


class SentenceWork(NamedTuple):
    """What one annotator made of one sentence."""

    annotator: str
    is_done: bool
    mentions: list[Mention]
    """Those that start in the sentence."""
    rejected: list[Span]


class Dispute(NamedTuple):
    """A stretch of a sentence on which the annotators differ."""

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
    """The result of the vote on one sentence."""

    voters: int
    agreed: list[Mention]
    disputes: list[Dispute]
    rejected: list[Span]

    @property
    def mentions(self) -> list[Mention] | None:
        """None if nobody has done the sentence, or some of its names wait."""
        if not self.voters:
            return None
        mentions = list(self.agreed)
        for dispute in self.disputes:
            if dispute.winner is None:
                return None
            mentions += dispute.winner
        return mentions


class _Ballot(NamedTuple):
    """One annotator's answer on a group of overlapping spans."""

    annotator: str
    mentions: list[Mention]
    spans: tuple[Span, ...]
    """Those of the mentions. Empty if the annotator marked nothing here."""
    rejected: set[Span]


class _NameVote(NamedTuple):
    """The vote on one name's type and link, among those who marked its span."""

    about: str
    """type or link; empty if all agree."""
    winner: Mention | None
    """None if the types tie."""
    is_decided: bool


def by_sentence(document: Document) -> list[SentenceWork]:
    done = _done_sentences(document)
    work = [
        SentenceWork(annotator=document.annotator, is_done=position in done, mentions=[], rejected=[])
        for position in range(len(document.sentences))
    ]
    ends = [sentence.end for sentence in document.sentences]

    def work_at(offset: int) -> SentenceWork:
        """An offset between sentences goes with the next one, and one after them all with the last."""
        position = bisect_right(ends, offset)
        return work[min(position, len(work) - 1)]

    for mention in document.mentions:
        work_at(mention.start).mentions.append(mention)
    for start, end in document.rejected:
        work_at(start).rejected.append((start, end))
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


def comparable_link(link: str | None) -> str | None:
    """People who both say NIL agree, whichever clusters their names fell in."""
    return NIL if is_nil(link) else link


def vote(layers: Sequence[Document]) -> list[Outcome]:
    """An outcome for each sentence. The layers are of one segmented text, and name their annotators."""
    work_by_layer = [by_sentence(layer) for layer in layers]
    outcomes = []
    for work_on_sentence in zip(*work_by_layer, strict=True):
        voters = [work for work in work_on_sentence if work.is_done]
        outcomes.append(_outcome(voters))
    return outcomes


def overruled(outcome: Outcome, mentions: Sequence[Mention], rejected: Sequence[Span]) -> Outcome:
    """The outcome with these verdicts in place of the vote's on the same spans.

    Its disputes stay, and those that wait still do.
    """
    ruled_spans = {mention.span for mention in mentions}.union(rejected)

    def still_standing(voted: list[Mention]) -> list[Mention]:
        return [mention for mention in voted if mention.span not in ruled_spans]

    disputes = []
    for dispute in outcome.disputes:
        if dispute.winner:
            dispute = dispute._replace(winner=still_standing(dispute.winner))
        disputes.append(dispute)
    return Outcome(
        voters=outcome.voters,
        agreed=[*still_standing(outcome.agreed), *mentions],
        disputes=disputes,
        rejected=sorted({*outcome.rejected, *rejected}),
    )


def clear_of(mentions: Iterable[Mention], spans: Iterable[Span]) -> list[Span]:
    """The spans that overlap none of the mentions."""
    taken = sorted(mention.span for mention in mentions)
    starts = [start for start, _ in taken]
    # Element i is the furthest end of the first i mentions.
    furthest_ends = list(accumulate((end for _, end in taken), max, initial=0))
    clear = []
    for start, end in spans:
        started = bisect_left(starts, end)  # how many mentions start before the span ends
        if furthest_ends[started] <= start:
            clear.append((start, end))
    return clear


def _outcome(voters: list[SentenceWork]) -> Outcome:
    if not voters:
        return Outcome(voters=0, agreed=[], disputes=[], rejected=[])
    if len(voters) == 1:
        (voter,) = voters
        return Outcome(voters=1, agreed=list(voter.mentions), disputes=[], rejected=sorted(set(voter.rejected)))

    rejections = [set(voter.rejected) for voter in voters]
    all_rejected = sorted(set(chain.from_iterable(rejections)))
    marks = [_by_span(voter.mentions) for voter in voters]
    agreed: list[Mention] = []
    disputes = []
    for group in _groups_to_vote_on(marks):
        ballots = []
        for voter, marked, rejected in zip(voters, marks, rejections, strict=True):
            spans = tuple(span for span in group if span in marked)
            ballots.append(_Ballot(voter.annotator, [marked[span] for span in spans], spans, rejected))
        result = _settle(group, ballots)
        if result.about:
            disputes.append(result)
        elif result.winner:
            agreed += result.winner
    disputes.sort(key=lambda dispute: (dispute.start, -dispute.end))
    return Outcome(voters=len(voters), agreed=agreed, disputes=disputes, rejected=all_rejected)


def _by_span(mentions: list[Mention]) -> dict[Span, Mention]:
    return {mention.span: mention for mention in mentions}


def _groups_to_vote_on(marks: list[dict[Span, Mention]]) -> list[list[Span]]:
    """Each span that all of the voters marked is a group by itself. Other spans are grouped where they overlap."""
    first, *others = marks
    unanimous = set(first).intersection(*others)
    contested = set(first).union(*others) - unanimous
    return [[span] for span in sorted(unanimous)] + _overlapping(sorted(contested))


def _overlapping(spans: Iterable[Span]) -> list[list[Span]]:
    """Group spans that come in order."""
    groups: list[list[Span]] = []
    group_end = 0
    for start, end in spans:
        if start >= group_end:
            groups.append([])
        groups[-1].append((start, end))
        group_end = max(group_end, end)
    return groups


def _leaders(choices: list[Choice]) -> list[Choice]:
    """The commonest choice, or all of those that tie."""
    if len(set(choices)) <= 1:  # the usual case, which is not worth counting
        return choices[:1]
    counts = Counter(choices)
    most_votes = max(counts.values())
    return [choice for choice, votes in counts.items() if votes == most_votes]


def _settle(group: list[Span], ballots: list[_Ballot]) -> Dispute:
    """Vote on the spans, and then on each winning span's type and link. If all agree, the result's `about` is empty."""
    about = ""
    if len({ballot.spans for ballot in ballots}) > 1:
        about = "span"
    winner = None
    is_decided = False

    winning_spans = _winning_spans(ballots)
    if winning_spans is not None:
        backers = [ballot.mentions for ballot in ballots if ballot.spans == winning_spans]
        name_votes = [_vote_on_name(on_one_span) for on_one_span in zip(*backers, strict=True)]
        for name_vote in name_votes:
            about = about or name_vote.about
        winning_names = [name_vote.winner for name_vote in name_votes if name_vote.winner]
        if len(winning_names) == len(name_votes):
            winner = winning_names
        is_decided = all(name_vote.is_decided for name_vote in name_votes)

    return Dispute(
        start=min(start for start, _ in group),
        end=max(end for _, end in group),
        about=about,
        answers={ballot.annotator: ballot.mentions for ballot in ballots},
        winner=winner,
        is_decided=is_decided,
    )


def _winning_spans(ballots: list[_Ballot]) -> tuple[Span, ...] | None:
    """The spans that most of the voters marked, which may be none at all. None for a tie that no rule breaks."""
    leaders = _leaders([ballot.spans for ballot in ballots])
    if len(leaders) > 1:
        leaders = _break_tie(leaders, ballots)
    return leaders[0] if len(leaders) == 1 else None


def _break_tie(leaders: list[tuple[Span, ...]], ballots: list[_Ballot]) -> list[tuple[Span, ...]]:
    tied_ballots = [ballot for ballot in ballots if ballot.spans in leaders]
    rejected = [spans for spans in leaders if _is_rejected_by_a_rival(spans, tied_ballots)]
    if not rejected:
        return [spans for spans in leaders if spans]  # a name beats silence
    beaten = [spans for spans in rejected if _was_only_accepted(spans, tied_ballots)]
    return [spans for spans in leaders if spans not in beaten]


def _is_rejected_by_a_rival(spans: tuple[Span, ...], ballots: list[_Ballot]) -> bool:
    rivals = [ballot for ballot in ballots if ballot.spans != spans]
    return any(not rival.rejected.isdisjoint(spans) for rival in rivals)


def _was_only_accepted(spans: tuple[Span, ...], ballots: list[_Ballot]) -> bool:
    """Whether everybody who has these spans took them as they were suggested."""
    for ballot in ballots:
        if ballot.spans == spans and any(mention.origin != ACCEPTED_SUGGESTION for mention in ballot.mentions):
            return False
    return True


def _vote_on_name(on_one_span: Sequence[Mention]) -> _NameVote:
    # A mention that somebody worked on speaks for the rest.
    mentions = sorted(on_one_span, key=lambda mention: (mention.origin == ACCEPTED_SUGGESTION, not mention.translation))
    types = [(mention.type, mention.mention_type) for mention in mentions]
    linked = [mention for mention in mentions if mention.kb_id]
    links = [comparable_link(mention.kb_id) for mention in linked]

    about = ""
    if len(set(types)) > 1:
        about = "type"
    elif len(set(links)) > 1:
        about = "link"

    leading_types = _leaders(types)
    if len(leading_types) > 1:
        return _NameVote(about, winner=None, is_decided=False)
    leading_links = _leaders(links)
    kb_id = None
    if len(leading_links) == 1:
        kb_id = linked[links.index(leading_links[0])].kb_id
    winner = mentions[types.index(leading_types[0])]
    return _NameVote(about, winner=replace(winner, kb_id=kb_id), is_decided=len(leading_links) <= 1)
