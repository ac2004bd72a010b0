"""Runs a Python agent inside its own process, and answers the referee for it."""

import faulthandler
import io
import os
import random
import reprlib
import signal
import sys
import traceback
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NoReturn

from caverna.agents.crash import agents_frames, agents_traceback
from caverna.agents.loading import NoAgent, Unsuited
from caverna.agents.spec import AgentSpec, RegisteredAgent, SourceAgent
from caverna.engine.controller import Forfeit
from caverna.engine.match import Match
from caverna.game_loading import copy_game, describe_game, parse_game
from caverna.isolation.limits import Fault
from caverna.isolation.protocol import MAX_TEXT, to_line
from caverna.isolation.python_protocol import Start, TurnWriter, read_frames, read_turns
from caverna.plugin.registry import Registry
from caverna.support.errors import describe

_WARM_UP_ROUNDS = 10  # Python specialises code that has run a few times


def serve(inbox: int, outbox: int, registry: Registry) -> NoReturn:
    _Host(inbox, outbox).serve(registry)


class _Host:
    def __init__(self, inbox: int, outbox: int) -> None:
        self._inbox = os.fdopen(inbox, "rb")
        self._outbox = outbox
        self._pid = os.getpid()
        self._folder = Path.cwd()

    def serve(self, registry: Registry) -> NoReturn:
        sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(_NoInput(self)))  # type: ignore[misc]
        sys.dont_write_bytecode = True
        # These put the line at which it crashed, or ran out of time, into the log.
        faulthandler.enable(all_threads=False)
        faulthandler.register(signal.SIGUSR2, all_threads=False, chain=True)
        try:
            self._play(registry)
        except BaseException as error:
            fault = _fault(error)
            self.fail(fault, "" if fault.kind == "unusable" else agents_traceback(error))
        os._exit(0)

    def fail(self, fault: Fault, details: str) -> NoReturn:
        try:
            os.write(2, details.encode(errors="backslashreplace"))
        finally:
            # The folder differs between matches, and would make one fault read as many.
            reason = str(fault).replace(f"{self._folder}/", "")[:MAX_TEXT]
            self._send(to_line({"fault": fault.kind, "reason": reason}))
            os._exit(1)

    def _play(self, registry: Registry) -> None:
        frames = read_frames(self._inbox)
        start: Start = next(frames)
        game = start.setup and copy_game(start.setup, registry).for_player(start.player)
        name = start.source
        spec: AgentSpec = RegisteredAgent(name=name, source=name)
        if start.is_file:
            main = self._folder / Path(name).name  # it starts in the main file's folder
            spec = SourceAgent(
                name=name, source=name, path=main.parents[name.count("/")], main=main
            )
        random.seed(start.global_seed)
        controller = spec.load(start.game, fog=game is None, registry=registry)
        self._send(to_line({"ready": True}))
        for observation in read_turns(frames, start, game):
            self._send(_reply(controller.act(observation), observation.said))
        controller.close()

    def _send(self, line: bytes) -> None:
        if os.getpid() != self._pid:  # the agent forked, and only the original may answer
            os._exit(0)
        os.write(self._outbox, line)


class _NoInput(io.RawIOBase):
    """Ends the match at once: an exception could be caught, and asked again for ever."""

    def __init__(self, host: _Host) -> None:
        self._host = host

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        fault = Fault("stdin", "it read from standard input, where nobody is typing.")
        frames = agents_frames(traceback.extract_stack())
        self._host.fail(fault, "".join(traceback.format_list(frames)))


def _fault(error: BaseException) -> Fault:
    match error:
        case Unsuited():
            return Fault("unusable", f"it {error.reason}.")
        case NoAgent():
            return Fault("unusable", f"{Path(error.source).name}: {error.cause}")
        case MemoryError():
            return Fault("memory", "out of memory: it asked for more than there is.")
        case SyntaxError():
            return Fault("syntax-error", describe(error))
        case SystemExit():
            return Fault("exit", describe(error))
    try:
        return Fault("exception", str(error) if isinstance(error, Forfeit) else describe(error))
    except Exception:  # its __str__ is broken too
        return Fault("exception", type(error).__name__)


def _reply(action: object, said: str) -> bytes:
    if isinstance(action, str) and len(action) <= MAX_TEXT:
        return _answer(action, said[:MAX_TEXT])
    # The usual repr of an object holds its address, which differs from run to run.
    plain = isinstance(action, str | bytes | int | float | tuple | list | dict | None)
    shown = reprlib.repr(action) if plain else f"<{type(action).__name__}>"
    return to_line({"action": None, "repr": shown, "say": said[:MAX_TEXT]})


@lru_cache(maxsize=64)
def _answer(action: str, said: str) -> bytes:
    return to_line({"action": action, "say": said} if said else {"action": action})


def warm_up(registry: Registry) -> None:
    """For the fork server: what is done once there is free in every agent."""
    _ = registry.controllers
    for kind in registry.games:
        with suppress(Exception):  # a game may well refuse this made-up map of one row
            marks, wall = "".join(kind.formats[0].marks), kind.formats[0].mark("wall")
            border = wall * (len(marks) + 2)
            text = f"{border}\n{wall}{marks}{wall}\n{border}"
            game = parse_game(text, game=kind.name, registry=registry)
            for _round in range(_WARM_UP_ROUNDS):
                game = copy_game(describe_game(game), registry)
                start = Start("", False, "", None, 0, 1, 0, 0)
                writer, observation = TurnWriter(game), Match(game).observe()
                frames = read_frames(
                    io.BytesIO(writer.frame(observation) + writer.frame(observation))
                )
                for each in read_turns(frames, start, game):
                    _reply(each.actions[0], "")
