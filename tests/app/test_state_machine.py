"""Edits, undos, uploads, deletions, renames, merges, KB switches, hand-over and adjudication, in any order.

After each step, nothing that was acknowledged is gone, everything stored resolves, an export's counts are its file's,
and an archive restores to the same corpus. TEST_STEPS=60 TEST_RUNS=200 makes it a long run, with a new seed each time.
"""

import json
import os
import uuid
from dataclasses import dataclass, replace

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from rest_framework.test import APIClient

from annotator import tasks
from annotator.job_kinds import JobKind
from annotator.models import ADJUDICATED, Job, KnowledgeBase, Project
from annotator.services.linking import candidates
from tests.app.steps import join

# Model-written. Each text has two sentences, and a name at each of the SPANS.
TEXTS = {
    "one": "Amina yuko Tanga. Zuber amefika.",
    "two": "Zuber yuko Lindi. Amina ameenda.",
    "three": "Baraka wa Mbeya. Hamisi anakuja.",
}
SPANS = {
    "one": [(0, 5), (11, 16), (18, 23)],
    "two": [(0, 5), (11, 16), (18, 23)],
    "three": [(0, 6), (10, 15), (17, 23)],
}
# The same ids are other entities in each sheet, and one entity has other ids.
SHEETS = [
    {"1": "Amina Juma", "2": "Tanga Port", "Q7": "Lindi Region"},
    {"1": "Safaricom", "3": "Amina Juma", "Q7": "Lindi Region"},
    {"2": "Mbeya City", "Q8": "Zuber Ali"},
]
OUTSIDER = "nuru (imported)"
JOBS_THAT_CHANGE_WORK = [JobKind.IMPORT, JobKind.DELETE, JobKind.KB, JobKind.EXPORT]

texts = st.sampled_from(list(TEXTS))
annotators = st.sampled_from(["asha", "juma"])
layer_names = st.sampled_from(["asha", "juma", ADJUDICATED])
choices = st.integers(0, 20)


def pick(options, choice):
    return list(options)[choice % len(options)]


@dataclass(frozen=True)
class Name:
    """A mention as a person meant it: an entity is known by its name, whatever id it has."""

    type: str
    entity: str | None = None
    cluster: str | None = None


@dataclass
class Screen:
    """What somebody's room showed when it was loaded. Their edits are made from this, however old it is."""

    document: int
    types: list
    kb_switches: int
    slots: dict
    entities: dict


