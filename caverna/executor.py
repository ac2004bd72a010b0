"""The contract of whatever runs a tournament's matches."""

from abc import ABC
from typing import ClassVar


class Executor(ABC):
    name: ClassVar[str]
    summary: ClassVar[str] = ""
