"""What a player sees, said so that any renderer can draw it."""

from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal, Self

from caverna.engine.maze import Cell

Theme = Literal["unicode", "ascii"]
"""Which characters a renderer may use."""
Colour = Literal["default", "grey", "red", "green", "yellow", "blue", "magenta", "cyan", "orange"]
"""A colour by name. Each renderer chooses the shade."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Tile:
    """The look of one kind of cell. Make each once and share it: tiles compare by identity."""

    meaning: str
    """What it is, in a word or two. Legends show this."""
    glyph: str
    """One ASCII character that tells it apart with no colour and no Unicode."""
    symbol: str = ""
    """Two columns of Unicode, which make a square-looking cell."""
    sprite: tuple[str, ...] = ()
    """Two rows of four columns, for a renderer with room to spare."""
    pictures: str = field(default="", repr=False)
    """Square pixel drawings for a large window, one of each size, written side by side.

    A pixel is `.` for none, `#` for the tile's colour, `+` or `-` for a lighter or darker shade of
    it, `o` for white, `x` for black, or the first letter of red, green, yellow, blue, tan or pink.
    """
    colour: Colour = "default"
    """That of its glyph, symbol, sprite and pictures."""
    solid: bool = False
    """It fills its cell, as a wall does."""
    texture: Literal["block", "rock", "maze"] = "block"
    """How solid tiles that touch are drawn: each as a block, as one mass of rock, or as lines."""
    unseen: bool = False
    """It stands for a cell that the player cannot see."""

    def pair(self, theme: Theme) -> str:
        """The two columns that stand for it."""
        if theme == "unicode" and self.symbol:
            return self.symbol
        return self.glyph + (self.glyph if self.solid else " ")

    def picture(self, room: int) -> tuple[str, ...]:
        """The rows of the drawing that best fills `room` pixels, enlarged; none if none fits."""
        rows = self.pictures.split()
        sizes = {len(row) for row in rows if len(row) <= room}
        if not sizes:
            return ()
        # A finer drawing wins over an enlarged one that is little wider.
        size = max(sizes, key=lambda size: (room - room % size + 2 * (room < 2 * size), size))
        times = room // size
        wide = ("".join(pixel * times for pixel in row) for row in rows if len(row) == size)
        return tuple(row for row in wide for _ in range(times))

    def turned(self, direction: str) -> Self:
        """A new tile whose pictures, drawn here facing right, face that direction."""
        rows = [row[::-1] if direction in ("left", "up") else row for row in self.pictures.split()]
        if direction in ("up", "down"):
            squares = (square for _, square in groupby(sorted(rows, key=len), key=len))
            rows = ["".join(column) for square in squares for column in zip(*square, strict=True)]
        return replace(self, pictures=" ".join(rows))

    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(frozen=True, kw_only=True)
class MenuItem:
    """One line of a menu."""

    key: str
    """The key that picks it, or nothing."""
    label: str
    """What it does."""
    selected: bool = False
    """Enter would pick it."""
    detail: str = ""
    """A few words to show beside the label, such as a best result."""
    ticked: bool = False
    """The player has completed it."""


@dataclass(frozen=True, kw_only=True)
class Scene:
    """One screenful. A board, a menu and a help page are all scenes; any part may be empty."""

    kind: Literal["match", "menu", "page", "replay", "map", "editor"] = "match"
    """What sort of screen it is. A menu that lies over a board is a "menu"."""
    animating: bool = False
    """It is one frame of an animation, and not a turn. The scene after the last frame is."""
    title: str = ""
    """What the screen is, in one line."""
    grid: tuple[tuple[Tile, ...], ...] = ()
    """Rows of equal length."""
    origin: Cell = (0, 0)
    """The map cell at the grid's top left."""
    focus: Cell | None = None
    """The grid cell to keep on screen when the grid does not fit."""
    marks: frozenset[Cell] = frozenset()
    """Grid cells to highlight, such as an agent's plan or the navigator's next step."""
    directions: tuple[tuple[Cell, str], ...] = ()
    """Grid cells on which to draw an arrow, each with "up", "down", "left" or "right"."""
    cursor: Cell | None = None
    """The grid cell that the player is choosing with the keys."""
    faults: frozenset[Cell] = frozenset()
    """Grid cells that hold a mistake, in an editor."""
    brush: Tile | None = None
    """The tile of the `legend` that an editor draws with."""
    status: tuple[tuple[str, str], ...] = ()
    """(label, value) pairs."""
    legend: tuple[Tile, ...] = ()
    """The tiles to explain, the most important first."""
    banner: str = ""
    """A few words that must not be missed, such as "Paused"."""
    message: str = ""
    """What has just happened."""
    text: tuple[str, ...] = ()
    """Lines of a page, shown above the menu. With a grid, a note that stays beside it."""
    menu: tuple[MenuItem, ...] = ()
    """The choices, from the top down."""
    hints: tuple[tuple[str, str], ...] = ()
    """(key, what it does) pairs."""
    side: "Scene | None" = None
    """A map or a preview to show beside the rest if there is room: its title, grid and text."""
    light: float = 0
    """How many cells from the focus the light reaches. With 0, all the grid is lit alike."""
    captions: tuple[tuple[Cell, str], ...] = ()
    """Short texts to show over grid cells, such as the points won there."""
    gauges: tuple[tuple[str, float], ...] = ()
    """(label, share from 0 to 1) pairs, for what is running out."""

    def with_tile(self, cell: Cell, tile: Tile) -> Self:
        """A copy with one cell of the grid changed, as for a frame of an animation."""
        x, y = cell
        row = (*self.grid[y][:x], tile, *self.grid[y][x + 1 :])
        return replace(self, grid=(*self.grid[:y], row, *self.grid[y + 1 :]))


@dataclass(frozen=True, kw_only=True)
class Frame:
    """One picture of an animation."""

    scene: Scene
    """What to show."""
    seconds: float
    """For how long, at normal speed."""
    ready: bool = False
    """Play starts afresh from this picture, so a person gets a countdown in its place."""
