"""A person at a real browser, with a real command behind it."""

import pytest

from tests.plugins.frontends.web.served import served
from tests.report.browser.browsers import start_browser

webdriver = pytest.importorskip("selenium.webdriver")
Keys = webdriver.Keys
pytestmark = pytest.mark.system

LESSON = "lessons/04-first-arrow"
# The middle of a map cell, in the window. The board is centred, and fits whole.
CELL_PLACE = """
    const [x, y, across, down] = arguments, box = board.getBoundingClientRect();
    const side = Math.floor(Math.min(box.width / across, box.height / down, 96));
    return [box.x + box.width / 2 + (x + 0.5 - across / 2) * side,
            box.y + box.height / 2 + (y + 0.5 - down / 2) * side].map(Math.round);
"""


class Player:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address, size=(1280, 720)):
        viewport, tab = {"width": size[0], "height": size[1]}, self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(context=tab, viewport=viewport)
        self.driver.get(address)
        self.until(lambda: self.text("#hints"))

    def text(self, selector):
        script = "return document.querySelector(arguments[0]).innerText"
        return " ".join(self.driver.execute_script(script, selector).split())

    def until(self, condition):
        from selenium.common import TimeoutException
        from selenium.webdriver.support.ui import WebDriverWait

        try:
            WebDriverWait(self.driver, 30, 0.03).until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"The page says: {self.text('body')}") from None

    def sees(self, words, selector="body"):
        self.until(lambda: words.lower() in self.text(selector).lower())

    def does(self):
        return webdriver.ActionChains(self.driver, duration=0)

    def types(self, *keys):
        self.does().send_keys(*keys).perform()

    def button(self, words):
        wanted = "xpath", f"//button[contains(., '{words}')]"
        self.until(lambda: self.driver.find_elements(*wanted))
        return self.driver.find_element(*wanted)

    def drags(self, size, *cells):
        """With the mouse, on a map of that size. Over one cell, it is a click."""
        chain = self.does()
        mouse = chain.w3c_actions.pointer_action
        for n, cell in enumerate(cells):
            mouse.move_to_location(*self.driver.execute_script(CELL_PLACE, *cell, *size))
            if n == 0:
                mouse.pointer_down()
        mouse.pointer_up()
        chain.perform()

    def picture(self):
        return self.driver.execute_script("return board.toDataURL()")


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def player(request):
    with start_browser(request.param) as driver:
        yield Player(driver)


def test_a_lesson_is_won_by_holding_space_with_a_reload_midway(player):
    with served("play", LESSON) as game:
        player.open(game.address)
        # Space goes down and up again, so the next arrow is a step and no shot.
        player.types(Keys.RIGHT, Keys.RIGHT, Keys.SPACE, Keys.RIGHT)
        player.sees("Turns 3")
        before = player.text("#status"), player.picture()
        player.driver.refresh()
        player.until(lambda: (player.text("#status"), player.picture()) == before)
        player.does().key_down(Keys.SPACE).perform()
        player.sees("Bow raised")
        player.does().send_keys(Keys.RIGHT).key_up(Keys.SPACE).perform()
        player.sees("Quiver 0")
        player.types(Keys.RIGHT * 7)
        player.sees("You won", "#banner")


def test_pac_man_waits_for_a_key_and_pauses_when_the_tab_closes(player):
    with served("play", "arcade/classic") as game:
        player.open(game.address)
        player.sees("Ready", "#banner")
        assert "Score 0 " in player.text("#status")
        player.types(Keys.LEFT)
        player.until(lambda: "Score 0 " not in player.text("#status"))
        player.driver.get("about:blank")
        player.open(game.address)
        player.sees("Paused", "#banner")
        assert "Score 0 " not in player.text("#status")
        player.button("Play on").click()
        player.until(lambda: not player.text("#menu"))


def test_the_editor_draws_with_mouse_and_keys_and_keeps_its_work_over_a_reload(player, save):
    path = save("#######\n#S    #\n#     #\n#    X#\n#######\n")
    with served("edit", path) as game:
        player.open(game.address)
        player.sees("Par 6")
        player.button("# wall").click()
        player.drags((7, 5), (3, 1), (3, 2), (3, 3))
        player.sees("Row 4 Column 4")
        player.types("P", Keys.LEFT, "A", Keys.LEFT, "#")
        player.sees("Row 4 Column 2")
        player.does().key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL).perform()
        player.driver.refresh()
        player.sees("not saved")
        player.sees("Par 7")
        player.does().key_down(Keys.CONTROL).send_keys("s").key_up(Keys.CONTROL).perform()
        player.sees("Saved", "#message")
        assert path.read_text() == "#######\n#S #  #\n#  #  #\n# AP X#\n#######\n"


def test_the_mouse_works_the_menus_and_the_hints_and_the_page_says_when_it_is_over(player):
    with served("menu") as game:
        player.open(game.address)
        player.button("Play").click()
        player.button("help").click()
        player.sees("undo a turn")
        player.button("back").click()
        player.button("quit").click()
        player.until(lambda: player.driver.find_element("id", "offline").is_displayed())
        assert game.wait(30) == 0


def test_a_click_on_the_board_travels_there(player):
    with served("play", LESSON) as game:
        player.open(game.address)
        player.drags((9, 9), (6, 4))  # the view is 9 by 9, and the arrow two cells to the right
        player.sees("Quiver 1")


def test_two_fingers_shoot(player):
    if player.driver.name != "chrome":
        pytest.skip("only Chromium can be told of several fingers")

    def touch(kind, *keys):
        places = [player.driver.find_element("css selector", f"[data-hold={k}]").rect for k in keys]
        points = [{"id": n, "x": at["x"] + 9, "y": at["y"] + 9} for n, at in enumerate(places)]
        event = {"type": kind, "touchPoints": points}
        player.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    with served("play", LESSON) as game:
        player.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
        try:
            player.open(game.address, (390, 760))
            player.types(Keys.RIGHT * 3)
            player.sees("Turns 3")
            touch("touchStart", "space")
            player.sees("Bow raised")
            touch("touchStart", "space", "right")
            touch("touchEnd")
            player.sees("Quiver 0")
            player.until(lambda: "Bow raised" not in player.text("body"))
        finally:
            player.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": False})


def test_markup_from_a_map_stays_text(player, save):
    markup = "<img src=x onerror=alert(1)></script><b>bold"
    with served("play", save(f"; {markup}\n#####\n#S X#\n#####\n")) as game:
        player.open(game.address)
        player.sees(markup)
        assert not player.driver.find_elements("css selector", "img, b")
