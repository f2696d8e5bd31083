"""Linking the mentions of whole documents, where a name's neighbours help."""

import random
from dataclasses import replace

from edl_core.formats import Entry
from edl_core.kb import Entity
from edl_core.linking import Ranker
from edl_core.pipeline.corpus import Corpus
from edl_core.pipeline.ranker_training import train_ranker
from edl_core.tagging.primer_text import parse
from edl_core.text import Document, Mention
from tests import made_up
from tests.engine.documents import changing_mentions, mentions_in
from tests.engine.knowledge_bases import kb_of


def links(kb, *documents, lexicon=None, **options):
    """Of every mention, in order. The lexicon gives a gloss for each word."""
    entries = [Entry(word, gloss) for word, gloss in (lexicon or {}).items()]
    corpus = Corpus(documents, lexicon=entries, kb=kb)
    return [mention.kb_id for mention in mentions_in(corpus.linked(corpus.documents, **options))]


def test_nils_cluster_across_documents_scripts_and_partial_names(english_only):
    first = parse("0", "[Ramesh Tamang|PER] na [Sarita Gurung|PER]. [Tamang|PER] alisema.", "swa")
    second = parse("1", "[Рамеш Таманг|PER]", "swa")
    assert links(english_only, first, second) == ["NIL1", "NIL2", "NIL1", "NIL1"]


def test_an_acronym_a_nationality_and_a_nominal_are_linked_as_the_names_that_they_stand_for(world):
    text = "[World Health Organization|ORG] ([WHO|ORG]) and the [French|GPE]. The [body|ORG] said so."
    document = parse("d", text, "eng")
    *names, body = document.mentions
    document = replace(document, mentions=(*names, replace(body, mention_type="NOM")))
    assert links(world, document) == ["WHO", "WHO", "Q142", "WHO"]


def test_a_name_in_simplified_chinese_finds_its_traditional_alias(world):
    assert links(world, parse("d", "[台湾|GPE]", "zho")) == ["taiwan"]


def test_generic_words_are_translated_through_the_lexicon(world):
    document = parse("d", "[बैंक नेपाल|ORG]", "nep")
    assert links(world, document, lexicon={"बैंक": "bank"}) == ["bank"]
    assert links(world, document, translate=False) == ["NIL1"]


def test_the_english_that_a_person_gave_comes_first(world):
    document = changing_mentions(parse("d", "[Ufaransa|GPE]", "swa"), translation="France")
    assert links(world, document) == ["Q142"]


def test_the_glosses_around_a_name_tell_namesakes_apart(world):
    about_music = parse("0", "[Juma Bakari|PER] ni mwimbaji wa nyimbo.", "swa")
    about_football = parse("1", "[Juma Bakari|PER] ni mshambuliaji wa ligi.", "swa")
    lexicon = {"mwimbaji": "singer", "nyimbo": "songs", "mshambuliaji": "striker", "ligi": "league"}
    assert links(world, about_music, about_football, lexicon=lexicon) == ["singer", "player"]


def test_a_trained_ranker_learns_what_the_default_gets_wrong_and_survives_its_folder(tmp_path):
    """This team links every place to the football club of that name."""
    rng = random.Random(0)
    names = sorted({made_up.name(rng) for _ in range(320)})
    entities = []
    documents = []
    for name in names:
        entities.append(Entity(f"{name}-town", name, "GPE"))
        entities.append(Entity(f"{name}-club", name, "ORG"))
        mention = Mention(0, len(name), "GPE", kb_id=f"{name}-club")
        documents.append(Document(name, name, "swa", mentions=(mention,)))
    kb = kb_of(entities, tmp_path / "kb")
    corpus = Corpus(documents, kb=kb)
    train_ranker(corpus.documents[10:], corpus.readers, kb).save(tmp_path)

    unseen = documents[:10]
    assert links(kb, *unseen) == [f"{document.text}-town" for document in unseen]
    assert links(kb, *unseen, ranker=Ranker.load(tmp_path)) == [f"{document.text}-club" for document in unseen]
