"""A cave while it is being dug."""

WALL, FLOOR, START, EXIT, MONSTER, ARROW = b"# SXPA"

Doorway = tuple[int, int]
"""A narrow place and the spot behind it: room for one guard or two."""


class Rock:
    """Solid at first. A spot is the index `y * width + x`, which takes less memory than a pair."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.marks = bytearray([WALL]) * (width * height)
        self.steps = (-width, width, -1, 1)

    def spot(self, x: int, y: int) -> int:
        return y * self.width + x

    def dig(self, x: int, y: int) -> None:
        self.marks[y * self.width + x] = FLOOR

    def floor(self) -> list[int]:
        return [spot for spot, mark in enumerate(self.marks) if mark == FLOOR]

    def rows(self) -> list[str]:
        text = self.marks.decode()
        return [text[begin : begin + self.width] for begin in range(0, len(text), self.width)]
