"""Any number of annotated articles, put together from real sentences."""

import json
import random

from edl_core.formats import Source, read_documents

SENTENCES = 9


def articles(data, count, annotated=True, seed=0):
    """JSONL lines with about 17 names each, from DATA/ner/swa/train.txt. The vocabulary does not grow."""
    pool = [
        (
            document.text[sentence.start : sentence.end],
            [
                (m.start - sentence.start, m.end - sentence.start, m.type)
                for m in document.mentions
                if sentence.start <= m.start < sentence.end and m.type != "DATE"
            ],
        )
        for document in read_documents(Source.open(data / "ner/swa/train.txt"))
        for sentence in document.sentences
    ]
    rng = random.Random(seed)
    for number in range(count):
        text, mentions = "", []
        for line, names in rng.sample(pool, SENTENCES):
            mentions += ({"start": len(text) + a, "end": len(text) + b, "type": type} for a, b, type in names)
            text += line + "\n"
        yield (
            json.dumps({"id": f"{seed}-{number}", "text": text} | ({"mentions": mentions} if annotated else {})) + "\n"
        )
