"""The controller that turns a person's keys into actions, for any game."""

from caverna import Controller, InteractiveController, KeyEvent, Observation, hookimpl
from caverna_keyboard.chords import ChordKeys
from caverna_keyboard.steering import Steering


class Keyboard(InteractiveController):
    name = "keyboard"
    summary = "You"

    _pending: str | None

    def __init__(self) -> None:
        self.drop_keys()

    def key(self, event: KeyEvent, observation: Observation) -> bool:
        game = observation.game
        if game.keys.chord and self._chord.key(event, game.keys.chord):
            self.prompt = game.keys.chord.ready if self._chord.is_raised else ""
            return True
        action = game.keys.keys.get(event.key)
        if action is None or event.kind == "release":
            return False
        if self._chord.refuses(action, observation):
            observation.say(
                f"Careful: that step would lose. Press {game.keys.chord.hold} to "
                f"{game.keys.chord.verb} again, or repeat the key to go anyway."
            )
        elif game.turns_per_second is None:
            self._pending = action
        else:
            self._steering.turn(action)
        return True

    def act(self, observation: Observation) -> str | None:
        action, self._pending = self._chord.take_action() or self._pending, None
        if action is None and observation.game.turns_per_second is not None:
            return self._steering.next_action(observation)
        return action

    def drop_keys(self) -> None:
        self._chord, self._steering = ChordKeys(), Steering()
        self._pending = None
        self.prompt = ""


@hookimpl
def caverna_controllers() -> list[type[Controller]]:
    return [Keyboard]
