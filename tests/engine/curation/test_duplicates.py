import random

from edl_core.curation import duplicates


def random_words(rng):
    return [f"w{rng.randrange(300)}" for _ in range(200)]


def test_a_near_duplicate_is_found_and_strangers_are_not():
    rng = random.Random(0)
    strangers = [random_words(rng) for _ in range(50)]
    original = strangers[7]
    edited_copy = ["breaking", *original[:100], "news", *original[103:]]
    texts = [*strangers, edited_copy, ["short"]]
    signatures = [duplicates.signature(words) for words in texts]
    assert duplicates.originals(signatures) == {texts.index(edited_copy): texts.index(original)}
