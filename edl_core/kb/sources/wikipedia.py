"""A Wikipedia's articles as entities. Redirects, disambiguation pages and anchors give their aliases."""

from collections.abc import Collection, Iterator

import regex

from edl_core.formats import Source, mediawiki
from edl_core.kb.entity import Anchor, Entity, Fact, Instance, Likely
from edl_core.kb.ids import page_id

_MAX_LINKS = 100
# Many Wikipedias keep the English infoboxes' names or parameters. The others' are learned from their typed pages.
_INFOBOXES = {
    "ORG": r"company|organi[sz]ation|university|school|party|agency|club|team|airline|legislature|military unit",
    "GPE": r"settlement|country|city|town|state|province|county|commune|municipality|\bplace",
    "LOC": r"river|mountain|body of water|lake|sea\b|island|continent|protected area|valley",
    "FAC": r"building|airport|station|bridge|venue|stadium|road|dam\b|church|temple",
}
_FIELDS = {
    "PER": {"birth_date", "birth_place", "birthdate", "birthplace", "death_date", "date_of_birth"},
    "ORG": {"headquarters", "hq_location", "num_employees", "current_members", "past_members"},
    "GPE": {"population", "population_total", "population_estimate"},
    "LOC": {"coordinates", "coords", "latd", "lat_d", "lat_deg", "latitude"},
}


def name_in(title: str) -> str:
    """Without the part that tells namesakes apart: "Mercury (planet)"."""
    return regex.sub(r" ?\([^()]*\)$", "", title) or title


def read(source: Source, languages: Collection[str]) -> Iterator[Fact]:
    site, lang = mediawiki.wiki_of(source)
    for article in mediawiki.articles(source):
        id, name = page_id(site, article.title), name_in(article.title)
        if article.redirect:
            yield Entity(page_id(site, article.redirect), aliases={lang: [name]}, same_as=(id,))
        elif article.options:
            yield from (Entity(page_id(site, option), aliases={lang: [name]}) for option in article.options if option)
        else:
            yield from _entity(article, site, lang)


def _entity(article: mediawiki.Article, site: str, lang: str) -> Iterator[Fact]:
    id, name, opening = page_id(site, article.title), name_in(article.title), article.text.partition("\n")[0]
    summary = " ".join(regex.sub(r" ?[(（][^()（）]*[)）]", "", opening).split())
    yield Entity(
        id,
        name_in(article.english) or name,
        description=regex.split(r"(?<=\w{3}\p{Sentence_Terminal}) |(?<=。)", summary)[0],
        text=opening,
        links=tuple(dict.fromkeys(page_id(site, link.title) for link in article.links))[:_MAX_LINKS],
        aliases={lang: [name, name.partition(", ")[0]]},
        same_as=(page_id("enwiki", article.english),) if article.english else (),
    )
    yield from (Anchor(page_id(site, title), lang, article.text[start:end]) for start, end, title in article.links)
    if article.infobox:
        yield Instance(id, f"{site}:Template:{article.infobox}")
        box = article.infobox.casefold()
        by_field = [type for type, fields in _FIELDS.items() if fields & article.fields]
        by_name = [type for type, names in _INFOBOXES.items() if regex.match(rf"infobox .*({names})", box)]
        yield from [Likely(id, type) for type in ("PER",) * ("PER" in by_field) + (*by_name, *by_field)][:1]
