"""The job that tags one part of the corpus, for an export of the model's output. It needs torch."""

from annotator.services.batching import in_batches
from annotator.services.exports import exports
from annotator.services.jobs import runs
from annotator.services.training.live_pipeline import LivePipeline
from annotator.services.visibility.visibility import Visibility
from edl_core import formats


def run_tag_chunk(run: runs.Run) -> None:
    """Every chunk uses the model that was live when the export was asked for."""
    project, params = run.project, run.job.params
    project.live_model = project.models.filter(number=params["model"]).first()
    engine = LivePipeline(Visibility(project), run.progress, is_fixed=True)
    documents = [row.as_text() for row in in_batches(project.documents.filter(pk__range=params["documents"]))]
    formats.write_documents(engine.tag_and_link(documents, run.progress), exports.chunk_path(run.job))
    run.finish(engine.title)
