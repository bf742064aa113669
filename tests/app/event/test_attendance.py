"""Check-in and the news, on a hub in this process."""

import pytest

from kaitenban.club.register import Register
from kaitenban.event import messages
from kaitenban.event.hub import Hub
from kaitenban.event.keys import Keys
from kaitenban.event.member import status_of
from kaitenban.scoreboard import bulletins
from kaitenban.scoreboard.feeds import GameFeed
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_engine.refusal import Refusal
from kaitenban_ui.state.club import Club, Person, name_id
from kaitenban_ui.views.event import booking, bulletin_text, checkin
from kaitenban_ui.views.event.my_page import EventView
from kaitenban_ui.web.fingerprints import mark


@pytest.fixture
def hub(game, tmp_path):
    hub = Hub(game.session, Keys(tmp_path))
    hub.do(do.NewEvent(pairing="swiss"))
    hub.attendance.set_open(True, offers_club=True)
    return hub


def player_of(hub, phone):
    return hub.attendance.record.player_of(hub.event, phone)


def test_a_phone_keeps_its_player_through_a_rename_but_not_an_undo_or_a_new_event(hub):
    hub.attendance.check_in("a", "Aoi")
    hub.do(do.EditPlayer(0, name="Aoi K"))
    with pytest.raises(Refusal, match="claimed"):
        hub.attendance.check_in("b", "Aoi")
    assert player_of(hub, "a") == 0
    hub.do(do.Undo())
    hub.do(do.Undo())
    hub.do(do.Enter((do.Arrival("Ren"),)))
    assert player_of(hub, "a") is None
    hub.attendance.check_in("b", "ren")
    hub.do(do.NewEvent())
    hub.do(do.Enter((do.Arrival("Ren"),)))
    assert (player_of(hub, "b"), hub.attendance.record.is_open) == (None, False)


def test_nobody_new_checks_in_after_the_last_round(hub):
    hub.do(do.Enter((do.Arrival("Aoi"), do.Arrival("Ren"))))
    for command in (do.ConfigureEvent(rounds=1), do.SeatRound(), do.Report(1, 1, (1, 2))):
        hub.do(command)
    hub.do(do.CloseRound())
    with pytest.raises(Refusal, match="Every round"):
        hub.attendance.check_in("m", "Mika")
    assert len(hub.event.entrants) == 2


def test_the_missing_are_dropped_in_one_step_and_a_latecomer_is_back_in(hub):
    hub.do(do.Enter((do.Arrival("Aoi"), do.Arrival("Ren"))))
    seen = mark(do.DropPlayers((0, 1)).rests_on(hub.attendance.facts()))
    hub.attendance.drop_missing(seen)
    hub.do(do.Undo())
    assert hub.event.playing == [0, 1]
    hub.attendance.drop_missing(seen)
    hub.attendance.check_in("r", "Ren")
    assert hub.event.playing == [1]


def test_a_renamed_regular_is_one_entrant_under_either_name(game, tmp_path):
    register = Register(aliases={name_id("Ren K"): name_id("Ren")})
    hub = Hub(game.session, Keys(tmp_path), lambda: register)
    hub.do(do.NewEvent())
    old, new, other = map(do.Arrival, ("Ren", "Ren K", "Aoi"))
    assert hub.attendance.entered().compare((old, other, new)).newcomers == (old, other)
    with pytest.raises(Refusal, match="one person"):
        hub.do(do.Enter((old, new)))
    hub.do(do.Enter((old, other)))
    for twice in (do.Enter((new,)), do.EditPlayer(1, name="ren k")):
        with pytest.raises(Refusal, match="one person"):
            hub.do(twice)
    hub.attendance.set_open(True, offers_club=True)
    hub.attendance.check_in("r", "Ren K")
    hub.do(do.EditPlayer(0, name="Ren K"))
    assert (player_of(hub, "r"), len(hub.event.entrants)) == (0, 2)


def test_the_club_offers_only_those_not_entered(hub):
    hub.do(do.Enter((do.Arrival("Aoi"), do.Arrival("Ren"))))
    hub.attendance.check_in("r", "Ren")
    people = (
        Person(id=n, name=n, spellings=frozenset({name_id(n)}))
        for n in ("ミカ", "REN", "AOI", "はる")
    )
    offered = checkin.choices(hub.event, hub.attendance.record, Club(tuple(people)))
    assert offered == (["Aoi"], ["はる", "ミカ"])


def test_my_page_says_why_and_keeps_hidden_standings_hidden(hub):
    def page():
        view = EventView(hub.event, hub.edition().bulletin)
        return view.page(hub.event.pod(1, 1).players[2], hub.attendance.record)

    hub.do(do.Enter(tuple(map(do.Arrival, "ABCD"))))
    hub.do(do.SeatRound())
    hub.do(do.Report(1, 1, (1, 3, 3, 4)))
    winner = hub.event.entrants[hub.event.pod(1, 1).players[0]].name
    assert page().why == (f"Behind {winner}: Fewer points", "This place is shared.")
    hub.do(do.ConfigureEvent(hide_standings=True))
    assert (page().standing, page().why, page().played[0].result) == (None, (), "3rd")


def test_news_goes_when_it_is_undone_out_of_earshot_or_corrected(hub, table):
    def news(*commands):
        if commands:
            table.send(*commands)
        status = status_of(table.host.snapshot, welcome)
        hub.hear(1, messages.seal(status, welcome.password))
        return [each.kind for each in hub.edition().bulletin.news]

    hub.do(do.Enter(tuple(map(do.Arrival, "ABCD"))))
    hub.do(do.SeatRound())
    welcome = hub.join(hub.keys.join_code(hub.event.id, 1))
    news(booking.start(table.scene, hub.assignment(1)))
    assert news(do.Roll(Face.P), do.Confirm()) == ["rotation"]
    assert news(do.SetShields(0, 1), do.Undo()) == ["rotation"]
    table.send(do.Undo())
    assert news(do.Confirm(), do.Eliminate((1,))) == ["out"]
    assert news(do.Eliminate((2, 3))) == ["won", "out", "out", "out"]
    hub.do(do.Report(1, 1, (2, 1, 3, 4)))
    assert news() == ["out", "out"]
    assert not any("wins" in line for line in bulletin_text.news(hub.edition().bulletin))


def test_a_joined_table_shows_the_rounds_clock_and_never_its_own(shop):
    shop.seat()
    pi = shop.join(1)
    pi.start_booked()
    shop.submit("round", "clock", add=300)
    pi.until(lambda: pi.membership.assignment.clock.seconds > 2600)
    assert (
        GameFeed(
            lambda: pi.host.snapshot, pi.host.now, lambda: pi.membership.assignment
        )().seconds_left
        > 2600
    )
    assert bulletins.of_table(pi.host.snapshot.game, None, False, ()).clock is None
