"""A turn on the touchscreen: pausing, rolling, and buttons that change."""

import pytest

from kaitenban.scoreboard import bulletins
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.views.event import booking
from kaitenban_ui.views.event.featured import Featured


def test_a_pause_stops_the_time_limit_until_play_goes_on(table, screen):
    table.sit(minutes=1)
    screen.tap("pause")
    left = booking.seconds_left(table.scene, table.host.now())
    table.wait(seconds=300, frame=100)
    assert "Paused" in screen.text
    assert booking.seconds_left(table.scene, table.host.now()) == left
    screen.tap("Play on")
    assert booking.seconds_left(table.scene, table.host.now()) == pytest.approx(left - 0.4)


def test_a_real_die_is_one_tap_and_a_double_tap_is_one_roll(table, screen):
    table.sit()
    screen.tap("menu", "Dimension die")
    for _tap in range(2):
        screen.touch(screen.pixel("face blank"))
        table.wait(seconds=0.1)
    table.wait(seconds=0.4)
    screen.tap("face P")
    assert [(each.face, each.cost) for each in table.match.rolls] == [(Face.BLANK, 0), (Face.P, 1)]


def test_a_rotation_says_who_takes_whose_card(table, screen):
    table.sit(commanders=("", "Bolshack", "", ""))
    table.send(do.Cast(1), do.Cast(3), do.Pin("Mist Rias", owner=2, seat=3))
    table.press_roll(lands_on=Face.P)
    lines = {
        "Aoi takes Ren's 《Bolshack》",
        "Mika takes Sora's commander",
        "Mika gets their 《Mist Rias》 back from Sora",
    }
    assert lines < set(screen.stage.pen.texts)
    table.turn_and_rest(degrees=90)
    table.wait(seconds=3, frame=1)
    assert lines < set(screen.stage.pen.texts)


def test_cards_that_do_not_fit_are_one_tap_away(table, screen):
    table.sit()
    table.send(*(do.Pin(f"Card {n}", owner=1) for n in range(9)))
    table.press_roll(lands_on=Face.P)
    assert "Card 8" not in screen.text
    screen.tap("who gets what", "Next")
    assert "Aoi takes Ren's 《Card 8》" in screen.text


@pytest.mark.parametrize("seats", [3, 4])
def test_c_with_three_players_says_why_it_turns_clockwise(table, screen, seats):
    table.sit(seats)
    screen.knock_out(*range(3, seats))
    table.press_roll(lands_on=Face.C)
    assert "1 seat clockwise" in screen.text
    assert "C comes to one seat clockwise" in screen.text


def test_a_late_tap_on_continue_or_confirm_does_nothing(table, screen):
    table.sit()
    table.press_roll(lands_on=Face.P)
    x, y = screen.pixel("Confirm")
    table.turn_and_rest(degrees=90)
    screen.touch((x, y))
    go_on = screen.pixel("Continue")
    table.wait(seconds=5, frame=1)
    screen.touch(go_on)
    table.wait(seconds=0.1)
    assert (screen.showing, len(table.match.rolls)) == ("table", 1)
    assert screen.context.navigation.dialog is None


@pytest.mark.parametrize(("after", "counts"), [(0.3, False), (0.5, True)])
def test_a_button_that_takes_anothers_place_waits_and_the_rest_do_not(table, screen, after, counts):
    table.sit()
    screen.tap("break 0")
    screen.touch(screen.pixel("Undo"))
    table.wait(seconds=after)
    screen.touch(screen.pixel("Redo"))  # it has taken a part of Undo
    screen.touch(screen.pixel("break 1"))
    table.wait(seconds=0.1)
    assert [player.shields for player in table.match.players[:2]] == [7 - counts, 6]


def test_a_double_tap_dismisses_one_notice(table, screen):
    for job in ("backup", "web"):
        table.failures.add(job)
    table.wait(seconds=1, frame=0.5)
    for _tap in range(2):
        screen.touch(screen.pixel("OK"))
        table.wait(seconds=0.1)
    assert screen.context.navigation.notice


