"""The USB stick, by touch. scripts/emulate has a real one, with real faults."""

import os
import shutil
import sqlite3
from contextlib import closing

import httpx
import pytest

from kaitenban.appliance import stick_backups
from kaitenban.appliance.stick import Stick
from kaitenban.appliance.stick_backups import StickBackups
from kaitenban.userfiles.rulebook import load_rulebook
from kaitenban_engine import commands as do
from tests.appliance.rig import Machine
from tests.appliance.scratch import program
from tests.phones import ServedTable
from tests.rig import Rig, run
from tests.ui.hand import Hand


@pytest.fixture
def machine(screen):
    return Machine(screen)


def play_a_game(table):
    table.sit()
    table.send(do.Order((0, 1, 2, 3)))


def backups(machine):
    return sorted(each.name for each in machine.stick.glob("Kaitenban/backups/*"))


def test_a_backup_is_restored_on_another_machine_and_that_is_undone(machine, tmp_path):
    play_a_game(machine.table)
    machine.insert()
    machine.open("USB stick", "Back up", "OK", "Back up")
    assert "Saved on the stick as Kaitenban/backups/kaitenban-" in machine.screen.text
    assert str(tmp_path) not in machine.screen.text
    with closing(Rig(tmp_path / "other")) as table, closing(Hand(table)) as screen:
        other = Machine(screen)
        table.sit(seats=3)
        shutil.copytree(machine.stick, other.stick)
        other.open("USB stick", "Restore")
        other.pick(backups(machine)[-1])
        assert "Card games in it: 1" in screen.text
        screen.tap("Restore")
        shutil.rmtree(other.stick)
        assert table.scene.power == "restart"
        other.restart()
        assert "The backup is restored." in screen.text
        assert str(tmp_path) not in screen.text
        assert table.match == machine.table.match

        other.open("USB stick", "Restore")
        other.pick("before-restore.sqlite3")
        screen.tap("Restore")
        other.restart()
        assert table.match.seats == 3
        other.restart()
        assert screen.context.navigation.dialog is None


def test_a_file_that_is_no_backup_is_refused_and_a_macs_leftovers_are_not_offered(machine):
    machine.insert(**{"a.sqlite3": b"not one" * 99, "._a.sqlite3": b"?"})
    machine.open("USB stick", "Restore")
    machine.pick("a.sqlite3")
    assert "is not a backup" in machine.screen.text
    assert machine.table.scene.power == "on"


def test_each_evening_has_one_file_and_ten_are_kept_of_this_machine_alone(machine, monkeypatch):
    machine.insert()
    play_a_game(machine.table)
    play_a_game(machine.table)
    machine.restart()
    machine.restart()
    (only,) = backups(machine)
    folder = machine.stick / "Kaitenban/backups"
    assert run("restore", folder / only, "--data", machine.stick / "copy").returncode == 0
    with closing(Rig(machine.stick / "copy")) as copy:
        assert copy.journal.count("start") == 2

    (machine.stick / "id").write_text("a new card")
    monkeypatch.setattr(stick_backups, "MACHINE_ID", machine.stick / "id")
    for evening in range(12):
        (machine.table.folder / f"backups/automatic-{100 + evening}.sqlite3").write_text(
            f"{evening}"
        )
        StickBackups(machine.table.folder, Stick(machine.stick)).follow()
    assert only in backups(machine)
    assert len(backups(machine)) == 11


def test_a_full_stick_is_a_notice_and_keeps_what_it_had(machine, monkeypatch):
    def usage(path):
        return real(path)._replace(free=0) if path == machine.stick else real(path)

    real = shutil.disk_usage
    monkeypatch.setattr(shutil, "disk_usage", usage)
    machine.insert(mine=b"mine")
    play_a_game(machine.table)
    assert "The USB stick is full" in machine.screen.text
    assert [each.name for each in machine.stick.iterdir()] == ["mine"]


def test_a_stick_that_is_pulled_between_two_taps_says_so(machine):
    machine.insert(**{"roster.csv": b"name,rank,role\nKo,1,boss\n"})
    machine.open("USB stick", "Bring a roster")
    with machine.pulled_out():
        machine.pick("roster.csv")
        assert "was pulled out" in machine.screen.text


def test_a_roster_is_used_is_in_a_backup_and_can_be_taken_off(machine, tmp_path):
    roster = run("roster").stdout.decode().splitlines()[0].split(maxsplit=2)
    machine.insert(
        **{"表.csv": f"名前,ランク,役職\n山田,{roster[1]},{roster[0]}\n".encode("utf-16")}
    )
    machine.open("USB stick", "Bring a roster")
    machine.pick("表.csv")
    assert "山田" in machine.screen.text
    machine.screen.tap("Use this roster")
    machine.restart()
    assert "山田" in repr(load_rulebook(roster=machine.places.roster).roster)
    run("backup", tmp_path / "b", "--data", machine.table.folder)
    run("restore", tmp_path / "b", "--data", tmp_path / "new")
    assert (tmp_path / "new/house-rules/roster-in-use").exists()
    machine.open("USB stick", "The usual roster")
    machine.restart()
    assert not machine.places.roster.exists()


