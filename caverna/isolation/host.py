"""Runs a Python agent inside its own process, and answers the referee for it."""

import faulthandler
import io
import os
import random
import reprlib
import sys
import time
import traceback
from contextlib import ExitStack, suppress
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from caverna.agents.crash import agents_frames, agents_traceback
from caverna.agents.loading import LoadedAgent, NoAgent, Unsuited, load_source, why_unsuited
from caverna.engine.controller import Controller, Forfeit
from caverna.isolation.libraries import import_libraries, seed_libraries
from caverna.isolation.limits import Fault
from caverna.isolation.protocol import MAX_TEXT, to_line
from caverna.isolation.python_protocol import Imports, Start, copy_game, read_frames, read_turns
from caverna.support.errors import describe

if TYPE_CHECKING:
    from caverna.plugin.registry import Registry


def serve(inbox: int, outbox: int, folder: Path, registry: "Registry | None" = None) -> NoReturn:
    """Play one match with the agent whose files are in `folder`. Standard error is its log."""
    _Host(inbox, outbox, folder).serve(registry)


class _Host:
    def __init__(self, inbox: int, outbox: int, folder: Path) -> None:
        self._inbox = os.fdopen(inbox, "rb")
        self._outbox = outbox
        self._pid = os.getpid()
        self._folder = folder

    def serve(self, registry: "Registry | None") -> NoReturn:
        self._open_standard_streams()
        faulthandler.enable(all_threads=False)  # it logs the line at which the agent crashes
        try:
            self._play(registry)
        except BaseException as error:
            fault = _fault(error)
            self.fail(fault, "" if fault.kind == "unusable" else agents_traceback(error))
        _flush()
        os._exit(0)

    def fail(self, fault: Fault, details: str) -> NoReturn:
        try:
            _flush()
            os.write(2, details.encode(errors="backslashreplace"))
        finally:
            # The folder differs between matches, and would make one fault read as many.
            reason, folder = str(fault), f"{self._folder}{os.sep}"
            reason = reason.replace(folder, "").replace(repr(folder)[1:-1], "")[:MAX_TEXT]
            self._send(to_line({"fault": fault.kind, "reason": reason}))
            os._exit(1)

    def _open_standard_streams(self) -> None:
        """New ones, since those of a fork server remember what kind of file they were made for."""
        null = os.open(os.devnull, os.O_RDWR)
        os.dup2(null, 0)
        os.close(null)
        os.dup2(2, 1)
        streams = {
            "stdin": io.TextIOWrapper(io.BufferedReader(_NoInput(self)), "utf-8"),
            "stdout": _unbuffered(1),
            "stderr": _unbuffered(2),
        }
        for name, stream in streams.items():
            vars(sys).update({name: stream, f"__{name}__": stream})

    def _play(self, registry: "Registry | None") -> None:
        frames = read_frames(self._inbox)
        imports: Imports = next(frames)
        if imports.withheld:
            imports.withheld.enforce()
        kind = None
        if imports.game:  # a new Python starts in half the time if it loads only one plugin
            module, _, name = imports.game.partition(":")
            kind = getattr(import_module(module), name)
        elif not registry:
            from caverna.plugin.registry import Registry

            registry = Registry()
        import_libraries(imports.libraries)
        sys.dont_write_bytecode = True
        self._send(to_line({"ready": False, "seconds": time.process_time()}))

        start: Start = next(frames)
        game = None
        if start.setup:
            kind = registry.games[start.game] if registry else kind
            assert kind
            game = copy_game(kind, start.setup).for_player(start.player)
        random.seed(start.global_seed)
        seed_libraries(start.global_seed)
        controller = self._load(start, registry)
        self._send(to_line({"ready": True}))
        for observation in read_turns(frames, start, game):
            self._send(_reply(controller.act(observation), observation.said))
        controller.close()

    def _load(self, start: Start, registry: "Registry | None") -> Controller:
        resources = ExitStack()
        if start.is_file:
            root, main = self._folder, self._folder / start.source
            self._folder = main.parent
            os.chdir(main.parent)
            controller = load_source(main, root, resources)
        else:
            assert registry
            controller = registry.controllers[start.source]()
        if reason := why_unsuited(controller, start.game, fog=start.setup is None):
            raise Unsuited(start.source, reason)
        return LoadedAgent(controller, resources)

    def _send(self, line: bytes) -> None:
        if os.getpid() != self._pid:  # the agent forked, and only the original may answer
            os._exit(0)
        os.write(self._outbox, line)


class _NoInput(io.RawIOBase):
    """Ends the match at once: an exception could be caught, and asked again for ever."""

    name = "<stdin>"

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


def _unbuffered(descriptor: int) -> io.TextIOWrapper:
    """So that the last words of an agent that is killed are in its log."""
    file = io.FileIO(descriptor, "w", closefd=False)
    return io.TextIOWrapper(file, "utf-8", "backslashreplace", "\n", write_through=True)


def _flush() -> None:
    """The agent may have put streams with buffers in the place of ours, or have closed them."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()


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


if __name__ == "__main__":  # a sandbox has wrapped the command
    serve(os.dup(0), os.dup(1), Path.cwd())
