"""How alike two names sound, from their Latin spellings or romanizations."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

import regex

# Upper-case letters stand for single sounds that Latin spells with two: S for sh, C for ch.
_SPELLINGS = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        (r"[^a-z0-9]", ""),
        (r"(?<=.)[st]ion", "San"),
        (r"t?c?ch+|cz", "C"),
        (r"s+c?h|sz", "S"),
        (r"d?zh|dj|dg(?=e)", "j"),
        (r"ph", "f"),
        (r"igh", "ai"),
        (r"(?<=[bdgjkrtw])h", ""),
        (r"c(?=[eiy])", "s"),
        (r"[cq]", "k"),
        (r"^x", "S"),
        (r"x", "ks"),
        (r"ee|y(?![aeiou])", "i"),
        (r"oo|ou", "u"),
        (r"(.)\1+", r"\1"),
    ]
]
_NOT_LATIN = regex.compile(r"(?V1)[\p{L}--\p{Latin}--\p{Common}]")
_VOWELS = "aeiou"
_FAMILIES = ("pbf", "td", "kg", "szSCj", "mn", "l", "r")
_SKELETON = str.maketrans({c: f[0] for f in _FAMILIES for c in f} | dict.fromkeys(_VOWELS + "hywv"))

_GAP = dict.fromkeys(_VOWELS, 0.4) | {"e": 0.25, "a": 0.3, "h": 0.4, "y": 0.3, "w": 0.4, "m": 0.8, "n": 0.8}
_SWAP = {
    a + b: cost
    for cost, groups in [
        (0.6, ["kC", "kh", "ts", "dz", "tC", "lr", "jy", "fv", "gh", *_FAMILIES]),
        (0.4, [_VOWELS, "bv", "gj", "jz", "SC", "ow", "uv"]),
        (0.25, ["ei", "ou", "ae", "ao", "au", "mn", "sz", "sS", "pf"]),
        (0.15, ["iy", "uw", "vw"]),
    ]
    for group in groups
    for a in group
    for b in group
}


@lru_cache(maxsize=200_000)
def sound(latin: str) -> str:
    """A spelling without the differences that are rarely heard: Kathmandu and Catmandoo give katmandu."""
    text = unicodedata.normalize("NFKD", latin.casefold().replace("ł", "l"))
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    return text


def skeleton(spoken: str) -> str:
    """Only the families of a `sound`'s consonants, which survive most changes of script."""
    return "".join(family for family, _ in groupby(spoken.translate(_SKELETON)))


@lru_cache(maxsize=200_000)
def similarity(a: str, b: str) -> float:
    """From 0 to 1, for two `sound`s: an edit distance in which vowels and kindred consonants cost little."""
    if a == b or not a or not b:
        return float(a == b != "")
    gaps_a, gaps_b = [_GAP.get(c, 1.0) for c in a], [_GAP.get(c, 1.0) for c in b]
    row = [0.0]
    for gap in gaps_b:
        row.append(row[-1] + gap)
    for x, gap_x in zip(a, gaps_a, strict=True):
        above, row = row, [row[0] + gap_x]
        for j, y in enumerate(b):
            swap = 0.0 if x == y else _SWAP.get(x + y, 1.2)
            row.append(min(above[j] + swap, above[j + 1] + gap_x, row[j] + gaps_b[j]))
    return max(0.0, 1 - row[-1] / max(sum(gaps_a), sum(gaps_b)))


def is_latin(text: str) -> bool:
    return text.isascii() or _NOT_LATIN.search(text) is None


def script_of(text: str) -> str:
    """Such as LATIN, CYRILLIC or CJK: the first word of a letter's Unicode name."""
    letter = _NOT_LATIN.search(text)
    return unicodedata.name(letter[0], "?").split()[0] if letter else "LATIN"
