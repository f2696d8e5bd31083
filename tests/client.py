"""A person who uses a real server through HTTP alone."""

import uuid

import httpx

from tests.server import PATIENCE_SECONDS, wait_for

PASSWORD = "correct-horse"
_ENDED_STATES = ("done", "failed", "cancelled")


class Client:
    def __init__(self, server, link=None, name="lead", signs_up=True):
        """Signs up by an invitation's link, which is the first account's if none is given, or else signs in."""
        self.http = httpx.Client(base_url=server.url, timeout=PATIENCE_SECONDS, trust_env=False)
        if signs_up:
            self._submit(link or server.first_link, username=name, password1=PASSWORD, password2=PASSWORD)
        else:
            self.sign_in(name)

    def sign_in(self, name="lead"):
        self._submit("/login/", username=name, password=PASSWORD)

    def _submit(self, page, **fields):
        self.http.get(page)  # sets the CSRF cookie
        response = self.http.post(page, data=fields | {"csrfmiddlewaretoken": self._csrf_token()})
        assert response.is_redirect

    def _csrf_token(self):
        return self.http.cookies["chineseroom_csrf"]

    def request(self, method, path, **options):
        """The API's response, whatever its status."""
        return self.http.request(method, f"/api/{path}", headers={"X-CSRFToken": self._csrf_token()}, **options)

    def call(self, method, path, **options):
        """The body of the API's response, which must be a success."""
        response = self.request(method, path, **options)
        assert response.is_success, f"{response.status_code} {response.text[:300]}"
        if "json" in response.headers.get("content-type", ""):
            return response.json()
        return response.text

    def get(self, path, **query):
        return self.call("GET", path, params=query or None)

    def post(self, path, **data):
        return self.call("POST", path, json=data)

    def project(self, lang="swa", **settings):
        """Start one, and return its path."""
        project = self.post("projects/", name="Test", lang=lang, **settings)
        return f"projects/{project['id']}"

    def upload(self, project, name, content, **options):
        """Returns the job that imports the file."""
        return self.call("POST", f"{project}/uploads/", files={"file": (name, content)}, data=options)

    def now(self, job):
        """The job as it is now."""
        return self.get(f"jobs/{job['id']}/")

    def ended(self, job, seconds=PATIENCE_SECONDS):
        """Wait for the job to end, and return it as it is then."""

        def job_if_ended():
            current = self.now(job)
            return current if current["state"] in _ENDED_STATES else None

        return wait_for(job_if_ended, seconds)

    def wait_for_jobs(self, project, seconds=PATIENCE_SECONDS):
        def have_all_ended():
            jobs = self.get(f"{project}/jobs/")["results"]
            return all(job["state"] in _ENDED_STATES for job in jobs)

        wait_for(have_all_ended, seconds)

    def save(self, edit):
        (result,) = self.post("edits/", edits=[edit])["results"]
        assert result["status"] == "saved", result

    def slots(self, document):
        return self.get(f"documents/{document}/")["layer"]["slots"]


def tagging(document, start, end):
    """An edit that tags a span as a person. It can be sent any number of times."""
    return {
        "id": uuid.uuid4().hex,
        "document": document,
        "changes": [{"slot": f"span:{start}-{end}", "after": {"type": "PER"}}],
    }
