"""The job that checks the silver corpus for consistency. It needs torch."""

from collections.abc import Iterator

from django.template.defaultfilters import pluralize

from annotator.models import Finding
from annotator.services import corpus
from annotator.services.jobs import runs
from annotator.services.layers.slots import value_of
from annotator.services.training import training_set
from annotator.services.training.live_pipeline import LivePipeline
from annotator.services.visibility.visibility import Visibility
from edl_core import text
from edl_core.curation.consistency import differences, doubted
from edl_core.tagging.evidence import Passage

MAX_FINDINGS = 2000
DOUBTED_SENTENCES = 3000


def run_consistency(run: runs.Run) -> None:
    project, ids = run.project, {}

    def silver() -> Iterator[text.Document]:
        for done, own in enumerate(corpus.silver(project.documents.all())):
            run.progress("Comparing names", done, 0)
            ids[own.document.id] = own.worked.row.pk
            yield own.document

    found, engine = differences(silver, MAX_FINDINGS), LivePipeline(Visibility(project), run.progress)
    newest = training_set.to_learn_from(project, DOUBTED_SENTENCES) if engine.version else []
    for done, own in enumerate(newest):
        run.progress("Asking the model", done, len(newest))
        assert engine.model
        ids[own.document.id] = own.worked.row.pk
        # With no evidence, since the team's names would only repeat the labels.
        found += doubted(own.document, *engine.model.tagger.tag([Passage(own.document)])[0])
    with run.publishing():
        project.findings.filter(is_dismissed=False).delete()
        seen = set(project.findings.values_list("document", "start", "end"))
        rows = []
        for one in found[: 2 * MAX_FINDINGS]:
            if (place := (ids[one.document], *one.span)) not in seen and (
                not one.proposed or one.proposed.type in project.types
            ):
                seen.add(place)
                values = {"held": one.held and value_of(one.held), "proposed": one.proposed and value_of(one.proposed)}
                told = {"kind": one.kind, "text": one.text[:300], "reason": one.reason}
                rows.append(
                    Finding(project=project, document_id=place[0], start=place[1], end=place[2], **told, **values)
                )
        Finding.objects.bulk_create(rows)
        run.finish(
            f"Found {len(rows):,} place{pluralize(len(rows))} to look at in {len(ids):,} document{pluralize(len(ids))}."
        )
