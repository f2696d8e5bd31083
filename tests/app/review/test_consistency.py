"""Finding names that are tagged in different ways, and fixing them."""

from django.urls import reverse

from annotator.services.review import consistency
from tests.app.steps import (
    add_text,
    exported,
    finished,
    mark,
    names_in,
    slots,
)


def test_an_inconsistency_is_fixed_in_place_and_alters_no_annotators_layer(client, project, lead, asha):
    documents = [add_text(project, f"{start} Zuberi yuko Dodoma.") for start in ("Leo", "Jana", "Kesho", "Sasa")]
    for document, names in zip(
        documents, ([("Zuberi", "PER")], [("Zuberi", "PER")], [("Zuberi", "ORG")], []), strict=True
    ):
        mark(asha, document, *names, ("Dodoma", "GPE"))
    before = [slots(asha, document) for document in documents]
    finished(consistency.request_check(project, lead))
    client.force_login(lead)
    url = reverse("consistency", args=[project.pk])
    assert client.get(url).text.count("Make it PER") == 2
    consistency.dismiss(project.findings.get(kind="type"))
    client.post(reverse("fix-finding", args=[project.findings.get(kind="untagged").pk]))
    assert [type for _, type in names_in(exported(project))] == ["PER", "GPE", "PER", "GPE", "ORG", "GPE", "PER", "GPE"]
    assert [slots(asha, document) for document in documents] == before
    assert finished(consistency.request_check(project, lead)).message.startswith("Found 0 places")
