import json
import sqlite3
import subprocess
from contextlib import ExitStack, closing, contextmanager

import pytest

from kaitenban.event.hub import Hub
from kaitenban.scoreboard import feeds
from kaitenban.storage.database import FILE_NAME
from kaitenban_engine import commands as do
from tests.proofs.test_clocks_and_carrying import TimedScript
from tests.rig import KAITENBAN, Script, play, run

START = {"do": "start", "players": ["A", "B", "C", "D"], "first": 0}


@contextmanager
def killed_afterwards(data, *commands):
    command = [*KAITENBAN, "play", "--data", data]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            for each in commands:
                process.stdin.write(json.dumps(each).encode() + b"\n")
                process.stdin.flush()
                answer = json.loads(process.stdout.readline())
            yield answer
        finally:
            process.kill()


def test_a_kill_loses_neither_the_state_nor_the_history(tmp_path):
    rolls = [{"do": "roll", "face": face} for face in ("blank", "P")]
    commands = [{"do": "campaign"}, {"do": "round"}, START, *rolls, {"do": "undo"}]
    with killed_afterwards(tmp_path, *commands) as last:
        pass
    asked = ({"do": name} for name in ("state", "redo", "undo", "undo", "undo"))
    state, redone, _, first, too_far = play(*asked, options=("--data", tmp_path))
    assert state == last
    assert redone["match"]["pending"] == {"turn": 1, "carry": []}
    assert (first["match"]["next_cost"], too_far["error"]) == (0, "nothing_to_undo")


def test_a_second_writer_is_refused(tmp_path):
    with killed_afterwards(tmp_path, START):
        second = run("play", "--data", tmp_path)
    assert second.returncode == 1
    assert b"already using" in second.stderr


def test_every_commit_is_synced(tmp_path):
    with ExitStack() as stack:
        connection = Script(stack, folder=tmp_path).connection
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


def flip_a_bit_of_the_match(data):
    at = data.index(b"\x78\x9c", 4096) + 40  # inside the first compressed record
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database" * 500,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * 4096 + data[8192:],
        flip_a_bit_of_the_match,
    ],
    ids=["emptied", "overwritten", "cut short", "a page lost", "one bit"],
)
def test_a_damaged_database_is_reported_and_kept(tmp_path, damage):
    play(START, options=("--data", tmp_path))
    path = tmp_path / FILE_NAME
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    done = run("play", "--data", tmp_path, stdin=json.dumps(START).encode())
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
    assert b"damaged" in done.stderr
    assert path.read_bytes() == damaged


def test_a_newer_format_is_refused_untouched(tmp_path):
    play(START, options=("--data", tmp_path))
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (tmp_path / FILE_NAME).read_bytes()
    assert b"newer" in run("play", "--data", tmp_path).stderr
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_an_action_that_cannot_be_saved_does_not_happen(game):
    game.sit()
    game.connection.execute("PRAGMA query_only = ON")
    assert game.refusal("roll", face="blank") == "not_saved"
    game.connection.execute("PRAGMA query_only = OFF")
    assert game.roll(face="blank")["match"]["next_cost"] == 1


def test_the_clock_goes_on_from_where_it_stopped(table):
    table.sit()
    table.wait(seconds=95, frame=1)
    table.close()
    table.now += 86_400
    table.power_on()
    assert 65 <= table.host.now() - table.match.started_at <= 96


def entries_written(table, minutes):
    before = table.journal.head.id
    table.wait(seconds=minutes * 60, frame=15)
    return table.journal.head.id - before


def test_a_match_that_nobody_touches_stops_writing_until_someone_does(table):
    table.sit()
    assert entries_written(table, minutes=15) == 30
    entries_written(table, minutes=10)
    assert entries_written(table, minutes=120) == 0
    table.close()
    table.power_on()
    assert entries_written(table, minutes=5) == 0
    table.send(do.EndTurn())
    assert entries_written(table, minutes=15) == 30


def test_a_time_limit_is_saved_until_it_has_run_out(table):
    table.sit(minutes=60)
    assert entries_written(table, minutes=59) > 110
    entries_written(table, minutes=2)
    assert entries_written(table, minutes=60) == 0


def test_a_hub_saves_a_long_rounds_clock_though_nobody_reports():
    with ExitStack() as stack:
        game = TimedScript(stack)
        game.open_event()
        game.clock(running=True)
        hub = Hub(game.session, keys=None)
        for _ in range(60):
            game.time += 60
            hub.save_clock()
        game.restart()
        assert game.seconds_left == 36_000 - 3600


def test_a_second_display_does_not_take_an_idle_table_for_a_lost_one(table, monkeypatch):
    monkeypatch.setattr(feeds, "QUIET_SECONDS", -1)
    feed = feeds.folder_feed(table.folder)
    table.sit()
    entries_written(table, minutes=25)
    assert feed().bulletin.tables[0].state == "playing"
    table.send(do.EndTurn())
    assert feed().bulletin.tables[0].state == "stale"
