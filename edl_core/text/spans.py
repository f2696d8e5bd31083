"""Finds spans by their place in a text, in a time that does not depend on how many others there are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Generic, Protocol, TypeVar

_BLOCK_CHARACTERS = 64
"""The text is divided into blocks of this length, and a span is listed under each block that it touches."""


class HasSpan(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


Item = TypeVar("Item", bound=HasSpan)


class SpanIndex(Generic[Item]):
    """Mentions, tokens or sentences, which may nest and overlap. They come back in the order they were added in."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._items: dict[int, Item] = {}
        self._numbers_by_block: defaultdict[int, list[int]] = defaultdict(list)
        self._numbers = count()
        for item in items:
            self.add(item)

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items.values())

    def add(self, item: Item) -> None:
        number = next(self._numbers)
        self._items[number] = item
        for block in _blocks(item.start, item.end):
            self._numbers_by_block[block].append(number)

    def overlapping(self, start: int, end: int) -> list[Item]:
        return [self._items[number] for number in self._numbers_overlapping(start, end)]

    def within(self, start: int, end: int) -> list[Item]:
        return [item for item in self.overlapping(start, end) if start <= item.start and item.end <= end]

    def remove_overlapping(self, start: int, end: int) -> None:
        for number in self._numbers_overlapping(start, end):
            item = self._items.pop(number)
            for block in _blocks(item.start, item.end):
                self._numbers_by_block[block].remove(number)

    def _numbers_overlapping(self, start: int, end: int) -> list[int]:
        found = set()
        for block in _blocks(start, end):
            for number in self._numbers_by_block.get(block, ()):
                item = self._items[number]
                if item.start < end and start < item.end:
                    found.add(number)
        return sorted(found)


def _blocks(start: int, end: int) -> range:
    return range(start // _BLOCK_CHARACTERS, end // _BLOCK_CHARACTERS + 1)
