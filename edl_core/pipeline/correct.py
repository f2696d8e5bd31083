"""Lets a sure link correct the edge or the type of a name that the tagger is less sure of."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from edl_core.kb import Entity
from edl_core.linking import Linker, name_of
from edl_core.reading import Reader
from edl_core.text import PLACES, Document, Mention, Span, Token, is_word, map_type, phrase_key
from edl_core.text.bio import token_range

SURE_LINK = 0.9
SURE_TAG = 0.75


def corrected(document: Document, reader: Reader, linker: Linker, types: Collection[str]) -> Document:
    def entity_at(span: Span, type: str) -> Entity | None:
        best = linker.rank(name_of(document.text[slice(*span)], type, reader), type_trust=0.3).candidates[:1]
        return best[0].entity if best and best[0].probability >= SURE_LINK else None

    def is_alias(span: Span) -> bool:
        keys = reader.name_keys(phrase_key(document.text[slice(*span)]).split())[:4]
        return any(linker.kb.named(key, 1) for key in keys)

    mentions, bounds = list(document.mentions), [Token(s.start, s.end) for s in document.sentences]
    for i, mention in enumerate(mentions):
        if mention.origin != "model" or mention.mention_type != "NAM" or (mention.confidence or 0) >= SURE_TAG:
            continue
        tokens = [t for at in token_range(bounds, *mention.span) for t in document.sentences[at].tokens]
        others, own = [*mentions[:i], *mentions[i + 1 :]], entity_at(mention.span, mention.type)
        for span in filter(is_alias, _wider(document, mention, tokens, others)):
            if (entity := entity_at(span, mention.type)) and map_type(entity.type, types) == mention.type:
                reason = f"The knowledge base has exactly these words for {entity.name}"
                mentions[i] = replace(mention, start=span[0], end=span[1], reasons=(*mention.reasons, reason))
                break
        else:
            type = map_type(own.type, types) if own else None
            # Projects and KBs draw the lines between kinds of place differently, and a person may have a town's name.
            if own and type and type != mention.type and not {type, mention.type} <= PLACES and own.popularity > 0.25:
                reason = f"The knowledge base has {own.name} as {type}"
                mentions[i] = replace(mention, type=type, reasons=(*mention.reasons, reason))
    return replace(document, mentions=tuple(mentions))


def _wider(document: Document, mention: Mention, tokens: Sequence[Token], others: Sequence[Mention]) -> Iterator[Span]:
    """With a free word more at one end. Never a word less: most unknown names have a known one inside them."""
    own = token_range(tokens, *mention.span)
    for beside in (tokens[i] for i in (own.start - 1, own.stop) if own and 0 <= i < len(tokens)):
        if is_word(document.text[slice(*beside)]) and not any(other.overlaps(*beside) for other in others):
            yield min(beside.start, mention.start), max(beside.end, mention.end)
