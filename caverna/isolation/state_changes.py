"""What has changed between two states, so that a turn costs the same however large they grow."""

from functools import cache
from itertools import compress, count, repeat
from operator import is_not
from typing import Any

from caverna.engine.codec import field_names

_WHOLE, _SET, _ITEMS, _FIELDS, _ROWS = range(5)
_SHORT = 12
_SCALARS = frozenset([int, float, str, bool, type(None)])

Change = tuple[Any, ...]


def change_between(old: Any, new: Any) -> Change:
    """A step reuses the parts that it leaves alone, so identity tells what to skip."""
    kind = type(new)
    if kind is type(old):
        if kind is frozenset and len(new) > _SHORT:
            added = new - old
            return _SET, added, old - new if len(old) + len(added) > len(new) else None
        if kind is tuple:
            return _tuple_change(old, new)
        if names := _fields_to_compare(new.__class__):
            if not isinstance(new, tuple):
                old, new = _values(old, names), _values(new, names)
            return _FIELDS, _changed(old, new)
    return _WHOLE, new


def apply_change(old: Any, change: Change) -> Any:
    form = change[0]
    if form == _WHOLE:
        return change[1]
    if form == _SET:
        kept = old - change[2] if change[2] else old
        return kept | change[1] if change[1] else kept
    if form == _ROWS:
        return tuple(map(tuple.__new__, repeat(type(old[0])), change[1]))
    if form == _ITEMS:
        return (tuple(_applied(old, change[1])) if change[1] else old)[: change[2]] + change[3]
    kind: Any = type(old)
    if isinstance(old, tuple):
        return tuple.__new__(kind, _applied(old, change[1]))
    names = _fields_to_compare(kind)
    values = _applied(_values(old, names), change[1])
    return kind(**dict(zip(names, values, strict=True)))


def _tuple_change(old: tuple[Any, ...], new: tuple[Any, ...]) -> Change:
    first: Any = type(old[0]) if old else object
    if len(new) > _SHORT or first is frozenset:
        only_grew = len(new) > len(old) and new[: len(old)] == old
        return _ITEMS, {} if only_grew else _changed(old, new), len(new), new[len(old) :]
    # Named tuples, such as a game's actors, take five times as long to pickle as plain ones.
    if issubclass(first, tuple) and _fields_to_compare(first) and set(map(type, new)) == {first}:
        return _ROWS, [row[:] for row in new]
    return _WHOLE, new


def _changed(old: tuple[Any, ...], new: tuple[Any, ...]) -> dict[int, Any]:
    """By index. A scalar stands for itself, and anything else is a `Change`."""
    changes = {}
    for index in compress(count(), map(is_not, old, new)):
        value = new[index]
        changes[index] = value if type(value) in _SCALARS else change_between(old[index], value)
    return changes


def _applied(old: tuple[Any, ...], changes: dict[int, Any]) -> list[Any]:
    values = list(old)
    for index, change in changes.items():
        values[index] = apply_change(old[index], change) if type(change) is tuple else change
    return values


def _values(record: Any, names: tuple[str, ...]) -> tuple[Any, ...]:
    return tuple(getattr(record, name) for name in names)


@cache
def _fields_to_compare(kind: Any) -> tuple[str, ...]:
    # A named tuple with an indexing of its own, such as by cell, cannot be taken apart by number.
    has_own_indexing = issubclass(kind, tuple) and kind.__getitem__ is not tuple.__getitem__
    return () if has_own_indexing else field_names(kind)
