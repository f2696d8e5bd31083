"""The country that an English demonym or abbreviation stands for."""

from functools import cache, lru_cache

import regex

from edl_core.kb.sources.geonames import countries

_IRREGULAR = {
    "US": "us usa american",
    "GB": "uk british briton britain",
    "AE": "uae emirati",
    "CN": "prc",
    "CD": "drc",
    "KP": "dprk",
    "FR": "french",
    "NL": "dutch",
    "CH": "swiss",
    "GR": "greek",
    "DK": "danish dane",
    "ES": "spanish spaniard",
    "PH": "filipino",
    "NO": "norwegian",
    "PE": "peruvian",
    "MG": "malagasy",
    "CY": "cypriot",
    "CZ": "czech",
    "PT": "portuguese",
    "FI": "finnish finn",
    "IE": "irish",
    "NG": "nigerian",
}
_PEOPLE_ENDINGS = ("ian", "an", "n", "ese", "ish", "i", "e", "ic", "")
_COUNTRY_ENDINGS = ("", "a", "e", "o", "y", "ia", "ey", "en", "on", "um", "and", "land", "istan")


@cache
def _by_name() -> dict[str, str]:
    return {own["name"].casefold().strip().removeprefix("the "): own["name"].strip() for own in countries().values()}


@lru_cache(maxsize=20_000)
def country_called(english: str) -> str:
    """Its name; empty if the word stands for none, or is that name already."""
    word = regex.sub(r"^the |\.", "", english.casefold().strip())
    for form in () if word in _by_name() else (word, word.removesuffix("s")):
        for code, words in _IRREGULAR.items():
            if form in words.split() and (len(form) > 4 or english[:1].isupper()):
                return str(countries()[code]["name"])
        stems = (form.removesuffix(ending) for ending in _PEOPLE_ENDINGS if form.endswith(ending))
        for name in (stem + ending for stem in stems if len(stem) > 2 and len(form) > 3 for ending in _COUNTRY_ENDINGS):
            if name in _by_name():
                return _by_name()[name]
    return ""
