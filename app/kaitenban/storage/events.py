"""The results of a journal's events, and the copy of the hub's that a table's backup carries."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import Struct

from kaitenban.storage.database import FILE_NAME, read_only
from kaitenban.storage.journal import Entry, Journal
from kaitenban.system.files import event_folder
from kaitenban.system.logs import suppress_and_log
from kaitenban.system.problem import Problem
from kaitenban_engine.event.state import Event
from kaitenban_engine.sugoroku.board import Faction

CARRIED_NOTE = "events"

log = logging.getLogger(__name__)


class Seated(Struct, frozen=True):
    """When a round of an event was seated: as `Entry.table_entry`, `Entry.id` and `Entry.date`."""

    table_entry: int
    entry: int
    date: int | None


class EventResults(Struct, frozen=True):
    """An event as it was last left."""

    name: str
    event: Event
    champions: tuple[Faction, ...]
    """Empty until its last round is closed."""
    seated: dict[int, Seated]
    """By round."""


class Carried(Struct, frozen=True):
    """The note in which a backup keeps the hub's events, by their ids."""

    events: dict[str, EventResults]


def results_at(journal: Journal, entry: Entry, in_hub: bool) -> EventResults | None:
    """The event of this entry, if it has one. A script may run one in a table's own journal."""
    game = journal.game_at(entry)
    if not (game.event and game.campaign):
        return None
    seated = {
        len(event.rounds): Seated(each.table_entry if in_hub else each.id, each.id, each.date)
        for each in journal.of_kind("seat")
        if each.campaign_id == entry.campaign_id and (event := journal.event_at(each))
    }
    return EventResults(game.campaign.name, game.event, tuple(game.campaign.champions), seated)


def hub_results(hub: Journal, since: int = 0) -> list[EventResults]:
    """Each of the hub's events that may have changed since this entry."""
    latest = {entry.campaign_id: entry for entry in hub.last_entries(since)}
    return [found for entry in latest.values() if (found := results_at(hub, entry, in_hub=True))]


@contextmanager
def reading(folder: Path) -> Iterator[Journal | None]:
    """A folder's journal, if it has one. Its writer may be running."""
    if not (folder / FILE_NAME).is_file():
        yield None
        return
    try:
        connection = read_only(folder / FILE_NAME)
    except sqlite3.Error as error:
        raise Problem(f"Cannot read {folder / FILE_NAME}: {error}.") from None
    with closing(connection):
        yield Journal(connection)


def newest_entry(folder: Path) -> int:
    """The id of a folder's latest entry, or 0 if none can be read."""
    with (
        suppress_and_log("The table's journal cannot be read", Problem),
        reading(folder) as journal,
    ):
        return journal.head.id if journal else 0
    return 0


def carry_events(data: Path, backup: sqlite3.Connection) -> None:
    """Add the results of the hub in `data` to a table's backup, so that it holds the whole club."""
    try:
        with reading(event_folder(data)) as hub:
            found = {each.event.id: each for each in hub_results(hub)} if hub else {}
    except (Problem, sqlite3.Error) as error:  # the table's own games are still worth having
        log.warning("The backup has none of the hub's latest results. %s", error)
        return
    if found:
        journal = Journal(backup)
        earlier = journal.note(CARRIED_NOTE, Carried) or Carried({})
        journal.save_note(CARRIED_NOTE, Carried(earlier.events | found))
