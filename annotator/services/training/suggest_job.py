"""The job that reads the documents that people are about to see, and suggests their names and links. It needs torch."""

from collections.abc import Sequence
from dataclasses import replace

from annotator.job_kinds import JobKind
from annotator.models import Document, Gist, Project, Proposal, Suggestions
from annotator.services.jobs import runs
from annotator.services.kb import kb_vectors
from annotator.services.linking import nil_clusters, team_labels
from annotator.services.reading import encoders, gists
from annotator.services.reading.context_source import ContextSource
from annotator.services.schedule import prefetch, queue
from annotator.services.second_reader import due, second_opinion
from annotator.services.training import suggestions
from annotator.services.training.live_pipeline import LivePipeline
from annotator.services.visibility import visibility
from edl_core import text
from edl_core.pipeline.link import link

MAX_REFRESHED = 3 * prefetch.FRESH_AHEAD
"""After one change. A document that is less doubtful now drops back in the queue, and another comes up."""


def run_suggest(run: runs.Run) -> None:
    """Goes on until no document is waiting. After each one it looks again for the most urgent."""
    problems: list[str] = []
    done = refreshed = version = 0
    prefetch.ask_for_translations(run.project)
    while True:
        project = run.project
        if project.suggestions_version != version:
            version = project.suggestions_version
            refreshed = 0
        if kb_vectors.are_due(project) and encoders.embedder_if_ready():
            kb_vectors.take_shipped(project)
            prefetch.ask_later(project, JobKind.EMBEDDING)
        document = prefetch.next_to_suggest(project, refresh=refreshed < MAX_REFRESHED)
        if unread := prefetch.next_to_read(project, to_suggest=document):
            _read(run, project, unread)
            continue
        if document is None:
            break
        waiting = prefetch.coming_up(project, prefetch.PREPARED_AHEAD).filter(suggestions=None, is_blind=False).count()
        run.progress("Suggesting names", done, done + max(waiting, 1))
        # An edit that comes while these are being made sets the mark back to 0, and they are made again.
        Suggestions.objects.filter(document=document).update(version=version)
        try:
            document.project = project
            live = LivePipeline(visibility.for_suggestions(document), run.progress, is_for_room=True)
            _suggest(run, live, document, version)
        except Exception:
            Suggestions.objects.filter(document=document).update(version=0)
            raise
        problems = live.problems
        done += 1
        refreshed += 1
    due.ask_if_due(run.project)
    run.finish(problems=problems)


def _read(run: runs.Run, project: Project, document: Document) -> None:
    run.progress("Reading in context", 0, 0)
    ContextSource(project, is_for_room=True).read_and_store(document)
    gist = gists.GistMaker(project).make(document)
    with run.publishing():
        gists.save([gist])


def _proposed_names(document: Document) -> list[text.Mention]:
    """Those that an upload suggests."""
    stored = Proposal.objects.filter(document=document).values_list("names", flat=True).first() or []
    mentions = []
    for start, end, type, mention_type, kb_id, translation in stored:
        type = document.project.current_type(type)
        mentions.append(
            text.Mention(start, end, type, mention_type, kb_id=kb_id, translation=translation, origin="imported")
        )
    return mentions


def _gist(project: Project, row: Document, names: Sequence[text.Mention]) -> Gist:
    """Everybody sees it, so once somebody has worked on the document, it takes nothing more from the suggestions."""
    has_work = row.layers.with_work().exists()
    english = [] if has_work else [name.english for name in names if name.english and name.mention_type == "NAM"]
    return gists.GistMaker(project).make(row, english)


def _suggest(run: runs.Run, live: LivePipeline, row: Document, version: int) -> None:
    project = live.project
    bare = row.as_text()
    given = _proposed_names(row)
    pipeline = live.pipeline([bare])
    found = pipeline.find(bare, given)
    found = second_opinion.laid_over(found, row, live.visibility, pipeline)
    found = found._replace(document=live.speakers.laid_over(found.document))
    known_clusters = nil_clusters.clusters_of(live.visibility)
    # The entities of the documents that the team has done lately stand for the corpus.
    corpus = team_labels.recent_entities(live.visibility)
    linked = link(found.document, pipeline.reader_for(row.lang), pipeline.linker, known_clusters, corpus)
    given_links = {mention.span: mention.kb_id for mention in given if mention.kb_id}
    names = [replace(name, kb_id=given_links.get(name.span, name.kb_id)) for name in linked.mentions]
    named = pipeline.with_english(replace(linked, mentions=tuple(names))).mentions
    hints = pipeline.with_english(replace(linked, mentions=tuple(found.hints))).mentions
    gist = _gist(project, row, named)

    model = live.version.number if live.version else None
    fields = {
        "names": [suggestions.as_stored(name, model) for name in named],
        "hints": [suggestions.as_stored(hint, model) for hint in hints],
        "model": model,
        "person": live.visibility.person,
    }
    with run.publishing_for(row.pk):
        now = run.project
        if (now.types, now.kb_switches) != (project.types, project.kb_switches):
            return  # they name types or ids that are gone, so they are made again
        if Document.objects.filter(pk=row.pk).update(uncertainty=found.uncertainty):
            gists.save([gist])
            queue.reorder(now, Document.objects.filter(pk=row.pk))
            Suggestions.objects.update_or_create(
                document=row, defaults=fields, create_defaults=fields | {"version": version}
            )
