"""Many strings as one array, so that the probability of spelling a name as each of them is found at once."""

from collections.abc import Sequence

import numpy as np

from edl_core.transliteration.letters import BASE, LONGEST_CHUNK, NO_LETTER, NO_LETTER_CODE

_LEADING_PADDING = NO_LETTER * (LONGEST_CHUNK - 1)


class StringBatch:
    """`plain` strings side by side, for the forward algorithm: call `start`, `step` for each unit, and `finish`.

    The forward table has the shape [places, strings]. It holds the probability that the units so far spell each string
    up to each place.
    """

    def __init__(self, strings: Sequence[str]) -> None:
        self.lengths = np.array([len(string) for string in strings])
        places = int(self.lengths.max()) + 1
        padded = "".join(_LEADING_PADDING + string.ljust(places, NO_LETTER) for string in strings)
        codes = np.frombuffer(padded.encode(), dtype=np.uint8).reshape(len(strings), -1).T
        digits = (codes - NO_LETTER_CODE).astype(np.intp)  # [padding + places, strings]
        # Each is [places, strings]: the numbers of the chunks of one, two and three letters that end at each place.
        self.unigrams = np.ascontiguousarray(digits[2:])
        self.bigrams = digits[1:-1] * BASE + self.unigrams
        self.trigrams = digits[:-2] * BASE**2 + self.bigrams

    def start(self) -> np.ndarray:
        forward = np.zeros(self.unigrams.shape)
        forward[0] = 1.0
        return forward

    def step(self, forward: np.ndarray, chunk_probabilities: np.ndarray) -> np.ndarray:
        """The table after one more unit, which is spelt with no letter, or with one, two or three."""
        advanced = forward * chunk_probabilities[0]
        advanced[1:] += forward[:-1] * chunk_probabilities.take(self.unigrams[:-1])
        advanced[2:] += forward[:-2] * chunk_probabilities.take(self.bigrams[1:-1])
        advanced[3:] += forward[:-3] * chunk_probabilities.take(self.trigrams[2:-1])
        return advanced

    def finish(self, forward: np.ndarray) -> np.ndarray:
        """[strings]: the probability that the units spell the whole of each string."""
        return forward[self.lengths, np.arange(len(self.lengths))]

    def mask(self) -> np.ndarray:
        """[places, strings]: true where there is a letter or the end of the string, and false in the padding."""
        return np.arange(len(self.unigrams))[:, None] <= self.lengths