class Team(RuleBasedStateMachine):
    sheets = None

    @initialize()
    def start(self):
        self.lead = User.objects.get(username="lead")
        self.clients = {}
        self.id = self.call("post", "projects/", name="Floods", lang="swa")["id"]
        for name in ("asha", "juma"):
            join(self.project, name)
        self.work = {}
        """What was acknowledged, by text, layer and slot."""
        self.imported = set()
        """The keys of `work` that only a file has said."""
        self.uploads = {}
        self.screens = {}
        self.former_types = {}
        if Team.sheets is None:
            Team.sheets = [self.build_kb(sheet) for sheet in SHEETS]
        self.switch_kb(0)
        self.upload({"one", "two"}, is_annotated=False)

    @property
    def project(self):
        return Project.objects.get(pk=self.id)

    def call(self, method, path, by="lead", **data):
        client = APIClient()
        client.force_authenticate(User.objects.get(username="lead" if by == ADJUDICATED else by))
        encoding = {} if method == "get" else {"format": "multipart" if "file" in data else "json"}
        response = getattr(client, method)(f"/api/{path}", data, **encoding)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def run_jobs(self, job=None):
        while queued := Job.objects.filter(state=Job.State.QUEUED, kind__in=JOBS_THAT_CHANGE_WORK).last():
            tasks.claim_and_run(queued.pk)
        Job.objects.filter(state=Job.State.QUEUED).delete()
        return job and Job.objects.get(pk=job["id"])

    def succeed(self, job):
        ended = self.run_jobs(job)
        assert ended.state == Job.State.DONE, ended.message
        return ended

    def build_kb(self, sheet):
        rows = "".join(f"{id},{name},PER\n" for id, name in sheet.items())
        file = ContentFile(f"id,name,type\n{rows}".encode(), "sheet.csv")
        self.succeed(self.call("post", f"projects/{self.id}/kb/", file=file))
        return KnowledgeBase.objects.first().pk

    def document(self, text):
        return self.project.documents.filter(name=text).first()

    def held_texts(self):
        return set().union(*(held for held, _ in self.uploads.values()))

    def meaning(self, value):
        """Of a slot's value as the server has it now."""
        if not isinstance(value, dict):
            return value
        link = value["link"]
        if not link or link.startswith("NIL"):
            return Name(value["type"], cluster=link or None)
        return Name(value["type"], entity=self.entity_name(link))

    def entity_name(self, link, project=None):
        project = project or self.project
        if described := candidates.describe(project, [link]).get(link):
            return described["name"]
        assert project.imported_ids.filter(link=link).exists(), f"{link} resolves to nothing"
        return link

    def stored(self):
        found = {}
        for layer in self.project.layers.select_related("document"):
            slots = {f"span:{row.start}-{row.end}": "rejected" for row in layer.rejections.all()}
            for row in layer.mentions.all():
                slots[f"span:{row.start}-{row.end}"] = self.meaning({"type": row.type, "link": row.link})
            slots |= {f"sentence:{row.sentence}": row.status for row in layer.reviews.all()}
            found |= {(layer.document.name, layer.name, slot): value for slot, value in slots.items()}
        return found

    def acknowledge(self, key, value):
        self.imported.discard(key)
        self.work.pop(key, None)
        if value is not None:
            self.work[key] = value

    def look(self, person, text):
        document = self.document(text)
        of = {"of": ADJUDICATED} if person == ADJUDICATED else {}
        shown = self.call("get", f"documents/{document.pk}/", by=person, **of)
        entities = dict(SHEETS[Team.sheets.index(self.project.kb_id)])
        screen = Screen(document.pk, shown["types"], shown["kb_switches"], shown["layer"]["slots"], entities)
        self.screens[person, text] = screen
        return shown

    def screen(self, person, text):
        screen = self.screens.get((person, text))
        if screen is None or screen.document != self.document(text).pk:
            self.look(person, text)
        return self.screens[person, text]

    def send(self, person, screen, changes, action="do"):
        edit = {"id": uuid.uuid4().hex, "document": screen.document, "kb_switches": screen.kb_switches}
        edit |= {"changes": changes, "action": action, "layer": "adjudicated" if person == ADJUDICATED else "own"}
        (result,) = self.call("post", "edits/", by=person, edits=[edit])["results"]
        assert result["status"] != "refused", result["message"]
        return result

    def set_slot(self, person, text, slot, after):
        """Returns what was stored, unless the slot had changed since the screen was loaded."""
        screen, key = self.screen(person, text), (text, person, slot)
        result = self.send(person, screen, [{"slot": slot, "before": screen.slots.get(slot), "after": after}])
        if result["status"] == "conflict":
            return None
        screen.slots[slot] = after
        self.acknowledge(key, self.meaning(result["changes"][0]["after"]))
        return self.work.get(key)

    @rule(person=layer_names, text=texts)
    def reload(self, person, text):
        if self.document(text):
            self.look(person, text)

    @rule(person=layer_names, text=texts, span=choices, type=choices, link=choices)
    def tag(self, person, text, span, type, link):
        if not self.document(text):
            return
        screen = self.screen(person, text)
        type, link = pick(screen.types, type), pick([*screen.entities, None, "NIL", "NIL+"], link)
        slot = "span:{}-{}".format(*pick(SPANS[text], span))
        if saved := self.set_slot(person, text, slot, {"type": type, "link": link}):
            assert saved.type == self.former_types.get(type, type)
            assert link not in screen.entities or saved.entity == screen.entities[link]

    @rule(person=layer_names, text=texts, span=choices, verdict=st.sampled_from(["rejected", None]))
    def reject_or_clear(self, person, text, span, verdict):
        if self.document(text):
            self.set_slot(person, text, "span:{}-{}".format(*pick(SPANS[text], span)), verdict)

    @rule(person=layer_names, text=texts, statuses=st.tuples(*[st.sampled_from(["done", "done", "skipped", None])] * 2))
    def review(self, person, text, statuses):
        if self.document(text):
            for sentence, status in enumerate(statuses):
                self.set_slot(person, text, f"sentence:{sentence}", status)

    @rule(person=annotators, text=texts)
    def finish(self, person, text):
        if document := self.document(text):
            self.call("post", f"documents/{document.pk}/finish/", by=person)

    @rule(person=annotators)
    def take_the_next_document(self, person):
        self.call("post", f"projects/{self.id}/next/", by=person)

    @rule(person=layer_names, text=texts)
    def undo(self, person, text):
        history = self.look(person, text)["layer"]["history"] if self.document(text) else []
        if history:
            changes = [
                change | {"before": change["after"], "after": change["before"]} for change in history[-1]["changes"]
            ]
            result = self.send(person, self.screen(person, text), changes, action="undo")
            if result["status"] == "saved":
                for change in result["changes"]:
                    self.acknowledge((text, person, change["slot"]), self.meaning(change["after"]))

    @rule(held=st.sets(texts, min_size=1), is_annotated=st.booleans())
    def upload(self, held, is_annotated):
        records = [{"id": text, "text": TEXTS[text]} for text in sorted(held)]
        if is_annotated:
            for record in records:
                (first, second, _), type = SPANS[record["id"]], self.project.types[0]
                record["mentions"] = [
                    {"start": first[0], "end": first[1], "type": type, "kb_id": "NIL1"},
                    {"start": second[0], "end": second[1], "type": type, "kb_id": "Q99"},
                ]
        file = ContentFile("\n".join(map(json.dumps, records)).encode(), f"{uuid.uuid4().hex}.jsonl")
        job = self.call("post", f"projects/{self.id}/uploads/", file=file, person="nuru")
        self.succeed(job)
        self.uploads[job["result"]["upload"]] = held, is_annotated
        for key, value in self.stored().items():
            if key[1] == OUTSIDER and key not in self.work:
                self.work[key] = value
                self.imported.add(key)

    @precondition(lambda self: self.uploads)
    @rule(choice=choices)
    def delete_an_upload(self, choice):
        upload = pick(self.uploads, choice)
        self.call("delete", f"uploads/{upload}/")
        self.run_jobs()
        held, is_annotated = self.uploads.pop(upload)
        stored = self.stored()
        for key in list(self.work):
            text, layer, _ = key
            is_only_in_the_file = is_annotated and text in held and key in self.imported
            is_in_another = layer == OUTSIDER and any(text in other and has for other, has in self.uploads.values())
            if text not in self.held_texts() or (is_only_in_the_file and not is_in_another and key not in stored):
                self.acknowledge(key, None)

    @rule(old=choices, into=st.none() | choices)
    def rename_or_merge_a_type(self, old, into):
        types = self.project.types
        old = pick(types, old)
        new = f"TYPE{len(self.former_types)}" if into is None else pick(types, into)
        if old != new:
            self.call("post", f"projects/{self.id}/types/rename/", old=old, new=new)
            self.former_types = {former: new if now == old else now for former, now in self.former_types.items()}
            self.former_types[old] = new
            self.change_names(lambda name: name.type == old, type=new)

    def change_names(self, is_changed, **fields):
        for key, value in self.work.items():
            if isinstance(value, Name) and is_changed(value):
                self.work[key] = replace(value, **fields)

    def clusters(self):
        return sorted({value.cluster for value in self.work.values() if isinstance(value, Name) and value.cluster})

    @precondition(lambda self: self.clusters())
    @rule(source=choices, into=choices)
    def merge_a_cluster(self, source, into):
        source, entities = pick(self.clusters(), source), SHEETS[Team.sheets.index(self.project.kb_id)]
        target = pick([link for link in [*self.clusters(), *entities] if link != source], into)
        self.call("post", f"projects/{self.id}/relinks/", link=source, to=target)
        cluster = None if target in entities else target
        self.change_names(lambda name: name.cluster == source, cluster=cluster, entity=entities.get(target))

    @rule(choice=choices)
    def switch_kb(self, choice):
        self.succeed(self.call("put", f"projects/{self.id}/kb/", kb=pick(Team.sheets, choice)))

    @precondition(lambda self: any(layer == OUTSIDER for _, layer, _ in self.work))
    @rule(person=annotators)
    def hand_over(self, person):
        answer = self.call("post", f"projects/{self.id}/hand-over/", name=OUTSIDER, username=person)
        offered = {text for text, layer, _ in self.work if layer == OUTSIDER}
        handed = offered - set(self.project.layers.filter(name=OUTSIDER).values_list("document__name", flat=True))
        assert answer["documents"] == len(handed)
        for text, layer, slot in list(self.work):
            if layer == OUTSIDER and text in handed:
                assert (text, person, slot) not in self.work
                self.work[text, person, slot] = self.work.pop((text, layer, slot))
                self.imported.remove((text, layer, slot))
                self.imported.add((text, person, slot))

    @invariant()
    def exactly_the_acknowledged_work_is_there_and_resolves(self):
        project = self.project
        assert set(project.documents.values_list("name", flat=True)) == self.held_texts()
        assert self.stored() == self.work
        assert {value.type for value in self.work.values() if isinstance(value, Name)} <= set(project.types)
        assert project.clusters.filter(link__in=self.clusters(), moved_to="").count() == len(self.clusters())

    def export(self, project, format):
        job = self.run_jobs(self.call("post", f"projects/{project.pk}/exports/", format=format))
        if job.state == Job.State.FAILED:
            assert "nothing to export" in job.message
            return None
        return project.exports.get(pk=job.result["export"])

    def corpus(self, project):
        export = self.export(project, "jsonl")
        records = [json.loads(line) for line in export.path.read_text().splitlines()] if export else []
        names = [name for record in records for name in record["mentions"]]
        if export:
            assert export.summary.startswith(f"{len(records)} document")
            assert f", {len(names)} name" in export.summary
        for name in names:
            if name.get("kb_id") and not name["kb_id"].startswith("NIL"):
                name["entity"] = self.entity_name(name["kb_id"], project)
        return records

    @invariant()
    def an_exports_counts_are_its_files(self):
        if export := self.export(self.project, "conll"):
            lines = [line for line in export.path.read_text().split("\n") if not line.startswith("-DOCSTART-")]
            sentences = [sentence for sentence in "\n".join(lines).split("\n\n") if sentence.strip()]
            names = sum(line.split()[-1].startswith("B-") for line in lines if line)
            assert f", {len(sentences)} sentence" in export.summary
            assert f", {names} name" in export.summary

    @invariant()
    def an_archive_restores_to_the_same_corpus(self):
        archive = ContentFile(self.export(self.project, "archive").path.read_bytes(), "archive.zip")
        restored = self.succeed(self.call("post", "archives/", file=archive)).project
        assert self.corpus(restored) == self.corpus(self.project)
        assert restored.mentions.count() == self.project.mentions.count()


def test_no_order_of_steps_loses_or_miscounts_work(lead):
    Team.sheets = None
    is_long = "TEST_RUNS" in os.environ
    Team.TestCase.settings = settings(
        max_examples=int(os.environ.get("TEST_RUNS", 3)),
        stateful_step_count=int(os.environ.get("TEST_STEPS", 20)),
        derandomize=not is_long,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    Team.TestCase().runTest()
