"""A fine-tuned model's F1 in our engine, and exported, in Transformers' own `pipeline("ner")`.

    python -m benchmarks.exported DATA MODELS [--on dev] [--languages swa,yor] [--sentences 800]

DATA has ner/<lang>/{train,dev,test}.txt. Fine-tuning takes about ten minutes of a core for each language. The models
are kept in MODELS, so a second run only scores them.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from transformers import pipeline

import edl_core
from benchmarks import ner
from benchmarks.measuring import row
from edl_core.pipeline import exporting, plain_head
from edl_core.pipeline.corpus import Corpus
from edl_core.pipeline.training import TrainingData, train_model
from edl_core.pretrained import encoder_setting
from edl_core.tagging.settings import PRESETS


def fine_tune(documents, folder):
    settings = replace(PRESETS["full"], encoder=encoder_setting())
    train_model(TrainingData.of_corpus(Corpus(documents), ner.TYPES), settings).save(folder)


def exported_f1(folder, documents):
    with tempfile.TemporaryDirectory() as plain:
        exporting.for_transformers(folder).write_folder(Path(plain))
        return ner.f1(documents, plain_head.tagged_by(pipeline("ner", model=plain), documents))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("models", type=Path)
    parser.add_argument("--on", choices=("dev", "test"), default="test")
    parser.add_argument("--languages", default="swa")
    parser.add_argument("--sentences", type=int, default=800)
    options = parser.parse_args()

    row("Language", "F1 in Chinese Room", "The same, each sentence alone", "F1 in Transformers")
    for lang in options.languages.split(","):
        files = options.data / "ner" / lang
        folder = options.models / f"{lang}-{options.sentences}"
        if not folder.exists():
            fine_tune(ner.read(files / "train.txt", lang)[: options.sentences // ner.SENTENCES_PER_DOCUMENT], folder)
        documents = ner.read(files / f"{options.on}.txt", lang)
        sentences = [sentence for document in documents for sentence in ner.sentences_alone(document)]
        engine = edl_core.load(folder)
        ours = ner.f1(documents, engine.tag(documents))
        ours_alone = ner.f1(sentences, engine.tag(sentences))
        row(lang, f"{ours:.1f}", f"{ours_alone:.1f}", f"{exported_f1(folder, documents):.1f}")


if __name__ == "__main__":
    main()
