"""A person at a browser."""

import json
import re
import shutil

from playwright.sync_api import expect

from tests.server import wait_for

PASSWORD = "correct-horse"
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first has no windows to draw, which spares much of the work."""


def find_chromium():
    return next(filter(None, map(shutil.which, _CHROMIUMS)), None)


def sign_up(page, link, name):
    page.goto(link)
    page.get_by_label("Username").fill(name)
    for field in ("password1", "password2"):
        page.locator(f"[name={field}]").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def open_tab(page, label):
    """By its group, and then by the tab itself, as a person does."""
    groups = page.get_by_role("navigation", name="Project", exact=True)
    with page.expect_navigation():
        groups.get_by_title(label).or_(groups.get_by_role("link", name=label)).click()
    if not page.title().startswith(label):
        with page.expect_navigation():
            page.get_by_role("navigation", name="Tabs").get_by_role("link", name=label).click()


class Person:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.project = self.document = None

    def api(self, method, path, **options):
        token = next(c["value"] for c in self.page.context.cookies() if c["name"] == "chineseroom_csrf")
        url = f"{self.server.url}/api/{path}"
        response = self.page.request.fetch(url, method=method, headers={"X-CSRFToken": token}, **options)
        assert response.ok, response.text()
        return response.json() if "json" in response.headers.get("content-type", "") else response.text()

    def upload(self, name, content, kind="documents", **options):
        file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
        return self.api("POST", f"projects/{self.project}/uploads/", multipart={"file": file, "kind": kind, **options})

    def wait_for_jobs(self):
        def jobs():
            return self.api("GET", f"projects/{self.project}/jobs/")["results"]

        wait_for(lambda: all(job["state"] not in ("waiting", "queued", "running") for job in jobs()))

    def open(self, *texts, lang="swa", lexicon="", **fields):
        """Start a project with these documents, and open the first."""
        self.project = self.api("POST", "projects/", data={"name": "Test", "lang": lang, "order": "uploaded"})["id"]
        if lexicon:
            self.upload("words.tsv", lexicon, "lexicon")
        lines = [json.dumps({"text": text, **fields}) for text in texts]
        self.upload("news.jsonl", "\n".join(lines), choices='{"text": "text"}')  # even if it looks like markup
        wait_for(lambda: self.documents() and self.api("GET", f"documents/{self.documents()[-1]}/")["suggestions"])
        self.visit(self.documents()[0])
        return self.page

    def documents(self):
        return [row["id"] for row in self.api("GET", f"projects/{self.project}/documents/")["results"]]

    def visit(self, document):
        self.document = document
        self.page.goto(f"{self.server.url}/documents/{document}/")
        expect(self.page.locator(".sentence.current")).to_be_visible()

    def second_tab(self):
        other = Person(self.page.context.new_page(), self.server)
        other.project = self.project
        other.visit(self.document)
        return other

    def word(self, text, nth=0):
        return (
            self.page.locator("#sentences .word").filter(has=self.page.locator(f'.script:text-is("{text}")')).nth(nth)
        )

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tag(self, text, key, nth=0):
        self.word(text, nth).click()
        self.press(key)

    def boxes(self, kind="confirmed"):
        """The words and the label of each name on the screen."""
        script = """names => names.map(name => [
            [...name.querySelectorAll('.script')].map(word => word.textContent).join(' '),
            name.lastChild.textContent.replace('Suggested ', '').trim()])"""
        return [tuple(box) for box in self.page.locator(f"#sentences .name.{kind}").evaluate_all(script)]

    def slots(self, document=None):
        """What the server has, once the screen says that it has everything."""
        expect(self.page.locator("#saved")).to_have_text("Saved")
        return self.api("GET", f"documents/{document or self.document}/")["layer"]["slots"]

    def saved(self, document=None):
        """(start, end, type) of each mention on the server."""
        found = ((slot, value) for slot, value in self.slots(document).items() if isinstance(value, dict))
        return sorted((*map(int, slot[5:].split("-")), value["type"]) for slot, value in found)

    def export(self, format):
        self.slots()
        self.api("POST", f"projects/{self.project}/exports/", data={"format": format})
        exports = wait_for(lambda: self.api("GET", f"projects/{self.project}/exports/")["results"])
        return self.api("GET", f"exports/{exports[0]['id']}/file/")


def choose_file(page, label, name, content):
    with page.expect_navigation():
        page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content.encode()})
    with page.expect_navigation():
        page.get_by_role("button", name="Import").click(timeout=90_000)


def download(page, label, count):
    page.get_by_role("radio", name=re.compile(f"^{label}")).check()
    page.get_by_role("button", name="Export").click()
    expect(page.get_by_role("link", name="Download")).to_have_count(count)
    with page.expect_download() as started:
        page.get_by_role("link", name="Download").first.click()
    return started.value.path().read_text(encoding="utf-8")
