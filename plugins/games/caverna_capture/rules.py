"""One move of one bot."""

from collections.abc import Callable, Sequence
from math import comb
from random import Random
from typing import Any

from caverna import Cell, Event, Step
from caverna_capture import camping
from caverna_capture.board import Board
from caverna_capture.events import KILL_POINTS, Eaten, FinalScore, FoodMoved
from caverna_capture.state import BOTS, Ages, CaptureState

Chance = tuple[float, Step[CaptureState]]


class Rules:
    def __init__(self, board: Board, *, rounds: int, penalise_camping: bool) -> None:
        self.board, self.last_move = board, rounds * len(BOTS)
        self._penalise_camping = penalise_camping

    def start(self) -> CaptureState:
        board, food = self.board, self.board.layout.cells("food")
        left, right = (frozenset(c for c in food if board.half(c) == team) for team in (0, 1))
        return CaptureState(0, board.starts, (left, right), (0, 0), ((), ()))

    def step(self, state: CaptureState, action: str, rng: Random) -> Step[CaptureState]:
        if not self._penalise_camping:
            return self._move(state, action, ())
        ages, expired = camping.aged(self.board, state)
        if not expired:
            return self._move(state, action, ages)
        places = camping.draw(camping.free_cells(self.board, state), len(expired), rng)
        return self._move_food_first(state, action, ages, expired, places)

    def chances(self, state: CaptureState, action: str) -> Sequence[Chance]:
        ages, expired = camping.aged(self.board, state) if self._penalise_camping else ((), [])
        if not expired:
            return ((1.0, self._move(state, action, ages)),)
        free = camping.free_cells(self.board, state)
        count = min(len(expired), len(free))

        def result(index: int) -> Step[CaptureState]:
            places = camping.nth_choice(free, count, index)
            return self._move_food_first(state, action, ages, expired, places)

        return _EquallyLikely(comb(len(free), count), result)

    def _move_food_first(
        self,
        state: CaptureState,
        action: str,
        ages: Ages,
        expired: list[Cell],
        places: tuple[Cell, ...],
    ) -> Step[CaptureState]:
        team, moved = state.moves & 1, expired[: len(places)]  # with no room, the rest stays
        food = _with(state.food, team, state.food[team].difference(moved).union(places))
        ages = tuple(each for each in ages if each[0] not in moved)
        step = self._move(state._replace(food=food), action, ages)
        if places:
            step.events = (FoodMoved(team=team, cells=places), *step.events)
        return step

    def _move(self, state: CaptureState, action: str, team_ages: Ages) -> Step[CaptureState]:
        moves, bots, food, scores, ages = state
        bot, team = moves & 3, moves & 1
        if team_ages or ages[team]:
            ages = (ages[0], team_ages) if team else (team_ages, ages[1])
        cell = self.board.targets[bots[bot]][action]
        if cell != bots[bot]:
            bots = _with(bots, bot, cell)
        if cell in food[1 - team]:
            food = _with(food, 1 - team, food[1 - team] - {cell})
            scores = _with(scores, team, scores[team] + 1)
            ages = _with(ages, 1 - team, tuple(each for each in ages[1 - team] if each[0] != cell))
        events: tuple[Event, ...] = ()
        if cell == bots[1 - team] or cell == bots[3 - team]:
            bots, scores, events = self._fight(cell, bots, scores)
        moves += 1
        if moves == self.last_move or not (food[0] and food[1]):
            events += (FinalScore(scores=scores),)
        return Step(state=CaptureState(moves, bots, food, scores, ages), events=events)

    def _fight(self, cell: Cell, bots: Any, scores: Any) -> tuple[Any, Any, tuple[Event, ...]]:
        """Those at home eat the intruders, here and then wherever an eaten bot reappears."""
        eaten: dict[int, Eaten] = {}
        cells = [cell]
        for place in cells:
            home = self.board.half(place)
            if place not in (bots[home], bots[home + 2]):
                continue
            # Once a move, or a bot whose start is in the other half could be eaten for ever.
            for bot in (1 - home, 3 - home):
                if bots[bot] == place and bot not in eaten:
                    eaten[bot] = Eaten(bot=bot, cell=place)
                    bots = _with(bots, bot, self.board.starts[bot])
                    scores = _with(scores, home, scores[home] + KILL_POINTS)
                    cells.append(bots[bot])
        return bots, scores, tuple(eaten.values())


class _EquallyLikely(Sequence[Chance]):
    """Makes each result only when it is read, because three dots can move in a million ways."""

    def __init__(self, count: int, result: Callable[[int], Step[CaptureState]]) -> None:
        self._count, self._result = count, result

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        found = range(self._count)[index]
        if isinstance(found, range):
            return [self[each] for each in found]
        return 1 / self._count, self._result(found)


def _with(items: tuple[Any, ...], index: int, value: object) -> Any:
    changed = list(items)
    changed[index] = value
    return tuple(changed)
