"""A MediaWiki XML export, such as a Wikipedia's pages-articles dump: its articles as plain text with links."""

from collections.abc import Iterator
from typing import NamedTuple

import mwparserfromhell
import regex
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from edl_core.formats import markup
from edl_core.formats.source import Source

_INFOBOX_FIELDS = 5
_INLINE_TAGS = {"b", "i", "small", "span", "u", "abbr", "nowiki", "big"}
# Tables, notes and comments hold no running text, and are most of the parser's work.
_ASIDES = regex.compile(r"(?s)<!--.*?-->|<ref\b[^<>]*/>|<ref\b[^<>]*>.{0,5000}?</ref>|\n\{\|.{0,50000}?\n\|\}|'{2,}")
_OTHER_WIKI = regex.compile(r"[a-z]{1,3}(-[a-z]+)*|simple|commons|wikt\w*|wiki\w+|meta|species")
_DISAMBIGUATION = regex.compile(r"(?i)disambig.*|dis|dab|hndis|geodis|.* disambiguation")


class Wiki(NamedTuple):
    site: str
    """As Wikidata's sitelinks name it, such as enwiki."""
    lang: str


class WikiLink(NamedTuple):
    start: int
    end: int
    title: str


class Article(NamedTuple):
    title: str
    redirect: str = ""
    text: str = ""
    """Its paragraphs, one a line."""
    links: tuple[WikiLink, ...] = ()
    options: tuple[str, ...] = ()
    """If it is a disambiguation page, the titles that it lists."""
    infobox: str = ""
    fields: frozenset[str] = frozenset()
    """The infobox's parameters that have a value."""
    english: str = ""
    """The title of the English article, in a dump from before Wikidata held such links."""


def wiki_of(source: Source) -> Wiki:
    site, lang = (regex.search(p, source.head) for p in (r"<dbname>(\w+)<", r'<mediawiki[^>]* xml:lang="([\w-]+)"'))
    code = lang[1] if lang else site[1].removesuffix("wiki") if site else "en"
    return Wiki(site[1] if site else f"{code}wiki", code)


def normal_title(title: str) -> str:
    """MediaWiki takes underscores for spaces, and gives the first letter a capital."""
    title = " ".join(title.partition("#")[0].replace("_", " ").split())
    return title[:1].upper() + title[1:]


def articles(source: Source) -> Iterator[Article]:
    namespaces = {"file", "image", "category", "template"}
    for line, element in markup.elements(source, ("page", "namespace")):
        if element.tag == "namespace":
            namespaces.add(markup.text_of(element).casefold())
            continue
        title, redirect = normal_title(element.findtext("title", "")), element.find("redirect")
        if element.findtext("ns", "0").strip() != "0" or _is_elsewhere(title, namespaces):
            continue
        wikitext = "".join(revision.findtext("text", "") for revision in element.findall("revision")[-1:])
        if redirect is not None:
            if "#" not in wikitext.partition("[[")[2].partition("]]")[0]:  # a section is not the article's subject
                yield Article(title, normal_title(redirect.get("title", "")))
        elif title:
            try:
                yield _article(title, mwparserfromhell.parse(_ASIDES.sub("", wikitext)), namespaces)
            except (mwparserfromhell.parser.ParserError, RecursionError):
                source.refuse(f"the wikitext of “{title}” cannot be parsed.", line)


def _is_elsewhere(target: str, namespaces: set[str]) -> bool:
    prefix, colon, _ = target.partition(":")
    return bool(colon) and (prefix.strip().casefold() in namespaces or _OTHER_WIKI.fullmatch(prefix) is not None)


def _article(title: str, code: Wikicode, namespaces: set[str]) -> Article:
    templates = code.filter_templates(recursive=False)
    lines: list[tuple[str, list[WikiLink]]] = [("", [])]
    listed: list[str] = []
    is_item, english = False, ""
    for node in _inline(code):
        text, links = lines[-1]
        if isinstance(node, nodes.Wikilink):
            target = str(node.title).strip()
            english = normal_title(target[3:]) if target.startswith("en:") else english
            if not _is_elsewhere(target, namespaces) and not target.startswith(":"):
                shown = " ".join((node.text or node.title).strip_code().split())
                if is_item and not links:
                    listed.append(normal_title(target))
                if shown and "#" not in target:
                    links.append(WikiLink(len(text), len(text) + len(shown), normal_title(target)))
                lines[-1] = text + shown, links
        elif isinstance(node, nodes.Tag) and node.wiki_markup in ("*", "#", ":", ";"):
            lines[-1], is_item = ("\0", links), True  # marks a list item, which is no paragraph
        elif isinstance(node, nodes.Text | nodes.HTMLEntity):
            first, *rest = (node.normalize() if isinstance(node, nodes.HTMLEntity) else str(node)).split("\n")
            lines[-1:] = [(text + first, links), *((line, []) for line in rest)]
            is_item = is_item and not rest
    text, kept = _paragraphs(lines)
    # Other languages have their own templates, but such a page is a list of pages with its title.
    name = regex.sub(r" \(.*\)$", "", title).casefold()
    namesakes = [option for option in listed if name in option.casefold()]
    is_ambiguous = "__DISAMBIG__" in code or any(_DISAMBIGUATION.fullmatch(str(t.name).strip()) for t in templates)
    if is_ambiguous or (len(namesakes) >= max(2, len(listed) / 2) and len(text) < 200):
        return Article(title, options=tuple(listed) or ("",))
    box = next((t for t in templates if sum(p.showkey for p in t.params) >= _INFOBOX_FIELDS), None)
    filled = frozenset(str(p.name).strip().casefold() for p in (box.params if box else ()) if str(p.value).strip())
    return Article(title, "", text, kept, (), normal_title(str(box.name)) if box else "", filled, english)


def _inline(code: Wikicode) -> Iterator[nodes.Node]:
    for node in code.nodes:
        if isinstance(node, nodes.Tag) and str(node.tag).lower() in _INLINE_TAGS:
            yield from _inline(node.contents)
        else:
            yield node


def _paragraphs(lines: list[tuple[str, list[WikiLink]]]) -> tuple[str, tuple[WikiLink, ...]]:
    kept: list[str] = []
    links: list[WikiLink] = []
    offset = 0
    for text, own in lines:
        if len(text.strip()) >= 15 and not text.lstrip().startswith(("\0", "|", "!", "{", "}", "__")):
            shift = offset - (len(text) - len(text.lstrip()))
            links += (WikiLink(start + shift, end + shift, title) for start, end, title in own)
            kept.append(text.strip())
            offset += len(kept[-1]) + 1
    return "\n".join(kept), tuple(links)
