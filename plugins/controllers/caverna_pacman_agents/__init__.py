"""Agents for Pac-Man. They use only what any other agent is given."""

from caverna import Controller, hookimpl


@hookimpl
def caverna_controllers() -> list[type[Controller]]:
    from caverna_pacman_agents.greedy import Greedy
    from caverna_pacman_agents.lookahead import Lookahead

    return [Greedy, Lookahead]
