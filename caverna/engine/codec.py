"""The default JSON encoding of a state, led by its type annotations."""

import dataclasses
import enum
import types
import typing
from collections.abc import Callable
from functools import cache
from typing import Any

_Decoder = Callable[[Any], Any]


def encode(value: Any) -> Any:
    """JSON data for frozen dataclasses, named tuples, tuples, frozensets, enums and scalars."""
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, int | str | float):
        return value
    if names := field_names(value.__class__):
        return {name: encode(getattr(value, name)) for name in names}
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    if isinstance(value, frozenset):
        # A set's own order changes between processes, and digests must not.
        return sorted(map(encode, value), key=repr)
    raise TypeError(
        f"a state cannot hold a {type(value).__name__}: use tuples, frozensets and frozen "
        "dataclasses, or override the game's encode and decode"
    )


@cache
def decoder(annotation: Any) -> _Decoder:
    """The inverse of `encode` for values of that type."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (typing.Union, types.UnionType):
        return _union_decoder(arguments)
    if origin is frozenset or (origin is tuple and arguments[1:] == (...,)):
        item = decoder(arguments[0])
        return lambda data: origin(map(item, data))
    if origin is tuple:
        items = [decoder(argument) for argument in arguments]
        if all(item is _unchanged for item in items):
            return tuple
        return lambda data: tuple(item(part) for item, part in zip(items, data, strict=True))
    if annotation is tuple or annotation is frozenset:
        return lambda data: annotation(_tuples(data))
    if isinstance(annotation, enum.EnumType):
        return lambda name: annotation.__members__[name]
    if names := field_names(annotation):
        hints = typing.get_type_hints(annotation)
        fields = {name: decoder(hints.get(name, Any)) for name in names}
        return lambda data: annotation(**{name: read(data[name]) for name, read in fields.items()})
    return _tuples if annotation is Any else _unchanged


@cache
def field_names(kind: Any) -> tuple[str, ...]:
    """Those of a dataclass or a named tuple. Any other type has none."""
    if dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind) if field.init)
    return tuple(getattr(kind, "_fields", ()))


def _union_decoder(members: tuple[Any, ...]) -> _Decoder:
    readers = [decoder(member) for member in members if member is not type(None)]
    if all(read is _unchanged for read in readers):
        return _unchanged
    if len(readers) > 1:
        raise TypeError(f"cannot tell {members} apart in JSON: override the game's decode")
    return lambda data: None if data is None else readers[0](data)


def _tuples(data: Any) -> Any:
    return tuple(map(_tuples, data)) if isinstance(data, list) else data


def _unchanged(data: Any) -> Any:
    return data
