"""A Wikipedia's links to typed entities, as a partly labelled corpus and as glosses."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import regex

from edl_core.formats import Entry, Source, markup, mediawiki
from edl_core.kb import Entity, KnowledgeBase
from edl_core.kb.entity import alias_language
from edl_core.kb.ids import page_id
from edl_core.kb.sources.wikipedia import name_in
from edl_core.text import Document, Mention, Sentence, SpanIndex, Token, is_word, phrase_key, segment
from edl_core.text.bio import token_range
from edl_core.transliteration.sound import is_latin

MAX_CHARACTERS = 4000
"""Of each article. Its opening has the most links, since a name is linked only once."""
MAX_NAMES = 200_000
_MIN_WORDS, _MAX_NAME = 5, 80


def is_wikipedia(source: Source) -> bool:
    return source.extension != ".xlsx" and markup.root_of(source) == "mediawiki"


class WikipediaCorpus:
    def __init__(self, source: Source, kb: KnowledgeBase) -> None:
        if not is_wikipedia(source):
            raise source.error("is not a Wikipedia XML export.", 1)
        self.source, self.kb = source, kb
        self.site, code = mediawiki.wiki_of(source)
        self.lang = alias_language(code)
        self._anchors: Counter[Entry] = Counter()
        self._entity = lru_cache(maxsize=100_000)(self._entity_of)

    def _entity_of(self, title: str) -> Entity | None:
        """By its page or, in a KB that was built without this wiki, by being the only kind of thing of that name."""
        found = list(self.kb.get([page_id(self.site, title)]).values())
        found = found or [
            match.entity for match in self.kb.entities_by_alias(phrase_key(title), 3) if match.entity.popularity > 0.25
        ]
        return found[0] if len({entity.type for entity in found}) == 1 and found[0].type else None

    def documents(self) -> Iterator[Document]:
        """Only the sentences with a name count as reviewed, and none with a capital that no name explains."""
        for article in mediawiki.articles(self.source):
            text = article.text[: (article.text + "\n").find("\n", min(MAX_CHARACTERS, len(article.text)))]
            targets = {name_in(article.title): article.title} | {text[a:b]: title for a, b, title in article.links}
            names = {
                shown: entity
                for shown, title in targets.items()
                if _may_be_name(shown) and (entity := self._entity(title))
            }
            if not names or not text:
                continue
            for shown, entity in names.items():
                entry = Entry(shown, entity.name if is_latin(entity.name) and entity.name != shown else "", entity.type)
                if entry in self._anchors or len(self._anchors) < MAX_NAMES:
                    self._anchors[entry] += 1
            sentences = segment(text)
            mentions = SpanIndex(_mentions(text, [token for s in sentences for token in s.tokens], names))
            kept = tuple(s for s in sentences if _is_usable(text, s, mentions))
            own = tuple(mention for sentence in kept for mention in mentions.within(sentence.start, sentence.end))
            if own:
                document = Document(
                    page_id(self.site, article.title)[:200], text, self.lang, "wikipedia", "", kept, own
                )
                yield replace(document, annotated=True, reviewed=tuple((s.start, s.end) for s in kept), partial=True)

    def entries(self) -> list[Entry]:
        """The names met so far, the commonest first, each with its entity's English name and type."""
        return [entry for entry, _ in self._anchors.most_common()]


def _may_be_name(shown: str) -> bool:
    return 1 < len(shown) <= _MAX_NAME and is_word(shown) and not shown[0].islower()


def _mentions(text: str, tokens: list[Token], names: dict[str, Entity]) -> list[Mention]:
    """Each name wherever it starts a word. It takes the rest of its last word, which is an ending."""
    found: list[Mention] = []
    for match in regex.finditer(r"\L<names>", text, names=names):
        own, entity = token_range(tokens, *match.span()), names[match[0]]
        if own and tokens[own[0]].start == match.start() and tokens[own[-1]].end - match.end() <= 4:
            found.append(Mention(match.start(), tokens[own[-1]].end, entity.type, kb_id=entity.id, origin="wikipedia"))
    return found


def _is_usable(text: str, sentence: Sentence, mentions: SpanIndex[Mention]) -> bool:
    own = mentions.overlapping(sentence.start, sentence.end)
    capitals = (token for token in sentence.tokens[1:] if text[token.start].isupper())
    is_whole = all(sentence.start <= mention.start and mention.end <= sentence.end for mention in own)
    is_explained = all(mentions.overlapping(*token) for token in capitals)
    return bool(own) and len(sentence.tokens) >= _MIN_WORDS and is_whole and is_explained
