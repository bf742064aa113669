"""Where a second display or a web page gets its bulletins."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from msgspec.structs import replace

from kaitenban.scoreboard import bulletins, updates
from kaitenban.scoreboard.fight_delay import FightDelay
from kaitenban.scoreboard.headlines import HeadlineFinder
from kaitenban.storage.database import FILE_NAME, read_only
from kaitenban.storage.journal import Journal
from kaitenban.storage.session import Snapshot
from kaitenban.system.http_client import Address, Unreachable, ask, decode
from kaitenban.system.logs import suppress_and_log
from kaitenban.system.problem import Problem
from kaitenban.system.workers import Failures
from kaitenban_engine.refusal import Refusal
from kaitenban_ui.state.bulletin import IDLE, Edition, Feed
from kaitenban_ui.state.network import Assignment

# A table in play writes its clock twice a minute, until it says that it has gone idle.
QUIET_SECONDS = 75.0
POLL_SECONDS = 0.2
RETRY_SECONDS = 5.0
MAX_BULLETIN_BYTES = 8_000_000


class FolderReader:
    """A reader of a data folder that another process writes. It takes no lock."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._seen: tuple[object, Snapshot | None, float] = (None, None, 0.0)

    def snapshot(self) -> Snapshot | None:
        # While the file is being replaced or cannot be read, what was last seen stands.
        with (
            suppress_and_log("The games cannot be read", sqlite3.Error, Problem, OSError),
            closing(read_only(self._path)) as db,
        ):
            newest = db.execute("SELECT body FROM entries ORDER BY id DESC LIMIT 1").fetchone()
            if newest != self._seen[0]:
                journal = Journal(db)
                snapshot = Snapshot(
                    journal.head, journal.game, (), journal.undos(), journal.match_date()
                )
                self._seen = (newest, snapshot, time.monotonic())
        return self._seen[1]

    def now(self) -> float:
        _newest, snapshot, at = self._seen
        return (snapshot.entry.clock if snapshot else 0) + time.monotonic() - at


class GameFeed:
    """A feed of bulletins that are made from a game's journal."""

    def __init__(
        self,
        snapshot: Callable[[], Snapshot | None],
        now: Callable[[], float],
        assignment: Callable[[], Assignment | None] = lambda: None,
    ) -> None:
        self._snapshot, self._now, self._assignment = snapshot, now, assignment
        self._headline_finder, self._fight_delay = HeadlineFinder(), FightDelay()

    def __call__(self) -> Edition | None:
        if (snapshot := self._snapshot()) is None:
            return None
        game, now = snapshot.game, self._now()
        if game.event:
            if game.event.ended:
                return None
            return Edition(bulletins.of_event(game, {}, (), ()), now, event=game.event)
        if not (game.match or game.campaign):
            return None
        in_the_air = bulletins.is_die_in_the_air(snapshot, now)
        if live := game.match and bulletins.live(game.match, snapshot, in_the_air):
            self._headline_finder.follow(0, live, snapshot.entry.id)
        quiet = not snapshot.entry.idle and now - snapshot.entry.clock > QUIET_SECONDS
        news, given = self._headline_finder.news, self._assignment()
        if delayed := self._fight_delay.follow(snapshot, now):
            game = replace(game, campaign=delayed.before)
        bulletin = bulletins.of_table(game, live or None, quiet, news, given)
        bulletin = replace(bulletin, date=snapshot.date)
        return Edition(replace(bulletin, fight=delayed.fight) if delayed else bulletin, now)


def as_demo(feed: Feed) -> Feed:
    """The same feed, labelled so that nobody takes its players for real ones."""

    def labelled() -> Edition:
        edition = feed() or IDLE
        return edition._replace(bulletin=replace(edition.bulletin, kind="demo"))

    return labelled


def folder_feed(folder: Path) -> Feed:
    reader = FolderReader(folder)
    return GameFeed(reader.snapshot, reader.now)


def remote_edition(address: Address, copy: updates.Copy | None = None) -> Edition | None:
    """Fetch another machine's bulletin. With a used `copy`, only the changes are fetched."""
    copy = copy or updates.Copy()
    misfits = (ValueError, TypeError, LookupError, RecursionError, Refusal)
    with (
        suppress_and_log("The hub cannot be reached", Unreachable),
        suppress_and_log("The hub's bulletin cannot be read", *misfits),
    ):
        _status, body = ask(
            address, f"/api/bulletin?since={quote(copy.version)}", MAX_BULLETIN_BYTES
        )
        if update := decode(body, updates.Update):
            return Edition(copy.updated(update), update.now, update.address)
    return None


class Remote:
    """A feed from another machine. While that is silent, it repeats the last, marked stale."""

    def __init__(self, address: Address) -> None:
        self._address, self._copy = address, updates.Copy()
        self._last: Edition | None = None

    def __call__(self) -> Edition | None:
        if edition := remote_edition(self._address, self._copy):
            self._last = edition
        elif self._last:
            bulletin = self._last.bulletin
            tables = tuple(replace(card, state="stale", live=None) for card in bulletin.tables)
            if tables != bulletin.tables:
                self._last = self._last._replace(bulletin=replace(bulletin, tables=tables))
        return self._last


def first_of(*feeds: Feed) -> Feed:
    return lambda: next(filter(None, (feed() for feed in feeds)), None)


@contextmanager
def in_background(feed: Feed, failures: Failures) -> Iterator[Feed]:
    """The same feed, for a thread that must not wait for a disk or the network."""
    latest = feed()

    def poll(stopping: threading.Event) -> None:
        nonlocal latest
        while not stopping.wait(POLL_SECONDS):
            latest = feed()
            failures.remove("feed")

    with failures.worker("feed", poll, retry_after=RETRY_SECONDS):
        yield lambda: latest
