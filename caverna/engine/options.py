"""The options that a game declares. Each reads its value from text and writes it back."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from caverna.support.errors import did_you_mean

Settings = Mapping[str, Any]
"""A value for every option, by the option's name."""

_UNSET = "unset"


@dataclass(frozen=True, kw_only=True)
class Option:
    """Free text. Subclass it, and override `parse` and `show`, for another kind of value."""

    name: str
    summary: str
    default: Any
    for_person: str | None = None
    """The default when a person plays, as text. None means the usual default."""
    in_menu: str | None = None
    """The value that the menu starts with, as text. None means the usual default."""
    before_it_existed: str | None = None
    """The value, as text, for a match that was stored before the game had this option.

    None means the default. With it a game can change a rule, while old replays and tournaments keep
    the rule that they were played by.
    """

    def parse(self, text: str) -> Any:
        """The value, or a ValueError that says what is allowed."""
        return text

    def show(self, value: Any) -> str:
        """Text that `parse` reads back as `value`."""
        return str(value)


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    """One of a few words, in any letter case. The menu offers these."""

    choices: tuple[str, ...]

    def parse(self, text: str) -> str:
        for choice in self.choices:
            if choice.lower() == text.lower():
                return choice
        allowed = ", ".join(self.choices)
        raise ValueError(f"must be one of {allowed}.{did_you_mean(text, self.choices)}")


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    """A number within limits, which are included. With a default of None it may stay unset."""

    least: float
    most: float = math.inf
    whole: bool = False

    def parse(self, text: str) -> float | None:
        if self.default is None and text.lower() == _UNSET:
            return None
        written = re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", text, re.I | re.A)
        value = float(text.replace(",", ".")) if written else math.nan
        # A whole number written 1,000 or 1.000 may be one or a thousand.
        unclear = self.whole and re.search(r"[.,]\d{3}$", text)
        fits = math.isfinite(value) and self.least <= value <= self.most
        if unclear or not fits or (self.whole and not value.is_integer()):
            raise ValueError(f"must be {self._allowed()}.")
        return int(value) if self.whole else value

    def show(self, value: float | None) -> str:
        return _UNSET if value is None else repr(value)

    def _allowed(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        if self.most == math.inf:
            return f"{kind}, at least {self.least:.10g}"
        return f"{kind} from {self.least:.10g} to {self.most:.10g}"
