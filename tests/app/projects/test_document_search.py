"""Finding documents by English keywords. The texts and the lexicon are model-written."""

from annotator.services.projects import document_search, projects
from tests.app.steps import add_named, upload

LEXICON = "daktari\tdoctor\nhospitali\thospital\ndawa\tmedicine\nmpira\tfootball\nsoko\tmarket\nmvua\train"


def test_a_presets_english_keywords_find_documents_through_their_glosses_best_first(project, lead):
    projects.update_project(project, copies=0)  # so that no time goes on suggestions
    upload(project, "words.tsv", LEXICON, "lexicon")
    add_named(
        project,
        sport="Vijana walicheza mpira jana jioni.",
        passing_mention="Soko jipya liko karibu na hospitali.",
        weather="Mvua kubwa imenyesha usiku kucha.",
        health="Daktari alileta dawa katika hospitali.",
    )
    found = document_search.filtered(project, lead, keywords=project.presets["Medical help"])
    assert [document.name for document in found] == ["health", "passing_mention"]
