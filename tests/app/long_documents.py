"""A document of any length with three layers, and a measure of cost that is not time."""

import cProfile
import json
import pstats

from annotator.models import ADJUDICATED, Layer, Mention, Rejection, Review
from annotator.services.projects import projects
from tests.app.steps import edit, upload

SENTENCE = "Ali na Juma wako Pemba."


def long_document(project, sentences):
    """Two people differ in every sentence, one has left every third, and every other one is adjudicated."""
    projects.update_project(project, copies=0)  # so that no time goes on suggestions
    upload(project, f"{sentences}.jsonl", json.dumps({"text": "\n".join([SENTENCE] * sentences)}))
    document = project.documents.last()
    starts = [start for start, _ in document.sentence_spans()]
    every = range(sentences)
    for name, type, done in (
        ("asha", "PER", every),
        ("juma", "ORG", [position for position in every if position % 3]),
        (ADJUDICATED, "PER", every[::2]),
    ):
        layer = Layer.objects.create(project=project, document=document, name=name)
        place = {"project": project, "layer": layer}
        Mention.objects.bulk_create(Mention(**place, start=start, end=start + 3, type=type) for start in starts)
        Rejection.objects.bulk_create(Rejection(**place, start=start + 4, end=start + 6) for start in starts)
        Review.objects.bulk_create(
            Review(layer=layer, sentence=i, status="done", source_digest="earlier") for i in done
        )
    for name in ("asha", "juma"):
        edit(project.memberships.get(user__username=name).user, document, ("question:0", "Who?"))
    return document


def calls_made(action):
    with cProfile.Profile() as profile:
        action()
    return pstats.Stats(profile).total_calls