@pytest.mark.parametrize("battles", ["table", "simulated"])
def test_undo_asks_before_it_reopens_a_finished_campaign(table, screen, battles):
    table.send(do.NewCampaign(battles=battles, turns=4, turns_per_game=4, seed=1))
    if battles == "table":
        table.send(do.OpenRound())
        table.sit()
    table.send(do.Win(0) if battles == "table" else do.Advance("end"))
    table.wait(seconds=30, frame=10)
    screen.tap("Undo", "Cancel")
    assert table.scene.game.campaign.champions
    screen.tap("Undo", "Reopen it")
    assert not table.scene.game.campaign.champions


@pytest.fixture
def arrows(monkeypatch):
    """The ways in which the latest five arrows point: the table's four, and the order's."""
    turns, draw = [], symbols.curved_arrow

    def note(pen, centre, radius, start, turn, *style):
        turns.append("counter-clockwise" if turn > 0 else "clockwise")
        draw(pen, centre, radius, start, turn, *style)

    monkeypatch.setattr(symbols, "curved_arrow", note)
    return lambda: set(turns[-5:])


@pytest.mark.parametrize("stopped_at", [85, 90, 95])
def test_the_arrows_of_a_c_point_as_its_words_say(table, screen, arrows, stopped_at):
    table.sit()
    table.press_roll(lands_on=Face.P)
    table.turn_and_rest(degrees=stopped_at)
    table.press_roll(lands_on=Face.C)
    assert "2 seats counter-clockwise" in screen.text
    assert arrows() == {"counter-clockwise"}


def test_the_kiosk_glides_a_c_counter_clockwise(table):
    featured = Featured()
    table.sit()
    for degrees in (0, 180):
        if degrees:
            table.press_roll(lands_on=Face.C)
            table.turn_and_rest(degrees)
        featured.follow(shown_to_spectators(table), now=0)
    assert featured.position(pile=2, seat=0, seats=4, glide=0.5) == 1  # seats run clockwise


def shown_to_spectators(table):
    live = bulletins.live(table.match, table.host.snapshot)
    return bulletins.of_table(table.scene.game, live, quiet=False, news=())


def test_undo_and_redo_of_a_rotation_say_that_control_has_moved(table, screen):
    table.sit()
    table.press_roll(lands_on=Face.P)
    table.turn_and_rest(degrees=90)
    screen.tap("Undo")
    assert "Control has gone back. Turn the table back: 1 seat clockwise." in screen.text
    table.turn(degrees=-45)
    assert "The table is turning." in screen.stage.pen.texts
    table.turn_and_rest(degrees=-45)
    screen.tap("Redo")
    assert "Control has moved again. Turn the table: 1 seat counter-clockwise." in screen.text
    table.turn_and_rest(degrees=90)
    table.turn_and_rest(degrees=90)
    assert "Control stays. Turn the table back: 1 seat clockwise." in screen.text


def test_after_a_restart_nothing_says_that_an_undo_left_control_alone(table, screen):
    table.wiring = None
    screen.restart()
    table.sit()
    table.send(do.Rotate(1), do.Confirm(), do.Undo())
    screen.restart()
    assert "Turn the table back: 1 seat clockwise." in screen.stage.pen.texts


@pytest.mark.parametrize("battles", ["table", "simulated"])
def test_a_finished_campaign_is_not_shown_over_later_games(table, screen, battles):
    table.send(do.NewCampaign(battles=battles, turns=4, turns_per_game=4, seed=1))
    if battles == "table":
        table.send(do.OpenRound())
    table.sit()
    assert screen.stage.find("scores")
    table.send(do.Win(0) if battles == "table" else do.Advance("end"))
    assert shown_to_spectators(table).campaign.champions
    table.sit(friendly=True)
    assert screen.showing == "table"
    assert not screen.stage.find("scores")
    assert "not scored" not in screen.text
    table.send(do.Win(1))
    assert shown_to_spectators(table).campaign is None
    screen.tap("menu", "Board")
    assert screen.showing == "board"
