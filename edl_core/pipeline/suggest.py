"""One document's suggestions: the network's and the rules' findings merged."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from edl_core.tagging.evidence import with_evidence
from edl_core.tagging.rules import Rules
from edl_core.tagging.tagger import Tagger, TaggerOutput
from edl_core.text import Document, Mention, SpanIndex, is_word, map_type, phrase_key
from edl_core.text.markup import AUTHOR, authors

SUGGEST = 0.5
HINT = 0.25
"""A rule's finding is suggested from the first confidence up, and pointed out from the second."""

_ORIGINS = {AUTHOR: "It is the author of a post", "imported": "It is marked in the uploaded file"}


class NamesAndHints(NamedTuple):
    names: list[Mention]
    hints: list[Mention]
    """Words outside the names that are probably missed ones. They may have no type."""


def suggest(document: Document, rules: Rules, tagger: Tagger | None, given: Sequence[Mention] = ()) -> NamesAndHints:
    """Suggestions for a segmented document, not yet linked. With no tagger, the rules work alone.

    `given` names, such as another system's, take the place of any that they touch. So do the authors of posts.
    """
    read = rules.reader.sentences(document)
    findings = rules.find(document, read)
    tagged = TaggerOutput([], [])
    if tagger:
        fair = None if rules.team.knows(document.id) else findings
        (tagged,) = tagger.tag([with_evidence(document, rules, read, fair)])
    rejected = {finding.span for finding in findings if finding.origin == "rejected"}
    findings = sorted((f for f in findings if f.span not in rejected), key=lambda f: (f.start - f.end, -_sure(f)))

    names = SpanIndex(name for name in tagged.names if name.span not in rejected)
    model_doubts = SpanIndex(tagged.doubts)
    for finding in findings:
        if not finding.type or _sure(finding) < SUGGEST:
            continue
        # What the network has already weighed counts only where it is in doubt. The team's fresh word overrules it.
        keys = rules.reader.name_keys(phrase_key(document.surface(finding)).split())
        is_weighed = tagger and (finding.origin == "kb" or any(map(tagger.names.tally, keys)))
        if not is_weighed or model_doubts.overlapping(*finding.span):
            _add_if_room(finding, names)
    fixed_names = [*given, *_post_authors(document, rules)]
    for name in fixed_names:
        names.remove_overlapping(*name.span)
    for name in fixed_names:
        names.add(name)

    # Beside a network's own doubts, a faint likeness to some place in the KB is only noise.
    pointers = [f for f in findings if not (tagger and f.origin == "kb" and _sure(f) < SUGGEST)]
    pointers += (m for m in tagged.doubts if m.span not in rejected and is_word(document.surface(m)))
    hints = _hints(pointers, names)
    evidence = SpanIndex(finding for finding in findings if _sure(finding) >= HINT)
    return NamesAndHints(names=_explained(names, evidence), hints=_explained(hints, evidence))


def _post_authors(document: Document, rules: Rules) -> list[Mention]:
    person = map_type("PER", rules.types)
    if not person:
        return []
    sentence_starts = {sentence.start for sentence in document.sentences}
    spans = authors(document.text)
    return [Mention(start, end, person, origin=AUTHOR) for start, end in spans if start in sentence_starts]


def _add_if_room(finding: Mention, names: SpanIndex[Mention]) -> None:
    """Add a rule's finding where there is room. A name of the team's also replaces what lies within it."""
    rivals = names.overlapping(*finding.span)
    covers = all(finding.start <= rival.start and rival.end <= finding.end for rival in rivals)
    overrules = finding.origin == "team" and covers and all(rival.origin != "team" for rival in rivals)
    if rivals and not overrules:
        return
    names.remove_overlapping(*finding.span)
    for rival in rivals:
        if rival.span != finding.span and any(_inside(rival, other) for other in rivals):
            names.add(rival)
    names.add(finding)


def _hints(pointers: Iterable[Mention], names: SpanIndex[Mention]) -> SpanIndex[Mention]:
    """The surest of the pointers that touch neither a name nor each other."""
    hints: SpanIndex[Mention] = SpanIndex()
    for pointer in sorted(pointers, key=lambda mention: -_sure(mention)):
        is_worth_a_look = pointer.origin == "model" or _sure(pointer) >= HINT
        if is_worth_a_look and not names.overlapping(*pointer.span) and not hints.overlapping(*pointer.span):
            hints.add(pointer)
    return hints


def _inside(inner: Mention, outer: Mention) -> bool:
    return inner.span != outer.span and outer.start <= inner.start and inner.end <= outer.end


def _sure(mention: Mention) -> float:
    return mention.confidence or 0.0


def _explained(mentions: Iterable[Mention], findings: SpanIndex[Mention]) -> list[Mention]:
    """In order, each with the reasons of every finding within it."""
    explained = []
    for mention in sorted(mentions, key=lambda m: (m.start, -m.end)):
        within = findings.within(*mention.span)
        reasons = [
            reason
            for finding in within
            if finding.origin == "kb" or finding.type in ("", mention.type)
            for reason in finding.reasons
        ]
        if mention.origin in _ORIGINS:
            reasons.append(_ORIGINS[mention.origin])
        if mention.origin == "model":
            reasons.append(f"The tagger is {min(_sure(mention), 0.99):.0%} sure, from the words around it")
        english = next((f.translation for f in (mention, *within) if f.span == mention.span and f.translation), "")
        explained.append(replace(mention, reasons=tuple(dict.fromkeys(reasons))[-4:], translation=english))
    return explained


def uncertainty(found: NamesAndHints, document: Document) -> float:
    """From 0 to 1: how much of a document the engine is in two minds about, and so would learn from."""
    doubt = sum(
        4 * sure * (1 - sure) for m in (*found.names, *found.hints) if m.origin == "model" for sure in [_sure(m)]
    )
    words = sum(len(sentence.tokens) for sentence in document.sentences)
    return min(1.0, 10 * doubt / (words + 50))
