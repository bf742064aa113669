"""What a player does at their own seat on the touchscreen."""

import pytest

from kaitenban_engine import commands as do
from kaitenban_ui.views import words


def test_two_shield_taps_both_count_before_the_table_has_answered(table, screen):
    table.sit()
    screen.tap("seat 0")
    for _tap in range(2):
        screen.touch(screen.pixel("shields −"))
    table.wait(seconds=0.1)
    assert table.match.players[0].shields == 5


def test_one_tap_on_a_seat_breaks_a_shield_and_a_run_is_one_undo(table, screen):
    table.sit()
    for _tap in range(3):
        screen.touch(screen.pixel("break 2"))
        table.wait(seconds=0.1)
    assert [player.shields for player in table.match.players] == [7, 7, 4, 7]
    screen.tap("Undo")
    assert table.match.players[2].shields == 7


def test_the_shield_button_asks_whether_a_player_with_none_is_out(table, screen):
    table.sit()
    table.send(do.SetShields(1, 1))
    spot = screen.pixel("break 1")
    for _tap in range(2):  # the second was meant for a shield too
        screen.touch(spot)
        table.wait(seconds=0.1)
    assert (table.match.players[1].shields, screen.stage.find("eliminate")) == (0, None)
    table.wait(seconds=0.4)
    screen.tap("finish 1", "eliminate")
    assert table.match.living == (0, 2, 3)


def test_a_commanders_name_that_is_left_empty_changes_nothing(table, screen):
    screen.tap("Start", "Start game 1", "seat 1", "Commander's name", "Q", "Done")
    named = table.match
    screen.tap("Commander's name", "Delete", "Done")
    assert (table.match.cards, table.scene.refused) == (named.cards, None)


def test_a_commander_named_in_play_follows_its_player_to_another_seat(table, screen):
    screen.tap("Start", "Start game 1", "seat 1", "Commander's name", "Q", "Done", "close")
    table.send(do.Win(0))
    screen.tap("Skip", "Next game", "Players", "move 1", "Back", "Start game 2")
    assert [card.name for card in table.match.cards] == ["", "", "Q", ""]
    table.host.records.read_club()
    table.wait(seconds=0.1)
    assert [each.name for each in table.scene.records.club.commanders] == ["Q"]


def test_a_commander_is_named_in_play_and_its_seat_keeps_the_end(table, screen):
    table.sit()
    screen.tap("seat 1", "Commander's name")
    screen.type("蒼き団長 ドギラゴン剣")
    screen.tap("Done", "cast 1")
    assert table.match.cards[1].name == "蒼き団長 ドギラゴン剣"
    assert "ドギラゴン剣" in screen.stage.pen.texts


@pytest.mark.parametrize(
    ("name", "most", "shown"),
    [
        ("蒼き団長 ドギラゴン剣", 28, "蒼き団長 ドギラゴン剣"),
        ("禁断の轟速　レッドゾーンX", 14, "レッドゾーンX"),
        ("聖霊王アルカディアス", 16, "アルカディアス"),
        ("ボルメテウス・ホワイト・ドラゴン", 22, "ボルメテウス・ホワイト"),
        ("ボルメテウス・サファイア・ドラゴン", 18, "ボルメ…サファイア"),
        ("Alcadeias, Lord of Spirits", 16, "Alcadeias"),
    ],
)
def test_a_long_name_keeps_what_tells_it_apart(name, most, shown):
    assert words.short_card(name, most) == shown


@pytest.mark.parametrize(
    ("taps", "places"),
    [
        (("seat 2", "Concede…", "Concede"), [None, None, 4, None]),
        (("seat 2", "Concede…", "Cancel"), [None] * 4),
        (("seat 2", "Win by effect…", "Win"), [4, 4, 1, 4]),
        (("break 0", "menu", "A draw", "Agree a draw"), [4, 4, 4, 4]),
    ],
)
def test_the_other_endings(table, screen, taps, places):
    table.sit()
    screen.tap(*taps)
    assert [player.place for player in table.match.players] == places


def test_time_up_counts_a_shield_that_a_phone_breaks_meanwhile(table, screen):
    table.sit(2)
    screen.tap("menu", "Time is up")
    table.send(do.StepShields(0, by=0))
    screen.tap("Rank by shields")
    assert [player.place for player in table.match.players] == [2, 1]


def test_an_eliminated_seat_shows_its_cards_and_a_way_back(table, screen):
    table.sit(commanders=("", "Bolshack", "", ""))
    table.send(do.Cast(1), do.Rotate(1), do.Confirm())
    table.turn_and_rest(degrees=90)
    screen.knock_out(1)
    screen.tap("seat 1")
    for line in (
        "Out, in 4th place",
        "Still in: Aoi, Mika, Sora",
        "《Bolshack》 | Aoi controls it",
    ):
        assert line in screen.text
    screen.tap("Not out after all: undo")
    assert table.match.living == (0, 1, 2, 3)


def test_a_change_of_faction_in_mid_campaign_is_asked_about_and_told_truly(table, screen):
    screen.tap("Start", "Start game 1")
    table.send(do.Win(0))
    screen.tap("Skip", "Next game", "Players", "faction 1", "genbu")
    assert "Points stay with the faction. Player 2 would leave Seiryu's" in screen.text
    screen.tap("Change faction", "Swap factions", "Back", "Start game 2")
    table.send(do.Win(1))
    screen.tap("Skip")
    assert "Game 1, Genbu played by Player 1: took the lead" in screen.text


def test_a_stake_says_whom_its_places_leave_out(screen):
    screen.tap("+ Add a player", "Start")
    screen.table.wait(seconds=3, frame=1)
    assert "(Not counting Player 5.)" in screen.text
