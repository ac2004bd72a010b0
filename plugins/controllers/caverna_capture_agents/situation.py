"""What a team knows at its move, from the state or, under fog, from the view."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from caverna import Cell, Maze, Observation

FAR = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Situation:
    maze: Maze
    team: int
    bot: int
    """Which of the team's two moves now."""
    me: Cell
    mate: Cell
    enemies: tuple[Cell, ...]
    """Those in sight."""
    food: Collection[Cell]
    """What the team can eat."""
    own_food: Collection[Cell]
    lead: int
    """The team's points less the enemy's."""

    def is_home(self, cell: Cell) -> bool:
        return (2 * cell[0] >= self.maze.width) == self.team

    def distance(self, start: Cell, goal: Cell) -> int:
        """The maze caches distances by their goal, so pass the cell that repeats as the goal."""
        found = self.maze.distance(start, goal)
        return FAR if found is None else found

    def danger(self) -> set[Cell]:
        """The cells in the other half that an enemy is on, or can reach in one move."""
        reach = (
            cell
            for enemy in self.enemies
            for cell in (enemy, *self.maze.neighbours(enemy).values())
        )
        return {cell for cell in reach if not self.is_home(cell)}

    def moves(self) -> dict[str, Cell]:
        return {**self.maze.neighbours(self.me), "stay": self.me}

    def way_to(self, goals: Iterable[Cell], avoid: Collection[Cell]) -> list[str] | None:
        goals = [cell for cell in goals if cell not in avoid]
        return self.maze.shortest_path(self.me, goals, avoid=avoid)


class Reader:
    """Reads one match's observations. It keeps the maze, and with it the distances."""

    def __init__(self) -> None:
        self._maze: Maze | None = None

    def read(self, observation: Observation) -> Situation:
        if observation.state is None:
            return self._read_view(observation)
        state, team = observation.state, observation.player
        bot = state.moves % 4
        return Situation(
            maze=observation.game.maze,
            team=team,
            bot=bot // 2,
            me=state.bots[bot],
            mate=state.bots[bot ^ 2],
            enemies=state.bots[1 - team :: 2],
            food=state.food[1 - team],
            own_food=state.food[team],
            lead=state.scores[team] - state.scores[1 - team],
        )

    def _read_view(self, observation: Observation) -> Situation:
        view, team = observation.view, observation.player
        maze = self._maze = self._maze or Maze(view.rows)
        mate, *enemies = (
            (view.facts[f"{name}_x"], view.facts[f"{name}_y"])
            for name in ("mate", "enemy0", "enemy1")
        )
        halves: tuple[set[Cell], set[Cell]] = set(), set()
        for y, row in enumerate(view.rows):
            for x, glyph in enumerate(row):
                if glyph == ".":
                    halves[2 * x >= maze.width].add((x, y))
        return Situation(
            maze=maze,
            team=team,
            bot=view.facts["bot"],
            me=view.position,
            mate=mate,
            enemies=tuple(cell for cell in enemies if maze.is_open(cell)),
            food=halves[1 - team],
            own_food=halves[team],
            lead=view.facts["score"] - view.facts["enemy_score"],
        )
