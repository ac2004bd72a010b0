"""Screens, and the stack that they lie on."""

from caverna.engine.keys import KeyEvent, PointerEvent
from caverna.engine.scene import Scene


class Screen:
    """A match, a menu or a tool's own screen. It never draws, reads keys or waits.

    Screens lie on a stack, and only the top one gets keys and time.
    """

    takes_text: bool = False
    """Keys reach it as they were typed, whatever the user's setting `Keys` says."""

    def scene(self) -> Scene:
        """What to show. Asked again after each key, pointer event and tick."""
        return Scene()

    def key(self, event: KeyEvent) -> None:
        """Take a key. Releases and repeats come here too."""

    def pointer(self, event: PointerEvent) -> None:
        """Take a click, a drag or a touch."""

    def deadline(self) -> float | None:
        """When `tick` is next due, on the clock of play. None while only the player can act."""
        return None

    def tick(self) -> None:
        """The `deadline` has come."""

    def needs_keys(self) -> bool:
        """False while it would get somewhere with nobody at the keyboard."""
        return True

    def may_quit(self) -> bool:
        """Ctrl-C was pressed, here or on a screen above. To refuse, say why and return False."""
        return True

    def interrupt(self) -> None:
        """The player cannot see the screen for now."""

    def resume(self) -> None:
        """It has become the top screen, for the first time or again."""

    def close(self) -> None:
        """It has left the stack. This is called however play ends."""


class ScreenStack:
    """Play is over when it is empty."""

    def __init__(self) -> None:
        self._screens: list[Screen] = []

    def __bool__(self) -> bool:
        return bool(self._screens)

    @property
    def top(self) -> Screen:
        """A blank one once play is over: an event loop may deliver one more key or tick."""
        return self._screens[-1] if self._screens else Screen()

    def push(self, screen: Screen) -> None:
        self._screens.append(screen)
        screen.resume()

    def pop(self) -> None:
        self._screens.pop().close()
        self.top.resume()

    def pop_to(self, screen: Screen) -> None:
        if self.top is not screen:
            self.clear(above=screen)
            screen.resume()

    def clear(self, *, above: Screen | None = None) -> None:
        while self._screens and self.top is not above:
            self._screens.pop().close()

    def may_quit(self) -> bool:
        return all(screen.may_quit() for screen in self._screens[::-1])
