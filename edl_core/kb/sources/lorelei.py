"""The LORELEI KB's tables: entities.tab, alternate_names.tab and member_states.tab."""

from collections.abc import Collection, Iterator
from itertools import islice

from edl_core.formats import Source, table
from edl_core.kb.entity import Entity
from edl_core.kb.ids import geonames_id, id_in
from edl_core.text import NIL

_ABOUT = ("feature_code_name", "per_title_or_position", "per_org_of_association", "org_parent_org")
_WHERE = ("admin1_code_name", "country_code_name", "per_gpe_loc_of_association", "org_gpe_loc_of_association")


def _is_heading(cells: list[str]) -> bool:
    names = {cell.casefold() for cell in cells}
    return "entityid" in names and bool(names & {"origin", "alternatename", "member_entityid"})


def looks_like(source: Source) -> bool:
    return any(_is_heading(cells) for _, cells in islice(table.read(source), 10))


def read(source: Source, languages: Collection[str]) -> Iterator[Entity]:
    rows = table.read(source)
    columns = next([cell.casefold() for cell in cells] for _, cells in rows if _is_heading(cells))
    for line, cells in rows:
        row = dict(zip(columns, cells, strict=False))
        id = "_".join(row.get("entityid", "").split())
        if not id or id.startswith(NIL) or not any(map(row.get, ("name", "alternatename", "member_entityid"))):
            source.refuse("needs an entityid and a name.", line)
            continue
        about, where = (", ".join(row[c].replace("|", ", ") for c in part if row.get(c)) for part in (_ABOUT, _WHERE))
        pages = [id_in(link) for link in row.get("external_link", "").split("|") if "wikipedia.org/" in link]
        population = row.get("population", "")
        yield Entity(
            id,
            row.get("name", ""),
            row.get("entity_type", "").upper(),
            "; ".join(filter(None, [about, where])),
            int(population[:15]) if population.isdecimal() else len(pages),
            " ".join(filter(None, [row.get("note"), row.get("aim")])),
            links=tuple(filter(None, [row.get("member_entityid")])),
            aliases={"": [row[column] for column in ("asciiname", "alternatename") if row.get(column)]},
            # The places came from GeoNames, and kept its ids.
            same_as=(*pages, *([geonames_id(id)] if row.get("origin") == "GEO" else [])),
        )
