"""Reads a set of files as one corpus: finds each one's format, and joins texts to their annotations."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from edl_core.formats import (
    brat,
    conll,
    dragonfly,
    jsonl,
    lexicon,
    lorelei,
    markup,
    plain,
    spreadsheet,
    tac,
    tac_xml,
    tokens,
)
from edl_core.formats.entry import Entry
from edl_core.formats.ids import with_digest
from edl_core.formats.source import Source, bare_name
from edl_core.formats.standoff import Mark, attach
from edl_core.text import Document

READERS: dict[str, Callable[[Source], Iterator[Document]]] = {
    "text": plain.read,
    "jsonl": jsonl.read,
    "tokens": tokens.read,
    "conll": conll.read,
    "table": spreadsheet.read,
    "ltf": lorelei.read,
    "tac-xml": tac_xml.read,
    "dragonfly": dragonfly.read,
    "tac": tac.read,
}
TITLES = {
    "text": "plain text",
    "jsonl": "JSONL",
    "tokens": "token-and-tag JSONL",
    "conll": "CoNLL",
    "table": "table",
    "ltf": "LTF",
    "tac-xml": "TAC XML",
    "dragonfly": "Dragonfly document",
    "tac": "EDL table",
    "laf": "LAF",
    "brat": "brat annotations",
    "anno": "Dragonfly annotations",
    "eng": "translation",
    "dictionary": "dictionary",
    "rsd": "raw text of an LTF",
    "other": "passed over",
}
_BY_EXTENSION = {
    **dict.fromkeys([".conll", ".iob", ".iob2", ".bio", ".bmes", ".bioes"], "conll"),
    **dict.fromkeys([".conf", ".dtd", ".md"], "other"),
    **{".xlsx": "table", ".ann": "brat", ".anno": "anno", ".eng": "eng"},
}
_BY_ROOT = {"lctl_text": "ltf", "lctl_annotations": "laf", "doc": "tac-xml"}


def detect(source: Source) -> str:
    """A file's format, by its extension or, where that could mean several, by its content."""
    if source.extension in _BY_EXTENSION:
        return _BY_EXTENSION[source.extension]
    if (root := markup.root_of(source)) in _BY_ROOT:
        return _BY_ROOT[root]
    if source.extension in (".xml", ".html", ".htm", ".rtf", ".tei") or (root and source.head.lstrip()[:2] == "<?"):
        raise source.error("has markup of a kind that is not read. Save its text as plain text.", 1)
    if source.extension in (".jsonl", ".ndjson", ".json") or source.head.lstrip().startswith('{"'):
        return "dictionary" if dragonfly.is_dictionary(source) else "tokens" if tokens.looks_like(source) else "jsonl"
    if tac.looks_like(source) or (source.extension == ".tab" and not source.head.strip()):
        return "tac"
    if conll.looks_like(source):
        return "conll"
    if dragonfly.looks_like(source):
        return "dragonfly"
    return "table" if source.extension in (".tsv", ".tab", ".csv") else "text"


def _path(source: Source) -> PurePath:
    return bare_name(source.name)


def _key(name: str) -> str:
    """What a document's id, its file's name and a table's name for it have in common."""
    return tac.document_id(name).removesuffix(".ltf").removesuffix(".rsd")


