"""How every format puts figures into words."""

from collections.abc import Sequence

NOTHING = "-"


def percent(rate: float | None) -> str:
    if rate is None:
        return NOTHING
    # Never round to 0% or 100%, which would read as "never" or "always".
    return f"{min(max(rate, 0.01), 0.99) if 0 < rate < 1 else rate:.0%}"


def percent_span(interval: Sequence[float] | None) -> str:
    return f"{100 * interval[0]:.0f}-{interval[1]:.0%}" if interval else NOTHING


def number(value: float | None, decimals: int = 1) -> str:
    return NOTHING if value is None else f"{value:z,.{decimals}f}"


def span(interval: Sequence[float] | None) -> str:
    if not interval:
        return NOTHING
    decimals = 0 if interval[1] - interval[0] >= 10 else 1
    return " to ".join(number(end, decimals) for end in interval)


def milliseconds(seconds: float | None) -> str:
    return NOTHING if seconds is None else number(1000 * seconds, 2 if seconds < 0.01 else 0)
