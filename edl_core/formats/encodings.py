"""Which encoding a file is read in."""

import codecs

import chardet

from edl_core.errors import EdlError

UTF8 = "utf-8-sig"
"""With or without a byte-order mark."""
ENCODINGS = {
    "Windows-1252": "Western European",
    "Windows-1250": "Central European",
    "Windows-1251": "Cyrillic",
    "Windows-1253": "Greek",
    "Windows-1254": "Turkish",
    "Windows-1255": "Hebrew",
    "Windows-1256": "Arabic",
    "Windows-1257": "Baltic",
    "Windows-1258": "Vietnamese",
    "ISO-8859-1": "Western European",
    "ISO-8859-2": "Central European",
    "ISO-8859-3": "South European",
    "ISO-8859-4": "North European",
    "ISO-8859-5": "Cyrillic",
    "ISO-8859-6": "Arabic",
    "ISO-8859-7": "Greek",
    "ISO-8859-8": "Hebrew",
    "ISO-8859-9": "Turkish",
    "ISO-8859-13": "Baltic",
    "ISO-8859-15": "Western European",
    "ISO-8859-16": "South-Eastern European",
    "KOI8-R": "Russian",
    "KOI8-U": "Ukrainian",
    "KOI8-T": "Tajik",
    "KZ-1048": "Kazakh",
    "CP850": "Western European, DOS",
    "CP866": "Cyrillic, DOS",
    "MacRoman": "Western European, Mac",
    "MacCyrillic": "Cyrillic, Mac",
    "CP874": "Thai",
    "TIS-620": "Thai",
    "GB18030": "Simplified Chinese",
    "GBK": "Simplified Chinese",
    "Big5": "Traditional Chinese",
    "CP932": "Japanese",
    "Shift_JIS": "Japanese",
    "EUC-JP": "Japanese",
    "CP949": "Korean",
    "EUC-KR": "Korean",
    "UTF-8": "Unicode",
    "UTF-16": "Unicode",
    "UTF-16LE": "Unicode",
    "UTF-16BE": "Unicode",
}
"""Those that can be chosen, with what each is for. Python's other codecs include some that are not for text files."""
_BY_CODEC = {codecs.lookup(name).name: name for name in ENCODINGS}


def encoding_named(name: str) -> str:
    """The one of `ENCODINGS` that any of its usual names means, such as cp1252 or latin1."""
    try:
        return _BY_CODEC[codecs.lookup(name).name]
    except (LookupError, ValueError) as error:
        raise EdlError(f"“{name}” is not one of the encodings that are read: {', '.join(ENCODINGS)}.") from error


def is_unicode(encoding: str) -> bool:
    return encoding.lower().startswith("utf")


def encoding_of(head: bytes, chosen: str = "") -> str | None:
    """The encoding of a file that starts with these bytes; None if it is not text.

    A file that is plainly Unicode is read so whatever was `chosen`, since one choice covers all the files of a command.
    """
    guess = chardet.detect(
        head,
        max_bytes=len(head) or 1,
        prefer_superset=not head.isascii(),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["hz", "utf-7"],
    )["encoding"]
    if guess and is_unicode(guess):
        return guess
    if chosen:
        return UTF8 if chosen == "UTF-8" else chosen
    if guess is None:
        return None
    if guess == "ascii" or _is_damaged_utf8(head):
        return UTF8
    return guess


def _is_damaged_utf8(data: bytes) -> bool:
    """chardet rules UTF-8 out at the first stray byte. In a legacy encoding, strays far outnumber whole characters."""
    whole_characters = len(data.decode(UTF8, "ignore"))
    strays = len(data.decode(UTF8, "replace")) - whole_characters
    beyond_ascii = whole_characters - len(data.decode("ascii", "ignore"))
    return 0 < strays <= beyond_ascii
