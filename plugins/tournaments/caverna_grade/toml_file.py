"""Reads TOML so that a wrong value is reported with its line."""

import difflib
import math
import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from caverna import InputError, read_text

_KINDS = {str: "text in quotes", bool: "true or false", dict: "a table, as in { key = 1 }"}


@dataclass(frozen=True, kw_only=True)
class Table:
    values: dict[str, Any]
    source: str
    lines: tuple[tuple[int, str], ...]
    """Where its keys stand, with line numbers. tomllib keeps no positions."""
    label: str = ""

    def error(self, key: str, cause: str) -> InputError:
        pattern = re.compile(rf"\s*(\[+\s*(\w+\.)?)?[\"']?{re.escape(key)}[\"']?\s*[=.\]]")
        line = next((n for n, text in self.lines if pattern.match(text)), self.lines[0][0])
        return InputError(self.label + cause, self.source, line)

    def allow(self, keys: Collection[str]) -> None:
        for key in self.values:
            if key not in keys:
                near = difflib.get_close_matches(key.lower(), keys, n=1)
                advice = f"Did you mean '{near[0]}'?" if near else f"Known: {', '.join(keys)}."
                raise self.error(key, f"unknown key '{key}'. {advice}")

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self.values:
                raise self.error(key, f"'{key}' is missing.")

    def get(self, key: str, kind: type, default: Any = None) -> Any:
        if key in self.values and not isinstance(self.values[key], kind):
            raise self.error(key, f"'{key}' must be {_KINDS[kind]}.")
        return self.values.get(key, default)

    def number(
        self, key: str, least: float = -1e15, most: float = 1e15, *, whole: bool = False
    ) -> Any:
        if (value := self.values.get(key)) is None:
            return None
        if type(value) not in ((int,) if whole else (int, float)) or math.isnan(value):
            raise self.error(key, f"'{key}' must be a {'whole ' * whole}number, with no quotes.")
        if not least <= value <= most:
            bound = f"at least {least:g}" if value < least else f"at most {most:g}"
            raise self.error(key, f"'{key}' is {value}, but must be {bound}.")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of texts, or one alone."""
        value = self.values.get(key, ())
        items = value if isinstance(value, list | tuple) else [value]
        if value == [] or not all(isinstance(item, str) and item for item in items):
            raise self.error(key, f'\'{key}\' must list one name or more, as in ["a", "b"].')
        return tuple(items)

    def tables(self, key: str) -> list["Table"]:
        """Those written as `[[key]]`, or in a list."""
        found = self.values.get(key, [])
        if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
            raise self.error(key, f"'{key}' must be a list of tables, each under [[{key}]].")
        heading = re.compile(rf"\s*\[\[\s*(\w+\.)?{key}\s*\]\]")
        starts = [index for index, (_, text) in enumerate(self.lines) if heading.match(text)]
        if len(starts) == len(found):
            spans = [self.lines[a:b] for a, b in zip(starts, [*starts[1:], None], strict=False)]
        else:
            spans = [((self.error(key, "").line or 1, ""),)] * len(found)
        return [
            Table(values=values, source=self.source, lines=lines, label=self.label)
            for values, lines in zip(found, spans, strict=False)
        ]


def read_table(path: Path) -> Table:
    text = read_text(path, max_bytes=1_000_000, limit="an assignment may hold 1 MB")
    lines = re.split(r"\r\n?|\n", text.replace("\xa0", " "))
    for number, line in enumerate(lines, start=1):
        if re.match("[^#]*[\udc80-\udcff]", line):
            raise InputError("this is not UTF-8. Save the file as UTF-8.", str(path), number)
    try:
        values = tomllib.loads("\n".join(lines) + "\n")
    except RecursionError:
        raise InputError("its lists are nested too deeply.", str(path)) from None
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        number, column = [*map(int, re.findall(r"\d+", place)), len(lines), 1][:2]
        advice = ' Use straight quotes: "' * bool(re.search("[“”„‘’]", lines[number - 1]))
        raise InputError(f"this is not TOML: {cause}.{advice}", str(path), number, column) from None
    return Table(values=values, source=str(path), lines=tuple(enumerate(lines, start=1)))
