"""Files to upload, and steps for deleting them again. The texts are model-written."""

import io
import json
import zipfile

from annotator.job_kinds import JobKind
from annotator.services.maintenance import deletion
from tests.app.steps import (
    lead_of,
    work,
)

WRONG = "id,text\nn1,Ali yuko.\nn2,Juma yuko.\nn3,Asha yuko.\noops,Kosa hili."

RIGHT = "id,text\nn1,Ali yuko.\nn2,Juma yuko.\nn3,Asha yuko.\nn4,Omari yuko.\nn5,Amina yuko."


def delete(project, name):
    deletion.delete_upload(project.uploads.get(name=name), lead_of(project))
    work()
    return project.jobs.filter(kind=JobKind.DELETE).first()


def at_stake(project, name):
    return {what: count for what, count in deletion.at_stake(project.uploads.get(name=name)).items() if count}


def document_names(project):
    return list(project.documents.values_list("name", flat=True))


def labelled(type="PER", kb_id=None, text="Ali yuko Dodoma.", **fields):
    mention = {"start": 0, "end": 3, "type": type, "kb_id": kb_id}
    return json.dumps({"id": text[:3], "text": text, "mentions": [mention], **fields}) + "\n"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
