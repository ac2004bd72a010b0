"""Hold one key and press another, on terminals that report releases and on those that do not."""

from random import Random

from caverna import Chord, KeyEvent, Observation


class ChordKeys:
    """Without releases a hold looks like a tap, so the chord stays raised until it is used."""

    def __init__(self) -> None:
        self.is_raised = False
        self._action: str | None = None
        self._may_still_be_held = False
        self._fired_with: str | None = None

    def key(self, event: KeyEvent, chord: Chord) -> bool:
        """Whether the key was part of the chord."""
        if event.key == chord.hold:
            # Never a toggle: a held key repeats.
            self.is_raised, self._may_still_be_held = event.kind != "release", False
            return True
        if event.key == self._fired_with:
            if event.kind == "repeat":  # neither fire again, nor walk after the shot
                return True
            self._fired_with = None
        if not self.is_raised or event.kind == "release":
            return False
        if event.key == "escape":
            self.is_raised = False
            return True
        if event.key not in chord.keys:
            return False
        self._action, self._fired_with = chord.keys[event.key], event.key
        if event.kind == "tap":
            self.is_raised, self._may_still_be_held = False, True
        return True

    def take_action(self) -> str | None:
        action, self._action = self._action, None
        return action

    def refuses(self, action: str, observation: Observation) -> bool:
        """Once after the chord: would this lose the game for someone who thinks it is held?"""
        suspect, self._may_still_be_held = self._may_still_be_held, False
        game = observation.game
        return (
            suspect
            and game.outcome(game.step(observation.state, action, Random(0)).state) == "lost"
        )
