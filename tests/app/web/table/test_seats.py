"""What a phone may and may not do, over HTTP."""

from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from kaitenban.web.table import seat_stream
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_ui.controls import seat_keys, seats
from kaitenban_ui.views.event import booking
from kaitenban_ui.views.seat import at_seats
from kaitenban_ui.views.table import setup
from tests.phones import HttpPhone, ServedTable
from tests.rig import NAMES


@pytest.fixture
def table(tmp_path):
    served = ServedTable(tmp_path / "data")
    yield served
    served.close()
    assert served.failures.jobs == ()


@pytest.fixture
def scan(table):
    with ExitStack() as stack:
        yield lambda address=None: HttpPhone(stack, address or table.address)


def seat_everyone(table, scan):
    phones = [scan() for _ in range(4)]
    for seat, phone in enumerate(phones):
        phone.does(f"sit_{seat}", NAMES[seat])
    start(table)
    return phones


def start(table):
    table.send(replace(setup.start(table.scene), first=0, formats=("dmedh",) * 4))


def take(table, seat):
    return f"take_{at_seats.at_table(table.scene)[seat].id}"


def shields(table):
    return [player.shields for player in table.match.players]


def test_a_phone_acts_for_its_own_seat_and_a_spectator_for_none(table, scan):
    aoi, ren, *_ = seat_everyone(table, scan)
    table.send(do.Cast(0))
    before = table.match
    unseated, spectator = scan(), scan(table.address[:-20] + "0" * 20)
    for action in aoi.look()["offers"].keys() - {"leave_seat"}:
        tap = aoi.prepare(action, "Card")
        assert [each.send(tap).status_code for each in (ren, unseated, spectator)] == [
            409,
            409,
            403,
        ]
    assert table.match == before
    assert spectator.look()["state"] == "closed"
    assert "Aoi" not in spectator.page + spectator.text()
    assert unseated.tries(take(table, 0)).status_code == 409
    assert table.scene.seat_keys.code not in spectator.client.get(table.address[:-25]).text


def test_a_tap_counts_once_and_never_for_a_turn_that_has_gone(table, scan, monkeypatch):
    aoi, ren, *_ = seat_everyone(table, scan)
    tap = ren.prepare("break_shield")
    assert [ren.send(tap).status_code for _ in range(2)] == [204, 409]
    assert shields(table) == [7, 6, 7, 7]

    table.die.next_face = Face.BLANK
    first, second, end = aoi.prepare("roll"), aoi.prepare("roll"), aoi.prepare("end_turn")
    assert aoi.send(first).status_code == 204
    table.wait(seconds=1, frame=1)
    assert (aoi.send(second).status_code, len(table.match.rolls)) == (409, 1)
    for _turn in range(4):
        table.send(do.EndTurn())
    assert "moved on" in aoi.send(end).text
    assert table.match.turn_seat == 0

    late = ren.prepare("break_shield")
    with monkeypatch.context() as patched:
        patched.setattr(seat_stream, "LATE_SECONDS", 0)
        assert ren.send(late).status_code == 409
    last_games = ren.prepare("break_shield")
    start(table)
    assert (ren.send(last_games).status_code, shields(table)) == (409, [7] * 4)


def test_a_phone_may_take_an_extra_turn_but_not_anothers_turn(table, scan):
    aoi, ren, *_ = seat_everyone(table, scan)
    assert "have_turn" not in ren.look()["offers"]
    aoi.does("have_turn")
    assert (table.match.turn_seat, table.match.turn_number, table.scene.undoable.by) == (0, 1, 0)
    assert "An extra turn follows" in ren.text()
    for turn in ((0, 2), (1, 3)):
        table.wait(seconds=3, frame=1)
        aoi.does("end_turn")
        assert (table.match.turn_seat, table.match.turn_number) == turn


def test_undoing_the_action_that_made_a_champion_is_asked_about_first(table, scan):
    table.send(do.NewCampaign(turns=2, turns_per_game=2), do.OpenRound())
    phones = seat_everyone(table, scan)
    for phone in phones[:3]:
        phone.does("concede")
    assert table.scene.game.campaign.champions
    assert phones[2].tries("undo").status_code == 409
    phones[2].does("reopen")
    assert table.match.living == (2, 3)


def test_a_phone_undoes_only_its_own_last_action(table, scan):
    aoi, ren, *_ = seat_everyone(table, scan)
    aoi.does("pin_1", " 超竜<b>バジュラ ")
    assert table.match.cards[-1].name == "超竜<b>バジュラ"
    assert "超竜&lt;b&gt;バジュラ" in ren.text()
    undo = aoi.prepare("undo")
    ren.does("break_shield")
    ren.does("break_shield")
    assert aoi.send(undo).status_code == 409
    ren.does("undo")
    assert shields(table) == [7] * 4
    assert "undo" not in ren.look()["offers"]
    aoi.does("undo")
    assert len(table.match.cards) == 4


