"""A project's tagger and linker as they are at one moment. It needs torch, so only a worker imports it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache

from annotator.models import Document, ModelVersion, Project
from annotator.services import knowledge, labels, links, training, upkeep
from annotator.services.reading import readers_for
from edl_core import text
from edl_core.errors import EdlError
from edl_core.linking import Linker
from edl_core.pipeline.correct import corrected
from edl_core.pipeline.link import link_all
from edl_core.pipeline.stems import without_affixes
from edl_core.pipeline.suggest import Suggestions, suggest
from edl_core.pretrained import encoder_setting
from edl_core.pretrained.hub import Unavailable
from edl_core.progress import Progress
from edl_core.tagging import priming
from edl_core.tagging.rules import Rules
from edl_core.tagging.tagger import Tagger
from edl_core.text.bio import label, labelled

_open = lru_cache(maxsize=4)(Tagger.load)


def open_model(version: ModelVersion) -> Tagger:
    """With its labels under the names that the project's types have now."""
    links.open_ranker(version.folder)
    tagger, project = copy(_open(version.folder)), version.project
    named = (labelled(0, 0, own) for own in tagger.labels)
    tagger.labels = [label(replace(mention, type=project.current_type(mention.type))) for mention in named]
    return tagger


class Engine:
    def __init__(self, project: Project, progress: Progress, is_fixed: bool = False) -> None:
        """If it `is_fixed`, the live model must open: nothing else may stand in for it."""
        self.project, self.kb = project, knowledge.kb_for(project, progress)
        self.problems: list[str] = []
        self.version: ModelVersion | None = None
        if is_fixed and project.live_model:
            self.version = project.live_model
        self.tagger = open_model(self.version) if self.version else self._live_model() or self._day_zero()
        self.reader = readers_for(project)
        self._keys = {key: key.split() for key in labels.all_keys(project)}
        self._recent, self._added = labels.recent_keys(project), knowledge.as_entities(project.added.all())

    def _live_model(self) -> Tagger | None:
        """A damaged model gives way to the last good one."""
        while version := self.project.live_model:
            try:
                tagger, self.version = open_model(version), version
            except Unavailable as error:
                self.problems.append(f"{version} cannot be used. {error}")
                return None
            except EdlError:
                training.retire(version, "Its files are damaged. Retrain to replace it.")
                self.project.refresh_from_db()
            else:
                return tagger
        return None

    def _day_zero(self) -> Tagger | None:
        """If it is ready. Suggestions never wait for a download."""
        if not encoder_setting() or not priming.labels_for(self.project.types):
            return None
        try:
            return _open(priming.folder_for(encoder_setting(), self.project.types))
        except EdlError:
            upkeep.ask_for_tagger(self.project)
            return None

    @property
    def title(self) -> str:
        return str(self.version or ("the day-zero tagger" if self.tagger else "known names alone"))

    def _keys_in(self, documents: Sequence[text.Document]) -> set[str]:
        """Those of the team's names whose words all occur."""
        forms = {(d.lang, text.loose_key(word)) for d in documents for s in d.sentences for word in d.words(s)}
        stems = {stem for lang, key in forms for stem in self.reader(lang).stems(key)}
        return {key for key, words in self._keys.items() if stems.issuperset(words)}

    def find(
        self, documents: Sequence[text.Document], row: Document | None = None, given: Sequence[text.Mention] = ()
    ) -> list[tuple[text.Document, Suggestions]]:
        """Each document with the engine's names, not yet linked. `row` is that of a single document."""
        project, linker, results = self.project, Linker(self.kb, {}, self._added), []
        names = labels.team_names(project, self._keys_in(documents), row, links.hidden_in(row) if row else None)
        for document in documents:
            reader = self.reader(document.lang)
            found = suggest(document, Rules(reader, self.kb, names, project.types), self.tagger, given)
            wanted = tuple(mention for mention in found.names if mention.type in project.types)
            tagged = replace(document, mentions=wanted, annotated=True, annotator=self.title)
            tagged = corrected(tagged, reader, linker, project.types)
            results.append((without_affixes(tagged, reader) if project.drops_affixes else tagged, found))
        return results

    def linker(self, documents: Sequence[text.Document], row: Document | None = None) -> Linker:
        keys = self._keys_in(documents) | self._recent
        confirmed = labels.confirmed_links(self.project, keys, links.hidden_in(row) if row else None)
        return Linker(self.kb, confirmed, self._added, links.ranker_of(self.project))

    def link(self, documents: Sequence[text.Document]) -> list[text.Document]:
        """With every link decided. NIL ids hold among these documents."""
        readers = {document.lang: self.reader(document.lang) for document in documents}
        return list(link_all(documents, readers, self.linker(documents)))
