"""The start and the end of a life or a level. Scripts of keys rely on how long each takes."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from caverna import Frame, Scene, Step
from caverna_pacman import look
from caverna_pacman.events import Caught, Ending
from caverna_pacman.state import PacManState

_READY_SECONDS = 1.5
_DEATH = (look.PACMAN, look.BITING["up"], look.SHRINKING, look.CAUGHT, look.FLOOR)
_SECONDS_A_DEATH_FRAME = 0.18
_SECONDS_A_FLASH, _CLEARED_SECONDS = 0.2, 0.4


def ready(scene: Scene) -> Frame:
    return Frame(scene=replace(scene, banner="Ready!"), seconds=_READY_SECONDS, ready=True)


def endings(step: Step[PacManState], draw: Callable[[PacManState], Scene]) -> Iterator[Frame]:
    for event in step.events:
        if isinstance(event, Ending):
            scene = draw(event.moment)
            yield from _death(scene) if isinstance(event, Caught) else _cleared(scene, event.text)
            if step.state.lives and step.state.dots_left:
                yield ready(draw(step.state))


def _death(scene: Scene) -> Iterator[Frame]:
    assert scene.focus
    for tile in _DEATH:
        yield Frame(scene=scene.with_tile(scene.focus, tile), seconds=_SECONDS_A_DEATH_FRAME)


def _cleared(scene: Scene, words: str) -> Iterator[Frame]:
    white = tuple(tuple(look.FLASHING_WALL if t.solid else t for t in row) for row in scene.grid)
    for grid in (white, scene.grid, white):
        yield Frame(scene=replace(scene, grid=grid), seconds=_SECONDS_A_FLASH)
    yield Frame(scene=replace(scene, banner=words.removesuffix(".")), seconds=_CLEARED_SECONDS)