def test_a_bad_deck_names_its_file_and_its_cause_but_no_folder(machine, tmp_path):
    machine.insert(**{"few.csv": b"name,text\nA,b\n"})
    machine.open("USB stick", "Bring a deck")
    machine.pick("few.csv")
    assert "few.csv was not used" in machine.screen.text
    assert str(tmp_path) not in machine.screen.text


def test_an_export_goes_to_the_stick_or_asks_for_one(machine):
    play_a_game(machine.table)
    machine.table.host.records.export({"board.png": b"picture"})
    machine.table.wait(seconds=1, frame=0.2)
    assert "The USB stick is not in" in machine.screen.text
    machine.insert()
    machine.open("USB stick", "Export the club")
    machine.table.wait(seconds=1, frame=0.2)
    assert "Kaitenban/exports/club" in machine.screen.text
    assert "Aoi" in (machine.stick / "Kaitenban/exports/club/people.csv").read_text("utf-8-sig")


def test_a_phone_gets_the_backup_only_by_the_code_on_the_screen(tmp_path):
    def get(code):
        return httpx.get(f"{table.scene.network.phones.address}backup/{code}", trust_env=False)

    with closing(ServedTable(tmp_path / "data")) as table:
        play_a_game(table)
        assert get("None").status_code == 404
        table.host.update(lambda scene: scene.with_appliance(backup_code="c0de")).result()
        assert get("c0dd").status_code == 404
        (tmp_path / "b").write_bytes(get("c0de").content)
    assert run("restore", tmp_path / "b", "--data", tmp_path / "new").returncode == 0


def test_the_code_ends_with_its_dialog_or_after_five_minutes(machine):
    codes = []
    for end in (lambda: machine.screen.tap("close"), lambda: machine.table.wait(301, frame=43)):
        machine.open("USB stick", "Back up to a phone")
        codes.append(machine.table.scene.appliance.backup_code)
        end()
        machine.table.wait(seconds=0.6, frame=0.2)
        assert machine.table.scene.appliance.backup_code is None
    assert len({*filter(None, codes)}) == 2


def test_the_clubs_back_up_puts_a_backup_on_the_stick(machine):
    play_a_game(machine.table)
    machine.insert()
    machine.table.host.records.back_up()
    machine.table.wait(seconds=2, frame=0.2)
    (file,) = machine.stick.glob("Kaitenban/backups/kaitenban-*")
    assert file.name in machine.screen.text
    assert file.read_bytes().startswith(b"SQLite")


def test_a_second_restore_leaves_the_first_one_undoable(machine):
    machine.insert()
    machine.open("USB stick", "Back up", "OK")
    (empty,) = backups(machine)
    play_a_game(machine.table)
    for name, games in ((empty, 0), (empty, 0), ("before-restore-1.sqlite3", 1)):
        machine.open("USB stick", "Restore")
        machine.pick(name)
        machine.screen.tap("Restore")
        machine.restart()
        assert "0 games" not in machine.screen.text
        assert machine.table.journal.count("start") == games


def test_a_day_of_restarts_pushes_no_earlier_evening_off_the_stick(tmp_path):
    (tmp_path / "backups").mkdir()
    for run_number in range(1, 16):
        (tmp_path / f"backups/automatic-{run_number}.sqlite3").write_text(f"{run_number}")
        StickBackups(tmp_path, Stick(tmp_path)).follow()
        if run_number <= 3:  # two runs on one earlier day, and one on the next
            (file,) = tmp_path.glob(f"Kaitenban/backups/*-{run_number}.sqlite3")
            os.utime(file, (0, 1e9 + 86400 * (run_number // 3)))
    kept = sorted(int(each.read_text()) for each in tmp_path.glob("Kaitenban/backups/*"))
    assert kept == [2, 3, *range(6, 16)]


def test_the_owners_files_come_before_our_exports_and_show_their_folders(machine):
    machine.insert()
    for name in ("a/deck.csv", "b/deck.csv", "Kaitenban/exports/club/games.csv"):
        (machine.stick / name).parent.mkdir(parents=True)
        (machine.stick / name).write_text("name")
    machine.open("USB stick", "Bring a deck")
    folders = [each.detail.split()[-1] for each in machine.table.scene.appliance.outcome.files]
    assert (sorted(folders[:2]), folders[2]) == (["a", "b"], "Kaitenban/exports/club")
    (machine.stick / "Kaitenban/exports/club/games.csv").unlink()
    machine.pick("games.csv")
    assert "That file is no longer on the stick." in machine.screen.text


def test_a_backup_from_a_newer_version_is_named_and_points_to_update(machine):
    machine.insert()
    machine.open("USB stick", "Back up", "OK")
    (name,) = backups(machine)
    with closing(sqlite3.connect(machine.stick / "Kaitenban/backups" / name)) as file:
        file.execute("PRAGMA user_version = 99")
    machine.open("USB stick", "Restore")
    machine.pick(name)
    assert f"{name} is from a newer version. Tap Update first." in machine.screen.text


def test_nothing_is_called_saved_until_the_whole_stick_is_synced(machine, tmp_path, monkeypatch):
    program(tmp_path / "bin/sync", "exit 1")
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    machine.insert()
    machine.open("USB stick", "Back up")
    assert machine.table.scene.appliance.outcome.is_fault
