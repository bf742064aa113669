"""An evening whose length changes, and a game that nobody tapped."""

from kaitenban.club.reader import read_club
from kaitenban_engine import commands as do
from kaitenban_ui.controls import seats
from kaitenban_ui.state.club import Club
from tests.rig import NAMES


def enter(screen, *order):
    screen.tap("menu", "Enter a result", *(f"order {seat}" for seat in order), "Record it")


def test_three_games_are_cut_short_and_then_go_on(table, screen):
    table.host.revise(lambda now: seats.with_names(now, NAMES[:4], Club()))
    screen.tap("Games", "3 games", "Start")
    assert "game 1 of 3" in screen.text
    enter(screen, 1, 1, 2, 0, 3, 1)
    assert [each.place for each in table.match.players] == [2, 4, 1, 3]
    assert read_club(table.folder).called("Mika").score.wins == 1
    table.send(do.OpenRound())
    screen.tap("menu", "Number of games", "The next is the last")
    assert "Last game: place points ×2!" in screen.text
    screen.tap("menu", "Number of games", "Finish now")
    assert table.scene.game.campaign.champions
    screen.tap("menu", "Number of games", "One more")
    campaign = table.scene.game.campaign
    assert (campaign.champions, campaign.games) == ([], 2)
    assert screen.stage.find("Next game")
