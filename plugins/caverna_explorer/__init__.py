"""`explorer`, a cave agent that knows only what it has seen."""

from caverna import Controller, hookimpl

__all__: list[str] = []


@hookimpl
def caverna_controllers() -> list[type[Controller]]:
    from caverna_explorer.controller import Explorer

    return [Explorer]
