"""The play loop on a clock that the test turns."""

import time

from caverna import Clock, KeyEvent, PlayLoop, PointerEvent
from caverna.game_loading import read_map
from caverna.maps.sets import find_map
from caverna.play.match_screen import MatchScreen
from caverna.play.menus.main_menu import main_menu
from caverna.play.selection import Selection
from caverna.play.session import Session
from caverna.replays.recorder import Recorder


def glyphs(scene):
    return ["".join(tile.glyph for tile in row) for row in scene.grid]


class Sitting:
    def __init__(self, loop, session=None):
        self.loop, self.session = loop, session

    @classmethod
    def at(
        cls,
        registry,
        map,
        *,
        menu=False,
        agent=None,
        opponents=(),
        attended=False,
        record=None,
        fog=False,
        seat=0,
        seed=1,
        **overrides,
    ):
        """Unless `attended`, the keys are taken for a script's."""
        file = find_map(map, registry.map_sets)
        game, _ = read_map(file, None, registry)
        chosen = Selection(
            game=game,
            map=file,
            agent=agent,
            opponents=opponents,
            watch=bool(agent),
            fog=fog,
            seat=seat,
            overrides=overrides,
        )
        clock = Clock(live=False)
        session = Session(
            registry,
            clock,
            chosen,
            match_screen=MatchScreen,
            main_menu=main_menu,
            recorder=Recorder(record),
            seed=seed,
            attended=attended,
        )
        session.open_menu(recall=True, game=None) if menu else session.start(chosen)
        return cls(PlayLoop(session.stack, clock, {}), session)

    def press(self, keys):
        """Such as "right space:press up:release"."""
        for word in keys.split():
            key, _, kind = word.partition(":")
            self.loop.key(KeyEvent(key=key, kind=kind or "tap"))
            self.wait(0)
        return self

    def click(self, **target):
        for kind in ("press", "release"):
            self.loop.pointer(PointerEvent(kind=kind, **target))
        return self.wait(0)

    def wait(self, seconds, late_by=0):
        """With `late_by`, each tick comes that long after it was due."""
        loop, clock = self.loop, self.loop.clock
        end = clock.now() + seconds
        while not loop.finished and loop.deadline is not None and loop.deadline <= end:
            clock.sleep(
                loop.deadline - clock.now() + late_by + 1e-12 * (loop.deadline > clock.now())
            )
            loop.tick()
        clock.sleep(end - clock.now())
        return self

    def until(self, condition):
        """For an answer from the solver's thread, which takes real time."""
        give_up = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < give_up, self.scene
            time.sleep(0.002)
            self.wait(0.05)
        return self

    def ask(self, keys):
        """Press keys that set the solver thinking, and wait for its answer."""
        return self.press(keys).until(lambda: self.scene.message != "Thinking...")

    def next_frame(self):
        return self.wait(self.loop.deadline - self.loop.clock.now() + 1e-9)

    @property
    def scene(self):
        return self.loop.scene

    @property
    def status(self):
        return dict(self.scene.status)

    @property
    def turns(self):
        return int(self.status["Turns"].split()[0])

    @property
    def rows(self):
        return glyphs(self.scene)

    @property
    def selected(self):
        return next(item.label for item in self.scene.menu if item.selected)

    @property
    def labels(self):
        return [" ".join(item.label.split()) for item in self.scene.menu]
