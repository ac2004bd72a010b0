"""Hold one key and press another, on terminals that report releases and on those that do not."""

from random import Random
from typing import Any

from caverna import Chord, KeyEvent, Observation

_STEPS_OF_DOUBT = 3


class ChordKeys:
    """A chord is a held key and a second key, such as Space and a direction to shoot.

    If the terminal reports no releases, a hold looks like a tap. So one press raises the chord
    until it is used. After that the key may still be down, so for a few steps a move that would
    lose uses the chord instead.
    """

    def __init__(self) -> None:
        self.is_raised = False
        self._expects_release = False
        """Set by the held key itself, since some terminals report releases only for arrows."""
        self._steps_of_doubt = 0
        """For this many more steps, the key that fired may still be held down."""
        self._fired_with: str | None = None
        self._refused: tuple[Any, str] | None = None

    @property
    def may_still_be_held(self) -> bool:
        """If so, a step that would lose uses the chord instead."""
        return self._steps_of_doubt > 0

    def end_doubt(self) -> None:
        self._steps_of_doubt, self._refused = 0, None

    def takes(self, event: KeyEvent, chord: Chord) -> bool:
        """Whether the key only raises or lowers the chord, or repeats one that has just fired."""
        if event.key == chord.hold:
            # Never a toggle: a held key repeats.
            self.is_raised, self._expects_release = event.kind != "release", event.kind != "tap"
            if self._expects_release:
                self.end_doubt()
            return True
        if event.key == self._fired_with:
            if event.kind == "repeat":  # neither fire again, nor walk after the shot
                return True
            self._fired_with = None
        if self.is_raised and event.key == "escape" and event.kind != "release":
            self.is_raised = False
            self.end_doubt()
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
        elif not (self.may_still_be_held and plain and _loses(plain, observation)):
            self._steps_of_doubt = max(self._steps_of_doubt - 1, 0)
            return plain
        elif chord.keys[key] not in observation.actions:
            insists, self._refused = self._refused == (state, plain), (state, plain)
            return plain if insists else None
        self._fired_with = key
        self._steps_of_doubt = 0 if self._expects_release else _STEPS_OF_DOUBT
        return chord.keys[key]

    def lower(self) -> None:
        """Call it when a release may have been missed. It leaves `may_still_be_held` alone."""
        self.is_raised, self._fired_with, self._refused = False, None, None


def _loses(action: str, observation: Observation) -> bool:
    game = observation.game
    return bool(game.outcome(game.step(observation.state, action, Random(0)).state) == "lost")
