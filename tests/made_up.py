"""A model-written toy language in which names can be learned from their context in a second or two."""

import io
import random

from edl_core.formats import Source
from edl_core.tagging.primer_text import parse

FRAMES = (
    "rais [{person}|PER] alifika [{place}|GPE] jana .",
    "mvua imenyesha mjini [{place}|GPE] usiku wote .",
    "bwana [{person}|PER] alisema hivyo leo .",
    "[benki ya [{place}|GPE]|ORG] imefungwa sasa .",
    "watu wengi walikuja sokoni asubuhi .",
)


def name(rng):
    """Three syllables, such as Tobari."""
    syllables = [rng.choice("bdgklmnprstz") + rng.choice("aeiou") for _ in range(3)]
    return "".join(syllables).title()


def _sentence(rng):
    frame = rng.choice(FRAMES)
    return frame.format(person=f"{name(rng)} {name(rng)}", place=name(rng))


def documents(count, seed=0, lines=10):
    """Segmented and annotated, with one sentence a line. The same seed gives the same ones."""
    rng = random.Random(seed)
    made = []
    for i in range(count):
        text = "\n".join(_sentence(rng) for _ in range(lines))
        made.append(parse(f"toy-{seed}-{i}", text, "swa"))
    return made


def _page(title, text, redirect=""):
    redirect_tag = f'<redirect title="{redirect}"/>' if redirect else ""
    return f"<page><title>{title}</title><ns>0</ns>{redirect_tag}<revision><text>{text}</text></revision></page>"


# A Wikipedia's dump: a town, a redirect to it, a disambiguation page, and the two people whom that lists.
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
    """A file that is held in memory."""
    data = text.encode()
    return Source(name, lambda: io.BufferedReader(io.BytesIO(data)), len(data))
