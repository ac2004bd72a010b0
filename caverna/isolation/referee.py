"""Plays one match with each agent in a process of its own: for `run --isolated` and tournaments."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from caverna.agents.files import PackedAgent
from caverna.engine.headless import play_out
from caverna.engine.match import Match
from caverna.isolation.limits import Fault, Limits
from caverna.isolation.log import AgentLog
from caverna.isolation.proxy import Proxy, SeatReport
from caverna.isolation.sandbox import SandboxSpec
from caverna.support.errors import CavernaError

__all__ = ["SeatReport", "play_isolated"]


def play_isolated(
    match: Match[Any],
    agents: Sequence[PackedAgent],
    limits: Limits,
    *,
    sandbox: SandboxSpec | None = None,
    echoes: Sequence[Callable[[bytes], None]] = (),
) -> list[SeatReport]:
    """One agent a seat. `echoes` are given the seats' logs as they grow."""
    logs = [AgentLog(echo) for echo in echoes] or [AgentLog() for _ in agents]
    proxies = [Proxy(spec, limits, log, sandbox) for spec, log in zip(agents, logs, strict=True)]
    try:
        with ExitStack() as resources:
            for proxy in proxies:
                resources.callback(proxy.close)
            _start(match, proxies)
            play_out(match, proxies[0].act, opponents=[proxy.act for proxy in proxies[1:]])
    except OSError as error:
        # A full disk is no fault of an agent, so it must not become a forfeit.
        place = f"{error.filename}: " if error.filename else ""
        names = " and ".join(spec.name for spec in agents)
        raise CavernaError(f"cannot start {names}: {place}{error.strerror or error}.") from None
    for proxy, log, result in zip(proxies, logs, match.results, strict=True):
        if result.outcome == "forfeit":
            proxy.report.fault = proxy.report.fault or "bad-action"
        proxy.report.log = log.text()
    return [proxy.report for proxy in proxies]


def _start(match: Match[Any], proxies: list[Proxy]) -> None:
    """Every seat gets its chance, so that two broken agents both forfeit whoever sits first."""
    faults: dict[int, str] = {}
    for player, proxy in enumerate(proxies):
        try:
            proxy.start(match, player)
        except Fault as fault:
            faults[player] = str(fault)
    for player, proxy in enumerate(proxies):
        try:
            if player not in faults:
                proxy.wait_until_ready()
        except Fault as fault:
            faults[player] = str(fault)
    if faults:
        match.forfeit_all(faults)
