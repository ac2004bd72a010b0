"""The remembered cave as zones of floor, parted by monsters."""

from dataclasses import dataclass, field

from caverna_explorer.memory import AROUND, ARROW, CLEAR, EXIT, MONSTER, UNSEEN, WALL, Memory, Place


@dataclass(eq=False)
class Zone:
    guards: list[Place] = field(default_factory=list)
    """The monsters that touch it."""
    arrows: int = 0
    has_exit: bool = False
    has_unexplored: bool = False


class ZoneMap:
    """Zones are traced when first asked for. If `optimistic`, it takes unseen floor to be empty."""

    def __init__(self, memory: Memory, *, optimistic: bool) -> None:
        self._memory = memory
        self._walkable = CLEAR + UNSEEN if optimistic else CLEAR
        self._zones: dict[Place, Zone] = {}
        self.home = self._zone_at(memory.here)

    def opened_by(self, monster: Place) -> list[Zone]:
        """The zones that become one when this monster is killed, including its own cell."""
        marks = self._memory.marks
        beside = [monster + s for s in AROUND if marks.get(monster + s, WALL) in self._walkable]
        return list(dict.fromkeys(map(self._zone_at, [monster, *beside])))

    def _zone_at(self, start: Place) -> Zone:
        if start in self._zones:
            return self._zones[start]
        marks, unexplored = self._memory.marks, self._memory.unexplored
        zone = self._zones[start] = Zone()
        spreads = marks[start] != MONSTER
        places = [start]
        for place in places:
            zone.arrows += marks[place] == ARROW
            zone.has_exit |= marks[place] == EXIT
            for step in AROUND:
                near = place + step
                mark = marks.get(near, WALL)
                zone.has_unexplored |= near in unexplored
                if mark == MONSTER:
                    zone.guards.append(near)
                elif spreads and mark in self._walkable and near not in self._zones:
                    self._zones[near] = zone
                    places.append(near)
        return zone
