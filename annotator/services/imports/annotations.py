"""Saves the annotations that come in an upload: as layers, as gold, or as suggestions."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils import timezone

from annotator.models import (
    ADJUDICATED,
    Document,
    HeldDocument,
    Layer,
    Mention,
    Project,
    Proposal,
    Rejection,
    Review,
    Suggestions,
    Upload,
)
from annotator.services.imports import holdings, previews
from annotator.services.kb import imported_ids
from annotator.services.layers import layers
from annotator.services.linking import nil_clusters
from annotator.services.reading.readers import readers_for
from annotator.services.team import members
from annotator.services.wording import counted
from edl_core import text
from edl_core.formats import Report
from edl_core.linking import Name, name_of

Pairs = Sequence[tuple[Document, text.Document]]
_PEOPLE_NAMED = 5


def _cluster_key(document: text.Document, mention: text.Mention) -> str:
    return f"{document.id} {mention.span}" if mention.kb_id == text.NIL else mention.kb_id or ""


class Annotations:
    def __init__(self, upload: Upload, project: Project, report: Report) -> None:
        self.upload, self.project, self.report = upload, project, report
        self.refusals = 0
        """How many times its names were not imported, because the document had others in their place."""
        self._members, self._reader = set[str](), readers_for(project)
        self._clusters: dict[str, str] = {}
        """A file's NIL ids mean nothing outside it, so each gets a cluster of the project's."""

    def _layer_names(self, document: text.Document) -> list[str]:
        """The name for its layer, and then the one that the same person had before joining or leaving the team."""
        if self.upload.use == Upload.Use.GOLD:
            return [ADJUDICATED]
        has_several = len((self.upload.preview or {})["people"]) > 1
        name = document.annotator if has_several or not self.upload.person else ""
        name = " ".join(name.strip("()").split()) or previews.person_for(self.upload).strip("()") or "somebody"
        if name in self._members:
            return [name, members.outsider(name)]
        return [members.outsider(name), name]

    def nil_names(self, batch: Sequence[text.Document]) -> dict[str, Name]:
        """Romanizing may be slow, so it is done before the batch's transaction."""
        nils = {
            _cluster_key(d, m): (d, m) for d in reversed(batch) for m in reversed(d.mentions) if text.is_nil(m.kb_id)
        }
        return {
            key: name_of(document.surface(m), m.type, self._reader(document.lang), m.translation)
            for key, (document, m) in reversed(nils.items())
            if key not in self._clusters and self.upload.use != Upload.Use.SUGGESTIONS and document.annotated
        }

    def save(self, project: Project, pairs: Pairs, nil_names: dict[str, Name]) -> None:
        """`project` is as it is under the lock, and the documents have its types."""
        self.project, self._members = project, set(members.usernames(project))
        if self.upload.use == Upload.Use.SUGGESTIONS:
            self._propose(pairs)
            return
        new, repeated = self._sort_out(pairs)
        self._prepare_clusters([document for _, document in new], nil_names)
        self._save_layers(new)
        held = [layer for layer, _ in new] + repeated
        holdings.hold_layers(self.upload, held)
        if self.upload.use == Upload.Use.GOLD:
            self._make_gold([layer.document_id for layer in held])

    def _sort_out(self, pairs: Pairs) -> tuple[list[tuple[Layer, text.Document]], list[Layer]]:
        """The layers to fill, and those that an upload has already filled with the same. The rest are refused."""
        existing = Layer.objects.filter(document__in=[row.pk for row, _ in pairs])
        there = {(layer.document_id, layer.name): layer for layer in existing}
        vacant = set(existing.filter(upload=None).without_work().values_list("document", "name"))
        new, repeated = [], []
        for row, document in pairs:
            if row.upload_id != self.upload.pk:
                document = replace(document, sentences=row.as_text().sentences)
            places = [(row.pk, name) for name in self._layer_names(document)]
            filled = next((there[place] for place in places if place in there and place not in vacant), None)
            if filled is None:
                place = places[0]
                layer = there.setdefault(place, Layer(project=self.project, document=row, name=place[1]))
                vacant.discard(place)
                layer.revision += 1
                layer.upload = self.upload
                layer.is_taken = True
                new.append((layer, document))
            elif self._is_repeat(filled, document):
                self._continue_clusters(filled, document)
                repeated.append(filled)
            else:
                whose = "adjudicated work" if filled.is_adjudicated else f"work by {filled.name}"
                self.report.errors.add(f"“{document.id}” already has {whose}, so these names were not imported.")
                self.refusals += 1
        return new, repeated

    def _is_repeat(self, layer: Layer, document: text.Document) -> bool:
        """Whether an upload brought this very work before. A person may have changed it since."""
        if layer.pk is None or layer.upload_id is None:
            return False
        same_files = layer.holders.filter(upload__digest=self.upload.digest, upload__options=self.upload.options)
        return same_files.exists() or _has_same_work(layer, document)

    def _continue_clusters(self, layer: Layer, document: text.Document) -> None:
        """An earlier run or upload got this far, and its clusters go on."""
        if nils := {m.span: m for m in document.mentions if text.is_nil(m.kb_id)}:
            for held in layer.mentions.filter(link__startswith=text.NIL):
                if mention := nils.get((held.start, held.end)):
                    self._clusters.setdefault(_cluster_key(document, mention), held.link)

    def _prepare_clusters(self, documents: list[text.Document], nil_names: dict[str, Name]) -> None:
        """Start those that are new, and follow those that somebody has merged since an earlier batch."""
        used = {_cluster_key(d, m) for d in documents for m in d.mentions if text.is_nil(m.kb_id)}
        started = used & self._clusters.keys()
        moved = nil_clusters.follow(self.project, (self._clusters[key] for key in started))
        for key in started:
            self._clusters[key] = moved.get(self._clusters[key], self._clusters[key])
        needed = {
            key: name._replace(type=self.project.current_type(name.type))
            for key, name in nil_names.items()
            if key in used and key not in started
        }
        if needed:
            self._clusters.update(zip(needed, nil_clusters.start(self.project, list(needed.values())), strict=True))

    def _save_layers(self, new: list[tuple[Layer, text.Document]]) -> None:
        reviews, mentions, rejections = list[Review](), list[Mention](), list[Rejection]()
        for layer, document in new:
            layer.finished_at = timezone.now() if all(_status(document, s) for s in document.sentences) else None
            if layer.pk:
                layer.save()
        Layer.objects.bulk_create(layer for layer, _ in new if not layer.pk)
        for layer, document in new:
            reviews += (Review(layer_id=layer.pk, sentence=i, status=s) for i, s in _statuses(document).items())
            by_span = _first_on_each_span(document)
            if repeats := len(document.mentions) - len(by_span):
                self.report.notes.add(
                    f"“{document.id}” marks the same span twice ({repeats} in all); the first of each was kept."
                )
            for start, end in sorted({*by_span, *document.rejected}):
                place = {"project_id": layer.project_id, "layer_id": layer.pk, "start": start, "end": end}
                key = layers.span_key(document.text[start:end])
                if m := by_span.get((start, end)):
                    link = self._clusters[_cluster_key(document, m)] if text.is_nil(m.kb_id) else m.kb_id or ""
                    labels = {"type": m.type, "mention_type": m.mention_type, "translation": m.translation[:300]}
                    mentions.append(Mention(**place, **labels, key=key, link=link, origin=m.origin or "imported"))
                else:
                    rejections.append(Rejection(**place, key=key))
        Review.objects.bulk_create(reviews)
        Mention.objects.bulk_create(mentions)
        Rejection.objects.bulk_create(rejections)
        imported_ids.record(self.project, (mention.link for mention in mentions))

    def _make_gold(self, ids: list[int]) -> None:
        """Each holding notes what uploads did to its document, so that deleting them undoes nothing that a lead did."""
        documents = Document.objects.filter(pk__in=ids)
        held = HeldDocument.objects.filter(document__in=ids)
        made_gold = {*documents.filter(is_gold=False).values_list("pk", flat=True)}
        made_gold.update(held.filter(made_gold=True).values_list("document", flat=True))
        added = documents.filter(upload=self.upload)
        set_aside = {*added.values_list("pk", flat=True)}
        set_aside.update(held.filter(set_aside=True).values_list("document", flat=True))
        held.filter(upload=self.upload, document__in=made_gold).update(made_gold=True)
        held.filter(upload=self.upload, document__in=set_aside).update(set_aside=True)
        documents.update(is_gold=True)
        added.update(annotators_wanted=0)

    def _propose(self, pairs: Pairs) -> None:
        names = {row.pk: _proposed_names(document) for row, document in pairs}
        for model in (Proposal, Suggestions):
            model.objects.filter(document__in=names).delete()
        Proposal.objects.bulk_create(
            Proposal(document_id=pk, upload=self.upload, names=proposed) for pk, proposed in names.items()
        )
        held = list(self.upload.held_documents.filter(document__in=names).only("document"))
        for holding in held:
            holding.proposed = names[holding.document_id]
            holding.kb_switches = self.project.kb_switches
        HeldDocument.objects.bulk_update(held, ["proposed", "kb_switches"])
        imported_ids.record(self.project, (m.kb_id or "" for _, document in pairs for m in document.mentions))

    def summary(self) -> list[str]:
        sentences = []
        if count := self.upload.proposals.count():
            sentences.append(f"Its names are suggestions in {counted(count, 'document')}.")
        if count := self.upload.layers.values("document").distinct().count():
            sentences.append(f"Its names in {counted(count, 'document')} are {self._whose()}.")
        repeats = self.upload.held_layers.exclude(layer__upload=self.upload)
        if count := repeats.values("layer__document").distinct().count():
            sentences.append(f"Its names in {counted(count, 'document')} were there already.")
        if self.refusals:
            sentences.append(f"Its names in {counted(self.refusals, 'document')} were not imported.")
        return sentences

    def _whose(self) -> str:
        names = list(self.upload.layers.order_by("name").values_list("name", flat=True).distinct())
        if names == [ADJUDICATED]:
            return "gold"
        if len(names) > _PEOPLE_NAMED:
            names[_PEOPLE_NAMED:] = ["…"]
        return f"the work of {', '.join(names)}"


