"""Finds words across the corpus, and shows them in context with their sounds and glosses."""

from collections.abc import Sequence
from typing import TypedDict

from annotator.job_kinds import JobKind
from annotator.services.reading.context_lines import CONTEXT_WORDS, ContextLine, line, words_at
from annotator.services.reading.readers import readers_within
from annotator.services.schedule import prefetch
from annotator.services.visibility.visibility import Visibility
from edl_core.reading import Word
from edl_core.reading.glossary import MAX_SENTENCE_COUNT, KeySequence
from edl_core.reading.search import meanings_of
from edl_core.text import is_word_or_number, phrase_key

MAX_QUERY_WORDS = 8


class Concordance(TypedDict):
    total: int
    has_more: bool
    """Counting stopped at the total."""
    lines: list[ContextLine]


def search(visibility: Visibility, q: str, limit: int, offset: int = 0, context: int = CONTEXT_WORDS) -> Concordance:
    """The sentences that have every word of the query, in script, romanization or English."""
    project = visibility.project
    readers = readers_within(visibility)
    reader = readers(project.lang)
    if reader.glossary is None:
        return Concordance(total=0, has_more=False, lines=[])
    if not reader.glossary.knows_word_order:
        prefetch.ask(project, JobKind.GLOSSARY, unless=(JobKind.IMPORT,))
    meanings = [meanings_of(typed, reader) for typed in phrase_key(q).split()[:MAX_QUERY_WORDS]]
    places, total = reader.glossary.sentences_with(meanings, limit, offset)

    rows = project.documents.filter(name__in={place.document for place in places}).select_related("content")
    documents = {row.name: row for row in rows.order_by()}
    wanted = set[KeySequence]().union(*meanings)
    lines = []
    for name, position in places:
        document = documents.get(name)
        if document and position < document.sentence_count:  # or it has been deleted since
            words = words_at(document, position, readers(document.lang))
            lines.append(line(document, position, words, _hits(words, wanted), context))
    return Concordance(total=total, has_more=total == MAX_SENTENCE_COUNT, lines=lines)


def _hits(words: Sequence[Word], wanted: set[KeySequence]) -> set[int]:
    positions = [position for position, word in enumerate(words) if is_word_or_number(word.key)]
    keys = [words[position].key for position in positions]
    hits = set()
    for length in set(map(len, wanted)):
        for first in range(len(keys) - length + 1):
            if tuple(keys[first : first + length]) in wanted:
                hits.update(positions[first : first + length])
    return hits
