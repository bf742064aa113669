"""The host's answers, its one door to the preferences, and which game the Roll button plays."""

import threading
from functools import partial

import pytest
from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_engine.refusal import Refusal
from kaitenban_ui.controls import seats
from kaitenban_ui.views.match import freshness
from kaitenban_ui.views.table.notices import warning

CLASSIC = do.NewCampaign(preset="classic", battles="simulated")


def cause(table, answer):
    table.host.step()
    return answer.exception(timeout=0).cause


def test_a_submission_ends_with_the_scene_that_shows_it(table):
    table.sit()
    answer = table.host.submit(do.SetShields(0, 3), do.SetShields(1, 2))
    assert not answer.done()
    table.host.step()
    assert [each.shields for each in answer.result(timeout=0).game.match.players] == [3, 2, 7, 7]


def test_a_roll_while_the_die_tumbles_is_refused_in_words(table):
    table.sit()
    table.host.submit(do.Roll())
    assert cause(table, table.host.submit(do.Roll())) == "tumbling"
    assert warning(table.scene, table.host.now()) == "Wait until the die has landed."
    assert len(table.match.rolls) == 1


def test_a_stale_submission_changes_nothing_and_a_quiet_one_stays_off_the_screen(table):
    table.sit()
    seen = table.scene
    table.send(do.EndTurn())
    answer = table.host.submit_chosen(
        partial(freshness.if_fresh, [do.EndTurn()], [seen]), quiet=True
    )
    assert (cause(table, answer), table.match.turn_seat, table.scene.refused) == (
        "moved_on",
        1,
        None,
    )


def test_nobody_waits_for_ever_on_a_host_that_has_failed(table):
    def fail(_preferences):
        raise ZeroDivisionError

    stop, answers = threading.Event(), [table.host.revise(fail), table.host.submit(do.Undo())]
    with pytest.raises(ZeroDivisionError), table.host.running(stop):
        assert stop.wait(timeout=30)
    for answer in (*answers, table.host.submit(do.Undo())):
        with pytest.raises(Refusal, match="has stopped"):
            answer.result(timeout=0)


def test_a_problem_is_not_passed_off_as_a_bad_command(table):
    (table.folder / "exports").touch()
    table.host.records.export({"a.csv": b""})
    table.host.step()
    assert warning(table.scene, table.host.now()).startswith(
        "Something needs putting right: Cannot"
    )


@pytest.mark.parametrize(
    "taps", [("menu", "Settings", "Sound"), ("faction 1", "no faction"), ("remove 3",)]
)
def test_a_tap_keeps_a_name_that_a_phone_has_just_sent(table, screen, taps):
    screen.tap(*taps[:-1])
    before = table.scene.preferences
    table.host.revise(lambda now: seats.with_seat(now, 0, replace(now.seats[0], name="翔")))
    screen.tap(taps[-1])  # before the host has published the name
    after = table.scene.preferences
    assert after.seats[0].name == "翔"
    assert (after.muted, after.seats[1:]) != (before.muted, before.seats[1:])


def test_taps_that_outrun_the_screen_leave_at_least_two_players(table, screen):
    for _ in range(4):
        screen.touch(screen.pixel("remove 0"))
    table.wait(seconds=0.1)
    assert len(table.scene.preferences.seats) == 2


def test_the_roll_button_rolls_the_die_once_the_card_game_is_in_view(table, screen):
    table.sit()
    table.send(CLASSIC, do.Advance())
    campaign = table.scene.game.campaign
    screen.tap("menu", "Card game")
    table.press_roll(lands_on=Face.BLANK)
    assert (len(table.match.rolls), table.scene.game.campaign) == (1, campaign)
    assert screen.showing == "table"


def test_the_roll_button_moves_the_sugoroku_once_that_is_in_view(table, screen):
    table.sit()
    table.send(CLASSIC, do.EndTurn())
    campaign = table.scene.game.campaign
    screen.tap("menu", "New game", "Start")
    table.press_roll(lands_on=Face.BLANK)
    assert (screen.showing, table.match.rolls) == ("fight", ())
    assert table.scene.game.campaign != campaign
