"""Which sentences and names an export holds."""

from annotator import tasks
from annotator.models import Job
from annotator.services.exports import exports
from annotator.services.jobs import runs
from tests.app.steps import (
    add_text,
    edit,
    exported,
    finished,
    mark,
)


def test_only_done_sentences_are_exported(project, asha):
    document = add_text(project, "Ali yuko.\nJuma yuko.\nAsha yuko.")
    assert "nothing to export" in finished(exports.request_export(project, asha, "jsonl")).message
    per = {"type": "PER"}
    edit(asha, document, ("span:0-3", per), ("span:10-14", per), ("sentence:0", "done"), ("sentence:2", "skipped"))
    (record,) = exported(project)
    assert ([m["text"] for m in record["mentions"]], record["reviewed"], record["skipped"]) == (
        ["Ali"],
        [[0, 9]],
        [[21, 31]],
    )
    assert exported(project, "conll") == "Ali B-PER\nyuko O\n. O\n\n"
    assert finished(exports.request_export(project, asha, "tac")).state == Job.State.FAILED
    edit(asha, document, ("sentence:1", "done"))
    assert len(exported(project, "tac").splitlines()) == 2
    assert f"Skipped, not annotated: {document.name} [21, 31]" in project.exports.first().notes


def test_half_of_a_name_that_crosses_a_sentence_break_never_passes_for_no_name(project, asha):
    document = add_text(project, "Alikuja Abu\nAli jana.\nSawa.")
    edit(asha, document, ("span:8-15", {"type": "PER"}), ("sentence:1", "done"), ("sentence:2", "done"))
    assert exported(project, "conll") == "Sawa O\n. O\n\n"
    edit(asha, document, ("sentence:0", "done"))
    assert exported(project, "conll").startswith("Alikuja O\nAbu B-PER\nAli I-PER\njana O\n")


def test_the_model_tags_the_corpus_in_chunks_whose_nils_are_joined(project, lead, monkeypatch):
    monkeypatch.setattr(exports, "CHUNK_DOCUMENTS", 1)
    documents = [add_text(project, f"{start} Zuberi Hamisi yuko.") for start in ("Leo", "Jana", "Sasa")]
    mark(lead, documents[0], ("Zuberi Hamisi", "PER"))
    records = exported(project, of="(model)")
    assert [(record["annotator"], record["mentions"][0]["kb_id"]) for record in records] == [
        ("known names alone", "NIL1")
    ] * 3
    assert "model’s output" in project.exports.get().card

    job = exports.request_export(project, lead, "jsonl", "(model)")
    tasks.claim_and_run(job.pk)
    runs.cancel(job)
    assert set(job.parts.values_list("state", flat=True)) == {Job.State.CANCELLED}
