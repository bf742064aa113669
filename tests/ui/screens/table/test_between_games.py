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
    assert "The last one counts ×2!" in screen.text
    screen.tap("menu", "Number of games", "Finish now")
    assert table.scene.game.campaign.champions
    screen.tap("menu", "Number of games", "One more game")
    campaign = table.scene.game.campaign
    assert (campaign.champions, campaign.games) == ([], 2)
    assert screen.stage.find("Next game")


def test_a_game_that_people_stopped_tapping_ends_by_its_order_in_one_undo_step(table, screen):
    screen.tap("Start", "Start game 1")
    screen.knock_out(1)
    enter(screen, 3, 0, 2)
    assert [each.place for each in table.match.players] == [2, 4, 3, 1]
    screen.tap("Undo")
    assert table.match.living == (0, 2, 3)


def test_someone_leaves_and_another_arrives_and_the_campaign_goes_on(table, screen):
    table.host.revise(lambda now: seats.with_names(now, NAMES[:4], Club()))
    screen.tap("Games", "3 games", "Start")
    enter(screen, 3, 2, 1, 0)
    points = table.scene.game.campaign.position.points["byakko"]
    screen.tap("Skip", "Next game", "Players", "remove 3")
    assert f"Sora has left: Byakko keeps its {points} pt, and earns none for places." in screen.text
    screen.tap("Back")
    enter(screen, 0, 1, 2)
    screen.tap("Skip", "Next game", "Players", "+ Add a player")
    assert "Player 4 joins Byakko, and plays on from its" in screen.text
    screen.tap("Start")
    assert (table.match.round, table.match.players[3].faction) == (3, "byakko")
