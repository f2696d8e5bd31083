"""A person who uses a real server through HTTP alone."""

import uuid

import httpx

from tests.server import wait_for

PASSWORD = "correct-horse"


class Client:
    def __init__(self, server, link=None, name="lead", signs_up=True):
        """Signs up by an invitation's link, or else signs in."""
        self.http = httpx.Client(base_url=server.url, timeout=120, trust_env=False)
        if not signs_up:
            self.sign_in(name)
            return
        self.http.get(link := link or server.first_link)
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.http.post(link, data=form | {"csrfmiddlewaretoken": self._token()}).is_redirect

    def sign_in(self, name="lead"):
        self.http.get("/login/")
        form = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": self._token()}
        assert self.http.post("/login/", data=form).is_redirect

    def _token(self):
        return self.http.cookies["chineseroom_csrf"]

    def request(self, method, path, **options):
        return self.http.request(method, f"/api/{path}", headers={"X-CSRFToken": self._token()}, **options)

    def call(self, method, path, **options):
        response = self.request(method, path, **options)
        assert response.is_success, f"{response.status_code} {response.text[:300]}"
        return response.json() if "json" in response.headers.get("content-type", "") else response.text

    def get(self, path, **query):
        return self.call("GET", path, params=query or None)

    def post(self, path, **data):
        return self.call("POST", path, json=data)

    def project(self, lang="swa", **settings):
        """Start one, and return its path."""
        return f"projects/{self.post('projects/', name='Test', lang=lang, **settings)['id']}"

    def upload(self, project, name, content, **options):
        return self.call("POST", f"{project}/uploads/", files={"file": (name, content)}, data=options)

    def now(self, job):
        return self.get(f"jobs/{job['id']}/")

    def ended(self, job, seconds=180):
        return wait_for(lambda: (own := self.now(job))["state"] in ("done", "failed", "cancelled") and own, seconds)

    def wait_for_jobs(self, project, seconds=180):
        states = ("waiting", "queued", "running")
        wait_for(lambda: all(job["state"] not in states for job in self.get(f"{project}/jobs/")["results"]), seconds)

    def save(self, edit):
        (result,) = self.post("edits/", edits=[edit])["results"]
        assert result["status"] == "saved", result

    def slots(self, document):
        return self.get(f"documents/{document}/")["layer"]["slots"]


def tagging(document, start, end):
    """An edit, which can be sent any number of times."""
    return {
        "id": uuid.uuid4().hex,
        "document": document,
        "changes": [{"slot": f"span:{start}-{end}", "after": {"type": "PER"}}],
    }
