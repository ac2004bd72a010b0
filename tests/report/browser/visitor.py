"""Someone at a real browser, who uses either the mouse or only the keyboard."""

from itertools import count
from pathlib import Path

from selenium.common import JavascriptException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

_PROBES = Path(__file__).with_name("probes.js").read_text(encoding="utf-8")
_VISITS = count()


class Visitor:
    def __init__(self, driver, pages, width, keyboard):
        self.driver, self._pages, self.keyboard, self.phone = driver, pages, keyboard, width < 500
        self.resize(width, 760)

    def resize(self, width, height):
        size, tab = {"width": width, "height": height}, self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(context=tab, viewport=size)

    def open(self, name, address=""):
        # A new query loads the page afresh, and quicker than by way of about:blank.
        query = f"?{next(_VISITS)}"
        self.driver.get(f"{(self._pages / f'{name}.html').as_uri()}{query}{address}")
        # With an address, Firefox may answer while the last page is still there.
        loaded = "return location.search == arguments[0] && document.readyState == 'complete'"
        wait = WebDriverWait(self.driver, 30, 0.02, ignored_exceptions=[JavascriptException])
        wait.until(lambda driver: driver.execute_script(loaded, query))
        self.run("collectErrors()")
        self.settle()

    def run(self, script, *arguments):
        return self.driver.execute_script(_PROBES + script, *arguments)

    def settle(self):
        """Until the page has followed its address and unpacked the replays."""
        self.driver.execute_async_script(_PROBES + "settle(arguments[0])")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        """Of those that are shown."""
        return self.run("return shown(arguments[0]).map((e) => e.innerText.trim())", selector)

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def press(self, *keys, shift=False):
        chain = ActionChains(self.driver, duration=0)
        if shift:
            chain.key_down(Keys.SHIFT).send_keys(*keys).key_up(Keys.SHIFT).perform()
        else:
            chain.send_keys(*keys).perform()
        self.settle()

    def tab_to(self, selector):
        for _ in range(5):
            if not (distance := self.run("return tabsTo(arguments[0])", selector)):
                assert self.focus_is_in_sight(), selector
                return
            # Firefox can lose the scroll of a Tab that comes within a frame of the one before.
            for times in filter(None, (abs(distance) - 1, 1)):
                self.press(*Keys.TAB * times, shift=distance < 0)
        raise AssertionError(f"Tab does not reach {selector}")

    def focus_is_in_sight(self):
        return self.run("return focusIsInSight()")

    def mouse(self, selector):
        """A chain of actions that starts over it."""
        self.run("arguments[0].scrollIntoView({block: 'center'})", self.find(selector))
        return ActionChains(self.driver, duration=0).move_to_element(self.find(selector))

    def use(self, selector):
        if self.keyboard:
            self.tab_to(selector)
            self.press(Keys.SPACE if self.find(selector).tag_name == "input" else Keys.ENTER)
        else:
            self.mouse(selector).click().perform()
            self.settle()

    def choose(self, selector, start):
        """The option whose text has this start."""
        select = Select(self.find(selector))
        place = next(n for n, text in enumerate(self.options(selector)) if text.startswith(start))
        if self.keyboard:
            self.tab_to(selector)
            while steps := place - self.find(selector).get_property("selectedIndex"):
                self.press(Keys.DOWN if steps > 0 else Keys.UP)
        else:
            select.select_by_index(place)
            self.settle()

    def options(self, selector):
        return self.run("return [...arguments[0].options].map((o) => o.text)", self.find(selector))

    def search(self, text):
        (self.tab_to if self.keyboard else self.use)("#filter")
        self.press(
            Keys.END, *Keys.BACKSPACE * len(self.find("#filter").get_property("value")), text
        )

    def back(self):
        self.driver.back()
        self.settle()

    @property
    def title(self):
        """That of the dialog; nothing while it is closed."""
        return self.text("#match-title")

    @property
    def turn(self):
        """On which all the controls must agree."""
        label, slider, last, back, on = self.run("return controls()")
        assert label == f"Turn {slider} of {last}"
        assert (back == "true", on == "true") == (slider == "0", slider == last)
        return int(slider)

    def picture(self):
        return self.run("return document.querySelector('.stage canvas').toDataURL()")

    def fits(self, selector):
        """Whether all of them lie within the screen's width, with nothing scrolled away inside."""
        return self.run("return shown(arguments[0]).every(fits)", selector)

    def stop_the_clock(self):
        """From here on, time passes for the player only through `wait`."""
        self.run("window.seconds = 0; performance.now = () => 1000 * window.seconds")

    def wait(self, seconds):
        self.run("window.seconds += arguments[0]", seconds)
        self.settle()
