"""An export says truly what is in it and what is not, and a split holds still."""

import hashlib
import json
import random
import re
from dataclasses import replace

import pytest

from annotator.services.exports import export_job, exports
from annotator.services.jobs import runs
from annotator.services.projects import mention_types
from edl_core.formats import WRITERS
from edl_core.text import Document, Mention
from tests import made_up
from tests.app.migrating import repair_with
from tests.app.steps import add_text, edit, exported, mark, names_in, upload_documents

PARTS = ("train", "dev", "test")


def card_of(project, format="jsonl", **options):
    exported(project, format, **options)
    return project.exports.first().card


def sentences_in(card):
    """Those that are written, by their source, and those that are left out, by the reason."""
    table = card.partition("| Sentences | Count |\n|---|---|\n")[2].partition("\n\n")[0]
    found = re.findall(r"\| (.+) \| (\d+) \|", table) + re.findall(r"- Sentences (?!joined)(.+): (\d+)\.", card)
    return {reason: int(count) for reason, count in found}


def test_the_counts_leave_out_the_nested_names_and_the_links_that_conll_cannot_hold(project, asha):
    document = add_text(project, "Benki ya Nepal na Abu\nAli.")
    mark(asha, document, ("Benki ya Nepal", "ORG", "NIL"), ("Nepal", "GPE", "G1282988"), ("Abu\nAli", "PER"))
    conll = exported(project, "conll")
    export = project.exports.first()
    assert (conll.count("\n\n"), conll.count(" B-"), export.summary) == (1, 2, "1 document, 1 sentence, 2 names")
    assert ("| GPE |" in export.card, "| Link |" in export.card) == (False, False)
    assert "Nested or overlapping names left out: 1." in export.notes


@pytest.fixture
def uneven(project, asha, juma):
    """Fourteen sentences, in every state."""
    tied_among_others, tied_alone = add_text(project, "Simba yuko.\nAli yuko.\nSawa."), add_text(project, "Simba leo.")
    mark(asha, tied_among_others, ("Simba", "PER"), ("Ali", "PER"), done=[0, 1])
    mark(juma, tied_among_others, ("Simba", "ORG"), ("Ali", "PER"), done=[0, 1])
    mark(asha, tied_alone, ("Simba", "PER"))
    mark(juma, tied_alone, ("Simba", "ORG"))
    whole = add_text(project, "Juma yuko.\nHapana.")
    mark(asha, whole, ("Juma", "PER"), done=[0])
    edit(asha, whole, ("sentence:1", "skipped"))
    mark(asha, add_text(project, "Mvua leo."))
    mark(asha, add_text(project, "Leo Abu\nAli jana."), ("Abu\nAli", "PER"), done=[0])
    add_text(project, "Moja.\nMbili.\nTatu.")
    gold = Document("gold", "Asha yuko.\nNdiyo.", mentions=(Mention(0, 4, "PER"),), annotated=True)
    upload_documents(project, [gold], use="gold")
    return project


def test_every_sentence_is_counted_once_under_its_true_reason(uneven):
    left_out = {
        "waiting for an adjudicator": 2,
        "unreviewed": 5,
        "skipped": 1,
        "in the gold set": 2,
        "done, but joined by a name to one that is left out": 1,
    }
    for format in ("jsonl", "conll"):
        assert sentences_in(card_of(uneven, format)) == left_out | {"agreed": 1, "by one annotator": 2}
    assert sentences_in(card_of(uneven, "tac")) == left_out | {
        "by one annotator": 1,
        "done, but in documents with sentences that are unreviewed or wait for an adjudicator": 1,
        "done, but in documents with no names, for which this format has no row": 1,
    }
    assert uneven.exports.first().summary == "1 document, 1 sentence, 1 name"


def test_the_cards_of_every_source_and_format_add_up_to_the_project(uneven):
    asked = [(format, "(silver)", True) for format in WRITERS]
    asked += [("jsonl", "(gold)", False), ("ltf", "asha", False), ("conll", "juma", True), ("tokens", "(model)", True)]
    for format, source, split in asked:
        card = card_of(uneven, format, of=source, split=split)
        assert sum(sentences_in(card).values()) == 14, card
        written = int(uneven.exports.first().summary.split()[0])
        assert written + sum(map(int, re.findall(r"- Documents .+: (\d+)\.", card))) == 7, card


def export_with_interruption(project, lead, interruption):
    """It comes once, when the export has read its first document."""
    run = runs.Run.claim(exports.request_export(project, lead, "jsonl").pk)
    waiting = [interruption]
    run.progress = lambda stage, done, total: stage == "Writing documents" and waiting and waiting.pop()()
    export_job.run_export(run)
    return project.exports.first()


