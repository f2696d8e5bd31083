"""A model-written toy language in which names can be learned from their context in a second or two."""

import random

from edl_core.tagging.priming import parse

FRAMES = (
    "rais [{person}|PER] alifika [{place}|GPE] jana .",
    "mvua imenyesha mjini [{place}|GPE] usiku wote .",
    "bwana [{person}|PER] alisema hivyo leo .",
    "[benki ya [{place}|GPE]|ORG] imefungwa sasa .",
    "watu wengi walikuja sokoni asubuhi .",
)


def name(rng):
    return "".join(rng.choice("bdgklmnprstz") + rng.choice("aeiou") for _ in range(3)).title()


def documents(count, seed=0, lines=10):
    rng = random.Random(seed)

    def line():
        return rng.choice(FRAMES).format(person=f"{name(rng)} {name(rng)}", place=name(rng))

    return [parse(f"toy-{seed}-{i}", "\n".join(line() for _ in range(lines)), "swa") for i in range(count)]
