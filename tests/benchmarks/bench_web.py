"""From a key to the screen under `--renderer web`, in Chromium. The aim is under 30 ms.

The time runs from the key's arrival in the browser to the end of the frame that shows its effect.
The peer is a page with no server, which fills a canvas of the same size in its next frame.
"""

import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from selenium.webdriver import ActionChains, Keys

from tests.plugins.frontends.web.served import served
from tests.report.browser.browsers import start_browser

KEYS = 60
WINDOW = {"width": 1600, "height": 960}
LARGE = 301
STEPS, EDITS = (Keys.RIGHT, Keys.LEFT), (Keys.RIGHT, "A")

# Every drawing of the board starts with `clearRect`, and a timer set then fires after that frame.
STOPWATCH = """
    let pressed = null;
    window.times = [];
    addEventListener("keydown", (event) => { pressed ??= event.timeStamp; }, true);
    const pen = board.getContext("2d"), clear = pen.clearRect;
    pen.clearRect = (...area) => {
        const from = pressed;
        if (from !== null) setTimeout(() => times.push(performance.now() - from));
        pressed = null;
        clear.apply(pen, area);
    };
"""
PEER = """
    document.body.innerHTML = "<canvas id=board width=1200 height=850></canvas>";
    const pen = board.getContext("2d");
    onkeydown = () => requestAnimationFrame(() => {
        pen.clearRect(0, 0, 1200, 850);
        pen.fillRect(0, 0, 1200, 850);
    });
"""


def measure(browser, name, keys=STEPS):
    time.sleep(2)  # for the first scene, and the search for par
    browser.execute_script(STOPWATCH)
    chain = ActionChains(browser, duration=0)
    for number in range(KEYS):
        chain.send_keys(keys[number % len(keys)]).pause(random.uniform(0.08, 0.1))
    chain.perform()
    times = browser.execute_script("return times")
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{name:32} median {median:5.1f} ms   95% {slow:5.1f} ms   {len(times)} keys")


def large_cave(folder):
    rng, inside = random.Random(1), range(LARGE - 2)
    rows = ["".join(rng.choices(" #", [3, 1], k=LARGE - 2)) for _ in inside]
    rows[0] = "S" + " " * (LARGE - 4) + "X"
    path = Path(folder, "large.cave")
    path.write_text("\n".join(["#" * LARGE, *(f"#{row}#" for row in rows), "#" * LARGE]) + "\n")
    return path


def main():
    with tempfile.TemporaryDirectory() as folder, start_browser("chromium") as browser:
        os.environ["CAVERNA_HOME"] = folder
        browser.browsing_context.set_viewport(
            context=browser.current_window_handle, viewport=WINDOW
        )
        browser.get("about:blank")
        browser.execute_script(PEER)
        measure(browser, "peer: a page with no server")
        large = large_cave(folder)
        for name, command in {
            "a step in a lesson": ["play", "lessons/04-first-arrow"],
            f"a step in a {LARGE}x{LARGE} cave": ["play", large],
            "the editor on that cave": ["edit", large],
        }.items():
            with served(*command) as game:
                browser.get(game.address)
                measure(browser, name, EDITS if "edit" in command else STEPS)


if __name__ == "__main__":
    main()
