"""The seats of a match: turns keys, agents' answers and time into turns."""

from typing import Any

from caverna.engine.controller import RESIGN, Forfeit
from caverna.engine.game import Step
from caverna.engine.keys import KeyEvent
from caverna.engine.match import Match
from caverna.engine.maze import Cell
from caverna.frontend.clock import Clock
from caverna.play.match.pace import Pace
from caverna.play.match.players import Agent, Person
from caverna.support.errors import CavernaError, describe

_POLL_SECONDS = 0.02


class GaveUp(Exception):
    """The agent that a person asked for help sees no way. The match goes on."""


class Seats:
    """Seat 0 is the person's for as long as no agent is in it."""

    def __init__(
        self, match: Match[Any], clock: Clock, person: Person, agents: dict[int, Agent]
    ) -> None:
        self._match, self._clock, self.person, self._agents = match, clock, person, agents
        self.pace = Pace(clock, match)
        self._stands_in = False
        self._next_poll = 0.0

    @property
    def person_plays(self) -> bool:
        return 0 not in self._agents

    @property
    def in_real_time(self) -> bool:
        """Whether a person is playing against the clock."""
        return self.person_plays and self._match.game.turns_per_second is not None

    @property
    def names(self) -> list[str]:
        seats = range(self._match.players)
        return [self._agents[seat].name if seat in self._agents else "You" for seat in seats]

    # A person is shown nothing of what opponents say and mark: it would give their moves away.
    @property
    def said(self) -> str:
        if self.person_plays:
            return self.person.said
        if self._match.players == 1:
            return self._agents[0].said
        return "  ".join(f"{each.name}: {each.said}" for each in self._agents.values() if each.said)

    @property
    def marks(self) -> list[Cell]:
        watched = () if self.person_plays else self._agents.values()
        return [cell for agent in watched for cell in agent.marks]

    def status(self) -> list[tuple[str, str]]:
        names = self.names
        if not self._is_paced or self.pace.is_due or self.pace.paused:
            for seat, agent in self._agents.items():
                names[seat] += " (thinking)" * agent.is_thinking
        if len(names) > 1:
            lines = [(f"Player {number}", name) for number, name in enumerate(names, start=1)]
        else:
            lines = [] if self.person_plays else [("AI", names[0])]
        return lines if self.person_plays else [*lines, self.pace.status]

    def key(self, event: KeyEvent) -> bool:
        if self.person_plays:
            return self.person.key(event)
        return event.kind != "release" and self.pace.key(event.key)

    def drop_keys(self) -> None:
        self.person.keyboard.drop_keys()

    def hand_over(self, agent: Agent) -> None:
        self._agents[0], self._stands_in = agent, True
        self.drop_keys()
        self.pace.restart()

    def take_over(self) -> None:
        if agent := self._agents.pop(0, None):
            agent.close()
        self._match.max_turns = None
        self.drop_keys()
        self.pace = Pace(self._clock, self._match)
        self.pace.restart()

    def deadline(self) -> float | None:
        agents = self._awaited_agents()
        if not all(agent.is_asked for agent in agents):
            return self._clock.now()
        if any(agent.is_thinking for agent in agents):
            return self._next_poll
        return self.pace.deadline if self._is_paced else None

    def awaits_person(self) -> bool:
        agents = self._awaited_agents()
        agents_are_ready = all(agent.is_asked and not agent.is_thinking for agent in agents)
        return self.person_plays and agents_are_ready

    def play_turn(self) -> Step[Any] | None:
        """Play one, if it is due and every mover has an answer."""
        match = self._match
        self._next_poll = self._clock.now() + _POLL_SECONDS
        ready = [agent.has_action() for agent in self._awaited_agents()]  # all start thinking
        if not all(ready) or (self._is_paced and not self.pace.is_due):
            return None
        if self.person_plays and 0 in match.waiting_for and not self.person.has_action():
            return None
        step = Step(state=match.state)
        for seat in match.waiting_for:
            if match.result is None:
                step = self._answer_for(seat)
        self.pace.advance()
        return step

    def close(self) -> None:
        for agent in self._agents.values():
            agent.close()

    @property
    def _is_paced(self) -> bool:
        return self.in_real_time or not self.person_plays

    def _awaited_agents(self) -> list[Agent]:
        return [self._agents[seat] for seat in self._match.waiting_for if seat in self._agents]

    def _answer_for(self, seat: int) -> Step[Any]:
        match, agent = self._match, self._agents.get(seat)
        if agent is None:
            return match.play(self.person.take_action(), player=seat)
        stands_in = seat == 0 and self._stands_in
        try:
            action = agent.take_action()
        except Forfeit as forfeit:
            match.forfeit(str(forfeit), player=seat)
            return Step(state=match.state)
        except (Exception, SystemExit) as error:
            if stands_in and isinstance(error, CavernaError):  # as when the game has no solver
                raise GaveUp(str(error)) from None
            match.forfeit(describe(error), player=seat)
            raise agent.crashed(error) from None
        if stands_in and isinstance(action, str) and action == RESIGN:
            raise GaveUp(agent.said)
        return match.play(action, player=seat, reason=agent.said)
