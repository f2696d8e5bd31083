"""The admin's actions say what they did."""

from annotator.job_kinds import JobKind
from annotator.models import ModelVersion
from annotator.services.jobs import runs


def act(client, model, action, rows):
    chosen = {"action": action, "_selected_action": [row.pk for row in rows]}
    page = client.post(f"/admin/annotator/{model}/", chosen, follow=True)
    return [str(message) for message in page.context["messages"]]


def test_only_one_version_is_ever_said_to_be_live(client, lead, project):
    fields = {"settings": {"preset": "light"}, "revisions": {}, "sentences": 1, "names": 1, "held_out_names": 0}
    versions = [ModelVersion.objects.create(project=project, number=number, **fields) for number in (1, 2)]
    client.force_login(lead)
    (refusal,) = act(client, "modelversion", "pin", versions)
    project.refresh_from_db()
    assert (refusal.startswith("Nothing was changed"), project.live_model) == (True, None)
    assert act(client, "modelversion", "pin", versions[:1]) == ["Model 1 is live in Floods."]


def test_cancelling_says_which_jobs_it_stopped(client, lead, project):
    ended, waiting = (runs.enqueue(kind, project) for kind in (JobKind.STATS, JobKind.TRAIN))
    runs.Run.claim(ended.pk).finish()
    client.force_login(lead)
    said = act(client, "job", "cancel", [ended, waiting])
    assert said == [
        "“Training” is cancelled.",
        "“Counting” had ended already.",
    ]
