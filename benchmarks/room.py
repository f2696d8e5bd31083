"""How quickly the room opens and answers a key, and what its first load weighs, in Chromium.

    python -m benchmarks.room DATA [ENCODER]

DATA has news/nep.jsonl and lexicons/nep.tsv. It starts a server of its own, and should run alone.
With "" for the encoder, no word has a guess from its context.
"""

import json
import sys
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks.measuring import new_server
from edl_core.pretrained import DEFAULT_ENCODER
from edl_core.text import is_word, segment
from tests.browser.people import Person, find_chromium, sign_up

# A task queued from an animation frame runs once that frame is painted.
WATCH = """
const painted = (then) => requestAnimationFrame(() => setTimeout(() => then(performance.now())));
addEventListener("DOMContentLoaded", () => painted((now) => (window.usable = now)));
window.keyTimes = [];
addEventListener("keydown", (event) => painted((now) => keyTimes.push(now - event.timeStamp)), true);
"""
OPENINGS = 10
KEYS_IN_TEXT = ("ArrowRight", "1", "]", "2", "j", "x", "Enter")
KEYS_IN_LIST = ("ArrowDown", "ArrowRight", "Space")
WEIGHT = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def long_text(articles, words):
    lines, count = [], 0
    for line in (line for article in articles for line in article["text"].split("\n")):
        lines.append(line)
        count += sum(is_word(line[a:b]) for sentence in segment(line) for a, b in sentence.tokens)
        if count >= words:
            break
    return "\n".join(lines)


def opening_times(person, previous_address):
    """After a page of the app, the browser still has the room's modules in memory. After a blank one it does not."""
    page = person.page
    opens = []
    waits = []
    for _ in range(OPENINGS):
        page.goto(previous_address)
        page.wait_for_timeout(300)
        person.visit(person.document)
        page.wait_for_timeout(1000)
        opens.append(page.evaluate("usable"))
        waits.append(page.evaluate("performance.getEntriesByType('navigation')[0].responseEnd"))
    spread = f"median of {OPENINGS}; slowest {max(opens):.0f}"
    return f"{median(opens):.0f} ms ({spread}), of which the page takes {median(waits):.0f} to arrive"


def key_times(person, keys):
    person.page.wait_for_timeout(1000)
    person.page.evaluate("keyTimes.length = 0")
    for key in keys:
        person.press(key)
        person.page.wait_for_timeout(120)
    times = person.page.evaluate("keyTimes")
    return f"{median(times):.0f} ms (median of {len(times)}; p95 {quantiles(times, n=20)[-1]:.0f})"


def measure(browser, server, data):
    articles = [json.loads(line) for line in (data / "news/nep.jsonl").read_text(encoding="utf-8").splitlines()]
    lead = Person(browser.new_context(viewport={"width": 1366, "height": 860}).new_page(), server)
    page = lead.page
    sign_up(page, server.first_link, "lead")
    page.evaluate("localStorage.setItem('toured:' + document.body.dataset.user, 'yes')")
    page.add_init_script(WATCH)
    typical = sorted(articles, key=lambda article: len(article["text"]))[len(articles) // 2]
    lexicon = (data / "lexicons/nep.tsv").read_text(encoding="utf-8")
    lead.open(long_text(articles, 5000), lang="nep", lexicon=lexicon)
    lead.upload("typical.jsonl", json.dumps(typical))
    lead.wait_for_jobs()

    print(f"From a blank tab, a 5,000-word document is usable in {opening_times(lead, 'about:blank')}")
    overview = f"{server.url}/projects/{lead.project}/"
    print(f"From the project's page, it is usable in {opening_times(lead, overview)}")

    print(f"A key is painted in {key_times(lead, KEYS_IN_TEXT * 30)}")
    lead.press("Shift+A")
    print(f"In the list of names, a key is painted in {key_times(lead, KEYS_IN_LIST * 20)}")

    first_visit = Person(browser.new_context(storage_state=page.context.storage_state()).new_page(), server)
    first_visit.visit(lead.documents()[1])
    first_visit.page.wait_for_timeout(1500)
    print(f"The median article's first load is {first_visit.page.evaluate(WEIGHT) / 1000:.0f} KB, with an empty cache")


def main(data, encoder=DEFAULT_ENCODER):
    with new_server(encoder=encoder) as server, sync_playwright() as playwright:
        measure(playwright.chromium.launch(executable_path=find_chromium()), server.start(), Path(data))


if __name__ == "__main__":
    main(*sys.argv[1:])
