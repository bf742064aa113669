"""A data folder in use: its journal, and the backups that are made of it by themselves."""

import shutil
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from kaitenban.storage.database import FILE_NAME, check_database, copy, open_database, read_only
from kaitenban.storage.journal import Journal
from kaitenban.system.files import automatic_backups
from kaitenban.system.problem import Problem
from kaitenban_engine.game import Game

KEPT_BACKUPS = 3
MOST_CHANGES = 200
PAUSE_SECONDS = 60.0  # each backup writes the whole history, which wears an SD card
SPARE_BYTES = 10_000_000


class AutoBackup:
    """A backup is due when a game or a round ends. Its own thread makes it, so nothing waits."""

    def __init__(self, journal: Journal, folder: Path | None) -> None:
        self.journal, self._folder = journal, folder
        self.failed = False
        self._changes = journal.head.id % MOST_CHANGES  # so that many short runs add up
        self._due, self._closing = threading.Event(), threading.Event()
        self._thread: threading.Thread | None = None
        journal.on_change = self._follow

    def _follow(self, before: Game, after: Game) -> None:
        self._changes += after is not before  # saving the clock is no change
        if self._folder and (_has_ended(before, after) or self._changes >= MOST_CHANGES):
            self._changes = 0
            self._due.set()
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="backups")
                self._thread.start()

    def _run(self) -> None:
        while not self._closing.is_set():
            self._back_up_if_due()
            self._closing.wait(PAUSE_SECONDS)
        self._back_up_if_due()

    def _back_up_if_due(self) -> None:
        if self._folder and self._due.is_set():
            self._due.clear()
            try:
                _back_up(self._folder)
                self.failed = False
            except (Problem, OSError, sqlite3.Error) as error:
                if not self.failed:
                    with suppress(OSError):
                        print(f"The automatic backup failed. {error}", file=sys.stderr)
                self.failed = True
                self._due.set()

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join()


@contextmanager
def open_journal(folder: Path | None) -> Iterator[AutoBackup]:
    with (
        open_database(folder) as connection,
        closing(AutoBackup(Journal(connection), folder)) as kept,
    ):
        yield kept


def latest_backup(folder: Path) -> Path | None:
    """The newest that is whole."""
    for _number, path in reversed(automatic_backups(folder)):
        with suppress(Problem, OSError):
            check_whole(path)
            return path
    return None


def check_whole(path: Path) -> None:
    check_database(path)
    with closing(read_only(path)) as reader:
        Journal(reader).verify()


def has_room(folder: Path) -> bool:
    size = sum(each.stat().st_size for each in folder.glob(f"{FILE_NAME}*"))
    return shutil.disk_usage(folder).free > size + SPARE_BYTES


def _has_ended(before: Game, after: Game) -> bool:
    rounds = [game.campaign.settled if game.campaign else 0 for game in (before, after)]
    return bool(before.in_play and not after.in_play) or rounds[1] > rounds[0]


def _back_up(folder: Path) -> None:
    """Damaged games are not copied, or they would push out the last good backup."""
    if not has_room(folder):
        raise Problem(f"The disk of {folder} is nearly full.")
    check_whole(folder / FILE_NAME)
    earlier = automatic_backups(folder)
    number = earlier[-1][0] + 1 if earlier else 1
    with closing(read_only(folder / FILE_NAME)) as reader:
        copy(reader, folder / "backups" / f"automatic-{number}.sqlite3")
    for _number, path in earlier[: 1 - KEPT_BACKUPS]:
        path.unlink()
