"""The job that tags raw text, for the API. It needs torch."""

from annotator.services.jobs import runs
from annotator.services.training.live_pipeline import LivePipeline
from annotator.services.visibility.visibility import Visibility
from edl_core import text
from edl_core.formats.jsonl import as_record


def run_tag_text(run: runs.Run) -> None:
    engine, params = LivePipeline(Visibility(run.project), run.progress), run.job.params
    given = text.segmented(text.Document("text", params["text"], params["lang"]))
    (document,) = engine.tag_and_link([given], run.progress)
    with run.publishing():
        run.remember(result=as_record(document) | {"model": engine.title}, params={})
        run.finish(problems=engine.problems)
