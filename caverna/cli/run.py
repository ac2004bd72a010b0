"""`caverna run`: one headless match."""

import json
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from caverna.agents.spec import AgentSpec
from caverna.cli import params
from caverna.cli.limit_options import limit_options, sandbox_options
from caverna.engine.controller import Observation
from caverna.engine.game import Game
from caverna.engine.headless import play_out
from caverna.engine.match import Match, Result, in_words
from caverna.isolation.in_process import start_agent
from caverna.isolation.limits import Limits
from caverna.isolation.log import to_standard_error
from caverna.isolation.sandbox import SandboxSpec
from caverna.plugin.registry import Registry
from caverna.replays.recorder import Recorder
from caverna.support.errors import CavernaError, describe, printable
from caverna.support.seeds import fresh_seed, secret_seed
from caverna.support.signals import exit_on_signals


@click.command("run")
@params.takes_game
@click.option(
    "--agent",
    "first",
    required=True,
    metavar="AGENT",
    shell_complete=params.complete_agents,
    help="A name, a Python file, a folder, or exec:COMMAND.",
)
@click.option(
    "--opponent",
    "opponents",
    multiple=True,
    metavar="AGENT",
    shell_complete=params.complete_agents,
    help="The agent in the next seat. Once for each further seat.  [default: the game's own]",
)
@params.seed_option
@params.max_turns_option
@params.fog_option
@params.record_option
@params.json_option
@click.option(
    "--isolated",
    is_flag=True,
    help="Play with a tournament's process, files and limits. The options below imply it.",
)
@limit_options
@sandbox_options
@click.pass_obj
def command(
    registry: Registry,
    /,
    game: Game[Any],
    first: str,
    opponents: tuple[str, ...],
    seed: int | None,
    max_turns: int | None,
    fog: bool,
    record: Path | None,
    as_json: bool,
    isolated: bool,
    sandbox: SandboxSpec | None,
    **limits: Any,
) -> None:
    """Play one match with an agent and no screen."""
    source_of = click.get_current_context().get_parameter_source
    limited = any(source_of(name) != ParameterSource.DEFAULT for name in limits)
    isolated = isolated or limited or sandbox is not None
    unnamed = [game.default_agent] * (game.players - 1 - len(opponents))
    agents = [AgentSpec.parse(each, registry) for each in (first, *opponents, *unnamed)]
    for agent in agents:
        agent.check(game.name, fog=fog)
    if seed is None:
        seed = secret_seed() if isolated else fresh_seed()
    match = Match(
        game,
        seed=seed,
        max_turns=max_turns or game.turn_limit,
        fog=fog,
        agent=agents[0].name,
        opponents=[agent.name for agent in agents[1:]],
        registry=registry,
    )
    recorder = Recorder(record)
    with exit_on_signals():
        try:
            # What the agent prints must not get mixed into the result.
            with redirect_stdout(sys.stderr):
                if isolated:
                    _play_isolated(match, agents, registry, Limits(**limits), sandbox)
                else:
                    _play_here(match, agents)
            click.echo(_json(match.results) if as_json else _sentences(match.results))
        finally:
            recorder.save(match)


def _play_here(match: Match[Any], agents: list[AgentSpec]) -> None:
    acts: list[Callable[[Observation], object]] = []
    asked = 0

    def show(error: BaseException, player: int) -> None:
        if type(error).__name__ == "BdbQuit":  # the author left the debugger
            raise click.Abort
        click.echo(agents[player].crash_report(error, match), err=True, nl=False)

    def act(observation: Observation) -> object:
        nonlocal asked
        asked = observation.player
        return acts[asked](observation)

    faults = {}
    with ExitStack() as running:
        for player, agent in enumerate(agents):
            try:
                acts.append(running.enter_context(closing(start_agent(agent, match, player))).act)
            except CavernaError:
                raise
            except (Exception, SystemExit) as error:
                show(error, player)
                faults[player] = describe(error)
        if faults:
            match.forfeit_all(faults)
        else:
            play_out(match, act, on_error=lambda error: show(error, asked))


def _play_isolated(
    match: Match[Any],
    agents: list[AgentSpec],
    registry: Registry,
    limits: Limits,
    sandbox: SandboxSpec | None,
) -> None:
    from caverna.agents.packing import pack
    from caverna.isolation.referee import play_isolated  # slow to import

    map_file = Path(match.game.layout.source)
    sandbox = sandbox and sandbox.hiding([map_file, *(each.path for each in agents if each.path)])
    packed = pack(agents, registry, [map_file], sandboxed=sandbox is not None)
    echoes = [to_standard_error(f"{each.name}: " * (len(agents) > 1)) for each in agents]
    play_isolated(match, packed, limits, sandbox=sandbox, echoes=echoes)


def _json(results: Sequence[Result]) -> str:
    seats = {"results": list(map(asdict, results))} if len(results) > 1 else {}
    return json.dumps(asdict(results[0]) | seats)


def _sentences(results: Sequence[Result]) -> str:
    lines = [
        f"{each.agent} on {each.map}: {in_words(each.outcome, each.turns, each.score)}, "
        f"seed {each.seed}. {each.reason}"
        for each in results
    ]
    if len(lines) > 1:
        lines = [f"Seat {number}: {line}" for number, line in enumerate(lines, start=1)]
    return "\n".join(printable(line.rstrip()) for line in lines)