def test_the_card_is_of_the_work_that_is_in_the_file(project, lead, asha, juma):
    document = add_text(project, "Ali na Juma.")
    mark(asha, document, ("Ali", "PER"))
    mark(juma, document, ("Ali", "PER"))
    export = export_with_interruption(project, lead, lambda: mark(juma, document, ("Juma", "PER"), done=[]))
    assert (export.summary[-6:], "| asha and juma | no | 1 | 100.0% |" in export.card) == ("1 name", True)


def test_a_type_that_is_renamed_during_an_export_has_one_name_in_it(project, lead, asha, monkeypatch):
    monkeypatch.setattr("annotator.services.batching.BATCH", 1)
    for text in ("Ali yuko.", "Ali leo."):
        mark(asha, add_text(project, text), ("Ali", "PER"))
    export = export_with_interruption(project, lead, lambda: mention_types.rename(project, "PER", "PERSON"))
    assert names_in(map(json.loads, export.path.read_text().splitlines())) == [("Ali", "PERSON")] * 2


def articles(count, seed=0):
    rng = random.Random(seed)
    texts = ("Ali " + " ".join(f"neno{rng.randrange(500)}" for _ in range(60)) for _ in range(count))
    return [
        Document(f"{seed}-{position}", text, mentions=(Mention(0, 3, "PER"),), annotated=True)
        for position, text in enumerate(texts)
    ]


def near_copies(documents, word):
    return [replace(document, id=f"{document.id} {word}", text=f"{document.text} {word}") for document in documents]


def parts_of(project):
    archive = exported(project, split=True)
    files = [part for part in PARTS if f"{part}.jsonl" in archive.namelist()]
    return {json.loads(line)["id"]: part for part in files for line in archive.open(f"{part}.jsonl")}


def test_a_document_keeps_its_part_and_its_near_duplicates_join_it(project):
    originals = articles(30)
    upload_documents(project, [*originals, *near_copies(originals, "leo")])
    found_by_survey = list(project.documents.exclude(duplicate_of=None))
    project.documents.update(duplicate_of=None)
    before_topics = parts_of(project)
    project.documents.bulk_update(found_by_survey, ["duplicate_of"])
    assert (len(found_by_survey), parts_of(project)) == (30, before_topics)

    project.documents.filter(name__in=[document.id for document in originals]).delete()
    upload_documents(project, [*near_copies(originals, "jana"), *articles(5, seed=1)])
    project.documents.update(duplicate_of=None)
    later = parts_of(project)
    assert set(before_topics.values()) == set(PARTS)
    for name in (document.id for document in originals):
        assert before_topics[name] == before_topics[f"{name} leo"] == later[f"{name} leo"] == later[f"{name} jana"]


@pytest.mark.parametrize("format", ["jsonl", "brat"])
def test_a_part_with_no_document_has_no_file_and_a_note(project, format):
    in_train = [d for d in articles(10) if hashlib.sha256(d.text.encode()).hexdigest() < "c"]
    upload_documents(project, in_train[:4])
    archive = exported(project, format, split=True)
    assert {re.split("[./]", name)[0] for name in archive.namelist()} == {"train", "DATACARD"}
    assert [note.partition(",")[0] for note in project.exports.first().notes] == [
        "No document falls in dev",
        "No document falls in test",
    ]


def test_ids_that_are_alike_stay_apart_across_the_parts_of_a_split(project):
    first, second = articles(2)
    upload_documents(project, [replace(first, id="a b"), replace(second, id="a_b")])
    project.documents.filter(name="a b").update(split_part="dev")
    project.documents.filter(name="a_b").update(split_part="test")
    archive = exported(project, "tac", split=True)
    dev, test = (archive.read(f"{part}.tab").decode().split("\t")[3] for part in ("dev", "test"))
    assert (dev[:4], test) == ("a_b~", "a_b:0-2")


@pytest.mark.parametrize("format", ["jsonl", "tac", "ltf", "conll"])
def test_the_parts_of_an_earlier_split_are_kept_as_far_as_its_files_show_them(project, format):
    upload_documents(project, [replace(document, id=f"news {document.id}") for document in articles(12)])
    if WRITERS[format].extension != ".conll":  # which names no documents, so their parts are those of their digests
        project.documents.update(split_part="dev")
    exported(project, format, split=True)
    earlier = dict(project.documents.values_list("name", "split_part"))
    upload_documents(project, articles(1, seed=1))
    project.documents.update(split_part="")
    repair_with("keep_split_parts")
    assert dict(project.documents.values_list("name", "split_part")) == earlier | {"1-0": ""}


def test_a_split_is_stable_and_comes_with_a_card(project, lead):
    def parts():
        archive = exported(project, split=True)
        assert "Suggestions that were accepted" in archive.read("DATACARD.md").decode()
        return {json.loads(line)["id"]: part for part in export_job.SPLITS for line in archive.open(f"{part}.jsonl")}

    upload_documents(project, made_up.documents(40, lines=3))
    before = parts()
    upload_documents(project, made_up.documents(10, seed=1, lines=3))
    assert (len(before), set(before.values()), before.items() < parts().items()) == (40, set(export_job.SPLITS), True)
