"""The engine's English for names, as the room, the lead's pages and the exports show it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from annotator.models import Document, Project
from annotator.services.batching import chunks
from annotator.services.kb import knowledge_bases
from annotator.services.reading import context_readings
from edl_core import text
from edl_core.kb import Entity, KnowledgeBase
from edl_core.reading import Reader
from edl_core.reading.english_names import Namer


class EnglishNames:
    """For some mentions of a project, which may be in many documents. Their entities are looked up at once."""

    def __init__(self, project: Project, kb: KnowledgeBase, mentions: Iterable[text.Mention]) -> None:
        self._types = project.type_set
        self._kb = kb
        links = {mention.kb_id for mention in mentions if mention.kb_id and not text.is_nil(mention.kb_id)}
        self._entities = kb.get(links) if links else {}
        self._entities |= _added_entities(project, links - self._entities.keys())

    def named(self, document: Document, mentions: Sequence[text.Mention], reader: Reader) -> Sequence[text.Mention]:
        """Each with its `english`, `roman` and `kb_name`."""
        if not mentions:
            return mentions
        excerpt = context_readings.around(document, [mention.span for mention in mentions])
        read = reader.sentences(excerpt.document, excerpt.in_context)
        marked = replace(excerpt.document, mentions=tuple(mentions))
        return Namer(reader, self._kb, self._types).named(marked, self._entities, read).mentions


def with_english(document: Document, mentions: Sequence[text.Mention], reader: Reader) -> Sequence[text.Mention]:
    """For one document's mentions. They are as they were until the starter KB has been built."""
    kb = knowledge_bases.kb_if_built(document.project)
    if kb is None:
        return mentions
    return EnglishNames(document.project, kb, mentions).named(document, mentions, reader)


def english_of(document: Document, span: text.Span, type: str, reader: Reader, link: str | None = None) -> str:
    (named,) = with_english(document, [text.Mention(*span, type, kb_id=link)], reader)
    return named.english


def _added_entities(project: Project, links: set[str]) -> dict[str, Entity]:
    entities = {}
    for chunk in chunks(links):
        for entity in knowledge_bases.as_entities(project.added.filter(link__in=chunk)):
            entities[entity.id] = entity
    return entities
