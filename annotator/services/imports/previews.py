"""What follows from an upload's preview: how its types map, and whose work it is."""

import hashlib

from annotator.models import Upload
from edl_core import text


def digest_of(document: text.Document) -> str:
    return hashlib.sha256(document.text.encode()).hexdigest()


def type_map(upload: Upload) -> dict[str, str]:
    """What each type in the files becomes; empty for no name. One that the project lacks is added, unless borrowed."""
    project, chosen = upload.project, upload.options.get("types", {})
    is_borrowed = upload.use == Upload.Use.BORROW or (upload.preview or {}).get("is_wikipedia")
    usual = {
        type: text.map_type(project.current_type(type), project.types)
        for type in (upload.preview or {}).get("types", ())
    }
    mapping = {type: chosen.get(type, own or ("" if is_borrowed else type)) for type, own in usual.items()}
    return {type: project.current_type(becomes) for type, becomes in mapping.items()}


def person_for(upload: Upload) -> str:
    """Whose work the annotations are, where the files do not say."""
    is_another = (upload.preview or {}).get("has_own_layers")
    return upload.person or (upload.name.partition(".")[0] if is_another else upload.author)
