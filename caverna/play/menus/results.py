"""Pages of results: a map's best, and the ending of a set."""

from dataclasses import replace
from functools import partial

from caverna.engine.scene import Scene
from caverna.frontend.menu import Menu, MenuRow, letters_for
from caverna.frontend.pages import Pages
from caverna.play.playlist import Playlist
from caverna.play.saves.scores import KEPT
from caverna.play.session import Session
from caverna.support.errors import counted


def show_scores(session: Session) -> None:
    """A table for each choice of settings, the present one first."""
    selection, records = session.selection, session.records
    scores = records.scores.peek().on(selection.game.name, selection.map)
    present = selection.conditions(replace(selection, watch=False).settings)
    lines: list[str] = []
    for settings in sorted({each.settings for each in scores}, key=lambda s: (s != present, s)):
        table = [each for each in scores if each.settings == settings][:KEPT]
        lines += ["", settings or "The usual settings"]
        lines += [f"{n:2}. {each.score:9,.0f}  {each.date}" for n, each in enumerate(table, 1)]
    title, notice = f"Best scores: {selection.map.name}", records.take_notice()
    session.stack.push(Pages(session.stack, title, lines[1:] or ["No scores yet."], message=notice))


def show_ending(session: Session, playlist: Playlist) -> None:
    progress, selection = session.records.progress.peek(), session.selection
    results = [progress.results(playlist.game, file) for file in playlist.maps]
    wins = [each[0] for each in results if each]
    lines = [f"You have won every map of {playlist.name}, all {len(wins)}.", ""]
    if selection.is_puzzle:
        turns, par = sum(win.turns for win in wins), sum(win.par or win.turns for win in wins)
        on_par = sum(0 < win.turns <= win.par for win in wins)
        lines.append(f"Your bests add up to {counted(turns, 'turn')}, against a par of {par:,}.")
        lines.append(f"On par: {on_par} of {len(wins)}.")
    unaided = sum(any(not win.aids for win in each) for each in results)
    lines += [f"Without undo or hints: {unaided} of {len(wins)}.", ""]
    unfinished = [each for each in session.playlists() if progress.unwon(each)]
    unfinished.sort(key=lambda each: -len(each.maps))  # the most to play first
    letters = letters_for((each.name for each in unfinished), taken="mq")
    entries = [
        MenuRow(
            key,
            f"On to {each.name}",
            partial(session.start, replace(selection, map=progress.unwon(each)[0])),
            note=each.summary,
        )
        for key, each in zip(letters, unfinished, strict=True)
    ]
    entries += [
        MenuRow("m", "Main menu", session.show_main_menu),
        MenuRow("q", "Quit", session.stack.clear),
    ]
    backdrop = Scene(title="Well done!", banner=f"{playlist.name} complete", text=tuple(lines))
    session.stack.push(Menu(backdrop, entries, back=session.stack.pop))
