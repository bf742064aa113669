"""The touchscreen of a table that has joined an event."""

import pytest

from kaitenban_engine import commands as do
from kaitenban_engine.event.state import Clock
from kaitenban_engine.match.state import Booking
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_ui.language import _
from kaitenban_ui.state.bulletin import LiveSeat
from kaitenban_ui.state.network import Assignment, Membership
from kaitenban_ui.state.stakes import Need, Stake
from tests.rig import NAMES
from tests.ui.screens.test_layout import check

STAKES = {
    "genbu": Stake("pay", "seiryu", None, "seiryu", 4, True),
    "seiryu": Stake("gain", None, 1, None, 15, False),
    "suzaku": Stake("pay", "byakko", 2, "genbu", 12, False),
    "byakko": Stake("gain", None, 3, None, -12, True),
}


@pytest.fixture
def seat_round(table, screen):
    from tests.ui.sidetrips import Unplugged

    def hear(number=1, players=4, **facts):
        seats = tuple(LiveSeat(NAMES[seat], FACTIONS[seat % 4]) for seat in range(players))
        booking = Booking("cup", number, 2, tuple(range(players)))
        given = Assignment(booking, seats, 40, Clock(2400), True, False, None, **facts)
        network.shows(membership=Membership(2, "connected", assignment=given))

    screen.restart(network := Unplugged(table))
    return hear


def test_a_seat_has_its_factions_stake_until_another_round_is_seated(screen, seat_round):
    seat_round(stakes=STAKES)
    screen.tap("Seating", "Start")
    assert "Above Seiryu or pay 4 pt" in screen.text
    assert "Faction 1st: 15+ more" in screen.text
    screen.tap("seat 0")
    assert "Finish above Seiryu, or pay them 4 points." in screen.text
    screen.tap("close")
    seat_round(2, stakes=STAKES)
    assert "Above Seiryu" not in screen.text


def test_in_the_last_round_a_seat_has_its_factions_way_to_the_title(screen, seat_round):
    needs = dict.fromkeys(FACTIONS, Need("out")) | {"seiryu": Need("if", place=1)}
    seat_round(stakes=STAKES, needs=needs)
    screen.tap("Seating", "Start")
    assert "Faction 1st wins the title" in screen.text


def test_a_friendly_at_an_events_table_has_no_stakes(table, screen, seat_round):
    seat_round(stakes=STAKES)
    table.send(do.Start(NAMES[:4], factions=FACTIONS))
    table.wait(seconds=0.6, frame=0.2)
    assert NAMES[0] in screen.text
    assert "Above Seiryu" not in screen.text


@pytest.mark.parametrize(("language", "players"), [("en", 4), ("ja", 4), ("en", 5), ("ja", 5)])
def test_an_events_stakes_fit(table, screen, seat_round, language, players):
    screen.context.prefer(language=language)
    table.wait(seconds=0.4, frame=0.2)
    seat_round(players=players, stakes=STAKES)
    screen.tap(_("Seating"), _("Start"))
    check(screen.stage.pen, "panels")
    screen.tap("seat 2")
    check(screen.stage.pen, "dialog")
