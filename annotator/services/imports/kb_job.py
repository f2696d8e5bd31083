"""The job that builds a knowledge base and moves a project onto it. No link is lost on the way."""

import shutil
import uuid
from pathlib import Path

from django.contrib.auth.models import User
from django.template.defaultfilters import pluralize

from annotator.models import KnowledgeBase, Project, Upload
from annotator.services.imports import kb_switching, uploads
from annotator.services.jobs import runs
from annotator.services.kb import knowledge_bases
from annotator.services.linking import offers
from annotator.services.training import borrowing
from edl_core import kb as engine
from edl_core.errors import EdlError
from edl_core.formats import Report, mediawiki
from edl_core.kb.entity import alias_language
from edl_core.pipeline.wikipedia import is_wikipedia


def register(folder: Path, name: str, owner: User) -> KnowledgeBase:
    """Take a copy of a KB that `edl kb build` made."""
    row = KnowledgeBase(
        owner=owner, name=name[:100], folder_name=uuid.uuid4().hex, size=engine.KnowledgeBase(folder).size
    )
    shutil.copytree(folder, row.folder)
    row.save()
    return row


def run_kb(run: runs.Run) -> None:
    if "kb" not in run.job.params:
        _build(run, uploads.upload_of(run))
    chosen = KnowledgeBase.objects.filter(pk=run.job.params["kb"]).first()
    if run.job.params["kb"] and not chosen:
        raise EdlError("That knowledge base has been deleted.")
    new = knowledge_bases.kb_for(Project(kb=chosen), run.progress)
    if "carried" not in run.job.params:  # an earlier attempt may have got this far
        kb_switching.switch(run, chosen, new)
    changed, kept = run.job.params["carried"]
    offered = offers.make(run, new)
    run.finish(
        f"The project now links to {chosen or 'the starter KB'}, with {new.size:,} entities. "
        f"Ids in use that changed: {changed:,}. Kept as added entities: {kept:,}. "
        f"{offered:,} NIL cluster{pluralize(offered, ' has,s have')} a candidate now, under Entities.",
        run.job.problems,
    )


def _build(run: runs.Run, upload: Upload) -> None:
    project, options, report = upload.project, upload.options, Report()
    sources = uploads.sources_of(upload, report, run.progress)
    row = KnowledgeBase(owner=run.job.user, name=options.get("name") or upload.name[:100], folder_name=uuid.uuid4().hex)
    languages = [project.lang, *options.get("languages", ())]
    row.size = engine.build_from(
        sources, row.folder, languages, options.get("starter", False), upload.credit, run.progress
    )
    for source in sources:
        if is_wikipedia(source) and alias_language(mediawiki.wiki_of(source).lang) == project.lang:
            borrowing.from_wikipedia(run, upload, source, knowledge_bases.open_kb(row.folder))
    with run.publishing():
        row.save()
        uploads.mark_imported(upload)
        run.remember(params={"kb": row.pk}, problems=report.listed())
