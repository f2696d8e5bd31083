"""The job that tags raw text, for the API. It needs torch."""

from annotator.services.jobs import runs
from annotator.services.training.live_pipeline import LivePipeline
from annotator.services.visibility.visibility import Visibility
from edl_core import text
from edl_core.formats.jsonl import as_record


def run_tag_text(run: runs.Run) -> None:
    live = LivePipeline(Visibility(run.project), run.progress)
    given = text.Document(id="text", text=run.job.params["text"], lang=run.job.params["lang"])
    (document,) = live.tag_and_link([text.segmented(given)], run.progress)
    with run.publishing():
        run.remember(result=as_record(document) | {"model": live.title}, params={})
        run.finish(problems=live.problems)
