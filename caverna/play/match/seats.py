"""The seats of a match. They collect keys and agents' answers, and play each turn in time."""

from dataclasses import replace
from typing import Any

from caverna.engine.controller import RESIGN, Forfeit
from caverna.engine.game import Step
from caverna.engine.keys import KeyEvent
from caverna.engine.match import Match, Outcome, ending_for
from caverna.engine.maze import DIRECTIONS, Cell
from caverna.frontend.clock import Clock
from caverna.play.match.pace import Pace
from caverna.play.match.players import Agent, Person
from caverna.support.errors import CavernaError, describe

_POLL_SECONDS = 0.02
# When two people play against the clock, the second has these keys, and the first has the rest.
_SECOND_PERSONS_KEYS = {direction: direction for direction in DIRECTIONS} | {"enter": "space"}


class GaveUp(Exception):
    """The agent that a person asked for help sees no way. The match goes on."""


class Seats:
    """`own_seat` is the one that Tab passes between a person and an agent.

    A seat may have both a person and an agent. Then the agent plays it.
    """

    def __init__(
        self,
        match: Match[Any],
        clock: Clock,
        own_seat: int,
        people: dict[int, Person],
        agents: dict[int, Agent],
    ) -> None:
        self._match, self._clock, self._own_seat = match, clock, own_seat
        self._people, self._agents = dict(sorted(people.items())), agents
        self.pace = Pace(clock, match)
        self._stands_in = False
        self._next_poll = 0.0

    @property
    def person_plays(self) -> bool:
        return self._own_seat not in self._agents

    @property
    def is_shared(self) -> bool:
        return len(self._people) > 1

    @property
    def in_real_time(self) -> bool:
        """Whether a person is playing against the clock."""
        return self.person_plays and self._match.game.turns_per_second is not None

    @property
    def names(self) -> list[str]:
        names = {seat: f"Player {seat + 1}" for seat in self._people}
        names = names if self.is_shared else {self._own_seat: "You"}
        names |= {seat: agent.name for seat, agent in self._agents.items()}
        return [names[seat] for seat in range(self._match.players)]

    @property
    def prompt(self) -> str:
        return next(filter(None, (each.keyboard.prompt for each in self._people.values())), "")

    # A person is shown nothing of what opponents say and mark: it would give their moves away.
    @property
    def said(self) -> str:
        if self.person_plays:
            return " ".join(filter(None, (each.said for each in self._people.values())))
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
        for index, seat in enumerate(self._people if self.is_shared else ()):
            if self.in_real_time:
                names[seat] = ("WASD", "arrows")[index]
            else:
                names[seat] = "to move" if [seat] == self._undecided_people()[:1] else "waiting"
        if len(names) > 1:
            lines = [(f"Player {number}", name) for number, name in enumerate(names, start=1)]
        else:
            lines = [] if self.person_plays else [("AI", names[0])]
        return lines if self.person_plays else [*lines, self.pace.status]

    def key(self, event: KeyEvent) -> bool:
        """Give the key to whoever it is meant for. False if they have no use for it."""
        if not self.person_plays:
            return event.kind != "release" and self.pace.key(event.key)
        first, *others = self._people.values()
        if others and self.in_real_time:
            meant = _SECOND_PERSONS_KEYS.get(event.key)
            return others[0].key(replace(event, key=meant)) if meant else first.key(event)
        if event.kind == "release":  # the turn may have passed since the key went down
            taken = [person.key(event) for person in (first, *others)]
            return any(taken)
        undecided = self._undecided_people() if others else []
        return (self._people[undecided[0]] if undecided else first).key(event)

    def drop_keys(self) -> None:
        for person in self._people.values():
            person.keyboard.drop_keys()

    def end_prompts(self) -> None:
        for person in self._people.values():
            person.keyboard.time_out()
            person.said = ""

    def hand_over(self, agent: Agent) -> None:
        self._agents[self._own_seat], self._stands_in = agent, True
        self.drop_keys()
        self.pace.restart()

    def take_over(self) -> None:
        if agent := self._agents.pop(self._own_seat, None):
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
        if self._is_paced:
            return self.pace.deadline
        return min(filter(None, (each.deadline for each in self._people.values())), default=None)

    def awaits_person(self) -> bool:
        agents = self._awaited_agents()
        agents_are_ready = all(agent.is_asked and not agent.is_thinking for agent in agents)
        return self.person_plays and agents_are_ready

    def play_turn(self) -> Step[Any] | None:
        """Play one, if it is due and every mover has an answer."""
        self._next_poll = self._clock.now() + _POLL_SECONDS
        for person in self._people.values():
            person.tick()
        ready = [agent.has_action() for agent in self._awaited_agents()]  # all start thinking
        if not all(ready) or (self._is_paced and not self.pace.is_due) or self._undecided_people():
            return None
        self.pace.advance()
        return self._play_answers()

    def close(self) -> None:
        for agent in self._agents.values():
            agent.close()

    @property
    def _is_paced(self) -> bool:
        return self.in_real_time or not self.person_plays

    def _awaited_agents(self) -> list[Agent]:
        return [self._agents[seat] for seat in self._match.waiting_for if seat in self._agents]

    def _undecided_people(self) -> list[int]:
        seats = (seat for seat in self._match.waiting_for if seat not in self._agents)
        return [seat for seat in seats if not self._people[seat].has_action()]

    def _play_answers(self) -> Step[Any]:
        """Collect all the answers first. Then, if two give up in one turn, neither wins."""
        match, step = self._match, Step(state=self._match.state)
        actions: list[object] = []
        endings: dict[int, tuple[Outcome, str]] = {}
        for seat in match.waiting_for:
            try:
                actions.append(action := self._answer_of(seat))
            except Forfeit as forfeit:
                endings[seat] = "forfeit", str(forfeit)
                continue
            if not (isinstance(action, str) and action in match.game.actions):
                player = self._agents.get(seat) or self._people[seat]
                endings[seat] = ending_for(action, match.game, player.said)
        if endings:
            match.withdraw(endings)
            return step
        for action in actions:
            step = match.play(action)
        return step

    def _answer_of(self, seat: int) -> object:
        agent = self._agents.get(seat)
        if agent is None:
            return self._people[seat].take_action()
        stands_in = seat == self._own_seat and self._stands_in
        try:
            action = agent.take_action()
        except Forfeit:
            raise
        except (Exception, SystemExit) as error:
            if stands_in and isinstance(error, CavernaError):  # as when the game has no solver
                raise GaveUp(str(error)) from None
            self._match.forfeit(describe(error), player=seat)
            raise agent.crashed(error) from None
        if stands_in and isinstance(action, str) and action == RESIGN:
            raise GaveUp(agent.said)
        return action
