"""The bundled maps. Each folder `GAME/SET/` is a map set, described by its `about.txt`."""

from collections.abc import Iterator
from pathlib import Path

from caverna import MapSet, hookimpl


@hookimpl
def caverna_map_sets() -> Iterator[MapSet]:
    for about in Path(__file__).parent.glob("*/*/about.txt"):
        folder = about.parent
        yield MapSet(
            name=folder.name,
            game=folder.parent.name,
            paths=tuple(sorted(path for path in folder.glob("[!.]*") if path != about)),
            summary=about.read_text(encoding="utf-8").strip(),
        )
