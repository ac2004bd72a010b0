"""The controller that turns a person's keys into actions, for any game."""

from collections import deque

from caverna import Chord, Controller, InteractiveController, KeyEvent, Observation, hookimpl
from caverna_keyboard.chords import ChordKeys
from caverna_keyboard.steering import Steering

_TYPED_AHEAD = 8  # while an opponent thinks
_SECONDS_OF_DOUBT = 2


class Keyboard(InteractiveController):
    name = "keyboard"
    summary = "You"

    def __init__(self) -> None:
        self._chord, self._steering = ChordKeys(), Steering()
        self._pending: deque[str] = deque()
        self._chord_keys: Chord | None = None

    def key(self, event: KeyEvent, observation: Observation) -> bool:
        chord = observation.game.keys.chord
        taken = bool(chord and self._chord.takes(event, chord)) or self._move(event, observation)
        self._chord_keys = chord
        self._update_prompt()
        return taken

    def act(self, observation: Observation) -> str | None:
        if self._pending:
            return self._pending.popleft()
        is_real_time = observation.game.turns_per_second is not None
        return self._steering.next_action(observation) if is_real_time else None

    def drop_keys(self) -> None:
        self._chord.lower()
        self._steering = Steering()
        self._pending.clear()
        self._update_prompt()

    def time_out(self) -> None:
        self._chord.end_doubt()
        self._update_prompt()

    def _update_prompt(self) -> None:
        chord, self.prompt, self.prompt_seconds = self._chord_keys, "", None
        if chord and self._chord.is_raised:
            self.prompt = chord.ready
        elif chord and self._chord.may_still_be_held:
            self.prompt = f"{chord.hold.capitalize()} may still be held"
            self.prompt_seconds = _SECONDS_OF_DOUBT

    def _move(self, event: KeyEvent, observation: Observation) -> bool:
        game, key = observation.game, event.key
        chord, plain = game.keys.chord, game.keys.keys.get(key)
        is_chorded = self._chord.is_raised and key in chord.keys
        if event.kind == "release" or not (plain or is_chorded):
            return False
        action = self._chord.action(key, chord, observation) if chord else plain
        if action is None:
            observation.say(
                f"Careful: that step would lose, and you cannot {chord.verb} now. "
                "Press the key again to go anyway."
            )
        elif game.turns_per_second is None:
            if len(self._pending) < (1 if event.kind == "repeat" else _TYPED_AHEAD):
                self._pending.append(action)
        elif action == plain:
            self._steering.turn(action)
        else:
            self._pending = deque([action])
        return True


@hookimpl
def caverna_controllers() -> list[type[Controller]]:
    return [Keyboard]
