"""Rows of cells: from a spreadsheet, from its CSV, or from a script that quotes nothing."""

import csv
import io
import zipfile
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TextIO

import regex
from python_calamine import CalamineError, CalamineWorkbook

from edl_core.formats.bundle import check_zip
from edl_core.formats.source import MAX_DOCUMENT_CHARACTERS, Source

Row = tuple[int, list[str]]
"""A line number, and the cells without the space around them."""

MAX_WORKBOOK_BYTES = 200_000_000
"""Unpacked. A workbook is read whole."""
_MAX_CELLS = 30_000_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_DOCUMENT_CHARACTERS))


def read(source: Source, separator: str | None = None) -> Iterator[Row]:
    """The rows that are not empty."""
    if source.extension == ".xlsx":
        rows = _workbook(source)
    else:
        rows = split(source.lines(), separator or separator_of(source))
    return (row for row in rows if any(row[1]))


def separator_of(source: Source) -> str:
    """Tabs if most rows have them. Otherwise the mark that gives the most rows of one width."""
    lines = list(enumerate(regex.split(r"\r\n?|\n", source.head), start=1))
    shares, evenness = {}, {}
    for mark in "\t;,":
        widths = [len(cells) for _, cells in islice(split(lines, mark), 200) if any(cells)]
        wide = Counter(width for width in widths if width > 1)
        shares[mark] = wide.total() / max(len(widths), 1)
        evenness[mark] = max(wide.values(), default=0) / max(len(widths), 1)
    if shares["\t"] >= 0.8 * max(shares.values()):
        return "\t"
    return max(";,", key=lambda mark: shares[mark] + evenness[mark])


def split(lines: Iterable[tuple[int, str]], separator: str) -> Iterator[Row]:
    """The csv module alone would swallow the lines after a bare quotation mark, so each row gets a trial of its own."""
    coming, held = iter(lines), deque[tuple[int, str]]()

    def ahead() -> Iterator[str]:
        yield from [f"{line}\n" for _, line in held]
        for numbered in coming:
            held.append(numbered)
            yield f"{numbered[1]}\n"

    while True:
        held.extend(islice(coming, not held))
        if not held:
            return
        number, line = held[0]
        cells, used = line.split(separator), 1
        if any(cell.startswith('"') for cell in cells):
            reader = csv.reader(ahead(), delimiter=separator, strict=True)
            try:
                quoted = next(reader)
            except csv.Error:
                pass
            else:
                widths = {text.count(separator) for _, text in islice(held, reader.line_num)}
                # Lines with the same number of tabs are rows, whatever their quotation marks.
                if reader.line_num == 1 or separator != "\t" or len(widths) > 1 or widths == {0}:
                    cells, used = quoted, reader.line_num
        for _ in range(used):
            held.popleft()
        yield number, [cell.strip() for cell in cells]


def _workbook(source: Source) -> Iterator[Row]:
    """The first sheet that has anything."""
    with source.binary() as (_, file):
        data = io.BytesIO(file.read(MAX_WORKBOOK_BYTES))
    try:
        check_zip(zipfile.ZipFile(data), source, MAX_WORKBOOK_BYTES)
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
        sheets = [name for name in book.sheet_names if next(_cells(book, name, source), None)]
        if sheets[1:]:
            source.note(f"only its sheet “{sheets[0]}” was read, not {', '.join(sheets[1:])}.")
        for name in sheets[:1]:
            yield from _cells(book, name, source)
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise source.error("is not a whole xlsx file. Save it again, or as CSV.") from error


def _cells(book: CalamineWorkbook, name: str, source: Source) -> Iterator[Row]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.height * sheet.width > _MAX_CELLS:
        raise source.error(f"is over the limit of {_MAX_CELLS:,} cells. Split it.")
    for number, values in enumerate(sheet.iter_rows() if sheet.height else (), start=1):
        cells = (int(value) if isinstance(value, float) and value.is_integer() else value for value in values)
        if any(row := [str(cell).replace("\0", "").strip() for cell in cells]):
            yield number, row


def heading_name(cell: str) -> str:
    """A column's name as it is compared: "Entity_ID 2" gives "entityid"."""
    return regex.sub(r"[\W_]+", "", cell.casefold()).rstrip("0123456789")


def write(rows: Iterable[Sequence[object]], out: TextIO, separator: str) -> None:
    """Rows that stay text in a spreadsheet. `unguarded` gives a cell back."""
    writer = csv.writer(out, delimiter=separator, lineterminator="\n")
    writer.writerows([f"'{cell}" if str(cell).startswith(_FORMULA_STARTS) else cell for cell in row] for row in rows)


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_FORMULA_STARTS) else cell
