"""Automatic backups, and the way back from a damaged database."""

import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing
from functools import partial
from random import Random

import pytest

from kaitenban.backup.restore import start_afresh
from kaitenban.storage.database import FILE_NAME, open_database
from kaitenban.storage.journal import Journal
from kaitenban.storage.session import Session
from kaitenban.system.problem import Problem
from kaitenban_engine import commands as do
from kaitenban_ui.views.table.notices import notices
from tests.app.event.shop import until
from tests.desktop import Desktop
from tests.evenings import play_games
from tests.proofs.strace import RENAMES, needs_strace, traced
from tests.rig import BOOK, KAITENBAN, NAMES, Rig, Script, play, run

A_GAME = ({"do": "start", "players": NAMES[:4]}, {"do": "eliminate", "seats_out": [1, 2, 3]})
# Where things are in an 800×480 window.
AFRESH, MAIN = (300, 400), (590, 400)


def backups(folder):
    return sorted(each.name for each in (folder / "backups").iterdir())


def spoil_the_first_record(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE states SET body = substr(body, 1, 30) WHERE id = 1")


def test_each_game_is_backed_up_and_the_last_three_are_kept(tmp_path):
    for _ in range(4):
        play(*A_GAME, options=("--data", tmp_path))
    play({"do": "state"}, A_GAME[0], options=("--data", tmp_path))
    assert backups(tmp_path) == [f"automatic-{number}.sqlite3" for number in (2, 3, 4)]


def test_restore_takes_the_latest_backup_that_is_whole(tmp_path):
    data = ("--data", tmp_path)
    assert b"no whole automatic backup" in run("restore", *data).stderr
    first, _second = (play({"do": "campaign"}, *A_GAME, options=data)[-1] for _ in range(2))
    (tmp_path / "backups/automatic-2.sqlite3").write_bytes(b"cut")
    (tmp_path / FILE_NAME).write_bytes(b"damaged")
    assert b"kaitenban restore" in run("play", *data).stderr
    assert b"automatic-1" in run("restore", *data).stdout
    assert play({"do": "state"}, options=data) == [first]
    assert (tmp_path / "set-aside-1" / FILE_NAME).read_bytes() == b"damaged"


def test_damage_is_not_copied_over_the_good_backups(tmp_path, caplog):
    play(*A_GAME, {"do": "campaign"}, *A_GAME, options=("--data", folder := tmp_path / "old"))
    before = backups(folder)
    spoil_the_first_record(folder)
    with closing(Rig(folder)) as table:
        host = table.host
        host.submit(do.Start(NAMES[:2]), do.Eliminate((1,)))
        until(lambda: "automatic backup failed" in str(notices(host.scene, 0)), host.step)
    assert (backups(folder), "damaged" in caplog.text) == (before, True)
    assert b"damaged" in run("doctor", "--data", folder).stdout
    assert b"damaged" in run("backup", tmp_path / "mine", "--data", folder).stderr


def test_starting_afresh_spares_the_old_backups(tmp_path):
    play(*A_GAME, options=("--data", tmp_path))
    old = (tmp_path / "backups/automatic-1.sqlite3").read_bytes()
    (tmp_path / FILE_NAME).unlink()
    assert b"missing" in run("play", "--data", tmp_path).stderr
    start_afresh(tmp_path)
    for _ in range(4):
        play(*A_GAME, options=("--data", tmp_path))
    assert (tmp_path / "backups/earlier-1.sqlite3").read_bytes() == old


@needs_strace
def test_a_restore_that_fails_does_not_happen_later(tmp_path):
    play(*A_GAME, options=(data := ("--data", tmp_path / "data")))
    state = play(A_GAME[0], options=data)
    inject = f"{','.join(RENAMES)}:error=EACCES:when=2"
    assert (
        b"Nothing was changed"
        in traced(tmp_path / "log", "restore", *data, inject=inject)[0].stderr
    )
    assert play({"do": "state"}, options=data) == state


def test_a_damaged_event_leaves_the_tables_games_alone(display, tmp_path):
    play(*A_GAME, options=("--data", tmp_path))
    state = play(A_GAME[0], options=("--data", tmp_path))
    (tmp_path / "event").mkdir()
    (tmp_path / "event" / FILE_NAME).write_bytes(b"damaged")
    desktop = Desktop(display, tmp_path)
    with desktop.running("--no-sensor", "--web", "--port", "0"):
        until((tmp_path / "event/port").exists, lambda: desktop.click(AFRESH))
    assert play({"do": "state"}, options=("--data", tmp_path)) == state


def test_random_damage_is_reported_or_does_no_harm(tmp_path, size):
    whims, path, reported = Random(8), tmp_path / FILE_NAME, 0
    with ExitStack() as stack:
        game = Script(stack, folder=tmp_path)
        play_games(game, whims, games=2)
        right = game.session.game
    whole = path.read_bytes()
    for trial in range(trials := size(quick=150, full=5000)):
        at = whims.randrange(200 if trial % 5 == 0 else len(whole))
        spoiled = bytes(byte ^ whims.randint(1, 255) for byte in whole[at:][: 1 + trial % 2 * 300])
        for leftover in tmp_path.glob(f"{FILE_NAME}-*"):
            leftover.unlink()
        path.write_bytes(damaged := whole[:at] + spoiled + whole[at + len(spoiled) :])
        try:
            with open_database(tmp_path) as connection:
                journal = Journal(connection)
                assert journal.game == right, at
                Session(journal, BOOK).campaigns()
                journal.verify()
        except Problem:
            reported += 1
            assert path.read_bytes() == damaged, at
    assert reported
    print(f"\n{trials} damaged files: {reported} reported and untouched, the rest read rightly")


@pytest.mark.parametrize("choice", [MAIN, AFRESH], ids=["restore", "afresh"])
def test_the_screen_offers_the_backup_and_then_plays(display, tmp_path, choice):
    play(*A_GAME, options=("--data", tmp_path))
    (tmp_path / FILE_NAME).write_bytes(b"damaged")
    desktop = Desktop(display, tmp_path)
    with desktop.running("--no-sensor") as process:
        until((tmp_path / "set-aside-1").exists, lambda: desktop.click(choice))
        time.sleep(1)
        game = desktop.until(lambda journal: True)
        assert (game.match is not None) == (choice == MAIN)
        press_enter = partial(desktop.xdotool, "key", "Return")
        desktop.until(lambda journal: journal.game != game, press_enter)
        process.terminate()
        assert process.wait(timeout=30) == 0
    assert (tmp_path / "set-aside-1" / FILE_NAME).read_bytes() == b"damaged"


@pytest.mark.long
def test_the_appliance_shows_that_games_are_from_a_newer_version(display, tmp_path):
    play(*A_GAME, options=("--data", tmp_path))
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before, desktop = (tmp_path / FILE_NAME).read_bytes(), Desktop(display, tmp_path)
    command = [*KAITENBAN, "table", "--data", tmp_path]
    on_a_laptop = subprocess.run(command, env=desktop.environment, capture_output=True, timeout=60)
    assert b"newer" in on_a_laptop.stderr
    with desktop.running(KAITENBAN_APPLIANCE="1") as process:
        desktop.click(MAIN)
        assert (process.poll(), (tmp_path / FILE_NAME).read_bytes()) == (None, before)
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
            connection.execute("PRAGMA user_version = 1")
        try_again_and_rematch = partial(desktop.xdotool, "key", "--delay", 1000, *["Return"] * 3)
        desktop.until(lambda journal: journal.game.in_play, try_again_and_rematch)
