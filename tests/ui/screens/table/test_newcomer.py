"""What a newcomer meets: few taps, a short menu, and each question once."""

from functools import partial
from pathlib import Path

import pytest

from kaitenban.demo.guided_table import GuidedTable
from kaitenban.table.guided_screens import ScreensOrGuide
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_ui.views import words
from kaitenban_ui.views.table import setup
from tests.rig import BOOK
from tests.ui.sidetrips import Unplugged


def buttons(screen):
    return [each.name for each in screen.stage.pen.targets if each.name not in ("", "close")]


def test_a_first_game_begins_in_two_taps_and_says_who_goes_first(table, screen):
    screen.context.prefer(intro_seen=False)
    table.wait(seconds=0.5)
    assert [each for each in buttons(screen) if not each[-1].isdigit()] == [
        *("menu", "language", "+ Add a player", "Start", "Format", "Games", "More")
    ]
    screen.tap("Start", "Start game 1")
    assert f"Player {table.match.turn_seat + 1} goes first" in screen.text
    assert table.scene.preferences.intro_seen


def test_one_format_for_all_takes_two_taps_and_suits_a_fifth_player(table, screen):
    screen.tap("Format", "Duel Party", "+ Add a player", "Start", "Start game 1", "seat 0")
    assert {each.shields for each in table.match.players} == {6}
    assert ("partner zone" in screen.text, "ommander" in screen.text) == (True, False)


def test_no_menu_has_more_than_eight_entries_or_one_that_does_nothing(table, screen):
    screen.restart(network := Unplugged(table))
    network.shows()
    for way in ((), ("Start",), ("Start game 1",), ("menu", "A draw", "Agree a draw", "Skip")):
        screen.tap(*way, "menu")
        assert len(screen.context.navigation.dialog._options) == len(buttons(screen)) <= 8
        screen.tap("close")


def test_the_guided_game_is_offered_until_something_has_been_played(table, screen):
    both = ScreensOrGuide(screen.screens, partial(GuidedTable, BOOK))
    screen.put_up(both)
    screen.tap("Guided game")
    assert "You are Aoi." in screen.text
    screen.tap("leave")
    assert (table.scene.game.campaign, table.scene.preferences.seats[0].name) == (None, "")
    screen.tap("Start", "Players")
    assert "Guided game" not in screen.text


@pytest.mark.parametrize(("answer", "carries"), [("skip", True), ("park", False)])
def test_the_first_empty_seat_is_asked_about_once(table, screen, answer, carries):
    screen.context.prefer(empty_seat=None)
    table.sit()
    screen.knock_out(1)
    screen.tap(answer)
    table.press_roll(lands_on=Face.P)
    assert bool(table.match.pending.carry) == carries
    screen.restart()
    table.send(setup.start(table.scene), do.Eliminate((2,)))
    assert (table.match.empty_seat, screen.context.navigation.dialog) == (answer, None)


def test_a_marker_is_one_tap_and_a_name_is_typed_only_once(table, screen):
    table.sit()
    screen.tap("seat 1", "Pin a marker", "seat 1", "Pin a marker", "seat 2", "Pin a card")
    screen.type("Bolshack")
    screen.tap("Done", "Mika")
    screen.restart()
    screen.tap("seat 3", "Pin a card")
    assert buttons(screen) == ["Bolshack", "Another card, or owner"]
    screen.tap("Bolshack")
    pinned = [(each.name, each.owner) for each in table.match.cards if not each.commander]
    assert pinned == [("Marker 1", 1), ("Marker 2", 1), ("Bolshack", 2), ("Bolshack", 3)]


def test_save_opens_the_folder_each_time_where_there_is_a_desktop(table, screen):
    opened = []
    screen.context.display = screen.context.display._replace(open_folder=opened.append)
    screen.tap("Games", "1 game", "Start", "Start game 1")
    screen.knock_out(3, 2, 1)
    screen.tap("Skip", "Save picture", "Save picture")
    assert [Path(each, "champion.png").exists() for each in opened] == [True, True]
    assert words.day(table.scene.date) in screen.text


def test_a_result_entered_at_set_up_is_the_first_game_of_the_evening_shown(table, screen):
    screen.tap("Games", "3 games", "menu", "Enter a result", *(f"order {n}" for n in range(4)))
    assert "Game 1 of 3" in screen.text
    screen.tap("Record it")
    assert (table.scene.game.campaign.settled, table.scene.game.campaign.games) == (1, 3)


def test_another_number_of_games_midway_keeps_the_points_unless_told_otherwise(table, screen):
    screen.tap("Games", "4 games", "menu", "Enter a result", *(f"order {n}" for n in range(4)))
    screen.tap("Record it")
    points = table.scene.game.campaign.position.points
    screen.tap("menu", "New game", "Games", "3 games", "Start", "Make it 3 games")
    campaign = table.scene.game.campaign
    assert (campaign.games, campaign.position.points) == (3, points)


def test_the_empty_seat_is_asked_about_again_after_a_roll_or_an_undo_took_it_away(table, screen):
    screen.context.prefer(empty_seat=None)
    table.sit()
    screen.knock_out(1)
    table.press_roll(lands_on=Face.BLANK)
    screen.tap("park")
    table.send(do.Undo(), do.Undo(), do.Undo())
    screen.knock_out(2)
    screen.tap("park")
    assert table.match.empty_seat == "park"


def test_cards_are_called_by_their_faction_where_names_are_cut_alike(table, screen):
    names = ("Christopher Robinson A", "Christopher Robinson B", "Yui", "Ren")
    table.send(do.Start(names, factions=FACTIONS))
    table.wait(seconds=4, frame=0.5)
    assert "Seiryu's cards" in screen.text
    assert "Yui's cards" in screen.text
