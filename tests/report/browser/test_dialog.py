"""The window of a match: its addresses, its player, and the ways in and out."""

from random import Random

import pytest

from tests.tournament.contest import MARKUP

Keys = pytest.importorskip("selenium.webdriver").Keys
pytestmark = pytest.mark.system

TALKER = "#standings [data-agent=talker] th a"
FIRST = "#match-list a"
both_ways = pytest.mark.parametrize("anyone", ["desktop-mouse", "phone-keys"], indirect=True)


def open_first_match(visitor, page="cave", agent="talker"):
    """At turn 0, and playing."""
    visitor.open(page, f"#agent={agent}")
    visitor.stop_the_clock()
    visitor.use(FIRST)


def test_every_control_of_a_match(anyone):
    anyone.open("cave")
    anyone.stop_the_clock()
    anyone.use(TALKER)
    anyone.use(FIRST)
    assert anyone.title == "talker on 1.cave" and "repeat 1 of 2" in anyone.text(".facts")
    assert anyone.fits("dialog, #match-body, #controls, .control, select")

    anyone.use("#play")
    start = anyone.picture()
    anyone.use("#forward")
    assert (anyone.turn, anyone.text("#play")) == (1, "Play") and anyone.picture() != start
    assert anyone.text(".log .now") == "[turn 1] at 1"
    anyone.use("#back")
    assert anyone.turn == 0 and anyone.picture() == start
    anyone.use("#play")
    anyone.choose("#speed", "16")
    anyone.wait(0.1)
    assert anyone.turn == 12  # of 8 a second
    if anyone.keyboard:
        anyone.tab_to("#frame")
        anyone.press(Keys.END)
        assert (anyone.turn, anyone.text("#play")) == (60, "Replay")
    else:
        anyone.use("#frame")
        assert (anyone.turn, anyone.text("#play")) == (30, "Play")
        anyone.use(".log div:nth-child(8) button")
        assert anyone.turn == 7

    anyone.use("#next")
    assert "repeat 2 of 2" in anyone.text(".facts")
    anyone.use("#previous")
    anyone.choose("#peer", "crasher")
    anyone.use("#beside")
    anyone.wait(0.1)
    assert anyone.texts(".about strong") == ["talker", "crasher"]
    assert [now[:9] for now in anyone.texts(".log .now")] == ["[turn 12]", "[turn 3] "]
    anyone.use("#alone")
    anyone.choose("#peer", "stub")
    anyone.use("#go")
    assert (anyone.title, anyone.text(".notice")) == ("stub on 1.cave", "No turn was played.")
    assert not anyone.texts("#controls")
    anyone.use("#all")
    assert anyone.title == "stub" and len(anyone.texts(FIRST)) == 4
    anyone.use("#close")
    assert not anyone.title
    assert anyone.driver.switch_to.active_element == anyone.find(TALKER)


@both_ways
def test_the_controls_in_any_order(anyone):
    rng = Random(f"{anyone.phone} {anyone.keyboard}")
    controls = ["#play", "#back", "#forward", "#next", "#previous", "#go", "#beside", "#alone"]
    controls += ["#all", "#close", f"{FIRST}[tabindex='0']"]
    open_first_match(anyone)
    for _ in range(12):
        usable = [c for c in controls if anyone.texts(f"{c}:not([aria-disabled=true])")]
        anyone.use(rng.choice(usable) if anyone.title else TALKER)
        anyone.wait(0.2)
        if rng.random() < 0.2:
            anyone.back()
        address = anyone.run("return location.hash")
        assert bool(anyone.title) == bool(address)
        assert len(anyone.texts(".about")) == ("match=" in address) + ("with=" in address)
        assert not anyone.texts("#controls") or anyone.turn >= 0


def test_space_pauses_and_arrows_step(visitor):
    open_first_match(visitor)
    visitor.wait(0.3)
    visitor.press(Keys.SPACE)
    visitor.wait(0.3)
    assert (visitor.turn, visitor.text("#play")) == (2, "Play")
    visitor.press(Keys.RIGHT, Keys.RIGHT, Keys.LEFT, Keys.SPACE)
    visitor.wait(0.3)
    assert (visitor.turn, visitor.text("#play")) == (5, "Pause")
    visitor.press(Keys.END, Keys.LEFT)
    assert (visitor.turn, visitor.text("#play")) == (59, "Play")


