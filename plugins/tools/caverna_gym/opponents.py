"""The agents in the seats that the learner does not have."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from caverna import AgentSpec, CavernaError, Controller, Forfeit, Game, Match, start_agent
from caverna_gym.episode import Episode
from caverna_gym.maps import plugins
from caverna_gym.task import Task, require


class Opponents:
    """One agent, started afresh for each episode and seat, as in a tournament."""

    def __init__(self, task: Task, wanted: str | Path | None, learner: int) -> None:
        game = task.maps.games[0]
        require("opponent", wanted, isinstance(wanted, str | Path | None), "what --agent takes")
        self._spec = AgentSpec.parse(wanted or game.default_agent, plugins())
        self._learner = learner
        self._controllers: dict[int, Controller] = {}
        self._random_state = random.getstate()
        self.fog = task.fog
        try:
            self._try_out(game)
        except CavernaError as error:
            self.fog = False
            self._try_out(game)  # an error that has nothing to do with fog is raised again here
            if _fog_hides_something(game):
                advice = "Pass fog=False to lift the fog for the learner and the opponent."
                raise CavernaError(f"{error} {advice}") from None

    def play(self, episode: Episode) -> None:
        """Play until the learner is next, or the match is over."""
        match = episode.match
        while match.waiting_for and (seat := match.waiting_for[0]) != self._learner:
            observation = match.observe()
            try:
                with self._own_random():
                    if seat not in self._controllers:
                        self._controllers[seat] = start_agent(self._spec, match, seat)
                    action = self._controllers[seat].act(observation)
            except Forfeit as forfeit:
                match.forfeit(str(forfeit))
            else:
                episode.play(action, observation.said)
            # A learner must not be paid for wins against an agent that is broken.
            if match.results and match.results[seat].outcome == "forfeit":
                raise CavernaError(f"{self._spec.name} forfeits: {match.results[seat].reason}")

    def close(self) -> None:
        while self._controllers:
            self._controllers.popitem()[1].close()

    def __getstate__(self) -> dict[str, Any]:
        """A loaded file or a running program cannot be copied, so a copy starts it again."""
        is_installed = self._spec.source in plugins().controllers
        return vars(self) | ({} if is_installed else {"_controllers": {}})

    def _try_out(self, game: Game[Any]) -> None:
        with self._own_random():
            start_agent(self._spec, Match(game, fog=self.fog), 0).close()

    @contextmanager
    def _own_random(self) -> Iterator[None]:
        """Starting an agent seeds the `random` module, which the training program uses too."""
        trainers = random.getstate()
        random.setstate(self._random_state)
        try:
            yield
        finally:
            self._random_state = random.getstate()
            random.setstate(trainers)


def _fog_hides_something(game: Game[Any]) -> bool:
    """False for a game such as Trails, whose view is the whole board."""
    seat, start = game.for_player(0), game.start()
    has_two_views = type(seat).view_without_fog is not Game.view_without_fog
    return has_two_views or game.hidden_information or seat.view(start).rows != seat.overview(start)
