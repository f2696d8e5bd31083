from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.pages import PAGES
from tests.browser.people import sign_up

ALL_RULES = {"resultTypes": ["violations"]}
RULES_ON_COLOUR = ALL_RULES | {"runOnly": ["color-contrast", "link-in-text-block"]}


def serious_faults(page):
    """In both schemes, which differ only in their colours."""
    violations = []
    for scheme, options in [("dark", RULES_ON_COLOUR), ("light", ALL_RULES)]:
        page.emulate_media(color_scheme=scheme)
        violations += Axe().run(page, options=options).response["violations"]
    return [
        (v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]


def test_axe_finds_nothing_serious(lead):
    text = "काठमाडौं बाढी सरिता कम्प्युटर एक दुई\nपोखरा बाढी\nभारत बाढी"
    page = lead.open(text, lang="nep", lexicon="बाढी\tflood", translation="Then Sarita came")
    for word, key in [("एक", "1"), ("दुई", "2"), ("पोखरा", "5"), ("बाढी", "4"), ("पोखरा", "s"), ("काठमाडौं", "l")]:
        lead.tag(word, key)
    expect(page.get_by_role("option", name="Capital of Nepal")).to_be_visible()
    assert serious_faults(page) == []
    for key in ("?", "g", "a", "f", "q", "Shift+Enter"):
        lead.press("Escape", key)
        expect(page.locator("dialog[open]")).to_be_visible()
        assert serious_faults(page) == [], key
    for path in PAGES:
        page.goto(f"{lead.server.url}/projects/{lead.project}/{path}")
        assert serious_faults(page) == [], path


def test_help_has_the_guidelines_and_nothing_overflows_on_a_tablet(lead):
    page = lead.open("neno " * 60)
    lead.api("PATCH", f"projects/{lead.project}/", data={"guidelines": "Leave <titles> out."})
    page.reload()
    for width, height in [(1280, 720), (1024, 768), (768, 1024)]:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.get_by_role("button", name="Finish and open next")).to_be_in_viewport(ratio=1)
        assert page.evaluate(
            "[document.body, document.querySelector('main')].every(e => e.scrollWidth <= e.clientWidth)"
        )
    lead.press("?")
    expect(page.get_by_text("Leave <titles> out.")).to_be_visible()


def test_the_pages_that_a_visitor_meets_fit_a_phone_and_pass_axe(lead, new_page):
    url = lead.server.url
    lead.open("neno")
    invitation = lead.api("POST", f"projects/{lead.project}/invitations/", data={"role": "annotator"})["link"]
    page = new_page(viewport={"width": 375, "height": 700})

    def check(heading):
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), heading
        assert serious_faults(page) == [], heading

    page.goto(f"{url}/reset/no-such-link/")
    check("This link no longer works")
    sign_up(page, invitation, "forgetful")
    page.goto(f"{url}/projects/{lead.project}/settings/")
    check("Not allowed")
    page.goto(f"{url}/projects/999999/")
    check("Nothing here")

    page.context.clear_cookies()
    page.goto(lead.api("POST", f"projects/{lead.project}/resets/", data={"username": "forgetful"})["link"])
    check("A new password for forgetful")
    page.context.clear_cookies()
    for field in page.locator("input[type=password]").all():
        field.fill("another-horse")
    page.get_by_role("button", name="Set the password").click()
    check("That form has expired")
