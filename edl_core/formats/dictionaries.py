"""Published dictionaries: CC-CEDICT, FreeDict's TEI, and Wiktionary as kaikki JSONL or as TSV with HTML."""

import html
from collections.abc import Iterable, Iterator

import regex

from edl_core.formats import markup
from edl_core.formats.entry import MAX_CELL_CHARACTERS, Entry
from edl_core.formats.limits import excerpt
from edl_core.formats.records import Record, Text, read_records
from edl_core.formats.source import Source

CEDICT_ENTRY = regex.compile(
    r"(?m)^(?P<traditional>\S{1,100}) (?P<simplified>\S{1,100}) \[+[^]\n]*\]+ /(?P<senses>.*)/\s*$"
)
_PINYIN = regex.compile(r"\[[^]]*\]")
_LEADING_LABELS = regex.compile(r"^(\([^()]*\) )+")
_LIST_ITEM = regex.compile(r"(?i)<li\b[^<>]*>(.*?)(?=</?(?:li|ol|ul|dl)\b|$)")
_HTML_TAG = regex.compile(r"<[^<>]*>")
_TAGS_OF_NON_FORMS = {"romanization", "table-tags", "inflection-template", "class", "classifier"}
"""kaikki lists these among a word's forms, though no text has them."""


def _entries(words: Iterable[str], senses: Iterable[str]) -> list[Entry]:
    """An entry for each distinct word with each distinct sense."""
    glosses = _distinct(map(_gloss, senses))
    entries = []
    for word in _distinct(map(str.strip, words)):
        for gloss in glosses:
            entries.append(Entry(word, gloss))
    return entries


def _gloss(sense: str) -> str:
    """A sense loses its leading labels, such as "(dated)", and a long one its end."""
    single_spaced = " ".join(sense.split())
    return _LEADING_LABELS.sub("", single_spaced)[:MAX_CELL_CHARACTERS]


def _distinct(texts: Iterable[str]) -> list[str]:
    """In order, without repeats or empty ones."""
    return [text for text in dict.fromkeys(texts) if text]


def read_cedict(source: Source) -> Iterator[Entry]:
    """`traditional simplified [pinyin] /sense/sense/`. Classifier notes are not senses."""
    for number, line in source.lines():
        if entry := CEDICT_ENTRY.fullmatch(line):
            parts = [_PINYIN.sub("", part) for part in entry["senses"].split("/")]
            senses = [part for part in parts if not part.startswith("CL:")]
            yield from _entries([entry["traditional"], entry["simplified"]], senses)
        elif line.strip() and not line.startswith("#"):
            source.refuse("is not a CC-CEDICT entry.", number)


def read_tei(source: Source) -> Iterator[Entry]:
    """Translations are in `cit type="trans"`, or in older files in `tr` or `def`. Examples are not senses."""
    for line, element in markup.elements(source, wanted=("entry",)):
        words = [markup.text_of(orth) for orth in element.iter("orth")]
        translations = [*element.findall(".//sense/cit[@type='trans']/quote"), *element.findall(".//trans/tr")]
        definitions = [*element.iter("def"), *element.findall(".//note[@type='def']")]
        entries = _entries(words, map(markup.text_of, translations or definitions))
        if not entries:
            source.note(f"“{excerpt(' '.join(words))}” has no translation of its own.", line)
        yield from entries


def read_html(source: Source) -> Iterator[Entry]:
    """Headwords joined by |, a tab, and HTML with a list item for each sense."""
    for number, line in source.lines():
        words, _, article = line.partition("\t")
        senses = _LIST_ITEM.findall(article) or [article]
        entries = _entries(words.split("|"), map(_without_html, senses))
        if not entries and line.strip() and not line.startswith("##"):
            source.refuse("needs a word, a tab and its senses.", number)
        yield from entries


def _without_html(sense: str) -> str:
    one_line = sense.replace("\\n", " ")  # the file spells a line break as a backslash and an n
    return html.unescape(_HTML_TAG.sub("", one_line))


class _Sense(Record):
    glosses: list[Text] = []


class _Form(Record):
    form: Text = ""
    tags: list[str] = []


class _Word(Record):
    word: Text
    senses: list[_Sense] = []
    forms: list[_Form] = []


def read_kaikki(source: Source) -> Iterator[Entry]:
    """A sub-sense lists its parent's gloss before its own. Inflected forms get the first sense."""
    for line, record in read_records(source, _Word):
        senses = [sense.glosses[-1] for sense in record.senses if sense.glosses]
        if not senses:
            source.note(f"“{excerpt(record.word)}” has no gloss.", line)
        yield from _entries([record.word], senses)
        yield from _entries(_inflected_forms(record), senses[:1])


def _inflected_forms(record: _Word) -> Iterator[str]:
    for form in record.forms:
        if _TAGS_OF_NON_FORMS.isdisjoint(form.tags) and form.form not in ("-", record.word):
            yield form.form
