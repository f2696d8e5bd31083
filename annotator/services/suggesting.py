"""The jobs that prepare documents: suggestions, the day-zero tagger, translations. They need torch."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.db.models import Count, Exists, OuterRef

from annotator.models import Document, Mention, Project, Rejection, Suggestions
from annotator.services import jobs, links, upkeep
from annotator.services.reading import reader_for
from edl_core import text
from edl_core.errors import EdlError
from edl_core.kb import starter_kb
from edl_core.linking import Linker
from edl_core.pipeline.link import link
from edl_core.pipeline.suggest import suggest
from edl_core.pretrained import encoder_setting
from edl_core.pretrained.encoder import get_encoder
from edl_core.pretrained.translator import get_translator
from edl_core.romanize import romanizer
from edl_core.tagging import priming
from edl_core.tagging.rules import Rules
from edl_core.tagging.tagger import Tagger
from edl_core.tagging.team import TeamNames, Verdict
from edl_core.text.bio import label

open_model = lru_cache(maxsize=4)(Tagger.load)


def run_warm_up(run: jobs.Run) -> None:
    """What the first upload would otherwise have to wait for."""
    romanizer.start()
    starter_kb(run.progress)
    # The day-zero tagger is there only if the encoder has been downloaded.
    if encoder_setting() and priming.folder_for(encoder_setting(), text.DEFAULT_TYPES).exists():
        get_encoder(encoder_setting()).load()


def run_prime(run: jobs.Run) -> None:
    run.progress("Downloading the encoder, if this is its first use", 0, 0)
    if priming.labels_for(run.project.types):
        priming.primed(encoder_setting(), run.project.types, run.progress)
    with run.publishing():
        upkeep.learned_something(run.project)
        run.finish()


def _tagger(project: Project, problems: list[str]) -> Tagger | None:
    """The live model, or else the day-zero tagger if it is ready. Suggestions never wait for a download."""
    if project.live_model:
        try:
            return open_model(project.live_model.folder)
        except EdlError as error:
            problems.append(f"{project.live_model} cannot be used. {error}")
    if not encoder_setting() or not priming.labels_for(project.types):
        return None
    folder = priming.folder_for(encoder_setting(), project.types)
    if not folder.exists():
        upkeep.ask_for_tagger(project)
        return None
    try:
        return open_model(folder)
    except EdlError as error:
        problems.append(str(error))
        return None


def team_names(project: Project) -> TeamNames:
    """As `team.names_in` gives them, but counted by the database, and with unfinished work too."""
    mentions = links.mentions_of(project).values_list("key", "layer__document__name", "type", "mention_type")
    touching = Mention.objects.filter(layer=OuterRef("layer"), start__lt=OuterRef("end"), end__gt=OuterRef("start"))
    refused = Rejection.objects.filter(~Exists(touching), layer__document__project=project)
    rejections = refused.values_list("key", "layer__document__name")
    verdicts = [
        Verdict(key, label(text.Mention(0, 0, type, kind)), document, times)
        for key, document, type, kind, times in mentions.annotate(Count("pk"))
    ]
    verdicts += [
        Verdict(key, "", document, times) for key, document, times in rejections.order_by().annotate(Count("pk"))
    ]
    return TeamNames(verdicts)


def run_suggest(run: jobs.Run) -> None:
    """Goes on until no document is waiting. After each one it looks again for the most urgent."""
    kb, done, knowledge = starter_kb(run.progress), 0, 0
    problems: list[str] = []
    while document := upkeep.next_to_suggest(project := run.project):
        waiting = upkeep.coming_up(project, upkeep.PREPARED_AHEAD).filter(suggestions=None).count()
        run.progress("Suggesting names", done, done + max(waiting, 1))
        # An edit that comes while these are being made sets the mark back to 0, and they are made again.
        Suggestions.objects.filter(document=document).update(knowledge=project.knowledge)
        try:
            if knowledge != project.knowledge or document.is_taken:
                knowledge, problems = project.knowledge, []
                tagger, names = _tagger(project, problems), team_names(project)
                linker, clusters = Linker(kb, links.confirmed_links(project)), links.clusters_of(project)
            reader, engine_document = reader_for(project, document.lang), document.as_text()
            found = suggest(engine_document, Rules(reader, kb, names, project.types), tagger)
            wanted = tuple(mention for mention in found.names if mention.type in project.types)
            linked = link(replace(engine_document, mentions=wanted), reader, linker, clusters).mentions
            model = project.live_model.number if project.live_model and not problems else None
            fields = {
                "names": [_record(m, model) for m in linked],
                "hints": [_record(m, model) for m in found.hints],
            }
            with run.publishing():
                Suggestions.objects.update_or_create(
                    document=document, defaults=fields, create_defaults=fields | {"knowledge": knowledge}
                )
        except Exception:
            Suggestions.objects.filter(document=document).update(knowledge=0)
            raise
        done += 1
    run.finish(problems=problems)


def _record(mention: text.Mention, model: int | None) -> dict[str, Any]:
    fields = ("start", "end", "type", "mention_type", "translation", "confidence", "reasons")
    return {name: getattr(mention, name) for name in fields} | {"link": mention.kb_id, "model": model}


def run_translate(run: jobs.Run) -> None:
    run.progress("Loading the translation model", 0, 0)
    while (name := (project := run.project).translation_model) and (document := upkeep.next_to_translate(project)):
        translator = get_translator(name)
        sentences = [document.text[start:end] for start, end in document.sentence_spans()]
        english = translator.translate(sentences, document.lang, run.progress)
        with run.publishing():
            Document.objects.filter(pk=document.pk, project__translation_model=name).update(machine_translation=english)
