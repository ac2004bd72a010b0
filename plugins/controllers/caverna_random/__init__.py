"""The agent that every other should beat."""

from caverna import Controller, Observation, hookimpl


class RandomController(Controller):
    name = "random"
    summary = "Any action that does something"

    def act(self, observation: Observation) -> str:
        return observation.actions[int(observation.rng.random() * len(observation.actions))]


@hookimpl
def caverna_controllers() -> list[type[Controller]]:
    return [RandomController]
