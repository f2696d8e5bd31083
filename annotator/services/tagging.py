"""The jobs that run the engine for somebody outside the room: on a chunk of the corpus, or on raw text."""

from annotator.services import exports, jobs
from annotator.services.batching import in_batches
from annotator.services.engine import Engine
from annotator.services.visibility import Visibility
from edl_core import formats, text
from edl_core.formats.jsonl import as_record


def run_chunk(run: jobs.Run) -> None:
    """Every chunk uses the model that was live when the export was asked for."""
    project, params = run.project, run.job.params
    project.live_model = project.models.filter(number=params["model"]).first()
    engine = Engine(Visibility(project), run.progress, is_fixed=True)
    documents = [row.as_text() for row in in_batches(project.documents.filter(pk__range=params["documents"]))]
    formats.write_documents(engine.tag_and_link(documents, run.progress), exports.chunk_path(run.job))
    run.finish(engine.title)


def run_tag(run: jobs.Run) -> None:
    engine, params = Engine(Visibility(run.project), run.progress), run.job.params
    given = text.segmented(text.Document("text", params["text"], params["lang"]))
    (document,) = engine.tag_and_link([given], run.progress)
    with run.publishing():
        run.remember(result=as_record(document) | {"model": engine.title}, params={})
        run.finish(problems=engine.problems)
