"""A file's NIL ids mean nothing outside it, so each is given a NIL cluster of the project's."""

from collections.abc import Iterable, Iterator

from annotator.models import Layer, Project
from annotator.services.linking import nil_clusters
from annotator.services.reading.readers import readers_for
from edl_core import text
from edl_core.linking import Name, name_of


def _key_of(document: text.Document, mention: text.Mention) -> str:
    """What tells the file's clusters apart. A mention whose NIL has no number is a cluster by itself."""
    if mention.kb_id == text.NIL:
        return f"{document.id} {mention.span}"
    return mention.kb_id or ""


def _nil_mentions(documents: Iterable[text.Document]) -> Iterator[tuple[text.Document, text.Mention]]:
    for document in documents:
        for mention in document.mentions:
            if text.is_nil(mention.kb_id):
                yield document, mention


class FileClusters:
    """The project's cluster for each of an upload's, kept from one batch of documents to the next."""

    def __init__(self, project: Project) -> None:
        self._readers = readers_for(project)
        self._links: dict[str, str] = {}
        """The project's NIL id, by the key of the file's cluster."""
        self._new_names: dict[str, Name] = {}
        """The first name of each cluster that the current batch may have to start, by the same key."""

    def read_names(self, batch: Iterable[text.Document]) -> None:
        """Romanizing may be slow, so call this before the batch's transaction."""
        first_mentions: dict[str, tuple[text.Document, text.Mention]] = {}
        for document, mention in _nil_mentions(batch):
            key = _key_of(document, mention)
            # The key moves to the end, so clusters are numbered in the order of their last mentions.
            first_mentions[key] = first_mentions.pop(key, (document, mention))
        self._new_names = {}
        for key, (document, mention) in first_mentions.items():
            if key not in self._links and document.annotated:
                reader = self._readers(document.lang)
                self._new_names[key] = name_of(document.surface(mention), mention.type, reader, mention.translation)

    def continue_from(self, layer: Layer, document: text.Document) -> None:
        """An earlier run or upload saved this document as that layer, and the clusters that it started go on."""
        by_span = {mention.span: mention for _, mention in _nil_mentions([document])}
        if not by_span:
            return
        for stored in layer.mentions.filter(link__startswith=text.NIL):
            if mention := by_span.get((stored.start, stored.end)):
                self._links.setdefault(_key_of(document, mention), stored.link)

    def prepare(self, project: Project, documents: list[text.Document]) -> None:
        """Start the documents' new clusters, and follow those that somebody has merged since an earlier batch."""
        used = {_key_of(document, mention) for document, mention in _nil_mentions(documents)}
        started = {key: self._links[key] for key in used & self._links.keys()}
        merged_into = nil_clusters.follow(project, started.values())
        for key, link in started.items():
            self._links[key] = merged_into.get(link, link)
        to_start = {}
        for key, name in self._new_names.items():
            if key in used and key not in started:
                to_start[key] = name._replace(type=project.current_type(name.type))
        if to_start:
            links = nil_clusters.start(project, list(to_start.values()))
            self._links.update(zip(to_start, links, strict=True))

    def link_of(self, document: text.Document, mention: text.Mention) -> str:
        """The link to store for any mention of the documents that were prepared. It is empty if there is none."""
        if text.is_nil(mention.kb_id):
            return self._links[_key_of(document, mention)]
        return mention.kb_id or ""
