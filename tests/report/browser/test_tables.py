"""The standings and the heat map, on a screen and on paper."""

import base64
import io

import pytest

Keys = pytest.importorskip("selenium.webdriver").Keys
pytestmark = pytest.mark.system

MAPS, TOTALS = "#heat thead th:not(:first-child, :last-child)", "#heat .totals td:not(:first-child)"


def test_every_control_of_the_tables(anyone):
    anyone.open("many")
    assert anyone.fits("html, .card, #standings .badge") and anyone.texts("#standings .badge")
    assert anyone.run("return heat.scrollHeight <= heat.clientHeight")
    anyone.search("nobody")
    assert anyone.texts(".nobody") == ["No agent matches “nobody”."] * 2
    anyone.search("  AGENT 35 ")
    assert anyone.texts("tbody th") == ["agent 35"] * 2 and not anyone.text(".nobody")

    first_page = anyone.texts(MAPS)
    anyone.use("#heat-pages button:nth-child(2)")
    assert anyone.texts(MAPS)[0] == f"map {len(first_page)}"
    anyone.use("#heat-pages button")
    assert anyone.texts(MAPS) == first_page
    for order, first, total in [
        ("lowest", "map 6", "0%"),
        ("highest", "map 0", "85%"),
        ("most forfeits", "map 42", "85%"),
        ("by name", "map 0", "85%"),
    ]:
        anyone.choose("#order", order)
        assert (anyone.texts(MAPS)[0], anyone.texts(TOTALS)[0]) == (first, total)
    anyone.choose("#measure", "score")
    assert anyone.texts(TOTALS)[:3] == ["0", "1", "2"]
    for section in ("rules", "maps", "standings"):
        anyone.use(f"nav [href='#{section}']")
        assert anyone.run("return document.querySelector(':target').id") == section
    anyone.use("#heat td a")
    assert anyone.title == "agent 35 on map 0"
    assert anyone.text(".notice").startswith("There is no replay")


def test_arrow_keys_reach_every_cell_and_nothing_hides_the_focus(visitor):
    visitor.open("many")
    visitor.use("#measure")
    visitor.press(Keys.ESCAPE)
    visitor.tab_to("#heat td a")
    visitor.press(*Keys.DOWN * 39)
    assert visitor.focus_is_in_sight()
    visitor.press(*Keys.UP * 30)
    assert visitor.focus_is_in_sight()
    visitor.press(Keys.END, Keys.RIGHT, Keys.END, Keys.LEFT)
    wanted = f"{visitor.texts('#heat tbody th')[9]} on map 48"
    assert visitor.text("#tip").startswith(wanted)
    visitor.press(Keys.ENTER)
    assert visitor.title == wanted
    visitor.press(Keys.ESCAPE)
    visitor.press(Keys.HOME, Keys.LEFT, Keys.HOME)
    assert visitor.text("#tip").startswith(wanted.replace("map 48", "map 0"))


def test_printing_keeps_the_forfeits_and_every_map(visitor):
    from pypdf import PdfReader

    visitor.open("many")
    on_screen = visitor.texts(MAPS)
    paper = PdfReader(io.BytesIO(base64.b64decode(visitor.driver.print_page())))
    text = "".join("".join(sheet.extract_text().split()) for sheet in paper.pages)
    assert "1exception" in text and all(f"map{n}" in text for n in range(50))
    visitor.settle()
    assert visitor.texts(MAPS) == on_screen


def test_the_search_ignores_accents(visitor):
    visitor.open("many")
    for typed, name in [("lubica", "Ľubica"), ("LUKASZ", "Łukasz"), ("ľub", "Ľubica")]:
        visitor.search(typed)
        assert visitor.texts("tbody th") == [name] * 2


def test_after_back_the_heat_map_shows_what_its_controls_say(visitor):
    def agrees():
        by_wins = visitor.find("#measure").get_property("value") == "wins"
        return by_wins == visitor.texts(TOTALS)[0].endswith("%")

    visitor.open("many")
    visitor.use("nav [href='#maps']")
    visitor.choose("#measure", "score")
    visitor.back()
    assert agrees()
    visitor.choose("#measure", "score")
    visitor.open("cave")
    visitor.back()
    visitor.run("collectErrors()")
    assert agrees()


def test_a_double_forfeit_is_a_draw_in_the_report_of_one_agent(visitor):
    visitor.open("broken")
    assert visitor.texts("#duels td a") == ["0–2–0"]


def test_arrow_keys_reach_both_cells_of_two_agents(visitor):
    visitor.open("league")
    visitor.tab_to("#duels td a")
    visitor.press(Keys.DOWN, Keys.LEFT)
    assert visitor.text("#tip").startswith("stub against random")


def test_the_heat_map_keeps_its_shades_in_forced_colours(visitor):
    if visitor.driver.name != "chrome":
        pytest.skip("only Chromium can be told to force colours while it runs")

    def force(value):
        features = [{"name": "forced-colors", "value": value}]
        visitor.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    visitor.open("many")
    force("active")
    shades = visitor.run("return shown('#heat td a').map((a) => getComputedStyle(a).background)")
    force("none")
    assert len(set(shades)) > 1
