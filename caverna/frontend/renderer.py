"""The contract of what draws scenes."""

from abc import ABC, abstractmethod

from caverna.engine.scene import Scene, Theme
from caverna.frontend.clock import Clock
from caverna.frontend.driver import Driver
from caverna.frontend.input_source import Device, InputSource
from caverna.frontend.loop import PlayLoop


class Renderer(Device, ABC):
    """Scenes arrive with control characters already spelt out."""

    def __init__(self, *, clock: Clock, argument: str = "", theme: Theme = "unicode") -> None:
        super().__init__(clock=clock, argument=argument)
        self.theme = theme
        """Which characters it may use."""

    @abstractmethod
    def draw(self, scene: Scene) -> None:
        """Show the scene. Called when it has changed, and when the terminal has."""

    def run(self, loop: PlayLoop, source: InputSource) -> None:
        """Drive play to its end. Override it only if you have an event loop of your own."""
        Driver(loop, self, self.draw, source).run()
