"""Edits and undos follow renamed types and merged clusters."""

import pytest

from annotator.services.kb import knowledge_bases
from annotator.services.linking import relinking
from annotator.services.projects import mention_types, projects
from annotator.services.reading import notes
from annotator.services.review import consistency
from edl_core.errors import EdlError
from tests.app.linking_steps import history_of, stored_links, undo
from tests.app.migrating import repair_with
from tests.app.steps import add_text, edit, mark, slots

AMINA, BARAKA = "span:0-10", "span:14-24"
PER = {"type": "PER"}


@pytest.fixture
def document(project):
    return add_text(project, "Amina Juma na Baraka Ali.")


def test_the_history_follows_a_rename_though_the_old_name_is_a_type_again(project, asha, document):
    edit(asha, document, (AMINA, PER))
    edit(asha, document, (AMINA, PER, None))
    mention_types.rename(project, "PER", "PERSON")
    mention_types.add(project, ["PER"])
    edit(asha, document, (BARAKA, PER))
    _, removal, latest = history_of(asha, document)
    assert undo(asha, document, removal).status == "saved"
    assert (slots(asha, document)[AMINA]["type"], latest["changes"][0]["after"]["type"]) == ("PERSON", "PER")


def test_a_late_edit_follows_a_rename_though_the_old_name_is_a_type_again(project, asha, document):
    edit(asha, document, (AMINA, PER))
    mention_types.rename(project, "PER", "PERSON")
    mention_types.add(project, ["PER"])
    assert edit(asha, document, (AMINA, PER, PER | {"translation": "Amina"})).status == "saved"
    edit(asha, document, (BARAKA, PER), type_renames=0)
    assert [value["type"] for value in slots(asha, document).values()] == ["PERSON", "PERSON"]


def test_a_rename_keeps_what_was_called_right_on_consistency(project, document):
    finding = project.findings.create(document=document, start=0, end=10, held=PER, proposed={"type": "ORG"})
    consistency.dismiss(finding)
    mention_types.rename(project, "PER", "PERSON")
    assert list(project.findings.values_list("is_dismissed", "held")) == [(True, {"type": "PERSON"})]


def test_a_cluster_is_still_found_by_sound_after_its_type_is_renamed(project, asha, document):
    mark(asha, document, ("Baraka Ali", "PER", "NIL"))
    mention_types.rename(project, "PER", "PERSON")
    mark(asha, add_text(project, "Barakka Ali"), ("Barakka Ali", "PERSON", "NIL"))
    assert stored_links(project) == ["NIL1", "NIL1"]


def test_a_removed_type_is_left_nowhere(project, asha, document):
    edit(asha, document, (AMINA, {"type": "FAC", "link": "NIL"}))
    edit(asha, document, (AMINA, {"type": "FAC", "link": "NIL1"}, {"type": "PER", "link": "NIL1"}))
    knowledge_bases.add_entity(project, asha, "The bridge", "FAC")
    notes.save_note(project, asha, "before", "daraja", "FAC")
    project.types.remove("FAC")
    with pytest.raises(EdlError, match="daraja"):
        mention_types.release_removed(project)
    project.notes.all().delete()
    mention_types.release_removed(project)
    assert (project.clusters.get().type, project.added.get().type) == ("PER", "")


def test_a_late_edit_of_a_removed_type_is_refused(project, asha, document):
    mention_types.rename(project, "FAC", "BUILDING")
    projects.update_project(project, types=["PER"])
    assert edit(asha, document, (AMINA, {"type": "FAC"})).status == "refused"
    with pytest.raises(EdlError, match="no type"):
        knowledge_bases.add_entity(project, asha, "The bridge", "FAC")


@pytest.mark.parametrize("is_reloaded", [True, False])
@pytest.mark.parametrize("others_stay", [True, False])
def test_undo_works_after_a_merge(project, asha, juma, document, is_reloaded, others_stay):
    mark(asha, document, ("Amina Juma", "PER", "NIL"), done=[])
    mark(asha, document, ("Baraka Ali", "PER", "NIL"), done=[])
    if others_stay:
        mark(juma, document, ("Baraka Ali", "PER", "NIL2"))
    history = history_of(asha, document)
    relinking.move(project, asha, "NIL2", "NIL1")
    if is_reloaded:
        history = history_of(asha, document)
    assert undo(asha, document, history[1]).status == "saved"
    assert list(slots(asha, document)) == [AMINA]


def test_a_late_change_of_type_keeps_the_link_that_a_split_gave(project, asha, lead, document):
    mark(asha, document, ("Amina Juma", "PER", "NIL"), done=[])
    mark(asha, document, ("Baraka Ali", "PER", "NIL1"), done=[])
    relinking.move(project, lead, "NIL1", "NIL+", [project.mentions.get(start=14).pk])
    edit(asha, document, (BARAKA, {"type": "PER", "link": "NIL1"}, {"type": "ORG", "link": "NIL1"}))
    assert project.mentions.values_list("type", "link").get(start=14) == ("ORG", "NIL2")


def test_a_link_that_another_tab_changed_is_still_a_conflict(project, asha, document):
    dodoma, nairobi = ({"type": "GPE", "link": link} for link in ("G160196", "G184745"))
    edit(asha, document, (AMINA, dodoma))
    edit(asha, document, (AMINA, dodoma, nairobi))
    assert edit(asha, document, (AMINA, dodoma, None)).status == "conflict"


def test_migrating_repairs_dead_types_and_mentions_left_in_a_merged_cluster(project, asha, lead, document):
    mark(asha, document, ("Amina Juma", "PER", "NIL"), ("Baraka Ali", "PER", "NIL"))
    knowledge_bases.add_entity(project, asha, "Sarita", "PER")
    notes.save_note(project, asha, "before", "bwana", "PER")
    project.mentions.filter(start=14).update(type="DATE")
    project.clusters.filter(link="NIL2").update(moved_to="NIL1")
    project.types, project.renamed = ["PERSON"], {"PER": "PERSON"}
    project.save()

    repair_with("repair_types_and_merges")
    project.refresh_from_db()
    assert project.types == ["PERSON", "DATE"]
    assert list(project.mentions.order_by("start").values_list("type", "link")) == [
        ("PERSON", "NIL1"),
        ("DATE", "NIL1"),
    ]
    others = {project.added.get().type, project.notes.get().value, *project.clusters.values_list("type", flat=True)}
    assert others == {"PERSON"}


def test_migrating_records_an_imported_id_that_only_the_history_has(project, asha, document):
    edit(asha, document, (AMINA, PER))
    project.mentions.update(link="m.0tc7")
    edit(asha, document, (AMINA, PER | {"link": "m.0tc7"}, None))
    repair_with("record_imported_ids")
    assert undo(asha, document, history_of(asha, document)[-1]).status == "saved"
    assert stored_links(project) == ["m.0tc7"]
