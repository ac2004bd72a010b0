"""What a renderer with a window of its own, and a plugin with screens of its own, can rely on."""

import re
from pathlib import Path

import pytest

import caverna
from caverna import Registry, Scene, Screen, Tool, hookimpl, parse_game
from tests.command import caverna as run
from tests.play.sitting import Sitting

WINDOW = """
from caverna import InputSource, KeyEvent, PointerEvent, Renderer, hookimpl

class Keys(InputSource):
    live = True
    def read(self, timeout):
        self.clock.sleep(timeout)
        self.window.is_hidden = (event := self.events.pop(0)) == "hide"
        return [] if isinstance(event, str) else [event]

class Window(Renderer):
    name = "window"
    live = uses_pointer = True
    is_hidden = False
    def input_source(self):
        keys = Keys(clock=self.clock)
        keys.window, keys.events = self, [EVENTS, KeyEvent(key="ctrl-c")]
        return keys
    def locate(self, event):
        return PointerEvent(cell=event.position)
    def draw(self, scene):
        print(scene.kind, scene.banner, dict(scene.status).get("Turns"), flush=True)

@hookimpl
def caverna_renderers():
    return [Window]
"""


@pytest.mark.parametrize(
    ("name", "flags", "events", "last"),
    [
        ("a.pacmap", [], '*["wait"] * 9', "match Ready! 0"),
        ("a.cave", [], 'PointerEvent(position=(2, 0)), "wait"', "match  1"),
        ("a.cave", ["--agent=astar"], '*["hide"] * 15', "match  0"),
    ],
    ids=["its keys are a person's", "a click is located", "nothing moves while it is hidden"],
)
def test_a_renderer_with_its_own_keys(install, save, name, flags, events, last):
    install("window", WINDOW.replace("EVENTS", events))
    path = save("#S   X#" if name == "a.cave" else "*C  .*", name)
    printed = run("play", path, "--renderer=window", *flags, stdin="", status=130).stdout
    assert printed.splitlines()[-1] == last


class Sketch(Screen):
    def __init__(self, stage):
        self.stage = stage

    def scene(self):
        return Scene(kind="editor")

    def key(self, event):
        self.stage.play(parse_game("#S X#", registry=self.stage.registry))

    def may_quit(self):
        return False


class Sketcher(Tool):
    name = "Zigzag"

    def open(self, stage, game, path):
        stage.push(Sketch(stage))

    @staticmethod
    @hookimpl
    def caverna_tools():
        return [Sketcher]


@pytest.mark.parametrize("keys", ["right q", "right p q", "r right right escape", "d d r d d q"])
def test_a_tool_lets_a_map_be_tried_and_gets_the_screen_back(home, keys):
    sitting = Sitting.at(Registry({"it": Sketcher}), "01-daylight", menu=True, attended=True)
    assert sitting.press("z x").scene.kind == "match"
    assert not sitting.loop.may_quit()
    assert sitting.press(keys).scene.kind == "editor"
    assert not home.exists()


def test_every_key_of_the_hints_is_reserved(registry):
    hints = Sitting.at(registry, "01-daylight").press("right u").scene.hints
    assert {key for key, _ in hints if len(key) == 1} <= caverna.RESERVED_KEYS.keys()


@pytest.mark.parametrize(("command", "keys"), [("count", "x x q"), ("menu", "n x x q q")])
def test_the_manuals_screen_opens_from_a_command_and_from_the_menu(install, command, keys):
    page = (Path(__file__).parents[2] / "docs/renderers.md").read_text(encoding="utf-8")
    install("counter", re.search(r"# counter.py\n(.*?)```", page, re.DOTALL)[1])
    assert "2 keys" in run(command, "--renderer=text", stdin=keys).stdout
