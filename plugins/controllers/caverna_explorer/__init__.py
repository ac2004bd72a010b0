"""`explorer`, a cave agent that knows only what it has seen."""

from caverna import Controller, hookimpl


@hookimpl
def caverna_controllers() -> list[type[Controller]]:
    from caverna_explorer.controller import Explorer

    return [Explorer]
