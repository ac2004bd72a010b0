"""The pages' drawing of a board, for renderers that run in a browser."""

from importlib.resources import files


def board_script() -> str:
    """JavaScript that draws tiles on a canvas, as the HTML report does.

    It defines `fitBoard`, `drawBoard` and `sampleOf`, each explained in a comment. They take a
    tile as `dataclasses.asdict` gives it.
    """
    return files("caverna.report.pages").joinpath("assets", "board.js").read_text(encoding="utf-8")
