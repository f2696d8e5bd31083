"""A model-written toy language in which names can be learned from their context in a second or two."""

import io
import random

from edl_core.formats import Source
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


def _page(title, text, redirect=""):
    extra = f'<redirect title="{redirect}"/>' if redirect else ""
    return f"<page><title>{title}</title><ns>0</ns>{extra}<revision><text>{text}</text></revision></page>"


WIKI = "\n".join(
    [
        '<mediawiki xml:lang="sw"><siteinfo><dbname>swwiki</dbname></siteinfo>',
        _page("Dodoma", "{{Infobox settlement|a=1|b=2|c=3|d=4|population=5}}\n'''Dodoma''' ni mji mkuu wa nchi."),
        _page("Idodomya", "#REDIRECT [[Dodoma]]", "Dodoma"),
        _page("Juma", "* [[Juma Bakari]]\n* [[Juma Hamisi]]\n{{disambig}}"),
        _page("Juma Hamisi", "Juma Hamisi ni mvuvi wa pwani."),
        _page(
            "Juma Bakari",
            "{{Mtu|a=1|b=2|c=3|d=4|birth_date=1970}}\nJuma Bakari ni mwalimu katika [[Dodoma|Mji wa Dodoma]]. "
            "Alisoma [[Dodoma]] pamoja na Zuberi kwa miaka.",
        ),
        "</mediawiki>",
    ]
)


def source(name, text):
    data = text.encode()
    return Source(name, lambda: io.BufferedReader(io.BytesIO(data)), len(data))
