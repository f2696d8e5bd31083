"""The job that builds a knowledge base and moves a project onto it. No link is lost on the way."""

import shutil
import uuid
from pathlib import Path

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef
from django.template.defaultfilters import pluralize

from annotator.models import AddedEntity, Job, KnowledgeBase, NilCluster, Project, Upload
from annotator.services import borrowing, jobs, knowledge, layers, upkeep, uploads
from annotator.services.batching import chunks
from annotator.services.reading import readers_for
from edl_core import kb as engine
from edl_core.errors import EdlError
from edl_core.formats import Report, mediawiki
from edl_core.kb.entity import alias_language
from edl_core.linking import Linker, name_of
from edl_core.pipeline.silver import is_wikipedia
from edl_core.text import NIL

OFFER = 0.5
"""A cluster is offered an entity that has this probability."""


def register(folder: Path, name: str, owner: User) -> KnowledgeBase:
    """Take a copy of a KB that `edl kb build` made."""
    row = KnowledgeBase(
        owner=owner, name=name[:100], folder_name=uuid.uuid4().hex, size=engine.KnowledgeBase(folder).size
    )
    shutil.copytree(folder, row.folder)
    row.save()
    return row


def run_kb(run: jobs.Run) -> None:
    if "kb" not in run.job.params:
        _build(run, uploads.upload_of(run))
    chosen = KnowledgeBase.objects.filter(pk=run.job.params["kb"]).first()
    if run.job.params["kb"] and not chosen:
        raise EdlError("That knowledge base has been deleted.")
    old, new = knowledge.kb_for(run.project, run.progress), knowledge.kb_for(Project(kb=chosen), run.progress)
    mapped, kept = _carry_links(run, old, new, chosen)
    offers = _offer(run, new)
    run.finish(
        f"The project now links to {chosen or 'the starter KB'}, with {new.size:,} entities. "
        f"Ids in use that changed: {mapped:,}. Kept as added entities: {kept:,}. "
        f"{offers:,} NIL cluster{pluralize(offers, ' has,s have')} a candidate now, under Entities.",
        run.job.problems,
    )


def _build(run: jobs.Run, upload: Upload) -> None:
    project, options, report = upload.project, upload.options, Report()
    sources = uploads.sources_of(upload, report, run.progress)
    row = KnowledgeBase(owner=run.job.user, name=options.get("name") or upload.name[:100], folder_name=uuid.uuid4().hex)
    languages = [project.lang, *options.get("languages", ())]
    row.size = engine.build_from(
        sources, row.folder, languages, options.get("starter", False), upload.credit, run.progress
    )
    for source in sources:
        if is_wikipedia(source) and alias_language(mediawiki.wiki_of(source).lang) == project.lang:
            borrowing.from_wikipedia(run, upload, source, knowledge.open_kb(row.folder))
    with run.publishing():
        row.save()
        uploads.mark_imported(upload)
        run.remember(params={"kb": row.pk}, problems=report.listed())


def _carry_links(
    run: jobs.Run, old: engine.KnowledgeBase, new: engine.KnowledgeBase, chosen: KnowledgeBase | None
) -> tuple[int, int]:
    """Ids are mapped where the sources refer to each other. An entity that the new KB lacks stays, as an added one."""
    run.progress("Carrying links over", 0, 0)
    project = run.project
    in_use = set(
        project.mentions.exclude(link="").exclude(link__startswith=NIL).values_list("link", flat=True).distinct()
    )
    in_use |= set(project.added.values_list("link", flat=True))
    was, now = old.get(in_use), new.get(in_use)
    for link in in_use - now.keys():
        others = [was[link].id, *old.other_ids(was[link].id)] if link in was else []
        if found := new.get(others):
            now[link] = next(iter(found.values()))
    moves = {link: entity.id for link, entity in now.items() if entity.id != link}
    lost = [
        AddedEntity(project=project, link=link, name=e.name, type=e.type, description=e.description[:300])
        for link, e in was.items()
        if link not in now
    ]
    # Until the switch, a mention that has moved shows only its id. A second run finds it in the new KB.
    for chunk in chunks(moves, 50):
        with run.publishing():
            layers.mark_changed(project.layers.filter(pk__in=project.mentions.filter(link__in=chunk).values("layer")))
            for link in chunk:
                project.mentions.filter(link=link).update(link=moves[link])
    with run.publishing():
        AddedEntity.objects.bulk_create(lost, ignore_conflicts=True)
        for chunk in chunks(now):
            project.added.filter(link__in=chunk).delete()
        project.clusters.exclude(offer="").update(offer="")
        Project.objects.filter(pk=project.pk).update(kb=chosen)
        upkeep.learned_something(project)
        jobs.enqueue(Job.Kind.STUDY, project)
    return len(moves), len(lost)


def _offer(run: jobs.Run, kb: engine.KnowledgeBase) -> int:
    project, linker = run.project, Linker(kb)
    used = project.clusters.filter(Exists(project.mentions.filter(link=OuterRef("link"))))
    clusters, readers, offered = list(used.exclude(kb_version=kb.version)), readers_for(project), 0
    for done, cluster in enumerate(clusters):
        run.progress("Looking for the NIL clusters in it", done, len(clusters))
        own = project.mentions.filter(link=cluster.link).select_related("layer__document__content")
        for mention in own.order_by(F("start") - F("end"))[:1]:
            document = mention.layer.document
            name = name_of(
                document.text[mention.start : mention.end], mention.type, readers(document.lang), mention.translation
            )
            for entity, probability in linker.rank(name).candidates[:1]:
                if probability >= OFFER:
                    offered += NilCluster.objects.filter(pk=cluster.pk).update(offer=entity.id)
    return offered
