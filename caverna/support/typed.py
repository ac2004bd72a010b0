"""Reads JSON and TOML into typed records, and names the place and the cause of any misfit."""

import json
import re
import tomllib
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from caverna.support.errors import InputError, did_you_mean
from caverna.support.textfile import read_text, split_lines

Record = TypeVar("Record")
Key = str | int

_TYPE_WORDS = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "left out",
}
_TOML_STATEMENT = re.compile(r"\s*(\[+\s*[\w\"']|[\w\"'. -]+=)")


@dataclass(frozen=True)
class Document:
    """The content of a JSON or TOML file. Its errors are `InputError`s that name the file."""

    data: Any
    """Plain dicts, lists, text and numbers."""
    source: str
    """The file, or what stands for one."""
    toml_lines: Sequence[str] = ()
    """The text of a TOML file, in which `error` finds a value's line."""

    @classmethod
    def from_json(cls, text: str | bytes, source: str) -> "Document":
        """Parse JSON text."""
        try:
            return cls(json.loads(text), source)
        except json.JSONDecodeError as error:
            cause = f"this is not JSON, or it is damaged: {error.msg}."
            raise InputError(cause, source, error.lineno, error.colno) from None
        except (ValueError, RecursionError):
            raise InputError("this is not JSON, or it is damaged.", source) from None

    @classmethod
    def from_toml(cls, path: Path) -> "Document":
        """Read a TOML file of up to 1 MB, however an editor has saved it."""
        text = read_text(path, max_bytes=1_000_000, limit="a TOML file may hold 1 MB")
        source, lines = str(path), split_lines(text.replace("\xa0", " "))
        for number, line in enumerate(lines, start=1):
            if re.match("[^#]*[\udc80-\udcff]", line):
                raise InputError("this is not UTF-8. Save the file as UTF-8.", source, number)
        try:
            return cls(_parse_toml(lines), source, lines)
        except RecursionError:
            raise InputError("its lists are nested too deeply.", source) from None
        except ValueError as error:
            cause, _, place = str(error).partition(" (at ")
            number, column = [*map(int, re.findall(r"\d+", place)), len(lines), 1][:2]
            advice = ' Use straight quotes: "' * bool(re.search("[“”„‘’]", lines[number - 1]))
            cause = f"this is not TOML: {cause}.{advice}"
            raise InputError(cause, source, number, column) from None

    def read(self, kind: type[Record], *keys: Key) -> Record:
        """The value that `keys` lead to, as a dataclass or any other type that msgspec reads."""
        try:
            return msgspec.convert(_value_at(self.data, keys), kind)
        except msgspec.ValidationError as error:
            # msgspec gives its verdict only as text: "Expected `int` - at `$.task[0].seeds`".
            verdict, _, place = str(error).partition(" - at `")
            steps = re.findall(r"\.(\w+)|\[(\d+)\]", place.partition("[...]")[0])
            inner = [name or int(index) for name, index in steps]
            raise self._misfit(verdict, kind, [*keys], inner, in_dict="[...]" in place) from None

    def error(self, cause: str, *keys: Key) -> InputError:
        """An error at the line of the value that `keys` lead to, or else of the table round it."""
        while keys and not _holds(self.data, keys):
            keys = keys[:-1]
        return InputError(cause, self.source, self._line_of(keys) if self.toml_lines else None)

    def _misfit(
        self, verdict: str, kind: Any, outer: list[Key], inner: list[Key], *, in_dict: bool
    ) -> InputError:
        keys = outer + inner
        name = next((f"'{key}'" for key in reversed(keys) if isinstance(key, str)), "the content")
        subject = (
            f"each entry of {name}" if in_dict or (keys and isinstance(keys[-1], int)) else name
        )
        if field := re.search(r"(missing required|unknown) field `(.*)`", verdict, re.DOTALL):
            if field[1] != "unknown":
                return self.error(f"'{field[2]}' is missing.", *keys)
            known = _known_keys(kind, inner)
            advice = did_you_mean(field[2], known) or f" The keys are: {', '.join(known)}."
            return self.error(f"unknown key '{field[2]}'.{advice}", *keys, field[2])
        value = _value_at(self.data, keys)
        bound = re.fullmatch(r"Expected `\w+` ([<>]=?) (\S+)", verdict)
        if bound and value == value:  # NaN is outside every bound, and is no number at all
            side = {"<=": "at most", ">=": "at least", "<": "under", ">": "over"}[bound[1]]
            cause = f"{subject} is {value}, but must be {side} {float(bound[2]):g}."
        elif "of length >= 1" in verdict:
            cause = f"{subject} must not be empty."
        elif expected := re.fullmatch(r"Expected `([\w |]+)`(, got .*| [<>].*)", verdict):
            types = [each for each in expected[1].split(" | ") if each != "null"] or ["null"]
            wanted = " or ".join(_TYPE_WORDS.get(each, each) for each in types)
            quoted = isinstance(value, str) and {"int", "float", "bool"}.intersection(types)
            cause = f"{subject} must be {wanted}{', with no quotes' * bool(quoted)}."
        else:
            cause = f"{subject} cannot be {value!r:.60}."
        return self.error(cause, *keys)

    def _line_of(self, keys: Sequence[Key]) -> int:
        """tomllib keeps no positions, so find the shortest start of the file that has the value."""
        lines = self.toml_lines
        starts = [index for index, line in enumerate(lines) if _TOML_STATEMENT.match(line)] or [0]

        def is_complete_before(index: int) -> bool:
            with suppress(tomllib.TOMLDecodeError):
                return _holds(_parse_toml(lines[:index]), keys)
            return False

        return starts[bisect_left(starts[1:], True, key=is_complete_before)] + 1 if keys else 1


def _parse_toml(lines: Sequence[str]) -> dict[str, Any]:
    return tomllib.loads("\n".join(lines) + "\n")


def _value_at(data: Any, keys: Sequence[Key]) -> Any:
    for key in keys:
        data = data[key]
    return data


def _holds(data: Any, keys: Sequence[Key]) -> bool:
    with suppress(LookupError, TypeError):
        _value_at(data, keys)
        return True
    return False


def _known_keys(kind: Any, keys: Sequence[Key]) -> list[str]:
    """Those of the record that `keys` lead to within `kind`."""
    found: Any = msgspec.inspect.type_info(kind)
    for key in (*keys, ""):
        part = "item_type" if isinstance(key, int) else "fields"
        options = getattr(found, "types", [found])
        found = next((getattr(each, part) for each in options if hasattr(each, part)), [])
        if key and isinstance(key, str):
            found = next(field.type for field in found if field.encode_name == key)
    return [field.encode_name for field in found]
