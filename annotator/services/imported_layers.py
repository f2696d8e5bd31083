"""Saves the annotations that come in an upload: as layers, as gold, or as suggestions."""

from collections.abc import Sequence
from dataclasses import replace

from django.template.defaultfilters import pluralize
from django.utils import timezone

from annotator.models import (
    ADJUDICATED,
    Document,
    Layer,
    Mention,
    Project,
    Proposal,
    Rejection,
    Review,
    Suggestions,
    Upload,
)
from annotator.services import clusters, layers, previews, team
from annotator.services.reading import readers_for
from edl_core import text
from edl_core.formats import Report
from edl_core.linking import Name, name_of

Pairs = Sequence[tuple[Document, text.Document]]


def _cluster_key(document: text.Document, mention: text.Mention) -> str:
    return f"{document.id} {mention.span}" if mention.kb_id == text.NIL else mention.kb_id or ""


class Annotations:
    def __init__(self, upload: Upload, project: Project, report: Report) -> None:
        self.upload, self.project, self.report = upload, project, report
        self._members, self._reader = set(team.usernames(project)), readers_for(project)
        self._clusters: dict[str, str] = {}
        """A file's NIL ids mean nothing outside it, so each gets a cluster of the project's."""

    def _layer_name(self, document: text.Document) -> str:
        if self.upload.use == Upload.Use.GOLD:
            return ADJUDICATED
        has_several = len((self.upload.preview or {})["people"]) > 1
        name = document.annotator if has_several or not self.upload.person else ""
        name = " ".join(name.strip("()").split()) or previews.person_for(self.upload).strip("()")
        return name if name in self._members else team.outsider(name or "somebody")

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

    def save(self, pairs: Pairs, nil_names: dict[str, Name]) -> None:
        if self.upload.use == Upload.Use.SUGGESTIONS:
            self._propose(pairs)
            return
        ids = [row.pk for row, _ in pairs]
        layers.touch(ids)
        # A layer that was only assigned, and has nothing in it, gives way.
        there = {(own.document_id, own.name): own for own in Layer.objects.filter(document__in=ids)}
        new = []
        for row, document in pairs:
            name = self._layer_name(document)
            layer = there.setdefault((row.pk, name), Layer(project=self.project, document=row, name=name))
            if layer.revision:
                self._pass_over(layer, document)
                continue
            layer.revision, layer.upload = 1, self.upload
            is_new_text = row.upload_id == self.upload.pk
            new.append((layer, document if is_new_text else replace(document, sentences=row.as_text().sentences)))
        used = {_cluster_key(d, m) for _, d in new for m in d.mentions} - self._clusters.keys()
        if needed := {key: name for key, name in nil_names.items() if key in used}:
            self._clusters.update(zip(needed, clusters.start(self.project, list(needed.values())), strict=True))
        self._save_layers(new)
        if self.upload.use == Upload.Use.GOLD:
            Document.objects.filter(pk__in=[layer.document_id for layer, _ in new]).update(is_gold=True)
            Document.objects.filter(pk__in=ids, upload=self.upload).update(copies=0)

    def _pass_over(self, layer: Layer, document: text.Document) -> None:
        earlier = layer.upload if layer.pk else None
        if not (earlier and (earlier.digest == self.upload.digest or _has_same_names(layer, document))):
            whose = "adjudicated work" if layer.is_adjudicated else f"work by {layer.name}"
            self.report.errors.add(f"“{document.id}” already has {whose}, so these names were not imported.")
        elif nils := {m.span: m for m in document.mentions if text.is_nil(m.kb_id)}:
            # An earlier run or upload got this far, and its clusters go on.
            for held in layer.mentions.filter(link__startswith=text.NIL):
                if mention := nils.get((held.start, held.end)):
                    self._clusters.setdefault(_cluster_key(document, mention), held.link)

    def _save_layers(self, new: list[tuple[Layer, text.Document]]) -> None:
        reviews, mentions, rejections = list[Review](), list[Mention](), list[Rejection]()
        for layer, document in new:
            layer.finished_at = timezone.now() if all(_status(document, s) for s in document.sentences) else None
            if layer.pk:
                layer.save()
        Layer.objects.bulk_create(layer for layer, _ in new if not layer.pk)
        for layer, document in new:
            statuses = {
                i: status for i, sentence in enumerate(document.sentences) if (status := _status(document, sentence))
            }
            reviews += (Review(layer_id=layer.pk, sentence=i, status=status) for i, status in statuses.items())
            by_span = {mention.span: mention for mention in reversed(document.mentions)}
            if repeats := len(document.mentions) - len(by_span):
                self.report.notes.add(
                    f"“{document.id}” marks the same span twice ({repeats} in all); the first of each was kept."
                )
            for start, end in sorted({*by_span, *document.rejected}):
                place = {"project_id": layer.project_id, "layer_id": layer.pk, "start": start, "end": end}
                key = layers.span_key(document.text[start:end])
                if m := by_span.get((start, end)):
                    link = self._clusters[_cluster_key(document, m)] if text.is_nil(m.kb_id) else m.kb_id or ""
                    told = {"type": m.type, "mention_type": m.mention_type, "translation": m.translation[:300]}
                    mentions.append(Mention(**place, **told, key=key, link=link, origin=m.origin or "imported"))
                else:
                    rejections.append(Rejection(**place, key=key))
        Review.objects.bulk_create(reviews)
        Mention.objects.bulk_create(mentions)
        Rejection.objects.bulk_create(rejections)

    def _propose(self, pairs: Pairs) -> None:
        names = {
            row.pk: [
                [*m.span, m.type, m.mention_type, None if text.is_nil(m.kb_id) else m.kb_id, m.translation]
                for m in {m.span: m for m in document.mentions}.values()
            ]
            for row, document in pairs
        }
        for model in (Proposal, Suggestions):
            model.objects.filter(document__in=names).delete()
        Proposal.objects.bulk_create(
            Proposal(document_id=pk, upload=self.upload, names=own) for pk, own in names.items()
        )

    def summary(self) -> str:
        if count := self.upload.proposals.count():
            return f"Its names are suggestions in {count:,} document{pluralize(count)}."
        names = list(self.upload.layers.order_by("name").values_list("name", flat=True).distinct())
        whose = "gold" if names == [ADJUDICATED] else f"the work of {', '.join(names[:5])}{', …' * (len(names) > 5)}"
        count = self.upload.layers.values("document").distinct().count()
        return f"Its names in {count:,} document{pluralize(count)} are {whose}." if count else ""


def _has_same_names(layer: Layer, document: text.Document) -> bool:
    def named(link: str | None) -> str:
        return text.NIL if text.is_nil(link) else link or ""

    held = {(*rest, named(link)) for *rest, link in layer.mentions.values_list("start", "end", "type", "link")}
    return held == {(*mention.span, mention.type, named(mention.kb_id)) for mention in document.mentions}


def _status(document: text.Document, sentence: text.Sentence) -> str:
    if any(start <= sentence.start and sentence.end <= end for start, end in document.skipped):
        return Review.Status.SKIPPED
    return Review.Status.DONE if document.is_reviewed(sentence.start, sentence.end) else ""
