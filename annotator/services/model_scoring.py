"""What the live model makes of the gold set, to be scored. It needs torch."""

from django.template.defaultfilters import pluralize

from annotator.models import Project
from annotator.services import corpus, jobs
from annotator.services.batching import chunks
from annotator.services.engine import Engine
from edl_core import text

Pair = tuple[text.Document, text.Document]


def by_model(run: jobs.Run, project: Project, gold: list[corpus.Merged], notes: list[str]) -> tuple[str, list[Pair]]:
    engine = Engine(project, run.progress)
    unseen = [own for own in gold if not (engine.version and own.document.id in engine.version.revisions)]
    if seen := len(gold) - len(unseen):
        notes.append(
            f"{seen:,} document{pluralize(seen, ' is,s are')} left out, since the model saw them before they were gold."
        )
    found: list[text.Document] = []
    for chunk in chunks(unseen, 10):
        run.progress("Tagging the gold set", len(found), len(unseen))
        found += (document for document, _ in engine.find([own.worked.bare for own in chunk]))
    run.progress("Linking", 0, 0)
    return engine.title[0].upper() + engine.title[1:], list(
        zip((own.document for own in unseen), engine.link(found), strict=True)
    )
