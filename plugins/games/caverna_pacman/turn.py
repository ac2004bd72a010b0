"""One turn: Pac-Man steps and eats, the clocks run, then the ghosts step."""

from random import Random

from caverna import CavernaError, Cell, Event, Step
from caverna_pacman.behaviours import Behaviour, Home, Junction
from caverna_pacman.board import columns
from caverna_pacman.events import Caught, LevelCleared, Points, Remark
from caverna_pacman.rules import Rules
from caverna_pacman.state import TURNS_PER_SECOND, Ghost, PacManState

_DOT_POINTS, _BONUS_POINTS, _CHERRY_POINTS = 10, 50, 100
_GHOST_POINTS = (200, 400, 800, 1600)
_EXTRA_LIFE_AT = 10_000
CHERRY_TURNS = 10 * TURNS_PER_SECOND
_DOTS_FOR_A_CHERRY = TURNS_PER_SECOND  # a second of eating at full speed
_REVIVAL_TURNS = 2 * TURNS_PER_SECOND
_STEPS_WHEN_EATEN = 2
# Progress is a whole number, so that a speed of 0.8 gives exactly four steps in five turns.
_ONE_CELL = 10**9
_GO_HOME = Home()


class Turn:
    """A changeable copy of a state's fields, which lasts for one step."""

    def __init__(self, rules: Rules, state: PacManState, rng: Random) -> None:
        self.rules, self.rng = rules, rng
        (
            self.position,
            self.heading,
            ghosts,
            self.food,
            self.dots_left,
            self.score,
            self.lives,
            self.level,
            self.ghost_speed,
            self.ghost_progress,
            self.clock,
            self.mode_clock,
            self.invincible,
            self.ghosts_eaten,
            self.cherry,
            self.cherry_turns,
        ) = state
        self.ghosts = list(ghosts)
        level = rules.level(self.level)
        self.board, self.schedule, self.behaviours = level.board, level.schedule, level.behaviours
        self.mode, _ = self.schedule.at(self.mode_clock, self.invincible)
        self.events: tuple[Event, ...] = ()
        self.ate_dot = self.ate_bonus = False
        self.catcher: int | None = None

    def play(self, action: str) -> Step[PacManState]:
        self._move_pacman(action)
        if not self.dots_left:
            return self._end_level()
        for index, ghost in enumerate(self.ghosts):
            if ghost.cell == self.position:
                self._meet(index)
        if self.catcher is None:
            self._run_clocks()
            self._move_ghosts()
        if self.catcher is not None:
            return self._end_life(self.catcher)
        if self.cherry is None and self.rules.has_cherries and self._is_cherry_due():
            self._offer_cherry()
        return Step(state=self._state(), events=self.events)

    def _move_pacman(self, action: str) -> None:
        cell = self.board.routes.exits(self.position).get(action)
        if cell is None:
            return
        self.position, self.heading = cell, action
        x, y = cell
        if self.food[y] >> x & 1:
            self.food = (*self.food[:y], self.food[y] ^ 1 << x, *self.food[y + 1 :])
            if self.board.dots[y] >> x & 1:
                self.dots_left -= 1
                self.ate_dot = True
                self._award(_DOT_POINTS)
            else:
                self._eat_bonus()
        elif cell == self.cherry:
            self.cherry, self.cherry_turns = None, 0
            self._award(_CHERRY_POINTS, "Cherry")

    def _eat_bonus(self) -> None:
        self._award(_BONUS_POINTS, "Bonus")
        self.invincible, self.ghosts_eaten = self.schedule.bonus_turns, 0
        self.ate_bonus = True
        self._update_mode()

    def _award(self, points: int, what: str = "") -> None:
        if what:
            self.events += (Points(what, points, self.position),)
        if self.score < _EXTRA_LIFE_AT <= self.score + points:
            self.lives += 1
            self.events += (Remark("An extra life!"),)
        self.score += points

    def _run_clocks(self) -> None:
        self.clock += 1
        if not self.invincible:
            self.mode_clock += 1
        elif not self.ate_bonus:
            self.invincible -= 1
        self._update_mode()
        if self.cherry is not None:
            self.cherry_turns -= 1
            if not self.cherry_turns:
                self.cherry = None

    def _update_mode(self) -> None:
        mode, _ = self.schedule.at(self.mode_clock, self.invincible)
        if mode is not self.mode:
            self.mode = mode
            self.ghosts = [g if g.eaten else Ghost(g.cell, wait=g.wait) for g in self.ghosts]

    def _move_ghosts(self) -> None:
        distance = round(self.ghost_speed * self.mode.pace * _ONE_CELL)
        steps, self.ghost_progress = divmod(self.ghost_progress + distance, _ONE_CELL)
        for index, ghost in enumerate(self.ghosts):
            if ghost.wait:
                self.ghosts[index] = Ghost(ghost.cell, "", False, ghost.wait - 1)
                if ghost.cell == self.position:
                    self._meet(index)
            elif ghost.eaten:
                self._return_to_start(index)
            else:
                behaviour = self.mode.behaviour or self.behaviours[index]
                for _ in range(steps):
                    if self._step_ghost(index, behaviour) == self.position:
                        self._meet(index)
                        break

    def _return_to_start(self, index: int) -> None:
        start = self.board.posts[index].start
        for _ in range(_STEPS_WHEN_EATEN):
            if self.ghosts[index].cell == start or self._step_ghost(index, _GO_HOME) == start:
                # If it came out sooner, Pac-Man could wait at its start and eat it again and again.
                self.ghosts[index] = Ghost(start, wait=max(_REVIVAL_TURNS, self.invincible))
                return

    def _step_ghost(self, index: int, behaviour: Behaviour) -> Cell:
        cell, heading, eaten, _ = self.ghosts[index]
        routes = self.board.routes
        ways = routes.ways_on(cell, heading)
        if not ways:
            return cell
        way = ways[0]
        if len(ways) > 1:
            junction = Junction(self.board, self.ghosts, index, ways, self.position, self.heading)
            way = self._choose(behaviour, junction)
            if way not in ways:
                cause = f"chose {way!r}, which is not one of {', '.join(ways)}"
                raise CavernaError(f"the ghost behaviour '{behaviour.name}' {cause}.")
        cell = routes.exits(cell)[way]
        self.ghosts[index] = Ghost(cell, way, eaten)
        return cell

    def _choose(self, behaviour: Behaviour, junction: Junction) -> str:
        """`chances` overrides this, to try each way in turn."""
        return behaviour.choose(junction, self.rng)

    def _meet(self, index: int) -> None:
        ghost = self.ghosts[index]
        if ghost.eaten or ghost.wait:
            return
        if self.mode.edible:
            self._award(_GHOST_POINTS[min(self.ghosts_eaten, len(_GHOST_POINTS) - 1)], "Ghost")
            self.ghosts_eaten += 1
            self.ghosts[index] = Ghost(ghost.cell, eaten=True)
        elif self.catcher is None:
            self.catcher = index

    def _is_cherry_due(self) -> bool:
        """Count dots and not seconds, so that neither waiting nor eating slowly earns more."""
        if self.rules.cherries_are_timed:
            return self.clock % TURNS_PER_SECOND == 0
        return self.ate_dot and (self.board.dot_count - self.dots_left) % _DOTS_FOR_A_CHERRY == 1

    def _offer_cherry(self) -> None:
        if self.rng.random() * self.rules.cherry_odds >= 1:
            return
        empty = self._free_rows()
        chosen = int(self.rng.random() * sum(map(int.bit_count, empty)))
        for y, row in enumerate(empty):
            if chosen < row.bit_count():
                self.cherry, self.cherry_turns = (list(columns(row))[chosen], y), CHERRY_TURNS
                return
            chosen -= row.bit_count()

    def _free_rows(self) -> list[int]:
        """Where a cherry can appear, as rows of bits."""
        empty = [cells & ~food for cells, food in zip(self.board.reachable, self.food, strict=True)]
        for x, y in (self.position, *(ghost.cell for ghost in self.ghosts)):
            empty[y] &= ~(1 << x)
        return empty

    def _end_level(self) -> Step[PacManState]:
        moment = self._state()
        after = moment if self.level == self.rules.last_level else self.rules.next_level(moment)
        cleared = LevelCleared(f"Level {self.level} cleared.", moment)
        return Step(state=after, events=(*self.events, cleared))

    def _end_life(self, catcher: int) -> Step[PacManState]:
        self.lives -= 1
        moment = self._state()
        after = self.rules.next_life(moment) if self.lives else moment
        text = f"Caught by ghost {catcher + 1} ({self.behaviours[catcher].name})."
        return Step(state=after, events=(*self.events, Caught(text, moment)))

    def _state(self) -> PacManState:
        return PacManState(
            self.position,
            self.heading,
            tuple(self.ghosts),
            self.food,
            self.dots_left,
            self.score,
            self.lives,
            self.level,
            self.ghost_speed,
            self.ghost_progress,
            self.clock,
            self.mode_clock,
            self.invincible,
            self.ghosts_eaten,
            self.cherry,
            self.cherry_turns,
        )
