"""The user's own settings file, and where Caverna keeps things."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from caverna.engine.keys import NAMED_KEYS
from caverna.engine.options import Choice, Number, Option, Settings
from caverna.engine.scene import Theme
from caverna.maps.settings import resolve_settings
from caverna.support.errors import did_you_mean
from caverna.support.textfile import EmptyFile

THEMES = ("auto", *get_args(Theme))


@dataclass(frozen=True, kw_only=True)
class _KeyPairs(Option):
    def parse(self, text: str) -> dict[str, str]:
        pairs = {}
        for word in text.lower().split():
            # Either key may itself be "=", and people put commas between pairs.
            rest, _, meant = word[1:].partition("=")
            typed, meant = word[0] + rest, meant.rstrip(",;") or meant
            if not meant:
                raise ValueError(f"must be pairs such as j=left, with no spaces. '{word}' is not.")
            for key in (typed, meant):
                if len(key) > 1 and key not in NAMED_KEYS:
                    raise ValueError(f"there is no key '{key}'.{did_you_mean(key, NAMED_KEYS)}")
            pairs[typed] = meant
        return pairs


_OPTIONS = (
    Number(name="Version", summary="Of this file's format", default=1, least=1, most=1, whole=True),
    Option(name="Renderer", summary="The default for --renderer", default="tui"),
    Choice(name="Theme", summary="The default for --theme", default="auto", choices=THEMES),
    _KeyPairs(name="Keys", summary="Keys that stand for others", default={}),
)


def settings_path() -> Path:
    return _folder(for_settings=True) / "settings.txt"


def data_folder() -> Path:
    """Where scores, progress and random maps are kept."""
    return _folder(for_settings=False)


def load_preferences() -> Settings:
    if os.path.exists(settings_path()):
        with suppress(EmptyFile):
            return resolve_settings(_OPTIONS, config=settings_path())
    return resolve_settings(_OPTIONS)


def _folder(*, for_settings: bool) -> Path:
    from platformdirs import user_config_path, user_data_path  # most commands need neither

    usual = user_config_path if for_settings else user_data_path
    return Path(os.environ.get("CAVERNA_HOME") or usual("caverna"))
