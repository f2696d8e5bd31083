"""Translation into English by a Hugging Face model, run on this machine."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import regex
import torch
from babel.core import get_global

from edl_core.pretrained import is_hub_name
from edl_core.pretrained.encoder import device
from edl_core.pretrained.hub import Unavailable, load
from edl_core.progress import Progress, quiet
from edl_core.text.languages import language_name, short_code

MAX_PIECES = 400
_BATCH = 8


class Translator:
    """Knows how Marian, M2M100, NLLB, mBART and T5 models are told which languages are wanted."""

    def __init__(self, name: str) -> None:
        """`name` is always taken for a name on the hub, never for a path on this machine."""
        if not is_hub_name(name) or Path(name).exists():
            raise Unavailable(f"“{name}” is not a Hugging Face name, such as Helsinki-NLP/opus-mt-mul-en.")
        self.name = name
        self._tokenizer = load("AutoTokenizer", name)
        self._model = load("AutoModelForSeq2SeqLM", name).eval().to(device())

    def translate(self, sentences: Sequence[str], lang: str, progress: Progress = quiet) -> list[str]:
        prompt, options = "", {}
        if english := self._language_token("eng"):
            source = self._language_token(lang)
            if source is None:
                raise Unavailable(f"The model “{self.name}” does not translate from {language_name(lang)}.")
            self._tokenizer.src_lang = source.strip("_")
            options["forced_bos_token_id"] = self._tokenizer.convert_tokens_to_ids(english)
        elif "<2en>" in self._tokenizer.get_vocab():
            prompt = "<2en> "
        elif self._model.config.model_type in ("t5", "mt5"):
            prompt = f"translate {language_name(lang)} to English: "
        results = []
        for start in range(0, len(sentences), _BATCH):
            progress("Translating", start, len(sentences))
            batch = [prompt + sentence for sentence in sentences[start : start + _BATCH]]
            inputs = self._tokenizer(batch, return_tensors="pt", padding=True, truncation=True, max_length=MAX_PIECES)
            limit = 2 * inputs.input_ids.shape[1] + 10
            with torch.no_grad():
                outputs = self._model.generate(
                    input_ids=inputs.input_ids.to(device()),
                    attention_mask=inputs.attention_mask.to(device()),
                    num_beams=1,
                    max_new_tokens=min(limit, MAX_PIECES),
                    **options,
                )
            results += self._tokenizer.batch_decode(outputs, skip_special_tokens=True)
        return [" ".join(result.replace("\0", "").split()) for result in results]

    def _language_token(self, lang: str) -> str | None:
        """The model's own token for a language, such as `__ne__`, `npi_Deva` or `ne_NP`."""
        codes = {lang, short_code(lang)}
        for token in self._tokenizer.all_special_tokens:
            if match := regex.fullmatch(r"__([a-z]{2,3})__|([a-z]{2,3})_[A-Z][A-Za-z]{1,3}", token):
                code = match[1] or match[2]
                # CLDR knows which member a macrolanguage usually means: npi for nep, swh for swa.
                if code in codes or get_global("language_aliases").get(code) in codes:
                    return str(token)
        return None


@lru_cache(maxsize=1)
def get_translator(name: str) -> Translator:
    return Translator(name)
