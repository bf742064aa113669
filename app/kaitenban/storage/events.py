"""The results of a journal's events, and reading a journal that another program may be writing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import Struct

from kaitenban.storage.database import FILE_NAME, read_only
from kaitenban.storage.journal import Entry, Journal
from kaitenban.system.logs import suppress_and_log
from kaitenban.system.problem import Problem
from kaitenban_engine.event.state import Event
from kaitenban_engine.sugoroku.board import Faction

CARRIED_NOTE = "events"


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
    closed: int = 0
    """How many rounds are closed."""
    is_current: bool = False
    """No other event has been begun or resumed since."""

    @property
    def is_secret(self) -> bool:
        """Whether its results are still hidden. A final may follow even its last round."""
        return self.event.hide_standings and self.is_current and not self.event.ended

    @property
    def reported(self) -> set[tuple[int, int]]:
        """The round and table of each result."""
        rounds = enumerate(self.event.rounds, 1)
        return {(n, table) for n, pods in rounds for table, pod in enumerate(pods, 1) if pod.places}


class CarriedResults(Struct, frozen=True):
    """The note of results that the hub's journal may lack, by event.

    A restore of the events leaves the later results in it. A backup of format 2 had all in it.
    """

    events: dict[str, EventResults]


def results_at(journal: Journal, entry: Entry, in_hub: bool) -> EventResults | None:
    """The event of this entry, if it has one. A script may run one in a table's own journal."""
    game = journal.game_at(entry)
    if not (game.event and (campaign := game.campaign)):
        return None
    seated = {
        nth: Seated(each.table_entry if in_hub else each.id, each.id, each.date)
        for (_number, nth), each in journal.seatings(only=entry.campaign_id).items()
    }
    is_current = entry.campaign_id == journal.head.campaign_id
    champions = tuple(campaign.champions)
    return EventResults(campaign.name, game.event, champions, seated, campaign.settled, is_current)


def hub_results(hub: Journal, since: int = 0) -> list[EventResults]:
    """Each of the hub's events that may have changed since this entry."""
    latest = hub.last_of_each_event(since)
    return [found for entry in latest.values() if (found := results_at(hub, entry, in_hub=True))]


def carried_results(*journals: Journal | None) -> dict[str, EventResults]:
    """By event, the fullest results in these journals' notes."""
    notes = (journal.note(CARRIED_NOTE, CarriedResults) for journal in journals if journal)
    return fullest([each for note in notes if note for each in note.events.values()])


def all_results(*journals: Journal | None) -> list[EventResults]:
    """Every event that these journals hold or carry. One may come more than once."""
    held = (each for journal in journals if journal for each in hub_results(journal))
    return [*carried_results(*journals).values(), *held]


def fullest(results: list[EventResults]) -> dict[str, EventResults]:
    """By event, the account with the most results; among equals, the last."""
    return {each.event.id: each for each in sorted(results, key=lambda each: len(each.reported))}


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
