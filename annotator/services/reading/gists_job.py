"""The job that brings the documents' gists up to date with the glossary."""

from annotator.services.batching import batches
from annotator.services.jobs import runs
from annotator.services.reading import context_readings, gists


def run_gists(run: runs.Run) -> None:
    project = run.project
    maker = gists.GistMaker(project)
    outdated = project.documents.filter(pk__lte=project.glossed_through).exclude(gist__glossary=project.glossary)
    for batch in batches(outdated.select_related("gist")):
        context_readings.look_up(batch)
        made = [maker.make(document) for document in batch]
        with run.publishing():
            if run.project.glossary != project.glossary:
                return  # the new glossary has asked for this job again
            # One that was read in context meanwhile has a better gist already.
            still_outdated = set(outdated.filter(pk__in=[gist.pk for gist in made]).values_list("pk", flat=True))
            gists.save([gist for gist in made if gist.pk in still_outdated])
