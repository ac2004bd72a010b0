"""Hold one key and press another, on terminals that report releases and on those that do not."""

from random import Random
from typing import Any

from caverna import Chord, KeyEvent, Observation


class ChordKeys:
    """Without releases a hold looks like a tap, so the chord stays raised until it is used."""

    def __init__(self) -> None:
        self.is_raised = False
        self._expects_release = False
        """Judged by how the held key itself arrived: some terminals report only the arrows'."""
        self._may_still_be_held = False
        self._fired_with: str | None = None
        self._refused: tuple[Any, str] | None = None

    def takes(self, event: KeyEvent, chord: Chord) -> bool:
        """Whether the key only raises or lowers the chord, or repeats one that has just fired."""
        if event.key == chord.hold:
            # Never a toggle: a held key repeats.
            self.is_raised, self._expects_release = event.kind != "release", event.kind != "tap"
            self._may_still_be_held &= event.kind == "tap"
            return True
        if event.key == self._fired_with:
            if event.kind == "repeat":  # neither fire again, nor walk after the shot
                return True
            self._fired_with = None
        if self.is_raised and event.key == "escape" and event.kind != "release":
            self.is_raised = False
            return True
        return False

    def action(self, key: str, chord: Chord, observation: Observation) -> str | None:
        """What a key of the game does now. None refuses it."""
        game, state = observation.game, observation.state
        plain: str | None = game.keys.keys.get(key)
        if key not in chord.keys:
            return plain
        if self.is_raised:
            self.is_raised = self._expects_release
            self._may_still_be_held = not self._expects_release
        elif not (self._may_still_be_held and plain and _loses(plain, observation)):
            return plain
        elif chord.keys[key] not in observation.actions:
            insists, self._refused = self._refused == (state, plain), (state, plain)
            return plain if insists else None
        self._fired_with = key
        return chord.keys[key]

    def lower(self) -> None:
        """A release may have been missed. A key that never reports one may be held even now."""
        self.is_raised, self._fired_with, self._refused = False, None, None


def _loses(action: str, observation: Observation) -> bool:
    game = observation.game
    return bool(game.outcome(game.step(observation.state, action, Random(0)).state) == "lost")
