"""Language codes."""

from functools import lru_cache

import pycountry
from babel import Locale

from edl_core.errors import EdlError


@lru_cache(maxsize=1000)
def language_code(given: str) -> str:
    """The ISO 639-3 code for a two- or three-letter code, a tag such as `pt-BR`, or an English name."""
    wanted = given.strip().casefold()
    code = wanted.replace("_", "-").split("-")[0]
    common = {name.casefold(): code for code, name in Locale("en").languages.items() if "_" not in code}
    found = (
        (pycountry.languages.get(name=wanted) if len(wanted) > 3 and wanted not in common else None)
        or _by_code(common.get(wanted, "") if len(wanted) > 3 else code)
        or _by_code(code)
    )
    if found is None:
        raise EdlError(
            f"“{given}” is not a known language. Give its English name or its ISO 639 code, "
            "such as Nepali, nep or ne; use “mis” for a language that has no code."
        )
    return str(found.alpha_3)


def _by_code(code: str) -> pycountry.db.Data | None:
    find = pycountry.languages.get
    return find(alpha_2=code) or find(alpha_3=code) or find(bibliographic=code)


def short_code(code: str) -> str:
    """The two-letter code where there is one, as HTML and most models want it."""
    return str(getattr(_by_code(code), "alpha_2", code))


def language_name(code: str) -> str:
    return str(Locale("en").languages.get(short_code(code)) or getattr(_by_code(code), "name", code))


def common_language_names() -> list[str]:
    return sorted(name for code, name in Locale("en").languages.items() if "_" not in code and _by_code(code))
