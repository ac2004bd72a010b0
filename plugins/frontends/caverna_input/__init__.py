"""Input sources: the terminal, and a script of keys."""

from caverna import InputSource, hookimpl


@hookimpl
def caverna_input_sources() -> list[type[InputSource]]:
    from caverna_input.script import Script
    from caverna_input.terminal import Terminal

    return [Terminal, Script]