def assert_keys_drive_the_replay(visitor, control):
    before = visitor.text("#play"), visitor.run("return [speed.value, peer.value, whole.checked]")
    visitor.press(Keys.SPACE)
    assert (visitor.text("#play") == "Pause") != (before[0] == "Pause"), control
    visitor.press(Keys.HOME, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    assert visitor.turn == 1, control
    assert visitor.run("return [speed.value, peer.value, whole.checked]") == before[1], control


def test_space_and_the_arrows_drive_the_replay_after_a_click_on_any_control(visitor):
    open_first_match(visitor)
    controls = [".log div:nth-child(8) button", ".log", "#back", "#forward", "#play", "#frame"]
    for control in [*controls, "#next", "#previous", FIRST, "#beside", "#alone"]:
        visitor.use(control)
        assert_keys_drive_the_replay(visitor, control)
    visitor.use("#beside")
    for menu, option in [("#speed", "4"), ("#peer", "stub"), ("#show", "turn"), ("#map", "1")]:
        visitor.choose(menu, option)
        assert_keys_drive_the_replay(visitor, menu)
    open_first_match(visitor, "city", "random")
    visitor.use("#whole")
    assert_keys_drive_the_replay(visitor, "#whole")


def test_play_is_a_few_tabs_away_and_space_presses_a_button_that_tab_reached(visitor):
    open_first_match(visitor, "sample", "slow")
    assert 0 < visitor.run("return tabsTo('#play')") <= 2
    visitor.tab_to("#forward")
    visitor.press(Keys.SPACE, Keys.SPACE)
    assert (visitor.turn, visitor.text("#play")) == (2, "Play")


def test_the_log_stays_where_its_reader_scrolls_it_during_play(visitor):
    open_first_match(visitor)
    visitor.choose("#speed", "4")
    visitor.wait(0.5)
    assert visitor.run("return one('.log').scrollTop") > 0
    visitor.run("one('.log').scrollTop = 0")
    visitor.wait(0.5)
    assert (visitor.turn, visitor.run("return one('.log').scrollTop")) == (32, 0)
    visitor.press(Keys.RIGHT)
    assert visitor.run("return one('.log').scrollTop") > 0


@pytest.mark.parametrize("size", [(375, 667), (667, 375), (844, 390)])
def test_on_a_phone_the_boards_open_in_sight(visitor, size):
    visitor.resize(*size)
    open_first_match(visitor)
    boards = "return shown('.stage canvas').map(isWhollyInSight)"
    assert visitor.run(boards) == [True]
    visitor.use("#beside")
    assert visitor.run(boards) == [True, True]
    assert visitor.texts(".whose") == ["talker", "stub"] and visitor.fits("#controls")


def test_a_cell_of_the_heat_map_lists_its_matches_and_filters_combine(visitor):
    visitor.open("pairs")
    visitor.use("#heat td a")
    assert visitor.title == "random" and len(visitor.texts(FIRST)) == 8
    visitor.choose("#against", "against crashes")
    visitor.choose("#show", "won")
    assert len(visitor.texts(FIRST)) == 4
    assert visitor.options("#against")[0] == "any opponent (7)"
    assert visitor.run("return location.hash").count("&") == 3


def test_the_running_score_names_the_agents(visitor):
    visitor.open("league", "#agent=random")
    visitor.use(f"{FIRST}:last-child")
    assert visitor.text(".status").split()[:7] == [
        "stub",
        "(Blue)",
        "0",
        "·",
        "random",
        "(Red)",
        "0",
    ]


def test_a_step_is_a_turn_and_playing_shows_its_animation(visitor):
    open_first_match(visitor, "shot", "shooter")
    visitor.use("#forward")
    before = visitor.picture()
    visitor.use("#play")
    visitor.wait(0.15)
    assert visitor.turn == 1 and visitor.picture() != before
    visitor.use("#forward")
    assert visitor.turn == 2


def test_an_address_survives_reloading_going_back_and_being_sent(visitor):
    visitor.open("cave")
    visitor.use("#standings .badge")
    assert visitor.options("#show") == ["any ending (4)", "forfeit: exception (4)"]
    visitor.use(f"{FIRST}:last-child")
    visitor.use("#beside")
    seen = visitor.title, visitor.texts(".about")
    sent = visitor.run("return location.hash")
    visitor.press(Keys.ESCAPE)
    assert not visitor.title and not visitor.run("return location.hash")
    visitor.back()
    assert (visitor.title, visitor.texts(".about")) == seen
    visitor.driver.refresh()
    visitor.settle()
    assert (visitor.title, visitor.texts(".about")) == seen
    visitor.open("cave", sent)
    assert (visitor.title, visitor.texts(".about")) == seen
    visitor.press(Keys.ESCAPE)
    assert not visitor.title and not visitor.run("return location.hash")
    visitor.open("cave", "#match=gone")
    assert (visitor.title, visitor.text("#lost")) == ("", "This page has no match “gone”.")


def test_the_backdrop_closes_it_and_selecting_text_does_not(visitor):
    open_first_match(visitor)
    chain = visitor.mouse(".facts").click_and_hold()
    chain.w3c_actions.pointer_action.move_to_location(5, 300)
    chain.release().perform()
    assert visitor.title and visitor.run("return `${getSelection()}`")
    chain.click().perform()
    assert not visitor.title


def test_a_double_click_does_what_one_click_does(visitor):
    visitor.open("many")
    visitor.run("addEventListener('mousedown', (event) => { window.clicks = event.detail }, true)")
    cell = visitor.mouse("#heat tbody tr:nth-child(9) td:nth-child(3) a")
    cell.click().pause(0.2).click().perform()
    if visitor.run("return window.clicks") != 2:
        pytest.skip("the machine is so busy that the browser saw two single clicks")
    visitor.settle()
    assert visitor.title == f"{visitor.texts('#heat tbody th')[8]} on map 1"


@both_ways
def test_a_large_map_follows_the_player_or_is_shown_whole(anyone):
    open_first_match(anyone, "city", "random")
    following = anyone.picture()
    assert anyone.run("return yellowPixels()") > 200
    anyone.use("#whole")
    assert anyone.picture() != following


def test_only_fog_puts_anything_out_of_sight(visitor):
    for page in ("cave", "fog"):
        open_first_match(visitor, page)
        assert ("out of sight" in visitor.text("#key")) == (page == "fog")


def test_markup_in_names_reasons_and_logs_is_shown_as_text(visitor):
    visitor.open("sample")
    cell = "#heat tbody tr:last-child td a"
    visitor.mouse(cell).perform()
    assert MARKUP in visitor.text("#tip")
    visitor.use(cell)
    visitor.use(FIRST)
    assert (visitor.title, visitor.text(".reason")) == (
        f"{MARKUP} on 1.cave",
        "ValueError: <i>oops</i>",
    )
    assert visitor.text(".log").startswith("</script><script>document.title='hit'</script><b>")
    assert not visitor.texts("img, dialog b, dialog i") and "hit" not in visitor.driver.title


@both_ways
def test_a_pairs_match_shows_both_sides(anyone):
    anyone.open("pairs")
    assert anyone.texts("#duels tbody tr:first-child td") == ["", "3–0–1", "4–0–0", "7–0–1"]
    anyone.use("#duels td a")
    assert len(anyone.texts(FIRST)) == 4
    anyone.choose("#against", "against crashes")
    if anyone.keyboard:
        anyone.tab_to(FIRST)
        anyone.press(Keys.DOWN, Keys.ENTER)
    else:
        anyone.use(f"{FIRST}:nth-child(2)")
    assert anyone.texts(".about strong") == ["crashes (first seat)", "random (second seat)"]
    assert len(anyone.texts(".log")) == len(anyone.texts(".about canvas")) == 2
    assert "crashes.py --opponent random" in anyone.text("#commands")
    assert "random, sides swapped: won" in anyone.options("#peer")


@both_ways
def test_the_page_of_one_agent_plays_its_matches(anyone):
    anyone.open("own")
    assert anyone.fits("html, .card")
    assert anyone.texts("main .badge") == ["failed", "failed", "passed", "passed"]
    assert anyone.text("main").count("ZeroDivisionError") == 1
    anyone.use("tbody th a")
    assert anyone.text(".about").count("ZeroDivisionError") == 1
    assert anyone.text(".about .badge") == "failed"
    anyone.press(Keys.END)
    assert anyone.turn == 3 and "ZeroDivisionError" in anyone.text(".log .now")
    assert not anyone.texts("#peers, #commands")


def test_a_replay_that_was_cut_short_plays_its_last_turns(visitor):
    open_first_match(visitor, "cut")
    assert visitor.text(".notice") == "The file holds the last 25 turns."
    visitor.press(Keys.LEFT)
    assert (visitor.text("#turn"), visitor.text(".log .now")) == (
        "Turn 35 of 60",
        "[turn 35] at 35",
    )
    visitor.press(Keys.SPACE)
    visitor.wait(0.3)
    assert visitor.turn == 37
