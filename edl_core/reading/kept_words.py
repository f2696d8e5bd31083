"""Words that have been read already. Each page and each document asks for many of the same ones again."""

from collections.abc import Callable, Iterable, Mapping

from edl_core.reading.words import Word


class KeptWords:
    """Threads may share it. When it is full it starts again, which is quicker than noting each use."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._kept: dict[str, Word | None] = {}

    def get(self, forms: Iterable[str], read: Callable[[list[str]], Mapping[str, Word]]) -> dict[str, Word]:
        """In the order of the forms. `read` gets the new ones, and may leave out those that it does not have."""
        kept = self._kept
        distinct_forms = dict.fromkeys(forms)
        if new_forms := [form for form in distinct_forms if form not in kept]:
            new_words = read(new_forms)
            kept.update((form, new_words.get(form)) for form in new_forms)
            if len(kept) > self._limit:
                self._kept = {}
        return {form: word for form in distinct_forms if (word := kept[form])}
