"""The JSON lines that a program is sent and that every agent answers with: docs/protocol.md."""

import json
from collections.abc import Container
from functools import lru_cache
from typing import Any

from caverna.engine.controller import Observation

VERSION = 1
MAX_LINE = 1 << 20
MAX_TEXT = 1000

Message = dict[str, Any]

_REPLY_KEYS = frozenset(["ready", "action", "fault"])
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def to_line(message: Message) -> bytes:
    return (_encode(message) + "\n").encode()


def start_message(observation: Observation, setup: dict[str, Any] | None) -> Message:
    return {
        "type": "start",
        "protocol": VERSION,
        "seed": int(observation.rng.random() * 2**31),
        "setup": setup,
        "player": observation.player,
        "players": observation.players,
    }


def turn_message(observation: Observation, *, unwanted: Container[str]) -> Message:
    game = observation.game
    state = None if game is None or "state" in unwanted else game.encode(observation.state)
    view = None if "view" in unwanted else observation.view
    return {
        "type": "turn",
        "turn": observation.turn,
        "actions": observation.actions,
        "state": state,
        "view": view and {"rows": view.rows, "position": view.position, "facts": dict(view.facts)},
        "player": observation.player,
        "players": observation.players,
    }


@lru_cache(maxsize=16)  # most agents give the same few lines throughout
def split_reply(line: bytes) -> tuple[bytes, Message | None]:
    """What an agent merely printed on this line, or else the reply that the whole line is."""
    text = line.decode(errors="replace").lstrip("\ufeff \t\r")
    try:
        data = json.loads(text) if text.startswith("{") else {}
    except (ValueError, RecursionError):
        data = {}
    return (line + b"\n", None) if _REPLY_KEYS.isdisjoint(data) else (b"", data)
