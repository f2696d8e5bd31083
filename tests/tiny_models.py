"""Real Hugging Face models, tiny and with random weights, so that no test needs a download.

torch and transformers are slow to import, so only the functions that use them do so.
"""

import os
import string
from pathlib import Path

_DEVANAGARI = [chr(code_point) for code_point in range(0x900, 0x980)]
_SPECIAL_TOKENS = {"pad_token": "[PAD]", "unk_token": "[UNK]", "cls_token": "[CLS]", "sep_token": "[SEP]"}
_COMMIT = "0" * 40


def _tokenizer(**options):
    """Each letter is a piece."""
    from tokenizers import Tokenizer, models
    from transformers import PreTrainedTokenizerFast

    first_letters = [*string.ascii_letters, *string.digits, *string.punctuation, *_DEVANAGARI]
    later_letters = [f"##{letter}" for letter in first_letters]
    pieces = [*_SPECIAL_TOKENS.values(), *first_letters, *later_letters]
    model = models.WordPiece({piece: i for i, piece in enumerate(pieces)}, unk_token="[UNK]")
    return PreTrainedTokenizerFast(tokenizer_object=Tokenizer(model), **_SPECIAL_TOKENS, **options)


def save_encoder(folder):
    import torch
    from transformers import BertConfig, BertModel

    torch.manual_seed(0)
    tokenizer = _tokenizer()
    config = BertConfig(
        vocab_size=len(tokenizer), hidden_size=32, num_hidden_layers=3, num_attention_heads=2, intermediate_size=32
    )
    BertModel(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def cache_translator(name, languages=()):
    """Put a model in the hub's cache, as if it had been downloaded. Whatever it is given, it writes "z"."""
    import torch
    from transformers import BartConfig, BartForConditionalGeneration

    torch.manual_seed(0)
    tokenizer = _tokenizer(extra_special_tokens=list(languages))
    config = BartConfig(
        vocab_size=len(tokenizer),
        pad_token_id=0,
        d_model=8,
        encoder_layers=1,
        encoder_attention_heads=1,
        encoder_ffn_dim=1,
        decoder_layers=1,
        decoder_attention_heads=1,
        decoder_ffn_dim=1,
    )
    model = BartForConditionalGeneration(config)
    model.final_logits_bias[0, tokenizer.convert_tokens_to_ids("z")] = 100

    repository = Path(os.environ["HF_HUB_CACHE"], f"models--{name.replace('/', '--')}")
    (repository / "refs").mkdir(parents=True, exist_ok=True)
    (repository / "refs" / "main").write_text(_COMMIT)
    snapshot = repository / "snapshots" / _COMMIT
    model.save_pretrained(snapshot)
    tokenizer.save_pretrained(snapshot)
