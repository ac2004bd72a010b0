"""Input sources: the terminal, and a script of keys."""

import sys

from caverna import InputSource, hookimpl


@hookimpl
def caverna_input_sources() -> list[type[InputSource]]:
    from caverna_input.script import Script

    if sys.platform == "win32":
        from caverna_input.console import Console as Terminal
    else:
        from caverna_input.terminal import Terminal

    return [Terminal, Script]
