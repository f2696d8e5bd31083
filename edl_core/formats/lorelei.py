"""LORELEI's LTF, a text in segments and tokens, and LAF, its annotations. Ends are inclusive."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape, quoteattr

import regex

from edl_core.errors import EdlError
from edl_core.formats import markup
from edl_core.formats.folder import AddFile
from edl_core.formats.ids import NOT_IN_XML, DistinctIds, FileStems
from edl_core.formats.source import MAX_DOCUMENT_CHARACTERS, Source
from edl_core.formats.standoff import Mark, only_complete, skipped_notes
from edl_core.formats.written import Written
from edl_core.text import Document, Mention, Sentence, Token, language_code, segment, segmented
from edl_core.text.stretches import reviewed_sentences

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'


def _span(element: Element | None) -> Token | None:
    start, end = (element.get(name, "").strip() if element is not None else "" for name in ("start_char", "end_char"))
    is_valid = all(regex.fullmatch(r"[0-9]{1,9}", offset) for offset in (start, end)) and int(start) <= int(end)
    return Token(int(start), int(end) + 1) if is_valid else None


def read(source: Source, raw: Source | None = None) -> Iterator[Document]:
    """`raw` is its .rsd.txt file. Without one, the gaps between segments become line breaks."""
    for line, element in markup.elements(source, ("DOC",)):
        text, sentences = "", []
        for piece in element.iter("SEG"):
            tokens = [(_span(token), token.text or "") for token in piece.iter("TOKEN")]
            original = piece.findtext("ORIGINAL_TEXT") or " ".join(word for _, word in tokens)
            start = span.start if (span := _span(piece)) else len(text) + bool(text)
            if start < len(text) or start + len(original) > MAX_DOCUMENT_CHARACTERS:
                message = f"its segments overlap, or run past the limit of {MAX_DOCUMENT_CHARACTERS:,} characters."
                source.refuse(message, line)
                break
            text += "\n" * (start - len(text)) + original
            own = [span for span, word in tokens if span and span.start >= start and text[slice(*span)] == word]
            if not own or len(own) < len(tokens) or any(a.end > b.start for a, b in pairwise(own)):
                own = [Token(start + a, start + b) for sentence in segment(original) for a, b in sentence.tokens]
            sentences += [Sentence(tuple(own))] if own else []
        else:
            given = raw.whole() if raw else ""
            if all(NOT_IN_XML.sub(" ", given[s.start : s.end]) == text[s.start : s.end] for s in sentences):
                text = given
            name = element.get("id", "")[:200] or source.stem.removesuffix(".ltf")
            yield Document(name, text, _language(element, source), sentences=tuple(sentences))


def _language(element: Element, source: Source) -> str:
    """An incident language may have only a code name, such as IL9."""
    named = regex.search(r'<LCTL_TEXT[^<>]* lang="([^"]+)"', source.head)
    try:
        return language_code(element.get("lang") or (named[1] if named else "?"))
    except EdlError:
        return ""


def marks(source: Source) -> dict[str, list[Mark]]:
    """By the document's id. Simple annotation has the type in one place, and full annotation in another."""
    found: defaultdict[str, list[Mark]] = defaultdict(list)
    for line, document in markup.elements(source, ("DOC",)):
        own = found[document.get("id") or source.stem.removesuffix(".laf")]
        for note in document.iter("ANNOTATION"):
            extent, entity, kind = note.find("EXTENT"), note.find("ENTITY"), note.get("type", "")
            type = note.findtext("TAG") or (entity.get("entity_type", "") if entity is not None else kind)
            span = _span(extent) or _span(note)
            if span is None or not regex.fullmatch(r"\S{1,30}", type.strip()):
                source.refuse(f"the annotation “{note.get('id', '')[:60]}” needs character offsets and a type.", line)
            elif entity is not None and kind not in ("NAM", "NOM"):
                source.note(f"the annotation “{note.get('id', '')[:60]}” is a {kind[:20]}, not a name.", line)
            else:
                mention = Mention(*span, type.strip(), "NOM" if kind == "NOM" else "NAM")
                own.append(Mark(mention, markup.text_of(extent), source, line))
    return found


def _element(name: str, text: str, start: int, end: int, more: str = "") -> str:
    return f'<{name}{more} start_char="{start}" end_char="{end - 1}">{_escaped(text[start:end])}</{name}>'


def _escaped(text: str) -> str:
    return escape(NOT_IN_XML.sub(" ", text), {"\r": "&#13;"})


def _quoted(text: str) -> str:
    return quoteattr(NOT_IN_XML.sub(" ", text))


def write(documents: Iterable[Document], add: AddFile) -> Written:
    written = Written()
    ids = DistinctIds()
    stems = FileStems()
    for document in map(segmented, only_complete(documents, written)):
        name = ids.of(document.id)
        stem, text = stems.new(name), document.text
        lang, opening = f' lang="{document.lang}"' if document.lang else "", f"<DOC id={_quoted(name)}>"
        ltf = [_DECLARATION, f"<LCTL_TEXT{lang}>", opening, "<TEXT>"]
        for i, sentence in enumerate(document.sentences):
            ltf.append(f'<SEG id="segment-{i}" start_char="{sentence.start}" end_char="{sentence.end - 1}">')
            ltf.append(f"<ORIGINAL_TEXT>{_escaped(text[sentence.start : sentence.end])}</ORIGINAL_TEXT>")
            ltf += (_element("TOKEN", text, *t, f' id="token-{i}-{j}"') for j, t in enumerate(sentence.tokens))
            ltf.append("</SEG>")
        laf = [_DECLARATION, f"<LCTL_ANNOTATIONS{lang}>", opening]
        for i, mention in enumerate(document.mentions, start=1):
            extent, type = _element("EXTENT", text, *mention.span), _quoted(mention.type)
            if mention.mention_type == "NOM":
                extent, type = f"{extent}<ENTITY entity_type={type}/>", '"NOM"'
            laf.append(f'<ANNOTATION id="annotation-{i}" task="NE" type={type}>{extent}</ANNOTATION>')
        add(f"rsd/{stem}.rsd.txt", text)
        add(f"ltf/{stem}.ltf.xml", "\n".join([*ltf, "</TEXT>", "</DOC>", "</LCTL_TEXT>\n"]))
        add(f"laf/{stem}.laf.xml", "\n".join([*laf, "</DOC>", "</LCTL_ANNOTATIONS>\n"]))
        written.add_document(len(reviewed_sentences(document)), document.mentions, with_links=False)
        written.skipped += skipped_notes(document, name)
    return written
