"""Makes names that Linux, macOS and Windows all accept for a file."""

import re
import unicodedata
from collections.abc import Iterable

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]|[. ]\Z')
# Windows takes these for devices, in any letter case and whatever follows a dot.
_DEVICE = re.compile(r"(?i)\A(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])(?= *(\.|\Z))")
# Most programs on Windows cannot open a path of over 260 characters, so one name must be short.
_LONGEST_BYTES = 80


def allowed_name(name: str) -> str:
    """The name with `_` for what some system forbids, and after a reserved word such as Aux."""
    return _DEVICE.sub(r"\1_", _FORBIDDEN.sub("_", unicodedata.normalize("NFC", name))) or "_"


def safe_file_name(name: str, taken: Iterable[str] = ()) -> str:
    """A short name for a file or folder, made from any text, that every system accepts.

    It gets a number, as in `Ann (2)`, if one of the `taken` names is the same in any letter case.
    """
    visible = re.sub(r"\A[. -]", "_", allowed_name(name))
    short = allowed_name(visible.encode()[:_LONGEST_BYTES].decode(errors="ignore"))
    used = {each.casefold() for each in taken}
    result, number = short, 1
    while result.casefold() in used:
        number += 1
        result = f"{short} ({number})"
    return result
