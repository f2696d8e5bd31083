"""Loading from Hugging Face: weights and settings only, never a model's own code."""

import threading
from typing import Any

from edl_core.errors import EdlError

# While it loads a model, transformers changes torch's defaults for the whole process.
_loading = threading.Lock()


class Unavailable(EdlError):
    """A pretrained model could not be downloaded or opened."""


def load(kind: str, name: str, **options: object) -> Any:
    """`kind` is a class of transformers, which takes a second to import and which a light model never needs."""
    try:
        with _loading:
            import transformers

            transformers.logging.set_verbosity_error()
            transformers.logging.disable_progress_bar()
            return getattr(transformers, kind).from_pretrained(name, trust_remote_code=False, **options)
    except Exception as error:  # the hub, the disk and each file format raise their own kinds
        reason = str(error).strip().partition("\n")[0][:200]
        raise Unavailable(
            f"The model “{name}” could not be loaded. Check its name and the connection to huggingface.co. ({reason})"
        ) from error
