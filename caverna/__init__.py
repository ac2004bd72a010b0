"""A plugin framework for terminal grid games. `__init__.pyi` lists the public names."""

import lazy_loader

# Names load on first use, so that an agent's process does not import the command line.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
