"""A data folder in use: its journal, and the backups that are made of it by themselves."""

import logging
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from kaitenban.storage.database import FILE_NAME, check_database, copy, open_database, read_only
from kaitenban.storage.events import carry_events
from kaitenban.storage.journal import Entry, Journal
from kaitenban.system.files import automatic_backups
from kaitenban.system.logs import suppress_and_log
from kaitenban.system.problem import Problem
from kaitenban.system.workers import Failures, Worker
from kaitenban_engine.game import Game
from kaitenban_ui.state.scene import Job

KEPT_BACKUPS = 3
MOST_CHANGES = 200
PAUSE_SECONDS = 60.0  # each backup writes the whole history, which wears an SD card
SPARE_BYTES = 10_000_000

log = logging.getLogger(__name__)


class AutoBackup:
    """Backs up a data folder when a game or a round ends, on a thread so that nothing waits."""

    def __init__(self, folder: Path, failures: Failures, job: Job) -> None:
        self._folder, self._failures, self._job = folder, failures, job
        self._changes: int | None = None
        self._due = threading.Event()
        self._worker: Worker | None = None

    def follow(self, entry: Entry, before: Game, after: Game) -> None:
        if self._changes is None:
            self._changes = (entry.id - 1) % MOST_CHANGES  # so that many short runs add up
        self._changes += after is not before  # saving the clock is no change
        if _has_ended(before, after) or self._changes >= MOST_CHANGES:
            self._changes = 0
            self._due.set()
            if self._worker is None:
                worker = self._failures.worker(self._job, self._run, retry_after=PAUSE_SECONDS)
                self._worker = worker.start()

    def close(self) -> None:
        if self._worker:
            self._worker.stop()

    def _run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            self._back_up_if_due()
            stopping.wait(PAUSE_SECONDS)
        self._back_up_if_due()

    def _back_up_if_due(self) -> None:
        if self._due.is_set():
            self._due.clear()
            try:
                _back_up(self._folder)
                self._failures.remove(self._job)
            except (Problem, OSError, sqlite3.Error) as error:
                if self._job not in self._failures.jobs:
                    log.warning("The automatic backup failed. %s", error)
                self._failures.add(self._job)
                self._due.set()


@contextmanager
def open_journal(
    folder: Path | None,
    failures: Failures,
    job: Job = "backup",
    journal_type: type[Journal] = Journal,
) -> Iterator[Journal]:
    """The folder's journal, backed up as it grows. With no folder, one in memory."""
    with open_database(folder) as connection:
        if folder is None:
            yield journal_type(connection)
            return
        with closing(AutoBackup(folder, failures, job)) as backups:
            yield journal_type(connection, backups.follow)


def latest_backup(folder: Path) -> Path | None:
    """The newest that is whole."""
    for _number, path in reversed(automatic_backups(folder)):
        with suppress_and_log("A backup is not whole", Problem, OSError):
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
        path = folder / "backups" / f"automatic-{number}.sqlite3"
        copy(reader, path, add=partial(carry_events, folder))
    for _number, path in earlier[: 1 - KEPT_BACKUPS]:
        path.unlink()
