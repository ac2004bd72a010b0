"""Stands in for an agent in another process. Every such agent, program or Python, starts here."""

import os
import sys
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from caverna.agents.borrowing import Withheld
from caverna.agents.files import PackedAgent
from caverna.engine.controller import Observation
from caverna.engine.match import Match
from caverna.engine.seats import seat_seed
from caverna.game_loading import describe_game
from caverna.isolation.launcher import LauncherLost
from caverna.isolation.launcher_pool import borrowed_launcher
from caverna.isolation.libraries import libraries_of
from caverna.isolation.limits import Fault, FaultKind, Limits
from caverna.isolation.log import AgentLog
from caverna.isolation.process import AgentProcess
from caverna.isolation.protocol import MAX_TEXT, VERSION, Message, start_message, turn_message
from caverna.isolation.python_protocol import Imports, Start, TurnWriter, to_frame
from caverna.isolation.sandbox import SandboxSpec
from caverna.isolation.work_folder import work_folder
from caverna.support.seeds import agent_seed, global_seed


@dataclass(kw_only=True)
class SeatReport:
    """What a match's `Result` does not tell about an isolated agent."""

    fault: FaultKind | None = None
    answers: int = 0
    seconds: float = 0
    """The CPU time of all its answers."""
    slowest: float = 0
    log: str = ""
    server_lost: bool = False
    """Its fork server was killed, which is the agent's doing only if it happens every time."""


class Proxy:
    """Call `start`, `wait_until_ready`, `act` for each turn, and `close`. They raise `Fault`."""

    def __init__(
        self, spec: PackedAgent, limits: Limits, log: AgentLog, sandbox: SandboxSpec | None = None
    ) -> None:
        self.report = SeatReport()
        self._spec, self._limits, self._log, self._sandbox = spec, limits, log, sandbox
        self._resources = ExitStack()
        self._process: AgentProcess | None = None
        self._turns: TurnWriter | None = None
        self._unwanted: set[str] = set()

    def start(self, match: Match[Any], player: int) -> None:
        """Does not wait, so the agents of a match load side by side."""
        spec = self._spec
        if spec.problem:
            raise self._blame(Fault("unusable", spec.problem))
        imports = _imports(spec, type(match.game))
        launcher = self._resources.enter_context(borrowed_launcher(self._sandbox, imports))
        folder, command = self._resources.enter_context(work_folder(spec.files, launcher))
        if folder.is_relative_to(launcher.scratch):
            self._log.folder = os.fsencode(f"{folder / Path(spec.files.main).parent}{os.sep}")
        try:
            self._process = AgentProcess(
                launcher,
                folder=folder,
                command=command or imports,
                limits=self._limits,
                log=self._log.write,
            )
        except LauncherLost:
            raise self._lost() from None
        except Fault as fault:
            raise self._blame(fault) from None
        self._resources.callback(self._end, self._process)
        setup = None if match.fog else describe_game(match.game)
        if command:
            self._process.send(start_message(match.observe(player), setup))
        else:
            self._turns = TurnWriter(match.game)
            self._process.send(to_frame(_python_start(spec, match, player, setup)))

    def wait_until_ready(self) -> None:
        reply = self._receive()
        if "ready" not in reply:
            cause = f'it must answer the start message of protocol {VERSION} with {{"ready":true}}.'
            raise self._blame(Fault("unusable", cause))
        self._unwanted = {part for part in ("state", "view") if reply.get(part) is False}

    def act(self, observation: Observation) -> object:
        process, report = self._process, self.report
        assert process is not None
        self._log.turn = observation.turn
        if self._turns:
            process.send(self._turns.frame(observation))
        else:
            process.send(turn_message(observation, unwanted=self._unwanted))
        reply = self._receive()
        report.answers += 1
        report.seconds += process.seconds
        if process.seconds > report.slowest:
            report.slowest = process.seconds
        if said := reply.get("say"):
            observation.say(str(said)[:MAX_TEXT])
            self._log.say(observation.said)
        return _Shown(str(reply["repr"])) if "repr" in reply else reply.get("action")

    def kill(self) -> None:
        """Does not wait, and may be called from any thread."""
        if self._process:
            self._process.kill()

    def close(self) -> None:
        self._resources.close()

    def _end(self, process: AgentProcess) -> None:
        with suppress(LauncherLost):
            try:
                if self.report.fault is None:
                    process.finish()  # let it write its last words
            finally:
                process.close()

    def _receive(self) -> Message:
        assert self._process is not None
        try:
            reply = self._process.receive()
        except Fault as fault:
            raise self._blame(fault) from None
        except LauncherLost:
            raise self._lost() from None
        if "fault" in reply:
            kind: Any = reply["fault"] if reply["fault"] in get_args(FaultKind) else "exception"
            raise self._blame(Fault(kind, str(reply.get("reason", ""))[:MAX_TEXT]))
        return reply

    def _lost(self) -> Fault:
        self.report.server_lost = True
        return self._blame(Fault("crash", "it killed the process that started it."))

    def _blame(self, fault: Fault) -> Fault:
        self.report.fault = fault.kind
        return Fault(fault.kind, f"{fault}{self._spec.advice(str(fault), self._log.text())}")


def _imports(spec: PackedAgent, game: type) -> Imports:
    files = spec.files
    # A class that was made at run time, or an installed agent, is found only among the plugins.
    by_name = files.main and getattr(sys.modules.get(game.__module__), game.__name__, None) is game
    return Imports(
        withheld=None if files.withheld == Withheld() else files.withheld,
        libraries=libraries_of(files.main, files.contents),
        game=f"{game.__module__}:{game.__name__}" if by_name else "",
    )


def _python_start(
    spec: PackedAgent, match: Match[Any], player: int, setup: dict[str, Any] | None
) -> Start:
    """With the streams of chance that it would have in this process."""
    main, seed = spec.files.main, seat_seed(match.seed, player)
    return Start(
        source=main or spec.source,
        is_file=bool(main),
        game=match.game.name,
        setup=setup,
        player=player,
        players=match.players,
        agent_seed=agent_seed(seed),
        global_seed=global_seed(seed),
    )


class _Shown:
    """Stands for something that a Python agent returned and that is no text."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __repr__(self) -> str:
        return self._text
