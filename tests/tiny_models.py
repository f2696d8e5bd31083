"""Real Hugging Face models, tiny and with random weights, so that no test needs a download."""

import os
import string
from pathlib import Path


def _tokenizer(**special):
    from tokenizers import Tokenizer, models
    from transformers import PreTrainedTokenizerFast

    letters = [*string.ascii_letters, *string.digits, *string.punctuation, *map(chr, range(0x900, 0x980))]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *(f"##{letter}" for letter in letters)]
    model = models.WordPiece({piece: i for i, piece in enumerate(pieces)}, unk_token="[UNK]")
    names = {"pad_token": "[PAD]", "unk_token": "[UNK]", "cls_token": "[CLS]", "sep_token": "[SEP]"}
    return PreTrainedTokenizerFast(tokenizer_object=Tokenizer(model), **names, **special)


def save_encoder(folder):
    import torch
    from transformers import BertConfig, BertModel

    torch.manual_seed(0)
    tokenizer = _tokenizer()
    sizes = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(tokenizer), **sizes)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def cache_translator(name, languages=()):
    """Put a model in the hub's cache, as if it had been downloaded. Whatever it is given, it writes "z"."""
    import torch
    from transformers import BartConfig, BartForConditionalGeneration

    torch.manual_seed(0)
    tokenizer = _tokenizer(extra_special_tokens=list(languages))
    sizes = {
        f"{side}_{size}": 1 for side in ("encoder", "decoder") for size in ("layers", "attention_heads", "ffn_dim")
    }
    model = BartForConditionalGeneration(BartConfig(vocab_size=len(tokenizer), d_model=8, pad_token_id=0, **sizes))
    model.final_logits_bias[0, tokenizer.convert_tokens_to_ids("z")] = 100
    repository = Path(os.environ["HF_HUB_CACHE"], f"models--{name.replace('/', '--')}")
    (repository / "refs").mkdir(parents=True, exist_ok=True)
    (repository / "refs" / "main").write_text("0" * 40)
    model.save_pretrained(repository / "snapshots" / ("0" * 40))
    tokenizer.save_pretrained(repository / "snapshots" / ("0" * 40))
