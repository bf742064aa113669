"""Updating from a stick, with the real start script choosing the version."""

import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing

import pytest

from kaitenban.appliance import update
from kaitenban.appliance.update import Updates
from kaitenban.storage.database import FILE_NAME
from kaitenban.system.problem import Problem
from tests.appliance.rig import Machine, update_file
from tests.appliance.scratch import TEMPLATES, program


class Card:
    """The program's folder. Its `kaitenban` prints its version, and how it was called."""

    def __init__(self, folder):
        self.folder, self.updates = folder, Updates(folder / "updates")
        program(folder / "current/bin/kaitenban", 'cat "$PYTHONPATH/v.py" 2>&-; echo " $*"')
        shutil.copy(TEMPLATES / "start", folder)

    def start(self, *arguments):
        done = subprocess.run([self.folder / "start", *arguments], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    def unpack(self, version):
        self.updates.unpack(update_file(self.folder / "file", version, v=version))


@pytest.fixture
def card(table, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return Card(table.folder)


def test_a_version_gets_one_start_and_is_kept_only_if_it_comes_up(card):
    assert card.start() == "table --fullscreen"
    card.unpack("2")
    assert card.start("doctor") == "doctor"
    assert card.start() == "2 table --fullscreen"
    card.updates.keep()
    card.unpack("3")
    assert [card.start()[0] for _start in range(3)] == ["3", "2", "2"]
    assert (card.updates.has_failed, card.updates.version) == (True, "2")
    card.updates.discard_failed()
    assert len([*card.folder.glob("updates/*/v.py")]) == 2  # the folder, and its link
    assert card.start("doctor") == "2 doctor"


def test_no_damage_to_the_file_changes_what_starts(card):
    whole = update_file(card.folder / "whole", v="2" * 50).read_bytes()
    refused = 0
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :]):
            (card.folder / "file").write_bytes(damaged)
            try:
                card.updates.unpack(card.folder / "file")
            except Problem:
                refused += 1
                assert not [*card.folder.glob("updates/*")]
            else:  # a date, or a field that nothing reads
                assert (card.folder / "updates/trial/v.py").read_text() == "2" * 50
                shutil.rmtree(card.folder / "updates")
    assert refused > len(whole)


def test_an_update_for_another_python_is_refused_with_the_way_on(card):
    with zipfile.ZipFile(card.folder / "file", "w") as archive:
        archive.writestr(update.MANIFEST, '{"version": "9", "python": "4.0", "machine": "aarch64"}')
    with pytest.raises(Problem, match="write the new image"):
        card.updates.unpack(card.folder / "file")


def test_games_that_a_failed_version_spoilt_come_back_from_the_backup(card, table, screen):
    machine = Machine(screen)
    table.sit()
    before = table.match
    machine.insert()
    update_file(machine.stick / f"new{update.SUFFIX}", v="2")
    machine.open("Update")
    machine.pick(update.SUFFIX)
    screen.tap("Update")
    table.close()
    machine.service.finish()
    machine.service = None
    card.start()
    with closing(sqlite3.connect(table.folder / FILE_NAME)) as newer:
        newer.execute("PRAGMA user_version = 99")
    card.start()
    machine.restart()
    assert "The new version did not start" in screen.text
    assert table.match.players == before.players


def test_the_screen_chooses_a_kiosk_and_the_start_script_obeys(card, screen, monkeypatch):
    monkeypatch.setenv("OPTIONS", "--lang ja")
    machine = Machine(screen)
    machine.open("Be a kiosk", "Show another machine", *"10.", "Done")
    assert "That is not an address." in screen.text
    screen.tap("OK", *"0.0.2", "Done")
    assert card.start() == "kiosk --hub 10.0.0.2 --fullscreen --lang ja"


@pytest.mark.parametrize(
    ("version", "said"),
    [
        ("v1.10", "You have this version already."),
        ("v1.9", "This is an older"),
        ("v1.11", "Update"),
    ],
)
def test_an_update_that_is_not_newer_says_so(card, table, screen, version, said):
    (card.folder / "version").write_text("v1.10")
    machine = Machine(screen)
    machine.insert()
    update_file(machine.stick / f"new{update.SUFFIX}", version, v="2")
    machine.open("Update")
    machine.pick(update.SUFFIX)
    assert table.scene.appliance.outcome.text.startswith(said)
