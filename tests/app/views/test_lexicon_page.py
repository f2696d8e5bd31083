"""The page of the team's notes."""

from tests.app.steps import add_text, upload


def test_the_lexicon_page_lists_edits_and_exports_the_teams_notes(client, project, asha):
    add_text(project, "uwa uwa qzv")
    client.force_login(asha)
    url = f"/projects/{project.pk}/lexicon/"
    assert [word.text for word in client.get(url).context["unknown"]] == ["uwa", "qzv"]
    for value in ("water", "=1+1"):
        client.post(f"{url}add/", {"kind": "gloss", "word": "uwa", "value": value})
    client.post(f"{url}add/", {"kind": "before", "word": "qzv", "value": "PER"})
    assert [word.text for word in client.get(url).context["unknown"]] == ["qzv"]
    table = client.get(f"{url}notes.tsv").content
    assert table.decode("utf-8-sig").splitlines()[1:] == [
        "qzv\t\tbefore\tPER\tswa\tasha",
        "uwa\t'=1+1\tgloss\t\tswa\tasha",
    ]
    upload(project, "notes.tsv", table, "lexicon")
    assert list(project.uploads.last().entries.values_list("word", "gloss")) == [("uwa", "=1+1")]
    client.post(f"{url}delete/", {"kind": "gloss", "word": "uwa"})
    assert project.notes.get().kind == "before"
