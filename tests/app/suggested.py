"""What somebody sees in the room, once the jobs that opening it asks for have run."""

from annotator.services.room.state import room_state
from annotator.services.schedule import retraining
from tests.app.steps import finished, lead_of, work


def state(document, user=None):
    name = user.username if user else ""
    for _ in range(3):
        work()
        document.refresh_from_db()
        document.project.refresh_from_db()
        shown = room_state(document, document.layers.filter(name=name).first(), {}, of=None, person=name)
    return shown


def suggested(document, user=None):
    names = state(document, user)["suggestions"]["names"]
    return [(document.text[name["start"] : name["end"]], name["type"], name["link"]) for name in names]


def retrain(project, lead=None, preset="light"):
    job = finished(retraining.request_training(project, lead or lead_of(project), preset))
    project.refresh_from_db()
    return job
