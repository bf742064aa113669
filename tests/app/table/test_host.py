"""Moments at the table, through mock pins."""

from random import Random

import pytest
from gpiozero.pins.mock import MockFactory

from kaitenban.demo.autoplay import Autoplayer
from kaitenban_device.pins import Pins
from kaitenban_device.source import POLL_SECONDS, Unavailable
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_ui.state.scene import Sensing
from tests.rig import WIRING


@pytest.fixture(autouse=True)
def _seated(table):
    table.sit()


def test_the_leds_and_the_buzzer_tell_the_face(table):
    led_p, led_c, led_blank, buzzer = map(table.hardware.factory.pin, (5, 6, 13, 19))
    table.press_roll(lands_on=Face.C)
    assert (led_p.state, led_c.state, led_blank.state) == (False, True, False)
    table.turn_and_rest(degrees=180)
    table.press("end_turn")
    assert not led_c.state
    table.close()  # waits for the buzzer's thread
    assert any(change.state for change in buzzer.states)


def test_an_unplugged_encoder_is_given_up(table):
    table.hardware.cut("A")
    table.hardware.cut("B")
    for _ in range(2):
        table.press_roll(lands_on=Face.P)
        table.turn_and_rest(degrees=90)
        table.send(do.Confirm())
    assert (table.scene.fault, table.piles) == ("silent", (2, 3, 0, 1))


def test_pins_that_stop_answering_fall_back_to_touch(table, monkeypatch):
    def broken(_pin):
        raise OSError("the chip is gone")

    monkeypatch.setattr(type(table.hardware.factory.pin(17)), "_get_state", broken)
    table.wait(seconds=1.5)
    assert table.scene.fault == "pins"
    table.send(do.Roll(Face.P), do.Confirm())
    assert table.piles == (1, 2, 3, 0)


def test_a_pin_in_use_is_named():
    factory = MockFactory()
    first = Pins(WIRING, factory)
    with pytest.raises(Unavailable, match="GPIO17"):
        Pins(WIRING, factory).read()
    first.close()


def test_the_autoplayer_plays_one_evening_after_another(table):
    table.each_frame = Autoplayer(table.host, table.hardware, Random(2)).step
    champions = {}
    for _ in range(400):
        table.wait(seconds=5, frame=0.05)
        campaign = table.scene.game.campaign
        if campaign and campaign.champions:
            champions[campaign.seed] = campaign.champions
        assert table.scene.sensing == Sensing.TRACKING
        if len(champions) == 2:
            break
    assert len(champions) == 2


def test_a_mended_encoder_asks_for_its_zero(table):
    for _ in range(2):  # confirmed, but never turned
        table.press_roll(lands_on=Face.P)
        table.send(do.Confirm())
    assert table.scene.sensing == Sensing.FAILED
    table.turn_and_rest(degrees=180)
    assert (table.scene.sensing, table.scene.fault) == (Sensing.UNZEROED, None)


def test_a_short_turn_on_one_wire_is_found_at_confirm(table):
    table.hardware.cut("A")
    table.press_roll(lands_on=Face.P)
    table.turn_and_rest(degrees=20)
    assert table.scene.fault is None
    table.send(do.Confirm())
    assert table.scene.fault == "one_wire"


def test_it_dozes_at_rest_and_the_first_edge_wakes_it(table):
    table.wait(seconds=3, frame=0.5)
    assert table.host.patience > POLL_SECONDS
    table.hardware.turn(1)
    assert not table.host._queue.empty()
    table.host.step()
    assert (table.host.patience, table.host.angle()) == (POLL_SECONDS, pytest.approx(0.9))
