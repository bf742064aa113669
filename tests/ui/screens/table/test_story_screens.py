"""The sugoroku's story on the table's screen, by touch."""

from kaitenban_engine import commands as do
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_ui.state.preferences import Seating
from kaitenban_ui.views import words
from tests.rig import NAMES

# Each player stops on the next one's base, and nobody else meets anyone who can be paid.
ONTO_BASES = ((6,) * 4, (1,) * 4, (2,) * 4, (1,) * 4, (1, 1))


def open_a_round(table, screen, **preferences):
    screen.context.prefer(seats=tuple(map(Seating, FACTIONS, NAMES)), first=0, **preferences)
    table.send(do.NewCampaign(preset="day", scoring="crown"), do.OpenRound(ONTO_BASES))
    table.wait(seconds=0.6, frame=0.1)


def finish(table, *seats):
    table.send(*(do.Eliminate((seat,)) for seat in seats))
    table.wait(seconds=0.6, frame=0.2)


def test_the_introduction_is_shown_once_and_again_when_asked(table, screen):
    open_a_round(table, screen, intro_seen=False)
    assert "You are one of the four beasts." in screen.text
    screen.tap("Got it")
    screen.restart()
    assert "Stakes of game 1" in screen.text
    screen.tap("introduction")
    assert "You are one of the four beasts." in screen.text


def test_the_board_says_what_is_common_once_and_a_stake_its_reason_on_a_tap(table, screen):
    open_a_round(table, screen)
    assert screen.text.count("15 / 10 / 5 / 0") == 1
    assert "Finish below Ren, and you pay them 4 points." in screen.text
    screen.tap("genbu")
    why = (
        "Aoi's piece will stop on Ren's base; with Ren finishing above Aoi, Aoi pays Ren 4 points."
    )
    assert why in screen.text


def test_a_seats_stake_changes_as_players_fall(table, screen):
    open_a_round(table, screen)
    screen.tap("Start game 1")
    assert "Below Ren: pay 4 pt" in screen.text
    finish(table, 1)
    assert "Above Ren" not in screen.text
    screen.tap("seat 2")
    assert "Finish below Sora, and you pay them 4 points." in screen.text


def test_the_result_ends_by_itself_on_each_sum_with_every_point_a_tap_away(table, screen):
    open_a_round(table, screen)
    screen.tap("Start game 1")
    finish(table, 3, 2, 1)
    assert "Points for places" in screen.text
    table.wait(seconds=14.4, frame=0.8)
    assert "Aoi | = +22 |  | +15 | place |  | +4 | from Sora |  | +3 | from Ren" in screen.text
    screen.tap("why Aoi 0")
    assert "Aoi finished 1st, and places earn 15 / 10 / 5 / 0." in screen.text
    screen.tap("close", "why Aoi 1")
    assert "Sora's piece stopped on Aoi's base, with Aoi finishing above Sora" in screen.text
    screen.tap("close", "why Aoi")
    assert "20 to start +22 (Game 1, 1st) = 42" in screen.text
    screen.tap("close", "Replay")
    assert "Points for places" in screen.text
    screen.tap("", "Next game")  # anywhere
    assert "Aoi has the crown" in screen.text


def test_the_last_game_says_what_each_needs_and_the_champions_picture_is_saved(table, screen):
    open_a_round(table, screen)
    for order in ((1, 2, 3, 4), (4, 3, 2, 1), (2, 1, 4, 3)):
        table.send(do.Result(do.FactionPlaces(*order)), do.OpenRound())
    table.wait(seconds=0.6, frame=0.2)
    assert "counts ×2" in screen.text
    assert "You take the title if" in screen.text
    screen.tap("Start game 4")
    finish(table, 3, 2, 1)
    screen.tap("Skip", "Save picture")
    (champion,) = table.scene.game.campaign.champions
    assert NAMES[FACTIONS.index(champion)] in screen.text
    assert words.faction(champion) in screen.text
    (picture,) = table.folder.glob("exports/*/champion.png")
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert "Saved on this table." in screen.text
    assert str(picture.parent) not in screen.text
