"""The training job. It needs torch, so only a worker imports it."""

import uuid
from dataclasses import asdict, replace

from django.db.models import Max
from django.template.defaultfilters import pluralize

from annotator.models import ModelVersion, Project
from annotator.services import borrowing, jobs, knowledge, training_set, upkeep
from annotator.services.engine import open_model
from annotator.services.reading import reader_for
from edl_core.errors import EdlError
from edl_core.pipeline import heldout
from edl_core.pipeline.learn import borrowed_passages
from edl_core.pipeline.learn_links import train_ranker
from edl_core.pretrained import encoder_setting
from edl_core.tagging.evidence import with_evidence
from edl_core.tagging.rules import Rules
from edl_core.tagging.settings import PRESETS
from edl_core.tagging.team import names_in
from edl_core.tagging.train import train

MAX_SENTENCES = {"quick": 4_000, "light": 50_000, "zhi": 50_000, "full": 50_000}
"""The newest are learned from. `quick` holds its sentences' vectors in memory."""
RANKER_DOCUMENTS = 200


def run_train(run: jobs.Run) -> None:
    project, preset = run.project, run.job.params["preset"]
    run.progress("Collecting the done sentences", 0, 0)
    silver = training_set.to_learn_from(project, MAX_SENTENCES[preset])
    training, held_out = heldout.split(
        [own.document for own in silver], {own.document.id for own in silver if own.worked.row.is_blind}
    )
    kb, names = knowledge.kb_for(project, run.progress), names_in(training)
    readers = {lang: reader_for(project, lang) for lang in {own.document.lang for own in silver}}
    rules = {lang: Rules(reader, kb, names, project.types) for lang, reader in readers.items()}
    passages = []
    for done, document in enumerate(training):
        run.progress("Gathering evidence", done, len(training))
        passages.append(with_evidence(document, rules[document.lang]))
    lent = []
    for documents, theirs in borrowing.borrowed(project, kb):
        run.progress("Reading borrowed data", 0, 0)
        lent += borrowed_passages(documents, theirs, kb, project.types)
    settings = replace(PRESETS[preset], encoder=encoder_setting())
    tagger = train(passages, settings, project.types, lent, progress=run.progress)
    added = knowledge.as_entities(project.added.all())
    ranker = train_ranker(training[-RANKER_DOCUMENTS:], readers, kb, added, progress=run.progress)

    version = ModelVersion(
        project=project,
        folder_name=uuid.uuid4().hex,
        settings=asdict(settings),
        revisions={own.document.id: own.worked.revisions() for own in silver},
        is_asked_for=run.job.user_id is not None,
        sentences=tagger.record["sentences"],
        borrowed_sentences=tagger.record["borrowed_sentences"],
        names=tagger.record["names"],
        held_out_names=sum(len(document.mentions) for document in held_out),
    )
    if held_out:
        run.progress("Scoring on held-out documents", 0, 0)
        heldout.calibrate(tagger, held_out, rules)
        found = heldout.predictions(tagger, held_out, rules)
        version.scores = heldout.scores(held_out, found)
        # A model with no scores was trained on everything, these documents too, so it would win unfairly.
        if (live := run.project.live_model) and live.scores:
            try:
                version.is_worse = heldout.is_worse(
                    held_out, found, heldout.predictions(open_model(live), held_out, rules)
                )
            except EdlError:  # the live model no longer opens, so any model is better
                version.is_worse = False
    tagger.record |= {"project": project.name, "lang": project.lang, "held_out_scores": version.scores}
    tagger.save(version.folder, ranker.save)
    with run.publishing():
        _publish(run, version)


def _publish(run: jobs.Run, version: ModelVersion) -> None:
    project = Project.objects.select_for_update().get(pk=version.project_id)
    version.number = (project.models.aggregate(last=Max("number"))["last"] or 0) + 1
    version.save()
    outcome = "It is live."
    if project.is_pinned:
        outcome = f"{project.live_model} is pinned, and stays live."
    elif version.is_worse:
        outcome = f"It is clearly worse than {project.live_model}, which stays live."
    else:
        # The app retrains only the fast presets, which must not push out a model that took an hour.
        Project.objects.filter(pk=project.pk).update(live_model=version, is_pinned=version.settings["preset"] == "full")
        upkeep.learned_something(project)
    lent = f", and {version.borrowed_sentences:,} borrowed" if version.borrowed_sentences else ""
    run.finish(f"{version} learned from {version.sentences:,} sentence{pluralize(version.sentences)}{lent}. {outcome}")
