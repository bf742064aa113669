"""House rules, changed on the screen."""

from contextlib import closing
from functools import partial
from random import Random

from kaitenban.scoreboard import feeds
from kaitenban_ui.controls import house_rules
from tests.rig import RULES, Rig, run

OPEN = ("More", "House rules")


def test_they_reach_the_next_game_outlast_a_restart_and_are_reset_with_one_tap(table, screen):
    screen.tap(*OPEN, "Shields", "DMEDH −", "DMEDH −", "close")
    screen.tap("Dimension die", "Mana that each roll adds to the cost +", "close")
    screen.tap("Points for places", "1st +", "close", "close")
    screen.restart()
    screen.tap("Start")
    assert "Places earn 16 / 10 / 5 / 0." in screen.text
    screen.tap("Start game 1", "menu", "House rules", "Reset", "close")
    assert (table.match.players[0].shields, table.match.die.cost_step) == (5, 2)
    assert table.scene.rules == RULES
    screen.tap("menu", "A draw", "Agree a draw", "Skip", "Next game", "Start game 2")
    assert (table.match.players[0].shields, table.match.die.cost_step) == (7, 1)
    assert table.scene.game.campaign.rules.link.place_points[0] == 16


def test_no_run_of_taps_gives_a_bad_value(table):
    whims, scene = Random(1), table.scene
    paths = [
        each.path
        for kind in (house_rules.shields, house_rules.die, house_rules.place_points)
        for each in kind(scene)
    ]
    for _ in range(60):
        path, step = whims.choice(paths), whims.choice((-1, 1))
        for _tap in range(whims.choice((1, 30))):
            table.host.update(partial(house_rules.stepped, path=path, step=step))
        table.host.step()
        points = table.scene.rules.crown.place_points
        assert sorted(points, reverse=True) == [*points]
        assert min(each.shields for each in table.scene.rules.formats.values()) > 0
    assert table.scene.refused is None


def test_a_backup_holds_them(table, screen, tmp_path):
    screen.tap(*OPEN, "Shields", "Standard +")
    assert run("backup", tmp_path / "b.sqlite3", "--data", table.folder).returncode == 0
    assert run("restore", tmp_path / "b.sqlite3", "--data", tmp_path / "new").returncode == 0
    with closing(Rig(tmp_path / "new")) as restored:
        assert restored.scene.rules.formats["standard"].shields == 6


def test_hidden_counters_are_on_no_screen_and_a_seat_goes_out_in_two_taps(table, screen):
    screen.tap(*OPEN, "Shield counters", "close", "Start", "Start game 1")
    assert "Break" not in screen.text
    assert feeds.folder_feed(table.folder)().bulletin.tables[0].seats[0].counters == ()
    screen.tap("finish 2", "eliminate")
    assert table.match.living == (0, 1, 3)


def test_no_face_turns_the_table_all_the_way_round_and_help_says_that_numbers_differ(table, screen):
    screen.tap(*OPEN, "Dimension die", "Seats that C turns the table +")
    assert not screen.stage.find("Seats that C turns the table +")
    screen.tap("close", "close", "menu", "Help")
    assert (table.scene.rules.die.c_seats, "its own numbers" in screen.text) == (3, True)
