"""Lets a sure link correct the edge or the type of a name that the tagger is less sure of."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from edl_core.kb import Entity
from edl_core.linking import Linker, name_of
from edl_core.reading import Reader
from edl_core.text import PLACES, Document, Mention, Sentence, Span, SpanIndex, Token, is_word, map_type, phrase_key
from edl_core.text.bio import token_range

SURE_LINK = 0.9
SURE_TAG = 0.75


def corrected(document: Document, reader: Reader, linker: Linker, types: Collection[str]) -> Document:
    def entity_at(span: Span, type: str) -> Entity | None:
        best = linker.rank(name_of(document.text[slice(*span)], type, reader), type_trust=0.3).candidates[:1]
        return best[0].entity if best and best[0].probability >= SURE_LINK else None

    def is_alias(span: Span) -> bool:
        keys = reader.name_keys(phrase_key(document.text[slice(*span)]).split())[:4]
        return any(linker.kb.entities_by_alias(key, 1) for key in keys)

    mentions = list(document.mentions)
    taken = SpanIndex(mentions)
    sentence_spans = [Token(sentence.start, sentence.end) for sentence in document.sentences]
    for i, mention in enumerate(mentions):
        if mention.origin != "model" or mention.mention_type != "NAM" or (mention.confidence or 0) >= SURE_TAG:
            continue
        sentences = [document.sentences[at] for at in token_range(sentence_spans, *mention.span)]
        for span in filter(is_alias, _wider(document, mention, sentences, taken)):
            if (entity := entity_at(span, mention.type)) and map_type(entity.type, types) == mention.type:
                reason = f"The knowledge base has exactly these words for {entity.name}"
                mentions[i] = replace(mention, start=span[0], end=span[1], reasons=(*mention.reasons, reason))
                taken.add(mentions[i])
                break
        else:
            linked = entity_at(mention.span, mention.type)
            type = map_type(linked.type, types) if linked else None
            # Projects and KBs draw the lines between kinds of place differently, and a person may have a town's name.
            if not type or type == mention.type or {type, mention.type} <= PLACES:
                continue
            if linked and linked.popularity > 0.25:
                reason = f"The knowledge base has {linked.name} as {type}"
                mentions[i] = replace(mention, type=type, reasons=(*mention.reasons, reason))
    return replace(document, mentions=tuple(mentions))


def _wider(
    document: Document, mention: Mention, sentences: Sequence[Sentence], taken: SpanIndex[Mention]
) -> Iterator[Span]:
    """With a free word more at one end. Never a word less: most unknown names have a known one inside them."""
    for beside in _tokens_beside(mention, sentences):
        if is_word(document.text[beside.start : beside.end]) and not taken.overlapping(*beside):
            yield min(beside.start, mention.start), max(beside.end, mention.end)


def _tokens_beside(mention: Mention, sentences: Sequence[Sentence]) -> Iterator[Token]:
    """The one before it and the one after it, within the sentences that it touches."""
    if not sentences:
        return
    opening, closing = sentences[0].tokens, sentences[-1].tokens
    before = token_range(opening, *mention.span).start - 1
    after = token_range(closing, *mention.span).stop
    if before >= 0:
        yield opening[before]
    if after < len(closing):
        yield closing[after]
