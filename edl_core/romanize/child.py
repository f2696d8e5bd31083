"""The uroman subprocess.

Each line in is JSON of the form {lang, words: [[letter, ...], ...]}, and each line out has the sound of every letter.
It ends when its input closes, so it cannot outlive its parent.

uroman's own command is no use here: it obeys `::lcode` in the text and dies on the first error.
"""

import json
import signal
import sys
import unicodedata
from bisect import bisect_right
from itertools import accumulate

import uroman

_PALOCHKAS = "ӏӀ"


def _sounds_in_context(engine: uroman.Uroman, letters: list[str], lang: str | None) -> list[str]:
    """Romanize a word's letters together, and share the result out among them."""
    try:
        edges = engine.romanize_string("".join(letters), lcode=lang, rom_format=uroman.RomFormat.EDGES)
    except Exception:  # uroman raises on some number words
        return [_sound_alone(engine, letter, lang) for letter in letters]
    letter_starts = [0, *accumulate(map(len, letters))]
    sounds = [""] * len(letters)
    # An edge is a stretch of the word, in characters, with its romanization.
    for edge in edges:
        first = bisect_right(letter_starts, edge.start) - 1
        last = bisect_right(letter_starts, edge.end - 1)
        covered = letters[first:last]
        became_digits = any(map(str.isdigit, edge.txt)) and not any(map(str.isdigit, covered))
        if len(covered) > 1 or became_digits:
            separate_sounds = [_sound_alone(engine, letter, lang) for letter in covered]
            if became_digits or "".join(separate_sounds) == edge.txt:
                sounds[first:last] = separate_sounds
                continue
        sounds[first] += edge.txt
    return sounds


def _sound_alone(engine: uroman.Uroman, letter: str, lang: str | None) -> str:
    """One letter's sound, not its numeric value: the 四 of 四川 is si, not 4."""
    try:
        if letter.isalpha():
            for edge in engine.romanize_string(letter, lcode=lang, rom_format=uroman.RomFormat.LATTICE):
                if edge.txt.isalpha() and edge.end - edge.start == len(letter):
                    return str(edge.txt)
        return str(engine.romanize_string(letter, lcode=lang))
    except Exception:
        return letter


def _prepared(letter: str) -> str:
    """uroman takes the palochka for a p, and reads decomposed text differently."""
    if letter in _PALOCHKAS:
        return "'"
    return unicodedata.normalize("NFC", letter)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    engine = uroman.Uroman()
    for line in sys.stdin:
        request = json.loads(line)
        reply = []
        for word in request["words"]:
            letters = [_prepared(letter) for letter in word]
            reply.append(_sounds_in_context(engine, letters, request["lang"] or None))
        sys.stdout.write(json.dumps(reply) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
