"""Rows of cells, from a spreadsheet or from a script that quotes nothing.

The csv module cannot read both: after one bare quotation mark, it swallows the lines that follow.
"""

from collections.abc import Iterator
from functools import cache

import regex


@cache
def _cell(separator: str) -> regex.Pattern[str]:
    """A cell counts as quoted only if the quotation closes at its end, and spans columns or lines but not both."""
    quoted = rf'(?:[^"\r\n]|""){{0,2000}}+"|(?:[^"{separator}]|""){{0,2000}}+"'
    return regex.compile(rf'(?:"({quoted})|([^{separator}\r\n]*))({separator}|\r\n|\r|\n|\Z)')


def rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number, and its cells without the space around them."""
    cells: list[str] = []
    line = 1
    for quoted, bare, end in (match.groups() for match in _cell(separator).finditer(text)):
        cells.append(bare if quoted is None else quoted[:-1].replace('""', '"'))
        if end != separator:
            yield line, [cell.strip() for cell in cells]
            line += 1 + sum(cell.count("\n") for cell in cells)
            cells = []
