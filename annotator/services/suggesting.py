"""The jobs that suggest names and links, and prepare the day-zero tagger for that. They need torch."""

from dataclasses import replace
from typing import Any

from annotator.models import Document, Proposal, Suggestions
from annotator.services import clusters, jobs, labels, queue, upkeep, visibility
from annotator.services.engine import Engine
from edl_core import text
from edl_core.pipeline.link import link
from edl_core.pretrained import encoder_setting
from edl_core.pretrained.encoder import get_encoder
from edl_core.tagging import priming

MAX_REFRESHED = 3 * upkeep.FRESH_AHEAD
"""After one lesson. A document that is less doubtful now drops back in the queue, and another comes up."""


def warm_up() -> None:
    """The day-zero tagger is there only if the encoder has been downloaded."""
    if encoder_setting() and priming.folder_for(encoder_setting(), text.DEFAULT_TYPES).exists():
        get_encoder(encoder_setting()).load()


def run_prime(run: jobs.Run) -> None:
    run.progress("Downloading the encoder, if this is its first use", 0, 0)
    if priming.labels_for(run.project.types):
        priming.primed(encoder_setting(), run.project.types, run.progress)
    with run.publishing():
        upkeep.learned_something(run.project)
        run.finish()


def run_suggest(run: jobs.Run) -> None:
    """Goes on until no document is waiting. After each one it looks again for the most urgent."""
    problems: list[str] = []
    done = refreshed = knowledge = 0
    while True:
        project = run.project
        if project.knowledge != knowledge:
            knowledge, refreshed = project.knowledge, 0
        document = upkeep.next_to_suggest(project, refresh=refreshed < MAX_REFRESHED)
        if document is None:
            break
        waiting = upkeep.coming_up(project, upkeep.PREPARED_AHEAD).filter(suggestions=None, is_blind=False).count()
        run.progress("Suggesting names", done, done + max(waiting, 1))
        # An edit that comes while these are being made sets the mark back to 0, and they are made again.
        Suggestions.objects.filter(document=document).update(knowledge=knowledge)
        try:
            document.project = project
            engine = Engine(visibility.for_suggestions(document), run.progress)
            _suggest(run, engine, document, knowledge)
        except Exception:
            Suggestions.objects.filter(document=document).update(knowledge=0)
            raise
        problems = engine.problems
        done += 1
        refreshed += 1
    run.finish(problems=problems)


def _suggest(run: jobs.Run, engine: Engine, row: Document, knowledge: int) -> None:
    project, bare = engine.project, row.as_text()
    proposed = Proposal.objects.filter(document=row).values_list("names", flat=True).first() or []
    given = [text.Mention(*fields) for fields in proposed]
    given = [replace(m, type=project.current_type(m.type), origin="imported") for m in given]
    pipeline = engine.pipeline([bare])
    found = pipeline.find(bare, given)
    known_clusters = clusters.clusters_of(engine.visibility)
    # The entities of the documents that the team has done lately stand for the corpus.
    corpus = labels.recent_entities(engine.visibility)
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
                document=row, defaults=fields, create_defaults=fields | {"knowledge": knowledge}
            )


def _record(mention: text.Mention, model: int | None) -> dict[str, Any]:
    fields = ("start", "end", "type", "mention_type", "translation", "confidence", "reasons")
    return {name: getattr(mention, name) for name in fields} | {"link": mention.kb_id, "model": model}