def _first_on_each_span(document: text.Document) -> dict[text.Span, text.Mention]:
    return {mention.span: mention for mention in reversed(document.mentions)}


def _proposed_names(document: text.Document) -> list[list[object]]:
    return [
        [*m.span, m.type, m.mention_type, None if text.is_nil(m.kb_id) else m.kb_id, m.translation]
        for m in {m.span: m for m in document.mentions}.values()
    ]


def _comparable(link: str | None) -> str:
    """A file's NIL ids are not the project's."""
    return text.NIL if text.is_nil(link) else link or ""


def _has_same_work(layer: Layer, document: text.Document) -> bool:
    stored = layer.mentions.values_list("start", "end", "type", "link")
    held = {(start, end, type, _comparable(link)) for start, end, type, link in stored}
    given = {(*span, m.type, _comparable(m.kb_id)) for span, m in _first_on_each_span(document).items()}
    return held == given and _statuses(document).items() <= set(layer.reviews.values_list("sentence", "status"))


def _statuses(document: text.Document) -> dict[int, str]:
    """Of the sentences that are done or skipped."""
    statuses = (_status(document, sentence) for sentence in document.sentences)
    return {position: status for position, status in enumerate(statuses) if status}


def _status(document: text.Document, sentence: text.Sentence) -> str:
    if any(start <= sentence.start and sentence.end <= end for start, end in document.skipped):
        return Review.Status.SKIPPED
    return Review.Status.DONE if document.is_reviewed(sentence.start, sentence.end) else ""
