"""What would go with an upload or a project, and what would stay."""

from collections.abc import Collection

from django.db.models import Exists, Max, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast

from annotator.models import (
    ADJUDICATED,
    Document,
    Edit,
    HeldDocument,
    HeldLayer,
    Layer,
    LexiconEntry,
    Mention,
    Project,
    RepeatedEntry,
    Review,
    Upload,
)
from annotator.services import locks


def last_edit(project_id: int) -> int:
    """Any edit that is saved in the project after this call has a higher id."""
    with locks.changing(project_id):
        return Edit.objects.aggregate(last=Max("pk"))["last"] or 0


def edited(layers: QuerySet[Layer], project_id: int, after: int = 0) -> QuerySet[Layer]:
    """Those of the layers that a person has changed, since the edit with the id `after`."""
    edits = Edit.objects.filter(pk__gt=after)
    # An edit that changes several documents is filed under only one of them.
    by_their_authors = edits.filter(layer__project=project_id, layer__name__in=layers.values("name"))
    far_reaching = by_their_authors.alias(json=Cast("changes", TextField())).filter(json__regex='"document": ?[0-9]')
    reached = set[tuple[int | None, str]]()
    for name, changes in far_reaching.values_list("layer__name", "changes"):
        reached.update((change.get("document"), name) for change in changes)
    candidates = layers.values_list("pk", "document", "name") if reached else ()
    reached_ids = [pk for pk, document, name in candidates if (document, name) in reached]
    return layers.filter(Exists(edits.filter(layer=OuterRef("pk"))) | Q(pk__in=reached_ids))


class UploadStake:
    """What only one upload holds."""

    def __init__(self, upload: Upload, also_gone: Collection[int] = (), among: Collection[int] | None = None) -> None:
        """`also_gone` are other uploads that do not count as holders. `among` limits it to some documents."""
        self.upload = upload
        self._gone = [upload.pk, *also_gone]
        self._held = upload.held_documents.all()
        if among is not None:
            self._held = self._held.filter(document__in=among)
        self._held_by_others = HeldDocument.objects.filter(document=OuterRef("document")).exclude(upload__in=self._gone)
        self._shared = self._held.filter(Exists(self._held_by_others))

    def documents(self) -> QuerySet[Document]:
        return Document.objects.filter(pk__in=self._held.filter(~Exists(self._held_by_others)).values("document"))

    def kept_documents(self) -> QuerySet[Document]:
        return Document.objects.filter(pk__in=self._shared.values("document"))

    def layers_on_documents(self) -> QuerySet[Layer]:
        """Everybody's, on the documents that go."""
        return Layer.objects.filter(document__in=self.documents())

    def _layers_held_alone(self) -> QuerySet[Layer]:
        held_by_others = HeldLayer.objects.filter(layer=OuterRef("pk")).exclude(upload__in=self._gone)
        on_kept = Layer.objects.filter(holders__upload=self.upload, document__in=self._shared.values("document"))
        return on_kept.filter(~Exists(held_by_others))

    def kept_layers(self) -> QuerySet[Layer]:
        """Those that it brought to documents that stay, and that a person has since worked on. They stay whole."""
        return edited(self._layers_held_alone(), self.upload.project_id)

    def imported_layers(self) -> QuerySet[Layer]:
        """Those that go from documents that stay."""
        return self._layers_held_alone().exclude(pk__in=self.kept_layers().values("pk"))

    def translations(self) -> int:
        """Of documents that stay."""
        same = self._held_by_others.filter(translation=OuterRef("translation"))
        return self._shared.exclude(translation="").filter(~Exists(same)).count()

    def proposals(self) -> int:
        """For documents that stay."""
        same = self._held_by_others.filter(proposed=OuterRef("proposed"))
        return self._shared.filter(~Exists(same), proposed__isnull=False).count()

    def entries(self) -> QuerySet[LexiconEntry]:
        repeated = RepeatedEntry.objects.filter(entry=OuterRef("pk"))
        held = Q(upload=self.upload) | Exists(repeated.filter(upload=self.upload))
        return LexiconEntry.objects.filter(
            held, ~Exists(repeated.exclude(upload__in=self._gone)), upload__in=self._gone
        )


def _count_work(layers: QuerySet[Layer]) -> dict[str, int]:
    done = Review.objects.filter(layer__in=layers, status=Review.Status.DONE)
    return {
        "people": done.values("layer__name").distinct().count(),
        "sentences": done.count(),
        "names": Mention.objects.filter(layer__in=layers).count(),
    }


def count_project(project: Project) -> dict[str, int]:
    return {
        "documents": project.documents.count(),
        **_count_work(project.layers.all()),
        "glosses": LexiconEntry.objects.filter(upload__project=project).count(),
    }


def count_upload(stake: UploadStake) -> dict[str, int]:
    """As for a project, and then whatever else is not zero. The names of the counts of what stays start with `kept`."""
    upload, imported_layers = stake.upload, stake.imported_layers()
    layers = Layer.objects.filter(Q(document__in=stake.documents()) | Q(pk__in=imported_layers.values("pk")))
    counts = {"documents": stake.documents().count(), **_count_work(layers), "glosses": stake.entries().count()}
    losing_gold = Q(pk__in=imported_layers.filter(name=ADJUDICATED).values("document"))
    gold = upload.project.documents.filter(losing_gold | Q(pk__in=stake.documents()), is_gold=True)
    others = {
        "gold_documents": gold.count(),
        "translations": stake.translations(),
        "suggested_documents": stake.proposals(),
        "borrowed_corpora": int(upload.is_imported and upload.use == Upload.Use.BORROW),
        "kept_documents": stake.kept_documents().count(),
        "kept_layers": stake.kept_layers().count(),
        "kept_glosses": upload.entries.count() + upload.repeated_entries.count() - counts["glosses"],
    }
    return counts | {name: count for name, count in others.items() if count}
