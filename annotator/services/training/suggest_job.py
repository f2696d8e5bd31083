"""The job that suggests names and links for the documents that people are about to see. It needs torch."""

from dataclasses import replace
from typing import Any

from annotator.models import Document, Proposal, Suggestions
from annotator.services.jobs import runs
from annotator.services.linking import nil_clusters, team_labels
from annotator.services.schedule import prefetch, queue
from annotator.services.training.live_pipeline import LivePipeline
from annotator.services.visibility import visibility
from edl_core import text
from edl_core.pipeline.link import link

MAX_REFRESHED = 3 * prefetch.FRESH_AHEAD
"""After one lesson. A document that is less doubtful now drops back in the queue, and another comes up."""


def run_suggest(run: runs.Run) -> None:
    """Goes on until no document is waiting. After each one it looks again for the most urgent."""
    problems: list[str] = []
    done = refreshed = version = 0
    while True:
        project = run.project
        if project.suggestions_version != version:
            version, refreshed = project.suggestions_version, 0
        document = prefetch.next_to_suggest(project, refresh=refreshed < MAX_REFRESHED)
        if document is None:
            break
        waiting = prefetch.coming_up(project, prefetch.PREPARED_AHEAD).filter(suggestions=None, is_blind=False).count()
        run.progress("Suggesting names", done, done + max(waiting, 1))
        # An edit that comes while these are being made sets the mark back to 0, and they are made again.
        Suggestions.objects.filter(document=document).update(version=version)
        try:
            document.project = project
            engine = LivePipeline(visibility.for_suggestions(document), run.progress)
            _suggest(run, engine, document, version)
        except Exception:
            Suggestions.objects.filter(document=document).update(version=0)
            raise
        problems = engine.problems
        done += 1
        refreshed += 1
    run.finish(problems=problems)


def _suggest(run: runs.Run, engine: LivePipeline, row: Document, version: int) -> None:
    project, bare = engine.project, row.as_text()
    proposed = Proposal.objects.filter(document=row).values_list("names", flat=True).first() or []
    given = [text.Mention(*fields) for fields in proposed]
    given = [replace(m, type=project.current_type(m.type), origin="imported") for m in given]
    pipeline = engine.pipeline([bare])
    found = pipeline.find(bare, given)
    known_clusters = nil_clusters.clusters_of(engine.visibility)
    # The entities of the documents that the team has done lately stand for the corpus.
    corpus = team_labels.recent_entities(engine.visibility)
    linked = link(found.document, pipeline.reader_for(row.lang), pipeline.linker, known_clusters, corpus)
    given_links = {mention.span: mention.kb_id for mention in given if mention.kb_id}
    model = engine.version.number if engine.version else None
    fields = {
        "names": [_record(m, model) | {"link": given_links.get(m.span, m.kb_id)} for m in linked.mentions],
        "hints": [_record(m, model) for m in found.hints],
        "person": engine.visibility.person,
    }
    with run.publishing():
        now = run.project
        if (now.types, now.kb_switches) != (project.types, project.kb_switches):
            return  # they name types or ids that are gone, so they are made again
        if Document.objects.filter(pk=row.pk).update(uncertainty=found.uncertainty):
            queue.reorder(now, Document.objects.filter(pk=row.pk))
            Suggestions.objects.update_or_create(
                document=row, defaults=fields, create_defaults=fields | {"version": version}
            )


def _record(mention: text.Mention, model: int | None) -> dict[str, Any]:
    fields = ("start", "end", "type", "mention_type", "translation", "confidence", "reasons")
    return {name: getattr(mention, name) for name in fields} | {"link": mention.kb_id, "model": model}
