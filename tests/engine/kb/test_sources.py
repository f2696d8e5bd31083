"""Each source of a KB, on small model-written files and on the real samples."""

import json

import pytest

from edl_core.formats import Source
from tests import made_up
from tests.engine.knowledge_bases import kb_from

# Wikidata's properties and classes.
INSTANCE_OF = "P31"
SUBCLASS_OF = "P279"
IN_COUNTRY = "P17"
GEONAMES_ID = "P1566"
CITY = "Q515"
COUNTRY = "Q6256"
DISAMBIGUATION_PAGE = "Q4167410"


def ids_called(kb, alias):
    return [match.entity.id for match in kb.entities_by_alias(alias)]


def wikidata_statement(value):
    if value.startswith("Q"):
        value = {"entity-type": "item", "id": value}
    return {"mainsnak": {"datavalue": {"value": value}}, "rank": "normal"}


def wikidata_item(id, labels, claims, sites=()):
    item = {
        "type": "item",
        "id": id,
        "labels": {lang: {"language": lang, "value": label} for lang, label in labels.items()},
        "sitelinks": {site: {"title": labels["en"]} for site in sites},
        "claims": {property_id: [wikidata_statement(value)] for property_id, value in claims.items()},
    }
    return json.dumps(item)


@pytest.fixture(scope="module")
def wikidata(tmp_path_factory):
    """Dodoma's class comes after it in the dump, and is two steps from a class that the engine knows."""
    dodoma = wikidata_item(
        "Q1",
        labels={"en": "Dodoma", "ru": "Додома", "am": "ዶዶማ"},
        claims={INSTANCE_OF: "Q900", IN_COUNTRY: "Q2", GEONAMES_ID: "160196"},
        sites=["enwiki", "swwiki"],
    )
    items = [
        dodoma,
        wikidata_item("Q2", {"en": "Tanzania"}, {INSTANCE_OF: COUNTRY}, sites=["enwiki"]),
        wikidata_item("Q3", {"en": "Dodoma"}, {INSTANCE_OF: DISAMBIGUATION_PAGE}, sites=["enwiki"]),
        wikidata_item("Q900", {"en": "inland capital"}, {SUBCLASS_OF: "Q901"}),
        wikidata_item("Q901", {"en": "capital city"}, {SUBCLASS_OF: CITY}),
    ]
    dump = made_up.source("dump.json", "[\n" + ",\n".join(items) + "\n]\n")
    return kb_from([dump], tmp_path_factory.mktemp("kb"), languages=["rus"])


def test_wikidata_types_come_through_the_class_hierarchy_in_any_order(wikidata):
    assert wikidata.get(["Q1"])["Q1"].type == "GPE"


def test_a_wikidata_item_is_found_by_its_geonames_id_and_has_its_links(wikidata):
    dodoma = wikidata.get(["G160196"])["G160196"]
    assert dodoma.id == "Q1"
    assert dodoma.links == ("Q2",)


def test_a_wikidata_disambiguation_page_is_no_entity(wikidata):
    assert ids_called(wikidata, "dodoma") == ["Q1"]


def test_only_the_chosen_languages_give_aliases(wikidata):
    assert ids_called(wikidata, "додома") == ["Q1"]
    assert ids_called(wikidata, "ዶዶማ") == []


@pytest.fixture(scope="module")
def wikipedia(tmp_path_factory):
    return kb_from([made_up.source("swwiki.xml", made_up.WIKI)], tmp_path_factory.mktemp("kb"))


def test_wikipedias_redirects_and_the_texts_of_its_links_are_aliases(wikipedia):
    assert ids_called(wikipedia, "idodomya") == ["swwiki:Dodoma"]
    assert ids_called(wikipedia, "mji wa dodoma") == ["swwiki:Dodoma"]


def test_a_wikipedia_disambiguation_page_names_those_that_it_lists_and_is_no_entity(wikipedia):
    assert set(ids_called(wikipedia, "juma")) == {"swwiki:Juma_Bakari", "swwiki:Juma_Hamisi"}
    assert not wikipedia.get(["swwiki:Juma"])


def test_a_wikipedia_page_gives_a_type_and_its_first_paragraph(wikipedia):
    dodoma, juma_bakari = wikipedia.get(["swwiki:Dodoma", "swwiki:Juma_Bakari"]).values()
    assert dodoma.type == "GPE"
    assert dodoma.text.startswith("Dodoma ni mji mkuu")
    assert juma_bakari.type == "PER"
    assert juma_bakari.text.startswith("Juma Bakari ni mwalimu")


@pytest.mark.parametrize(
    "text",
    [
        "name,type,description\nAmina Juma,PER,mayor\n",
        "Our people\n\nNAME;Type;Description\r\nAmina Juma;person;mayor\r\n;;\r\n",
        "item,name,type,description,sitelinks,swa\nhttp://www.wikidata.org/entity/Q7,Amina Juma,PER,mayor,3,Amina\n",
    ],
)
def test_a_list_of_names_is_read_as_people_save_it(tmp_path, text):
    (match,) = kb_from([made_up.source("names.csv", text)], tmp_path).entities_by_alias("amina juma")
    assert match.entity.type == "PER"
    assert match.entity.description == "mayor"


@pytest.fixture(scope="module")
def real_dumps(shared_data, tmp_path_factory):
    paths = []
    for folder in ("freebase", "geonames", "lorelei", "wikidata"):
        paths.extend(sorted((shared_data / "dumps" / folder).iterdir()))
    return kb_from([Source.open(path) for path in paths], tmp_path_factory.mktemp("kb"))


@pytest.mark.parametrize(
    ("id", "name", "entity_type"),
    [
        pytest.param("Q42", "Douglas Adams", "PER", id="Wikidata"),
        pytest.param("m.0tc7", "Arnold Alois Schwarzenegger", "", id="Freebase"),
        pytest.param("G1282988", "Nepal", "GPE", id="GeoNames"),
    ],
)
def test_each_real_dump_gives_its_entities(real_dumps, id, name, entity_type):
    entity = real_dumps.get([id])[id]
    assert (entity.name, entity.type) == (name, entity_type)


def test_the_real_freebase_dump_gives_aliases(real_dumps):
    assert ids_called(real_dumps, "schwarzenegger") == ["m.0tc7"]


def test_every_row_of_a_real_lorelei_kb_is_an_entity(real_dumps, shared_data):
    _heading, *rows = (shared_data / "dumps/lorelei/small_kb_entities.tab").read_text(encoding="utf-8").splitlines()
    ids = [row.split("\t")[2] for row in rows]
    assert len(real_dumps.get(ids)) == len(rows)
