"""All of a data folder's games as one file, and back again."""

import sqlite3
from functools import partial
from pathlib import Path

from kaitenban.storage.database import (
    NEXT_NAME,
    Damaged,
    copy,
    locked,
    open_database,
    read_database,
    swap_in,
)
from kaitenban.storage.events import carry_events
from kaitenban.storage.journal import Journal
from kaitenban.system.files import automatic_backups, rename, unused
from kaitenban.system.problem import Problem


def back_up(connection: sqlite3.Connection, path: Path, data: Path | None = None) -> None:
    """Copy a journal to a new file, with the results of the events in its `data` folder."""
    if path.exists():
        raise Problem(f"{path} is already there. Choose another name.")
    Journal(connection).verify()  # or it could never be restored
    copy(connection, path, add=partial(carry_events, data) if data else None)


def restore(path: Path | None, folder: Path) -> Path | None:
    """Replace the folder's games with a backup's, or with none. Returns where they were put."""
    try:
        with read_database(path) if path else open_database(None) as backup:
            Journal(backup).verify()
            with locked(folder):
                swap_in(folder)
                copy(backup, folder / NEXT_NAME, journal_mode="WAL")
                if path is None:
                    _spare_the_backups(folder)
                return swap_in(folder)
    except Damaged as damage:
        raise Problem(f"{path} is damaged ({damage.cause}). Nothing was changed.") from None


def _spare_the_backups(folder: Path) -> None:
    """They may be all that is left of the old games, so the new ones' must not push them out."""
    for _number, path in automatic_backups(folder):
        rename(path, unused(path.parent, "earlier-{}.sqlite3"))
