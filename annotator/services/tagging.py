"""The jobs that run the engine for somebody outside the room: on a chunk of the corpus, or on raw text."""

from annotator.services import exports, jobs
from annotator.services.batching import batches, chunks
from annotator.services.engine import Engine
from edl_core import formats, text
from edl_core.formats.jsonl import as_record


def run_chunk(run: jobs.Run) -> None:
    """Every chunk uses the model that was live when the export was asked for."""
    project, params = run.project, run.job.params
    project.live_model = project.models.filter(number=params["model"]).first()
    engine, found = Engine(project, run.progress, is_fixed=True), list[text.Document]()
    for batch in batches(project.documents.filter(pk__range=params["documents"])):
        for chunk in chunks(batch, 20):
            run.progress("Tagging", len(found), exports.CHUNK)
            found += (document for document, _ in engine.find([row.as_text() for row in chunk]))
    formats.write_documents(engine.link(found), exports.chunk_path(run.job))
    run.finish(engine.title)


def run_tag(run: jobs.Run) -> None:
    engine, params = Engine(run.project, run.progress), run.job.params
    found = engine.find([text.segmented(text.Document("text", params["text"], params["lang"]))])
    (document,) = engine.link([document for document, _ in found])
    with run.publishing():
        run.remember(result=as_record(document) | {"model": engine.title}, params={})
        run.finish(problems=engine.problems)
