"""Fingers, palms and input methods, from SDL's own events up."""

import pytest
from msgspec.structs import replace

from kaitenban_ui.state.hardware import Mounting

ENTER, BACKSPACE, ESCAPE = 13, 8, 27

pytestmark = pytest.mark.usefixtures("window")


@pytest.fixture(params=[False, True], ids=["no desktop", "desktop"])
def panel(request, screen):
    from tests.ui.panel import Panel

    return Panel(screen, desktop=request.param)


@pytest.fixture
def shields(screen, table):
    """Seat 0's sheet is open, on which each tap of a stepper counts."""
    table.sit()
    screen.tap("seat 0")
    return lambda: table.match.players[0].shields


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_tap_counts_once_at_every_rotation(panel, screen, table, shields, rotation):
    def mount(quarter):
        table.host.refit(replace(table.scene.hardware.settings, mounting=Mounting(quarter)))
        table.wait(seconds=0.2, frame=0.2)
        panel.wait()

    mount(rotation)
    try:
        panel.tap("shields −")
        assert shields() == 6
    finally:
        mount(0)


def test_a_tap_that_is_over_within_one_frame_counts(panel, shields):
    panel.lift(panel.put_down("shields −"))
    panel.wait()
    assert shields() == 6


def test_a_tap_is_not_taken_for_a_palm_when_one_frame_takes_seconds(panel, table, shields):
    finger = panel.put_down("shields −")
    panel.wait(0.02)
    panel.lift(finger)
    table.wait(seconds=5, frame=5)
    panel.wait()
    assert shields() == 6


def test_a_driver_that_reports_a_finger_as_a_mouse_too_gives_one_tap(panel, shields):
    panel.tap("shields −", then=0.06)
    for action in ("down", "up"):
        panel.mouse(action, panel.place("shields −"))
        panel.wait(0.06)
    assert shields() == 6


@pytest.mark.parametrize("palm_on", ["shields +", "shields −", "close"])
def test_a_resting_palm_neither_blocks_a_tap_nor_taps_when_it_lifts(
    panel, screen, shields, palm_on
):
    palm = panel.put_down(palm_on)
    panel.wait()
    panel.tap("shields −")
    panel.wait(3)
    assert not screen.stage.is_touched  # so the screen may doze
    panel.tap("shields −")
    panel.lift(palm)
    panel.wait()
    assert (shields(), bool(screen.stage.find("close"))) == (5, True)


def test_two_people_who_tap_at_once_both_count(panel, table):
    table.sit()
    fingers = [panel.put_down("break 2"), panel.put_down("End turn")]
    panel.wait(0.06)
    for finger in reversed(fingers):
        panel.lift(finger)
    panel.wait()
    assert (table.match.turn_seat, table.match.players[2].shields) == (1, 6)


def test_a_hand_that_lands_in_three_places_on_one_button_taps_once(panel, shields):
    fingers = [panel.put_down("shields −") for _ in range(3)]
    panel.wait(0.06)
    for finger in fingers:
        panel.lift(finger)
        panel.wait(0.06)
    assert shields() == 6


def test_a_finger_that_slides_off_a_button_taps_nothing(panel, shields):
    finger = panel.put_down("shields −")
    panel.wait(0.06)
    panel.slide(finger, "shields +")
    panel.lift(finger)
    panel.wait()
    assert shields() == 7


def test_a_finger_ends_a_doze(panel, monkeypatch):
    from kaitenban_ui.display.kivy import idle

    def pulse():
        listened.append(None)
        assert len(listened) < 5, "it slept through the finger"

    listened = []
    monkeypatch.setattr(idle, "LONGEST_SECONDS", 60)
    finger = panel.put_down("menu")
    idle.doze(pulse, None)
    panel.lift(finger)
    panel.wait()


def test_the_cursor_shows_only_while_a_mouse_is_in_use(panel):
    from kivy.core.window import Window

    for place in ((0.1, 0.9), (0.2, 0.9)):
        panel.mouse("move", place)
    panel.wait()
    assert Window.show_cursor
    panel.tap("menu")
    assert not Window.show_cursor


@pytest.mark.parametrize(("gap", "turns"), [(0.04, 1), (0.3, 1), (1.0, 2)])
@pytest.mark.parametrize("second", ["finger", "key", "button"])
@pytest.mark.parametrize("first", ["finger", "key", "button"])
def test_end_turn_does_not_count_again_just_after_its_release(
    screen, table, first, second, gap, turns
):
    from kivy.core.window import Window

    from tests.ui.panel import Panel

    def press(how):
        """Each is held for longer than the limit, which runs from the release."""
        if how == "finger":
            Panel(screen).tap("End turn", held=0.6, then=0.02)
        elif how == "key":
            Window.dispatch("on_key_down", ord("e"), 0, "", [])
            table.wait(seconds=0.6 if second == "key" else 0.04)
            Window.dispatch("on_key_up", ord("e"), 0)
        else:
            table.hardware.hold("end_turn", True)
            table.wait(seconds=0.6)
            table.hardware.hold("end_turn", False)
            table.wait(seconds=0.06)

    table.sit()
    press(first)
    table.wait(seconds=gap)
    press(second)
    table.wait(seconds=0.6)
    assert table.match.turn_seat == turns


def test_kanji_are_drawn_while_an_ime_converts_them(panel, screen, table):
    screen.tap("name 0")
    for text in ("y", "やまだ", "山田"):
        panel.compose(text)
        panel.wait()
        assert text in screen.stage.pen.texts
    panel.key(BACKSPACE)  # macOS sends the IME's keys as well
    panel.key(ESCAPE)
    panel.key(ENTER)
    panel.commit("山田")
    panel.wait()
    assert "山田|" in screen.stage.pen.texts
    panel.compose("はな")
    panel.wait()
    panel.tap("Done")
    assert table.scene.preferences.seats[0].name == "山田はな"
