"""The work on a document grows in step with its length. It is counted in lines of the engine run, not timed."""

import random
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import edl_core
from edl_core.curation.consistency import differences, doubted
from edl_core.kb import Entity, KnowledgeBase, build_kb
from edl_core.linking import Clusters, Linker, name_of
from edl_core.linking.antecedents import antecedents
from edl_core.linking.context import Context
from edl_core.pipeline.link import link
from edl_core.pipeline.link_fixes import corrected
from edl_core.pipeline.suggest import suggest
from edl_core.reading import Reader
from edl_core.tagging.evidence import Passage
from edl_core.tagging.examples import labelled_examples
from edl_core.tagging.known_names import KnownNames, NameVerdict
from edl_core.tagging.priming import parse
from edl_core.tagging.rules import Rules
from edl_core.text import DEFAULT_TYPES, Document, Mention, Sentence, segmented
from tests import made_up

ENGINE = str(Path(edl_core.__file__).parent)
TIMES_LONGER = 4
SLACK = 1.3


def lines_run(work):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace if frame.f_code.co_filename.startswith(ENGINE) else None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(earlier)
    return count


def growth(prepare, size=60):
    """How much more the work costs for a longer input. `prepare` takes a size, and gives the work to count."""
    costs = []
    for work in (prepare(size), prepare(TIMES_LONGER * size)):
        work()  # fills the caches
        costs.append(lines_run(work))
    return costs[1] / costs[0]


@pytest.fixture(scope="module")
def small_kb(tmp_path_factory):
    build_kb([[Entity("nairobi", "Nairobi", "GPE", popularity=90)]], folder := tmp_path_factory.mktemp("kb"))
    return KnowledgeBase(folder)


def repeated(size):
    line = "Jana [Juma Bakari|PER] alifika [Nairobi|GPE] na Zuberi, kisha [Bakari|PER] akaondoka [mjini|GPE]."
    document = segmented(parse("d", " ".join([line] * size), "swa"))
    mentions = [replace(mention, origin="model", confidence=0.6) for mention in document.mentions]
    mentions[3::4] = [replace(mention, mention_type="NOM") for mention in mentions[3::4]]
    return replace(document, mentions=tuple(mentions))


def endless(size):
    document = repeated(size)
    tokens = tuple(token for sentence in document.sentences for token in sentence.tokens)
    return replace(document, sentences=(Sentence(tokens),))


def new_names(count):
    rng = random.Random(0)
    return [made_up.name(rng) + made_up.name(rng).lower() for _ in range(count)]


@pytest.mark.parametrize("shape", [repeated, endless])
@pytest.mark.parametrize("step", ["suggest", "correct", "link"])
def test_each_step_of_suggesting_is_linear(small_kb, shape, step):
    reader, linker = Reader("swa"), Linker(small_kb)
    rules = Rules(reader, small_kb, KnownNames([NameVerdict("juma bakari", "PER", "other")]), DEFAULT_TYPES)

    def prepare(size):
        document = shape(size)
        return {
            "suggest": lambda: suggest(document, rules, None, given=document.mentions[2::4]),
            "correct": lambda: corrected(document, reader, Linker(small_kb), DEFAULT_TYPES),
            "link": lambda: link(document, reader, linker, Clusters(), {}),
        }[step]

    assert growth(prepare, size=40) < TIMES_LONGER * SLACK


def test_full_forms_are_found_without_comparing_all_names():
    reader = Reader("swa")

    def prepare(size):
        people = " ".join(f"[Juma {name}|PER] na [{name}|PER]" for name in new_names(size))
        document = parse("d", people, "swa")
        names = [name_of(document.surface(mention), mention.type, reader) for mention in document.mentions]
        return lambda: antecedents(document.mentions, names)

    assert growth(prepare) < TIMES_LONGER * SLACK


def test_a_candidate_is_not_compared_with_every_entity_of_the_document(small_kb):
    def prepare(size):
        entities = [Entity(str(i), f"Place {i}", "GPE", links=(str(i + 1),)) for i in range(size)]
        context = Context.of("", "", [(entity.name, entity, 0.9) for entity in entities], {}, small_kb)
        return lambda: [context.coherence(entity, entity.name) for entity in entities]

    assert growth(prepare) < TIMES_LONGER * SLACK


def test_a_translation_in_one_line_is_not_read_again_for_each_sentence(small_kb):
    rules = Rules(Reader("swa"), small_kb, KnownNames(), DEFAULT_TYPES)

    def prepare(size):
        names = new_names(size)
        translation = " ".join(f"Then {name} came." for name in names)
        document = segmented(Document("d", "Alifika jana. " * size, "swa", translation=translation))
        return lambda: rules.find(document, rules.reader.sentences(document))

    assert growth(prepare, size=110) < TIMES_LONGER * SLACK


@pytest.mark.parametrize("step", ["reviewed", "examples", "consistency", "doubts"])
def test_work_on_a_long_partly_reviewed_document_is_linear(step):
    def prepare(size):
        document = repeated(size)
        spans = [(sentence.start, sentence.end) for sentence in document.sentences]
        nested = [Mention(mention.start, mention.start + 4, "PER") for mention in document.mentions[::4]]
        names = [replace(mention, confidence=0.95) for mention in document.mentions]
        document = replace(document, reviewed=tuple(spans[::2]), mentions=(*document.mentions[4:], *nested))
        return {
            "reviewed": lambda: [document.is_reviewed(*span) for span in spans],
            "examples": lambda: labelled_examples(Passage(document), DEFAULT_TYPES),
            "consistency": lambda: differences(lambda: [document], limit=10),
            "doubts": lambda: list(doubted(document, names, [])),
        }[step]

    assert growth(prepare) < TIMES_LONGER * SLACK


spans = st.tuples(st.integers(0, 300), st.integers(0, 150)).map(lambda drawn: (drawn[0], sum(drawn)))


@given(st.lists(spans, max_size=8), spans)
def test_a_span_is_reviewed_if_one_stretch_holds_it(reviewed, span):
    document = Document("d", "", reviewed=tuple(reviewed))
    assert document.is_reviewed(*span) == any(start <= span[0] and span[1] <= end for start, end in reviewed)
