from edl_core.pipeline.corpus import Corpus
from edl_core.pipeline.suggest import suggest
from edl_core.reading import Note, Reader
from edl_core.tagging.known_names import KnownNames, NameVerdict
from edl_core.tagging.rules import Rules
from edl_core.text import DEFAULT_TYPES, Document


def suggested(text, verdicts=(), notes=(), types=DEFAULT_TYPES, translation=""):
    corpus = Corpus([Document("d", text, translation=translation)], "swa")
    reader = Reader("swa", corpus.readers["swa"].glossary, notes)
    document = corpus.documents[0]
    found = suggest(document, Rules(reader, corpus.kb, KnownNames(verdicts), types), None)
    return [[(document.surface(m), m.type, *m.reasons[:1]) for m in part] for part in found]


def test_kb_names_are_suggested_with_no_model_and_fold_into_the_projects_types():
    names, _ = suggested("Alifika Nairobi na Afrika Kusini.", types=["PER", "LOC"])
    assert names == [
        ("Nairobi", "LOC", "The knowledge base has this name for Nairobi"),
        ("Afrika Kusini", "LOC", "The knowledge base has this name for South Africa"),
    ]


def test_the_teams_names_are_suggested_in_inflected_forms_too():
    names, _ = suggested("रमेश तामाङले भने", [NameVerdict("रमेश तामाङ", "PER", "other", 2)], [Note("suffix", "ले", "by")])
    assert names == [("रमेश तामाङले", "PER", "The team tagged this stem PER 2 times")]


def test_a_name_that_the_team_mostly_rejects_is_not_suggested():
    assert suggested("Alifika Nairobi.", [NameVerdict("nairobi", "", "other")]) == [[], []]


def test_a_designator_suggests_the_name_beside_it():
    names, _ = suggested("Jana Dkt. Zuberi Mwakalinga alifika.", notes=[Note("before", "dkt", "PER", "asha")])
    assert names == [("Zuberi Mwakalinga", "PER", "“Dkt” comes before a PER name, says asha")]


def test_likely_misses_are_pointed_out_but_not_suggested():
    assert suggested("हिजो सरिता आइन्", translation="Yesterday Sarita came")[1] == [
        ("सरिता", "", "Sounds like “Sarita” in the translation")
    ]
    assert suggested("jana Zuberi alifika") == [
        [],
        [("Zuberi", "", "Has a capital letter in the middle of a sentence")],
    ]
