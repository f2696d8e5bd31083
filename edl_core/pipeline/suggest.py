"""One document's suggestions: the network's and the rules' findings merged."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from edl_core.tagging.evidence import with_evidence
from edl_core.tagging.rules import Rules
from edl_core.tagging.tagger import Tagged, Tagger
from edl_core.text import Document, Mention, is_word, map_type, phrase_key
from edl_core.text.markup import AUTHOR, authors

SUGGEST = 0.5
HINT = 0.25
"""A rule's finding is suggested from the first confidence up, and pointed out from the second."""

_ORIGINS = {AUTHOR: "It is the author of a post", "imported": "It is marked in the uploaded file"}


class Suggestions(NamedTuple):
    names: list[Mention]
    hints: list[Mention]
    """Words outside the names that are probably missed ones. They may have no type."""


def suggest(document: Document, rules: Rules, tagger: Tagger | None, given: Sequence[Mention] = ()) -> Suggestions:
    """Suggestions for a segmented document, not yet linked. With no tagger, the rules work alone.

    `given` names, such as another system's, take the place of any that they touch. So do the authors of posts.
    """
    read = rules.reader.sentences(document)
    findings = rules.find(document, read)
    tagged = Tagged([], [])
    if tagger:
        fair = None if rules.team.knows(document.id) else findings
        (tagged,) = tagger.tag([with_evidence(document, rules, read, fair)])
    rejected = {finding.span for finding in findings if finding.origin == "rejected"}
    findings = sorted((f for f in findings if f.span not in rejected), key=lambda f: (f.start - f.end, -_sure(f)))

    names = [m for m in tagged.names if m.span not in rejected]
    for finding in findings:
        if not finding.type or _sure(finding) < SUGGEST:
            continue
        # What the network has already weighed counts only where it is in doubt. The team's fresh word overrules it.
        keys = rules.reader.name_keys(phrase_key(document.surface(finding)).split())
        is_weighed = tagger and (finding.origin == "kb" or any(map(tagger.names.tally, keys)))
        if not is_weighed or any(doubt.overlaps(*finding.span) for doubt in tagged.doubts):
            names = _with(finding, names)
    posters = (Mention(*span, map_type("PER", rules.types) or "", origin=AUTHOR) for span in authors(document.text))
    for name in [*given, *(p for p in posters if p.type and any(s.start == p.start for s in document.sentences))]:
        names = [*(other for other in names if other in given or not other.overlaps(*name.span)), name]
    # Beside a network's own doubts, a faint likeness to some place in the KB is only noise.
    pointers = [f for f in findings if not (tagger and f.origin == "kb" and _sure(f) < SUGGEST)]
    doubts = sorted(
        [*pointers, *(m for m in tagged.doubts if m.span not in rejected and is_word(document.surface(m)))],
        key=lambda m: -_sure(m),
    )
    hints: list[Mention] = []
    for doubt in doubts:
        if (doubt.origin == "model" or _sure(doubt) >= HINT) and not any(
            m.overlaps(*doubt.span) for m in (*names, *hints)
        ):
            hints.append(doubt)
    return Suggestions(*(_explained(mentions, findings) for mentions in (names, hints)))


def _with(finding: Mention, names: list[Mention]) -> list[Mention]:
    """Add a rule's finding where there is room. A name of the team's also replaces what lies within it."""
    rivals = [name for name in names if name.overlaps(*finding.span)]
    if not rivals:
        return [*names, finding]
    covers = all(finding.start <= rival.start and rival.end <= finding.end for rival in rivals)
    if finding.origin == "team" and covers and all(r.origin != "team" for r in rivals):
        nested = [r for r in rivals if r.span != finding.span and any(_inside(r, other) for other in rivals)]
        return [*(name for name in names if name not in rivals), *nested, finding]
    return names


def _inside(inner: Mention, outer: Mention) -> bool:
    return inner.span != outer.span and outer.start <= inner.start and inner.end <= outer.end


def _sure(mention: Mention) -> float:
    return mention.confidence or 0.0


def _explained(mentions: Iterable[Mention], findings: Sequence[Mention]) -> list[Mention]:
    """In order, each with the reasons of every finding within it."""
    explained = []
    for mention in sorted(mentions, key=lambda m: (m.start, -m.end)):
        within = [f for f in findings if mention.start <= f.start and f.end <= mention.end and _sure(f) >= HINT]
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


def uncertainty(found: Suggestions, document: Document) -> float:
    """From 0 to 1: how much of a document the engine is in two minds about, and so would learn from."""
    doubt = sum(
        4 * sure * (1 - sure) for m in (*found.names, *found.hints) if m.origin == "model" for sure in [_sure(m)]
    )
    words = sum(len(sentence.tokens) for sentence in document.sentences)
    return min(1.0, 10 * doubt / (words + 50))
