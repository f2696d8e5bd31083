"""Each source of a KB, on small model-written files and on the real samples."""

import json

import pytest

from edl_core.errors import EdlError
from edl_core.formats import Source
from edl_core.kb import KnowledgeBase, build_from
from edl_core.pipeline.wikipedia import WikipediaCorpus
from tests import made_up
from tests.made_up import WIKI


@pytest.fixture
def built(tmp_path):
    def build(*sources, **options):
        build_from(
            [made_up.source(*own) if isinstance(own, tuple) else Source.open(own) for own in sources],
            tmp_path / "kb",
            **options,
        )
        return KnowledgeBase(tmp_path / "kb")

    return build


def item(id, label, sitelinks=(), **claims):
    def statement(value):
        value = {"entity-type": "item", "id": value} if value[0] == "Q" else value
        return [{"mainsnak": {"datavalue": {"value": value}}, "rank": "normal"}]

    labels = {lang: {"language": lang, "value": text} for lang, text in label.items()}
    pages = {site: {"title": label["en"]} for site in sitelinks}
    return json.dumps(
        {
            "type": "item",
            "id": id,
            "labels": labels,
            "sitelinks": pages,
            "claims": {p: statement(v) for p, v in claims.items()},
        }
    )


def ids(kb, key):
    return [match.entity.id for match in kb.entities_by_alias(key)]


def test_wikidata_types_come_through_the_class_hierarchy_in_any_order(built):
    items = [
        item(
            "Q1",
            {"en": "Dodoma", "ru": "Додома", "am": "ዶዶማ"},
            ["enwiki", "swwiki"],
            P31="Q900",
            P17="Q2",
            P1566="160196",
        ),
        item("Q2", {"en": "Tanzania"}, ["enwiki"], P31="Q6256"),
        item("Q3", {"en": "Dodoma"}, ["enwiki"], P31="Q4167410"),
        item("Q900", {"en": "inland capital"}, P279="Q901"),
        item("Q901", {"en": "capital city"}, P279="Q515"),
    ]
    kb = built(("dump.json", "[\n" + ",\n".join(items) + "\n]\n"), languages=["rus"])
    dodoma = kb.get(["G160196"])["G160196"]
    assert (dodoma.id, dodoma.type, dodoma.links) == ("Q1", "GPE", ("Q2",))
    assert [ids(kb, key) for key in ("dodoma", "додома", "ዶዶማ")] == [["Q1"], ["Q1"], []]


def test_wikipedia_gives_redirects_disambiguations_anchors_and_first_paragraphs(built):
    kb = built(("swwiki.xml", WIKI))
    assert ids(kb, "idodomya") == ids(kb, "mji wa dodoma") == ["swwiki:Dodoma"]
    assert set(ids(kb, "juma")) == {"swwiki:Juma_Bakari", "swwiki:Juma_Hamisi"}
    found = kb.get(["swwiki:Dodoma", "swwiki:Juma_Bakari", "swwiki:Juma"])
    assert [(e.type, e.text[:16]) for e in found.values()] == [("GPE", "Dodoma ni mji mk"), ("PER", "Juma Bakari ni m")]


def test_a_wikipedias_links_become_a_partly_labelled_corpus_and_glosses(built):
    silver = WikipediaCorpus(made_up.source("swwiki.xml", WIKI), built(("swwiki.xml", WIKI)))
    document = next(document for document in silver.documents() if document.id == "swwiki:Juma_Bakari")
    assert [(document.surface(m), m.type) for m in document.mentions] == [
        ("Juma Bakari", "PER"),
        ("Mji wa Dodoma", "GPE"),
    ]
    assert (document.partial, document.is_reviewed(len(document.text) - 5, len(document.text))) == (True, False)
    assert ("Mji wa Dodoma", "Dodoma", "GPE") in silver.entries()


@pytest.mark.parametrize(
    "text",
    [
        "name,type,description\nAmina Juma,PER,mayor\n",
        "Our people\n\nNAME;Type;Description\r\nAmina Juma;person;mayor\r\n;;\r\n",
        "item,name,type,description,sitelinks,swa\nhttp://www.wikidata.org/entity/Q7,Amina Juma,PER,mayor,3,Amina\n",
    ],
)
def test_a_list_of_names_as_people_save_it(built, text):
    ((entity, _),) = built(("names.csv", text)).entities_by_alias("amina juma")
    assert (entity.type, entity.description) == ("PER", "mayor")


def test_a_source_of_nothing_but_faults_is_refused(built):
    with pytest.raises(EdlError, match=r"kb.jsonl, line 1"):
        built(("kb.jsonl", '{"name": "no id"}'))


def test_the_real_dumps(built, shared_data):
    dumps = shared_data / "dumps"
    kb = built(
        *(path for name in ("freebase", "geonames", "lorelei", "wikidata") for path in sorted((dumps / name).iterdir()))
    )
    found = kb.get(["Q42", "m.0tc7", "G1282988"])
    assert [(found[id].name, found[id].type) for id in ("Q42", "m.0tc7", "G1282988")] == [
        ("Douglas Adams", "PER"),
        ("Arnold Alois Schwarzenegger", ""),
        ("Nepal", "GPE"),
    ]
    assert ids(kb, "schwarzenegger") == ["m.0tc7"]
    rows = (dumps / "lorelei/small_kb_entities.tab").read_text(encoding="utf-8").splitlines()[1:]
    assert len(kb.get(row.split("\t")[2] for row in rows)) == len(rows)


def test_a_real_wikipedia_gives_a_corpus(built, shared_data):
    path = shared_data / "dumps/mediawiki/ltgwiki-pages-articles.xml.bz2"
    documents = list(
        WikipediaCorpus(Source.open(path), built(path, shared_data / "dumps/geonames/countryInfo.txt")).documents()
    )
    assert sum(len(document.mentions) for document in documents) > 50
