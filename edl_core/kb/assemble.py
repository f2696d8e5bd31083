"""Builds a KB from users' files."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path, PurePath

from edl_core.errors import EdlError
from edl_core.formats import Source
from edl_core.kb.build import build_kb
from edl_core.kb.entity import Entity, Fact
from edl_core.kb.sources import detect, read_facts
from edl_core.kb.starter import CREDIT, places
from edl_core.progress import Progress, quiet

_CREDITS = {
    "Wikidata JSON": "Wikidata (CC0)",
    "Wikipedia XML": "Wikipedia (CC BY-SA)",
    "GeoNames": "GeoNames (CC BY 4.0)",
    "Freebase triples": "Freebase (CC BY)",
}


def build_from(
    sources: Sequence[Source],
    folder: Path,
    languages: Collection[str] = (),
    with_starter: bool = False,
    credit: str = "",
    progress: Progress = quiet,
) -> int:
    """Returns how many entities there are. Bad records are left out and reported; a source of nothing else fails."""

    def facts(source: Source) -> Iterator[Fact]:
        earlier, has_entities = len(source.report.errors), False
        for fact in read_facts(source, languages):
            has_entities = has_entities or isinstance(fact, Entity)
            yield fact
        if not has_entities and source.report.errors[earlier:]:
            raise EdlError(source.report.errors[earlier])

    def note_clashes(position: int, count: int) -> None:
        sources[position].note(
            f"an earlier source uses {count:,} of its ids for other entities. They got an ending, as in 1~5d41402abc."
        )

    named = [_CREDITS.get(detect(source), PurePath(source.name).name) for source in sources]
    credits = dict.fromkeys([*([credit] if credit else named), *([CREDIT] if with_starter else [])])
    all_facts = [*map(facts, sources), *([places()] if with_starter else [])]
    return build_kb(all_facts, folder, "; ".join(credits), progress, on_clashes=note_clashes)
