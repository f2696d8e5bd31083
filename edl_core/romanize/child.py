"""The uroman subprocess. Each JSON line in is {lang, words: [[letter, ...], ...]}; each line out has the
sound of every letter. It ends when its input closes, so it cannot outlive its parent.

uroman's own command is no use here: it obeys `::lcode` in the text and dies on the first error.
"""

import json
import signal
import sys
import unicodedata
from bisect import bisect_right
from itertools import accumulate

import uroman


def sounds(engine: uroman.Uroman, letters: list[str], lang: str | None) -> list[str]:
    """Romanize letters in each other's context, and share the result out among them."""
    starts = [0, *accumulate(map(len, letters))]
    result = [""] * len(letters)
    try:
        edges = engine.romanize_string("".join(letters), lcode=lang, rom_format=uroman.RomFormat.EDGES)
    except Exception:  # uroman raises on some number words
        return [alone(engine, letter, lang) for letter in letters]
    for edge in edges:
        first, last = bisect_right(starts, edge.start) - 1, bisect_right(starts, edge.end - 1) - 1
        covered = letters[first : last + 1]
        spelled_number = any(map(str.isdigit, edge.txt)) and not any(map(str.isdigit, covered))
        if last > first or spelled_number:
            apart = [alone(engine, letter, lang) for letter in covered]
            if spelled_number or "".join(apart) == edge.txt:
                result[first : last + 1] = apart
                continue
        result[first] += edge.txt
    return result


def alone(engine: uroman.Uroman, letter: str, lang: str | None) -> str:
    """One letter's sound, not its numeric value: the 四 of 四川 is si, not 4."""
    try:
        if letter.isalpha():
            for edge in engine.romanize_string(letter, lcode=lang, rom_format=uroman.RomFormat.LATTICE):
                if edge.txt.isalpha() and edge.end - edge.start == len(letter):
                    return str(edge.txt)
        return str(engine.romanize_string(letter, lcode=lang))
    except Exception:
        return letter


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    engine = uroman.Uroman()
    for line in sys.stdin:
        request = json.loads(line)
        reply = []
        for word in request["words"]:
            # uroman reads decomposed text differently, and takes the palochka for a p.
            letters = ["'" if c in "ӏӀ" else unicodedata.normalize("NFC", c) for c in word]
            reply.append(sounds(engine, letters, request["lang"] or None))
        sys.stdout.write(json.dumps(reply) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
