import json
import shutil

from playwright.sync_api import expect

from tests.browser.people import Person, choose_file, download, open_tab, sign_up
from tests.server import wait_for

NEWS = [
    {"id": "one", "text": "😀 रमेश तामाङ काठमाडौं पुगे।\r\nकान्तिपुर ठूलो छ।\r\nबाढी आयो।"},
    {"id": "two", "text": "रमेश तामाङ आए।"},
]


def test_import_read_correct_export_and_retrain(new_server, new_page, encoder, tmp_path):
    # The encoder arrives only before training, so the suggestions until then are the rules' alone.
    server = new_server(encoder=str(tmp_path / "encoder")).start()
    page = new_page()
    sign_up(page, server.first_link, "lead")
    page.get_by_role("link", name="New project").click()
    page.get_by_text("Start without documents").click()
    page.get_by_label("Name:", exact=True).fill("Floods")
    page.get_by_label("Language").fill("Nepali")
    page.get_by_role("button", name="Create project").click()
    open_tab(page, "Queue")
    page.get_by_label("Then").select_option("uploaded")
    page.get_by_role("button", name="Save").first.click()
    open_tab(page, "Overview")
    choose_file(page, "Add a lexicon", "words.tsv", "पुगे\tarrived\nबाढी\tflood")
    choose_file(page, "Add documents", "news.jsonl", "\n".join([*map(json.dumps, NEWS), "{oops"]))
    expect(page.get_by_text("news.jsonl, line 3: is not a JSON object")).to_be_visible(timeout=90_000)
    expect(page.locator("#engine")).to_contain_text("No encoder: suggesting from names", timeout=90_000)
    open_tab(page, "Team")
    page.get_by_role("button", name="Invite an annotator").click()

    asha = Person(new_page(), server)
    sign_up(asha.page, page.get_by_label("Invitation link").input_value(), "asha")
    asha.page.get_by_role("button", name="Annotate the next document").click()
    asha.page.get_by_role("button", name="Skip the tour").click()
    expect(asha.word("पुगे")).to_have_text("पुगेpugearrived")
    expect(asha.page.locator("#sentences .name.suggested").first).to_contain_text("GPE Kathmandu")
    asha.word("रमेश").click()
    asha.press("Shift+ArrowRight", "1", "n", "Enter")
    asha.tag("कान्तिपुर", "3")
    asha.press("l")
    asha.page.keyboard.type("kathmandu")
    asha.press("Enter")
    expect(asha.page.locator(".sentence.current .name.confirmed")).to_contain_text("GPE Kathmandu")
    asha.press("Enter", "s")
    asha.page.get_by_role("button", name="Finish and open next").click()
    expect(asha.page.locator("h1")).to_contain_text("two")
    asha.page.locator("#sentences").wait_for()

    def suggestions_after_a_reload():
        """The team's new name reaches the sentence in view only on a reload."""
        asha.page.reload()
        asha.word("आए").wait_for()
        return asha.boxes("suggested")

    wait_for(suggestions_after_a_reload)
    asha.press("Enter", "Shift+Enter")
    expect(asha.page.get_by_text("No document is waiting")).to_be_visible()

    open_tab(page, "Export")
    rows = [line.split("\t")[2:7] for line in download(page, "TAC tab", 1).splitlines()]
    assert rows == [
        ["रमेश तामाङ", "one:2-11", "NIL00001", "PER", "NAM"],
        ["काठमाडौं", "one:13-20", "G1283240", "GPE", "NAM"],
        ["कान्तिपुर", "one:29-37", "G1283240", "GPE", "NAM"],
        ["रमेश तामाङ", "two:0-9", "NIL00001", "PER", "NAM"],
    ]
    one, _ = map(json.loads, download(page, "JSONL", 2).splitlines())
    assert [one["text"][m["start"] : m["end"]] for m in one["mentions"]] == [row[0] for row in rows[:3]]
    assert (one["text"], one["skipped"], one["mentions"][1]["origin"]) == (NEWS[0]["text"], [[48, 57]], "suggested")
    conll = download(page, "CoNLL", 3)
    assert conll.startswith("😀 O\nरमेश B-PER\nतामाङ I-PER\nकाठमाडौं B-GPE\n")
    assert "बाढी" not in conll

    shutil.copytree(encoder, tmp_path / "encoder")
    page.get_by_role("link", name="Admin").click()
    page.get_by_role("link", name="Projects", exact=True).first.click()
    page.locator(".action-select").check()
    page.locator("[name=action]").select_option("retrain_quick")
    page.get_by_role("button", name="Go").click()
    page.get_by_role("link", name="Follow it").click()
    expect(page.get_by_role("row", name="Model 1 live")).to_contain_text("too few names to hold out", timeout=240_000)
    page.get_by_role("button", name="Retrain now").click()
    expect(page.get_by_role("row", name="Model 2 live")).to_be_visible(timeout=120_000)
    expect(page.get_by_text("are tagged by Model 2")).to_be_visible()
    page.get_by_role("button", name="Use this one").click()
    expect(page.get_by_role("row", name="Model 1 live, pinned")).to_be_visible()


def test_the_sample_opens_in_one_click_and_says_what_it_is(lead):
    page = lead.page
    page.goto(lead.server.url)
    page.get_by_role("button", name="Open the sample project").click()
    expect(page.get_by_text("the lexicon are model-written")).to_be_visible()
    expect(page.get_by_text("Added 5 documents.")).to_be_visible()
    page.get_by_role("button", name="Annotate the next document").click()
    expect(page.locator("#sentences .name.suggested").first).to_contain_text("Kathmandu + in")
