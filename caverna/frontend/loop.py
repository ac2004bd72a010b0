"""The passive play loop: it takes keys and ticks, and offers a scene and a deadline."""

from collections.abc import Mapping
from dataclasses import replace

from caverna.engine.keys import KeyEvent, PointerEvent
from caverna.engine.scene import Scene
from caverna.frontend.clock import Clock
from caverna.frontend.screen import ScreenStack
from caverna.support.errors import printable


class PlayLoop:
    """Never waits and never draws, so the flow is the same under every renderer."""

    def __init__(self, stack: ScreenStack, clock: Clock, aliases: Mapping[str, str]) -> None:
        self.clock = clock
        """The time that `deadline` is on."""
        self._aliases = aliases
        self._stack = stack
        self._scene: Scene | None = None

    @property
    def finished(self) -> bool:
        """Whether the player has quit."""
        return not self._stack

    @property
    def scene(self) -> Scene:
        """What to show now."""
        if self._scene is None:
            self._scene = _escaped(self._stack.top.scene())
        return self._scene

    @property
    def deadline(self) -> float | None:
        """When to call `tick` next, on `clock`; None while only a key can change anything."""
        return self._stack.top.deadline()

    @property
    def needs_keys(self) -> bool:
        """Whether only a person's keys can take play further, so that it ends if they have."""
        return self._stack.top.needs_keys()

    def key(self, event: KeyEvent) -> None:
        """Pass on a key from the player."""
        self._scene = None
        screen = self._stack.top
        aliases = {} if screen.takes_text else self._aliases
        meant = aliases.get(event.typed) or aliases.get(event.key, event.key)
        screen.key(replace(event, key=meant))

    def pointer(self, event: PointerEvent) -> None:
        """Pass on a click, a drag or a touch, with what it points at filled in."""
        self._scene = None
        self._stack.top.pointer(event)

    def may_quit(self) -> bool:
        """Call it on Ctrl-C. False if work would be lost: the player is then asked what to do."""
        self._scene = None
        return self._stack.may_quit()

    def tick(self) -> None:
        """Do what is due. It is harmless to call this early."""
        deadline = self.deadline
        if deadline is not None and deadline <= self.clock.now():
            self._scene = None
            self._stack.top.tick()

    def interrupt(self) -> None:
        """The player cannot see or type for now, so a real-time game pauses."""
        self._scene = None
        self._stack.top.interrupt()


def _escaped(scene: Scene) -> Scene:
    """Map names, titles and agents' words all pass through here on their way to a terminal."""
    return replace(
        scene,
        title=printable(scene.title),
        status=tuple((printable(label), printable(value)) for label, value in scene.status),
        banner=printable(scene.banner),
        message=printable(scene.message),
        text=tuple(map(printable, scene.text)),
        menu=tuple(
            replace(item, label=printable(item.label), detail=printable(item.detail))
            for item in scene.menu
        ),
        captions=tuple((cell, printable(text)) for cell, text in scene.captions),
        gauges=tuple((printable(label), share) for label, share in scene.gauges),
        side=scene.side and _escaped(scene.side),
    )
