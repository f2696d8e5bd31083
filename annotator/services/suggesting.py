"""The jobs that suggest names and links, and prepare the day-zero tagger for that. They need torch."""

from dataclasses import replace
from typing import Any

from django.db.models import Count

from annotator.models import Document, Mention, Proposal, Suggestions
from annotator.services import clusters, jobs, links, queue, upkeep
from annotator.services.engine import Engine
from edl_core import text
from edl_core.linking import Clusters
from edl_core.pipeline.link import link
from edl_core.pipeline.suggest import uncertainty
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
    engine, done, since = None, 0, 0
    while True:
        project = run.project
        if engine and engine.project.knowledge != project.knowledge:
            engine, since = None, done
        if not (document := upkeep.next_to_suggest(project, done - since < MAX_REFRESHED)):
            break
        waiting = upkeep.coming_up(project, upkeep.PREPARED_AHEAD).filter(suggestions=None, is_blind=False).count()
        run.progress("Suggesting names", done, done + max(waiting, 1))
        # An edit that comes while these are being made sets the mark back to 0, and they are made again.
        Suggestions.objects.filter(document=document).update(knowledge=project.knowledge)
        try:
            if engine is None or document.takers:
                engine = Engine(project, run.progress)
            _suggest(run, engine, document, project.knowledge)
        except Exception:
            Suggestions.objects.filter(document=document).update(knowledge=0)
            raise
        done += 1
    run.finish(problems=engine.problems if engine else ())


def _suggest(run: jobs.Run, engine: Engine, row: Document, knowledge: int) -> None:
    project = engine.project
    proposed = Proposal.objects.filter(document=row).values_list("names", flat=True).first() or []
    given = [text.Mention(*own) for own in proposed]
    given = [replace(m, type=project.current_type(m.type), origin="imported") for m in given]
    ((document, found),) = engine.find([row.as_text()], row, given)
    # The entities of the documents that the team has done lately stand for the corpus.
    lately = project.layers.exclude(document=row).filter(document__is_gold=False).order_by("-pk").values("pk")[:200]
    linked = Mention.objects.filter(layer__in=lately).exclude(link="")
    corpus = dict(linked.values_list("link").annotate(Count("layer", distinct=True)))
    own_clusters = Clusters() if links.hidden_in(row) else clusters.clusters_of(project)
    names = link(document, engine.reader(row.lang), engine.linker([document], row), own_clusters, corpus).mentions
    kept = {mention.span: mention.kb_id for mention in given if mention.kb_id}
    model = engine.version.number if engine.version else None
    fields = {
        "names": [_record(m, model) | {"link": kept.get(m.span, m.kb_id)} for m in names],
        "hints": [_record(m, model) for m in found.hints],
    }
    with run.publishing():
        if Document.objects.filter(pk=row.pk).update(uncertainty=uncertainty(found, document)):
            queue.reorder(project, Document.objects.filter(pk=row.pk))
            Suggestions.objects.update_or_create(
                document=row, defaults=fields, create_defaults=fields | {"knowledge": knowledge}
            )


def _record(mention: text.Mention, model: int | None) -> dict[str, Any]:
    fields = ("start", "end", "type", "mention_type", "translation", "confidence", "reasons")
    return {name: getattr(mention, name) for name in fields} | {"link": mention.kb_id, "model": model}
