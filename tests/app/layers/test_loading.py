"""Reading a document's layers: at one moment, and at a cost in step with its length."""

import hashlib
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from annotator.job_kinds import JobKind
from annotator.models import Document, Job
from annotator.services.jobs import runs
from annotator.services.layers import loading
from annotator.services.review import adjudication, stats_job
from tests.app.long_documents import SENTENCE, calls_made, long_document
from tests.app.steps import add_text, edit, exported, mark, names_in


def tally(document, lead):
    stats_job.refresh(runs.Run.claim(runs.enqueue(JobKind.STATS, document.project).pk))
    Job.objects.all().delete()


def view(document, lead):
    adjudication.view(document)


def accept_every_other_sentence(document, lead):
    changes = [(f"sentence:{position}", "done") for position in range(1, document.sentence_count, 2)]
    assert edit(lead, document, *changes, layer="adjudicated").status == "saved"


@pytest.mark.parametrize("action", [view, accept_every_other_sentence, tally])
def test_adjudicating_costs_in_step_with_a_documents_length(project, lead, asha, juma, action):
    def cost(sentences):
        document = long_document(project, sentences)
        return calls_made(lambda: action(document, lead))

    assert cost(50) * 11 > cost(500)


def test_the_basis_of_one_sentence_reads_no_other_sentences_names(project, asha, juma):
    def cost(sentences):
        document = long_document(project, sentences)
        return calls_made(lambda: loading.source_digests(document, [4]))

    calls_for_each_sentence = (cost(500) - cost(50)) / 450
    assert calls_for_each_sentence < 3


def test_a_basis_keeps_the_value_that_is_stored(project, asha, juma):
    document = add_text(project, "Ali yuko.\nJuma na Asha.")
    mark(asha, document, ("Ali", "PER"), ("Juma", "PER"), ("Asha", "PER"))
    mark(juma, document, done=[1])
    stored = hashlib.sha256(b"[[], [(10, 14, 1), (18, 22, 1)]]").hexdigest()[:16]
    assert loading.load_layers([document])[0].source_digest(1) == stored
    assert loading.source_digests(document, [1]) == {1: stored}


@pytest.mark.parametrize("seed", range(3))
def test_reading_a_stretch_gives_the_same_basis_as_reading_it_all(project, asha, juma, seed):
    document = add_text(project, "\n".join([SENTENCE] * 12))
    chance = random.Random(seed)
    for user in (asha, juma):
        starts = chance.sample(range(len(document.text) - 12), 14)
        names = [(f"span:{start}-{start + chance.randint(1, 12)}", {"type": "PER"}) for start in starts]
        reviews = [(f"sentence:{position}", "done") for position in chance.sample(range(12), 9)]
        assert edit(user, document, *names, *reviews).status == "saved"
    (worked,) = loading.load_layers([document])
    for sentences in [*([position] for position in range(12)), [2, 7], range(12)]:
        assert loading.source_digests(document, sentences) == {
            position: worked.source_digest(position) for position in sentences
        }


def test_sentences_that_names_chain_together_count_only_together(project, asha):
    document = add_text(project, "Ali\nJuma\nAsha\nPemba")
    mark(asha, document, ("Ali\nJuma", "PER"), ("Juma\nAsha", "PER"), done=[0, 1, 3])
    assert loading.load_layers([document])[0].annotators[0].done == {3}


@pytest.mark.django_db(transaction=True)
def test_an_export_during_an_undo_has_the_document_as_it_was_at_one_moment(project, asha):
    """The undo lands, from another thread, between the reading of the sentences and of their names."""
    document = add_text(project, "Ali yuko.\nJuma yuko.")
    mark(asha, document, ("Ali", "PER"), done=[0])
    mark(asha, document, ("Juma", "PER"), done=[1])
    has_undone = threading.Event()

    def undo():
        try:
            changes = ("span:10-14", {"type": "PER"}, None), ("sentence:1", "done", None)
            return edit(asha, Document.objects.get(), *changes, action="undo").status
        finally:
            connection.close()

    def undo_before_names_are_read(execute, sql, params, many, context):
        if '"annotator_mention"."revision"' in sql and not has_undone.is_set():
            has_undone.set()
            with ThreadPoolExecutor(1) as other_thread:
                assert other_thread.submit(undo).result() == "saved"
        return execute(sql, params, many, context)

    with connection.execute_wrapper(undo_before_names_are_read):
        (record,) = exported(project)
    assert has_undone.is_set()
    is_second_done = "reviewed" not in record
    assert (("Juma", "PER") in names_in([record])) == is_second_done