class Files:
    def __init__(self, sources: Sequence[Source], format: str | None = None, column: str = "") -> None:
        """`format` is that of the files with the text, if it is not to be found out. `column` is a table's."""
        self.column = column
        self.by_format: defaultdict[str, list[Source]] = defaultdict(list)
        beside = {str(_path(s).with_suffix(".txt")): "text" for s in sources if s.extension == ".ann"}
        annotated = {s.stem for s in sources if s.extension == ".anno"}
        tokenized = {_key(s.stem) for s in sources if s.extension == ".xml"}
        for source in sources:
            with source.reporting():
                if source.name.endswith(".rsd.txt") and _key(source.stem) in tokenized:
                    found = "rsd"
                elif _path(source).name in annotated:
                    found = "dragonfly"
                elif format and (len(sources) == 1 or source.extension not in _BY_EXTENSION):
                    found = format
                else:
                    found = beside.get(str(_path(source))) or detect(source)
                is_settings = ".dragonfly" in _path(source).parts and found != "dictionary"
                found = "text" if len(sources) == 1 and found in ("other", "eng") else found
                self.by_format["other" if is_settings else found].append(source)
        if self.by_format["dragonfly"]:
            self.by_format["dictionary"] += self.by_format.pop("table", [])
        for source in self.by_format["other"]:
            source.note("holds no documents, and was passed over.")

    def formats(self) -> dict[str, int]:
        """How many files there are of each, by its title."""
        return {TITLES[format]: len(sources) for format, sources in self.by_format.items() if sources}

    def entries(self) -> Iterator[Entry]:
        """The dictionary and the glosses that come with Dragonfly's documents."""
        for format, read in (("dictionary", lexicon.read_lexicon), ("dragonfly", dragonfly.glosses)):
            for source in self.by_format[format]:
                with source.reporting():
                    yield from read(source)

    def documents(self, elsewhere: Callable[[str], Document | None] = lambda name: None) -> Iterator[Document]:
        """The good ones; the report names the rest. One text comes once for each person who annotated it.

        `elsewhere` finds a text by its id, for annotations that come without theirs.
        """
        marks: defaultdict[str, list[Mark]] = defaultdict(list)
        for format, read in (("laf", lorelei.marks), ("tac", tac.marks)):
            for source in self.by_format[format]:
                with source.reporting():
                    for name, own in read(source).items():
                        marks[_key(name)] += own
        seen: dict[str, bytes] = {}
        for source, document in self._texts():
            # A table gives a digest to an id that it could not tell from another.
            for key in (with_digest(document.id), _key(document.id)):
                if key in marks:
                    document = attach(document, marks.pop(key))
                    break
            digest = hashlib.sha256(document.text.encode()).digest()[:8]
            if seen.setdefault(document.id, digest) != digest:
                source.note(f"another text has the id “{document.id}”, so this one is “{other_id(document)}”.")
                document = replace(document, id=other_id(document))
            yield document
        for name, own in marks.items():
            if known := elsewhere(name):
                yield attach(known, own)
            elif own:
                own[0].source.refuse(f"the text of “{name}” is missing. Give it together with this file.", own[0].line)

    def _texts(self) -> Iterator[tuple[Source, Document]]:
        raw = {_key(source.stem): source for source in self.by_format["rsd"]}
        english = {source.stem: source for source in self.by_format["eng"]}
        standoff = {str(_path(source).with_suffix("")): source for source in self.by_format["brat"]}
        repeated = Counter(source.stem for source in standoff.values())
        annotated = {source.stem for source in self.by_format["anno"]}  # an .anno file has the words too
        for format in [name for name in READERS if name != "tac"]:
            for source in (own for own in self.by_format[format] if _path(own).name not in annotated):
                with source.reporting():
                    if format == "table":
                        documents = spreadsheet.read(source, self.column)
                    elif format == "ltf":
                        documents = lorelei.read(source, raw.get(_key(source.stem)))
                    else:
                        documents = READERS[format](source)
                    for document in documents:
                        if format == "text" and (ann := standoff.pop(str(_path(source).with_suffix("")), None)):
                            who = _path(ann).parent.name if repeated[ann.stem] > 1 else ""
                            document = replace(attach(document, brat.marks(ann)), annotator=who)
                        yield source, _translated(document, english.get(_path(source).name))
        for source in self.by_format["anno"]:
            with source.reporting():
                for document in dragonfly.read_annotations(source, PurePath(source.stem).stem):
                    document = replace(document, annotator=_path(source).parent.name)
                    yield source, _translated(document, english.get(source.stem))
        for source in standoff.values():
            source.refuse(f"its text, {source.stem}.txt, is missing. Give it together with this file.")


def _translated(document: Document, source: Source | None) -> Document:
    return replace(document, translation="\n".join(source.whole().splitlines())) if source else document


def companions(path: Path) -> list[Path]:
    """The files beside this one that belong with it: its annotations, its raw text or its translation."""
    for group in ((".ltf.xml", ".laf.xml", ".rsd.txt"), (".txt", ".ann", ".txt.eng")):
        if own := next((ending for ending in group[:2] if path.name.endswith(ending)), None):
            others = (path.with_name(path.name.removesuffix(own) + ending) for ending in group if ending != own)
            return [other for other in others if other.is_file()]
    return []


def other_id(document: Document) -> str:
    """For a text whose own id is taken."""
    return f"{document.id}~{hashlib.sha256(document.text.encode()).hexdigest()[:6]}"


def read_documents(source: Source, format: str | None = None) -> Iterator[Document]:
    """The good documents of one file. The bad ones are named in its report."""
    return tac.read(source) if (format or detect(source)) == "tac" else Files([source], format).documents()