def test_the_die_is_not_given_away_and_a_rotation_is_told_by_name(table, scan):
    aoi, ren, _mika, sora = seat_everyone(table, scan)
    aoi.does("name_commander", "Bolmeteus")
    aoi.does("cast")
    table.die.next_face = Face.P
    aoi.does("roll")
    assert "Turn the table" not in aoi.text() and "Bolmeteus" not in sora.text()
    table.wait(seconds=1, frame=1)
    assert "Bolmeteus》</b><small>Goes to Sora" in aoi.text()
    assert "confirm" not in ren.look()["offers"]
    aoi.does("confirm")
    assert "Bolmeteus》</b><small>Sora has it" in aoi.text()
    assert "leave_0" not in aoi.look()["offers"]
    sora.does("leave_0")
    assert "cast" not in aoi.look()["offers"]  # it rests
    aoi.does("put_back")


def test_a_commander_named_on_a_phone_is_there_next_game_unless_it_is_undone(table, scan):
    aoi, ren, *_ = seat_everyone(table, scan)
    table.host.revise(lambda chosen: seats.with_seats_swapped(chosen, 0, 2)).result()
    aoi.does("name_commander", "Bolmeteus")
    ren.does("name_commander", "A slip")
    ren.does("undo")
    table.restart()
    assert [each.commander for each in table.scene.preferences.seats] == ["", "", "Bolmeteus", ""]


def test_a_phone_follows_its_person_through_new_seats_games_and_a_power_cut(table, scan):
    aoi, *_ = seat_everyone(table, scan)
    table.host.revise(lambda chosen: seats.with_seats_swapped(chosen, 0, 2)).result()
    aoi.does("break_shield")
    assert shields(table) == [6, 7, 7, 7]
    start(table)
    before_the_cut = aoi.prepare("break_shield")
    table.restart()
    assert aoi.send(before_the_cut).status_code == 409
    aoi.does("break_shield")
    assert shields(table) == [7, 7, 6, 7]
    assert at_seats.held_seats(table.scene) == {0, 1, 2, 3}


def test_a_revoked_phone_can_neither_act_nor_sit_again(table, scan):
    aoi, ren, *_ = seat_everyone(table, scan)
    tap = aoi.prepare("concede")
    table.host.update(lambda now: seat_keys.revoked(now, at_seats.at_table(now)[0].id)).result()
    assert [aoi.send(tap).status_code, aoi.tries(take(table, 0)).status_code] == [403, 403]
    assert at_seats.held_seats(table.scene) == {1, 2, 3}
    ren.does("break_shield")
    assert ren.tries(take(table, 0)).status_code == 409  # nor may its old code change seats
    scan().does(take(table, 0))
    ren.does("leave_seat")
    assert at_seats.held_seats(table.scene) == {0, 2, 3}


def test_two_phones_get_neither_one_seat_nor_one_name(table, scan):
    first, second = scan(), scan()
    taps = first.prepare("sit_1", "髙橋"), second.prepare("sit_1", "Ren")
    assert [first.send(taps[0]).status_code, second.send(taps[1]).status_code] == [204, 409]
    for name, why in (
        ("髙 橋", "Add a letter"),
        (" ", "cannot be empty"),
        ("x" * 41, "over 40"),
        ("a\nb", "control characters"),
        ("Player 3", "unnamed seat"),
    ):
        assert why in second.tries("sit_0", name).text
    assert [each.name for each in table.scene.preferences.seats] == ["", "髙橋", "", ""]
    assert second.send({"action": "sit_0"}).status_code == 400
    second.client.cookies.clear()
    assert "cookies" in second.tries("sit_0", "Ren").text


def test_last_weeks_phone_does_not_keep_a_newcomer_from_the_seat(table, scan, monkeypatch):
    away, newcomer = scan(), scan()
    away.does("sit_0", "Aoi")
    assert newcomer.tries("sit_0", "Ken").status_code == 409
    monkeypatch.setattr(seat_stream, "ABSENT_SECONDS", 0)
    newcomer.does("sit_0", "Ken")
    assert away.look()["state"] == "joining"
    start(table)
    assert away.tries(take(table, 0)).status_code == 409  # in a match, a sleeping phone keeps it


def test_a_regular_brings_their_faction_and_deck_from_the_club(table, scan):
    decks = {"formats": ("dmedh",) * 4, "commanders": ("", "", "Bolmeteus", "")}
    table.send(do.Start(NAMES[:4], **decks), do.Win(0))
    phone = scan()
    assert 'data-text="Mika"' in phone.page
    phone.does("sit_0", "Mika")
    seating = table.scene.preferences.seats[0]
    assert (seating.faction, seating.commander) == (table.match.players[2].faction, "Bolmeteus")


def test_at_an_events_table_a_phone_picks_its_name_and_its_result_is_reported(table, scan, shop):
    shop.seat()
    table.network.join(f"127.0.0.1:{shop.port}", shop.code(1))
    given = table.until(lambda: booking.assignment(table.scene))
    phones = [scan() for _ in given.seats]
    assert phones[0].tries("sit_0", "Somebody").status_code == 409
    for seat, phone in enumerate(phones):
        phone.does(take(table, seat))
    table.send(booking.start(table.scene, given))
    for phone in phones[:3]:
        phone.does("concede")
    assert table.until(lambda: shop.pod().places) == (4, 3, 2, 1)
    assert "1st" in phones[3].text()
    assert shop.spectator.get("/seat/anything").status_code == 404  # the hub has no table
