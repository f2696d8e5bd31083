"""Published dictionaries: CC-CEDICT, FreeDict's TEI, and Wiktionary as kaikki JSONL or as TSV with HTML."""

import html
from collections.abc import Iterable, Iterator

import regex

from edl_core.formats import markup
from edl_core.formats.entry import MAX_CELL_CHARACTERS, Entry
from edl_core.formats.records import Record, Text, read_records
from edl_core.formats.source import Source

CEDICT = regex.compile(r"(?m)^(\S{1,100}) (\S{1,100}) \[+[^]\n]*\]+ /(.*)/\s*$")
_NOT_FORMS = {"romanization", "table-tags", "inflection-template", "class", "classifier"}


def _entries(words: Iterable[str], senses: Iterable[str]) -> Iterator[Entry]:
    """A sense loses its leading labels, such as "(dated)", and a long one its end."""
    tidy = (regex.sub(r"^(\([^()]*\) )+", "", " ".join(sense.split()))[:MAX_CELL_CHARACTERS] for sense in senses)
    glosses = list(dict.fromkeys(filter(None, tidy)))
    return (Entry(word, gloss) for word in dict.fromkeys(map(str.strip, words)) if word for gloss in glosses)


def read_cedict(source: Source) -> Iterator[Entry]:
    """`traditional simplified [pinyin] /sense/sense/`. Classifier notes are not senses."""
    for number, line in source.lines():
        if entry := CEDICT.fullmatch(line):
            senses = (regex.sub(r"\[[^]]*\]", "", sense) for sense in entry[3].split("/"))
            yield from _entries([entry[1], entry[2]], (sense for sense in senses if not sense.startswith("CL:")))
        elif line.strip() and not line.startswith("#"):
            source.refuse("is not a CC-CEDICT entry.", number)


def read_tei(source: Source) -> Iterator[Entry]:
    """Translations are in `cit type="trans"`, or in older files in `tr` or `def`. Examples are not senses."""
    for line, entry in markup.elements(source, ("entry",)):
        words = [markup.text_of(orth) for orth in entry.iter("orth")]
        translations = [*entry.findall(".//sense/cit[@type='trans']/quote"), *entry.findall(".//trans/tr")]
        definitions = [*entry.iter("def"), *entry.findall(".//note[@type='def']")]
        found = list(_entries(words, map(markup.text_of, translations or definitions)))
        if not found:
            source.note(f"“{' '.join(words)[:60]}” has no translation of its own.", line)
        yield from found


def read_html(source: Source) -> Iterator[Entry]:
    """Headwords joined by |, a tab, and HTML with a list item for each sense."""
    for number, line in source.lines():
        words, _, article = line.partition("\t")
        senses = regex.findall(r"(?i)<li\b[^<>]*>(.*?)(?=</?(?:li|ol|ul|dl)\b|$)", article) or [article]
        plain = (html.unescape(regex.sub(r"<[^<>]*>", "", sense.replace("\\n", " "))) for sense in senses)
        found = list(_entries(words.split("|"), plain))
        if not found and line.strip() and not line.startswith("##"):
            source.refuse("needs a word, a tab and its senses.", number)
        yield from found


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
            source.note(f"“{record.word[:60]}” has no gloss.", line)
        yield from _entries([record.word], senses)
        forms = (f.form for f in record.forms if not _NOT_FORMS & set(f.tags) and f.form not in ("-", record.word))
        yield from _entries(forms, senses[:1])
