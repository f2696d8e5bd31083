"""A Wikipedia's articles as entities. Redirects, disambiguation pages and anchors give their aliases."""

from collections.abc import Collection, Iterator

import regex

from edl_core.formats import Source, mediawiki
from edl_core.kb.entity import MAX_LINKS, Anchor, Entity, Fact, Instance, LikelyType
from edl_core.kb.ids import page_id

_PARENTHESES = regex.compile(r" ?[(（][^()（）]*[)）]")
_SENTENCE_BREAK = regex.compile(r"(?<=\w{3}\p{Sentence_Terminal}) |(?<=。)")
# Many Wikipedias keep the English infoboxes' names or parameters. The others' are learned from their typed pages.
_INFOBOX_NAMES_BY_TYPE = {
    "ORG": r"company|organi[sz]ation|university|school|party|agency|club|team|airline|legislature|military unit",
    "GPE": r"settlement|country|city|town|state|province|county|commune|municipality|\bplace",
    "LOC": r"river|mountain|body of water|lake|sea\b|island|continent|protected area|valley",
    "FAC": r"building|airport|station|bridge|venue|stadium|road|dam\b|church|temple",
}
_INFOBOX_FIELDS_BY_TYPE = {
    "PER": {"birth_date", "birth_place", "birthdate", "birthplace", "death_date", "date_of_birth"},
    "ORG": {"headquarters", "hq_location", "num_employees", "current_members", "past_members"},
    "GPE": {"population", "population_total", "population_estimate"},
    "LOC": {"coordinates", "coords", "latd", "lat_d", "lat_deg", "latitude"},
}


def name_in_title(title: str) -> str:
    """The title without the last parentheses, which tell namesakes apart, as in "Mercury (planet)"."""
    return regex.sub(r" ?\([^()]*\)$", "", title) or title


def without_qualifier(title: str) -> str:
    """Like `name_in`, but cuts from the first parenthesis. It is for the titles that other sources cite."""
    return regex.sub(r" \(.*\)$", "", title)


def read(source: Source, languages: Collection[str]) -> Iterator[Fact]:
    site, lang = mediawiki.wiki_of(source)
    for article in mediawiki.articles(source):
        id = page_id(site, article.title)
        name = name_in_title(article.title)
        if article.redirect:
            yield Entity(id=page_id(site, article.redirect), aliases={lang: [name]}, same_as=(id,))
        elif article.options:
            for title in filter(None, article.options):
                yield Entity(id=page_id(site, title), aliases={lang: [name]})
        else:
            yield from _article_facts(article, site, lang)


def _article_facts(article: mediawiki.Article, site: str, lang: str) -> Iterator[Fact]:
    entity = _entity(article, site, lang)
    yield entity
    for link in article.links:
        yield Anchor(id=page_id(site, link.title), lang=lang, text=article.text[link.start : link.end])
    if article.infobox:
        yield Instance(id=entity.id, class_id=f"{site}:Template:{article.infobox}")
        if likely_type := _type_by_infobox(article):
            yield LikelyType(id=entity.id, type=likely_type)


def _entity(article: mediawiki.Article, site: str, lang: str) -> Entity:
    name = name_in_title(article.title)
    name_without_region, _, _ = name.partition(", ")
    first_paragraph, _, _ = article.text.partition("\n")
    summary = " ".join(_PARENTHESES.sub("", first_paragraph).split())
    linked_ids = dict.fromkeys(page_id(site, link.title) for link in article.links)
    same_as = []
    if article.english:
        same_as.append(page_id("enwiki", article.english))
    return Entity(
        id=page_id(site, article.title),
        name=name_in_title(article.english) or name,
        description=_SENTENCE_BREAK.split(summary)[0],
        text=first_paragraph,
        links=tuple(linked_ids)[:MAX_LINKS],
        aliases={lang: [name, name_without_region]},
        same_as=tuple(same_as),
    )


def _type_by_infobox(article: mediawiki.Article) -> str:
    """A person's fields are the surest sign, then the infobox's name, and then any other fields."""
    if _INFOBOX_FIELDS_BY_TYPE["PER"] & article.fields:
        return "PER"
    for type, names in _INFOBOX_NAMES_BY_TYPE.items():
        if regex.match(rf"infobox .*({names})", article.infobox.casefold()):
            return type
    for type, fields in _INFOBOX_FIELDS_BY_TYPE.items():
        if fields & article.fields:
            return type
    return ""
