"""Input sources: the terminal, and a script of keys."""

from caverna import InputSource, hookimpl
from caverna_input.script import Script
from caverna_input.terminal import Terminal


@hookimpl
def caverna_input_sources() -> list[type[InputSource]]:
    return [Terminal, Script]
