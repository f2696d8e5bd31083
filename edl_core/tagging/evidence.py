"""What the reader and the rules know about each word, as features for the network."""

from collections.abc import Sequence
from typing import NamedTuple

from edl_core.reading import Word
from edl_core.reading.english import english_words
from edl_core.tagging.rules import Rules
from edl_core.text import Document, Mention
from edl_core.text.bio import label, token_range
from edl_core.transliteration.sound import skeleton, sound


class Passage(NamedTuple):
    """A segmented document as the network sees it."""

    document: Document
    evidence: Sequence[Sequence[str]] = ()
    """Features for each token of the document, in order. The network also works with none."""


def with_evidence(
    document: Document,
    rules: Rules,
    read: Sequence[Sequence[Word]] | None = None,
    findings: Sequence[Mention] | None = None,
) -> Passage:
    """The team's verdicts on the document itself are left out, or the network would learn to copy them."""
    read = read or rules.reader.sentences(document)
    if findings is None:
        findings = rules.find(document, read, without=document.id)
    tokens = [token for sentence in document.sentences for token in sentence.tokens]
    features: list[list[str]] = [[] for _ in tokens]
    for finding in sorted(findings, key=lambda m: m.start - m.end):
        covered = token_range(tokens, *finding.span)
        strength = "sure" if (finding.confidence or 0) >= 0.5 else "unsure"
        for i in covered:
            features[i].append(f"{finding.origin} {'B' if i == covered[0] else 'I'}-{label(finding)} {strength}")
    for own, word in zip(features, (word for words in read for word in words), strict=True):
        own[:] = [*list(dict.fromkeys(own))[:3], *_word_features(word, rules)]
    return Passage(document, features)


def _word_features(word: Word, rules: Rules) -> list[str]:
    spoken = sound(word.roman_of(word.split))
    features = [f"sounds {skeleton(spoken)}", f"sound ends {spoken[-3:]}"]
    if note := rules.reader.designator(word):
        features.append(f"designator {note.kind} {note.value}")
    # In English a word is its own gloss, which lets the primer's "minister" speak for every language's.
    meaning = word.text if rules.reader.lang == "eng" else ""
    for gloss in word.glosses[:1]:
        features.append(f"gloss is {gloss.kind}")
        meaning = meaning or (gloss.text if gloss.kind != "related" else "")
    return features + [f"means {part}" for part in english_words(meaning)[:2]]
