"""Three agents for Capture, from the weakest to the strongest."""

from caverna import Controller, hookimpl


@hookimpl
def caverna_controllers() -> list[type[Controller]]:
    from caverna_capture_agents.duo import Duo
    from caverna_capture_agents.eater import Eater
    from caverna_capture_agents.tactician import Tactician

    return [Eater, Duo, Tactician]
