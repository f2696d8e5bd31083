import pytest

from tests.app.steps import join


def test_a_list_comes_a_page_at_a_time(api, project):
    for name in ("asha", "juma"):
        join(project, name)
    page = api.get(f"/api/projects/{project.pk}/members/", {"limit": 1, "offset": 1}).data
    assert page["count"] == 3
    assert page["results"] == [{"username": "juma", "role": "annotator"}]
    assert api.get(page["previous"]).data["results"][0]["username"] == "asha"
    assert api.get(page["next"]).data["results"][0]["username"] == "lead"


@pytest.mark.parametrize(("name", "value"), [("limit", 0), ("limit", 1001), ("offset", -1), ("offset", "x")])
def test_an_impossible_page_gets_400_with_the_parameters_name(api, name, value):
    response = api.get("/api/projects/", {name: value})
    assert response.status_code == 400
    assert list(response.data) == [name]
