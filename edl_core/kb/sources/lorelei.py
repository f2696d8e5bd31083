"""The LORELEI KB's tables: entities.tab, alternate_names.tab and member_states.tab."""

from collections.abc import Collection, Iterator
from itertools import islice

from edl_core.formats import Source, table
from edl_core.kb.entity import Entity
from edl_core.kb.ids import geonames_id, id_in
from edl_core.text import NIL

_WHAT_COLUMNS = ("feature_code_name", "per_title_or_position", "per_org_of_association", "org_parent_org")
_WHERE_COLUMNS = ("admin1_code_name", "country_code_name", "per_gpe_loc_of_association", "org_gpe_loc_of_association")
_ROWS_SEARCHED_FOR_HEADING = 10
_MAX_POPULATION_DIGITS = 15

_Row = dict[str, str]
"""The cells, by their headings in lower case. A cell may hold several values, separated by |."""


def _is_heading(cells: list[str]) -> bool:
    headings = {cell.casefold() for cell in cells}
    return "entityid" in headings and bool(headings & {"origin", "alternatename", "member_entityid"})


def looks_like(source: Source) -> bool:
    return any(_is_heading(cells) for _, cells in islice(table.read(source), _ROWS_SEARCHED_FOR_HEADING))


def read(source: Source, languages: Collection[str]) -> Iterator[Entity]:
    rows = table.read(source)
    heading_cells = next(cells for _, cells in rows if _is_heading(cells))
    headings = [cell.casefold() for cell in heading_cells]
    for line, cells in rows:
        row = dict(zip(headings, cells, strict=False))
        id = "_".join(row.get("entityid", "").split())
        has_content = bool(_filled_cells(row, "name", "alternatename", "member_entityid"))
        if id and not id.startswith(NIL) and has_content:
            yield _entity(id, row)
        else:
            source.refuse("needs an entityid and a name.", line)


def _entity(id: str, row: _Row) -> Entity:
    addresses = row.get("external_link", "").split("|")
    page_ids = [id_in(address) for address in addresses if "wikipedia.org/" in address]
    same_as = list(page_ids)
    if row.get("origin") == "GEO":  # The places came from GeoNames, and kept its ids.
        same_as.append(geonames_id(id))
    population = row.get("population", "")
    popularity = int(population[:_MAX_POPULATION_DIGITS]) if population.isdecimal() else len(page_ids)
    return Entity(
        id=id,
        name=row.get("name", ""),
        type=row.get("entity_type", "").upper(),
        description=_description(row),
        popularity=popularity,
        text=" ".join(_filled_cells(row, "note", "aim")),
        links=tuple(_filled_cells(row, "member_entityid")),
        aliases={"": _filled_cells(row, "asciiname", "alternatename")},
        same_as=tuple(same_as),
    )


def _description(row: _Row) -> str:
    """What it is, and then where it is."""
    clauses = []
    for columns in (_WHAT_COLUMNS, _WHERE_COLUMNS):
        if cells := _filled_cells(row, *columns):
            clauses.append(", ".join(cells).replace("|", ", "))
    return "; ".join(clauses)


def _filled_cells(row: _Row, *columns: str) -> list[str]:
    return [row[column] for column in columns if row.get(column)]
