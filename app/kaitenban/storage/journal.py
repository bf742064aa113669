"""The append-only journal. Each entry holds a command and the whole state that came of it."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import reduce
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kaitenban.storage.database import FILE_NAME, FORMAT_VERSION, Damaged
from kaitenban.system.json_changes import Change, as_plain, change, changed
from kaitenban_engine import commands as do
from kaitenban_engine.action import Action
from kaitenban_engine.event.state import Event
from kaitenban_engine.game import Game
from kaitenban_engine.match.deck import PlaneCard
from kaitenban_engine.match.state import Match
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_engine.sugoroku.roster import Roster
from kaitenban_engine.sugoroku.state import Campaign, Round

T = TypeVar("T")

RECENT_UNDOS = 8

# What msgspec, or a struct's own check, raises for a value that does not fit its type.
_MISFITS = (msgspec.MsgspecError, Refusal, TypeError, ValueError, RecursionError)
_DISK_CAUSES = {sqlite3.SQLITE_FULL: "disk_full", sqlite3.SQLITE_READONLY: "read_only"}


class Entry(Struct, frozen=True, omit_defaults=True):
    """One command in the journal, with the state that came of it.

    `undo` and `redo` point at other entries, so the history resumes without being read.
    """

    id: int = 0
    command: do.Command | None = None
    clock: float = 0.0
    """Seconds of play. A Pi that is offline has no date to trust."""
    action: Action | None = None
    """The latest action still in force: what Undo would take back."""
    undo: int | None = None
    redo: int | None = None
    match: int | None = None
    campaign: int | None = None
    deck: int | None = None
    event: int | None = None
    """Rows of `states`, shared between entries for as long as they do not change."""
    match_id: int | None = None
    """The entry that began the match."""
    campaign_id: int | None = None
    """Campaigns are numbered from 1."""
    idle: bool = False
    """The clock is not saved again until someone plays, so silence after this is no fault."""
    date: int | None = None
    """Unix time, where a match, campaign or round begins, if the clock could be trusted."""
    table_entry: int = 0
    """Where a hub seats a round: its machine's table's latest entry, to order their games."""


class Outline(Struct, frozen=True):
    """A campaign with its roster and rounds in rows of their own, since few of those change."""

    campaign: Campaign
    roster: int
    rounds: tuple[int, ...]


class EventChange(NamedTuple):
    """An event as a change to an earlier row, so that a result costs the same at any size."""

    base: int
    depth: int
    """How many changes, with this one, lie between it and an event that is stored whole."""
    change: Change


_EventRow: Any = Event | EventChange
_Deck = tuple[PlaneCard, ...]

OnAppend = Callable[[Entry, Game, Game], None]
"""Told of each new entry, with the game before it and after."""


class Journal:
    """The games in one database. It commits nothing that it has not first read back."""

    def __init__(self, connection: sqlite3.Connection, on_append: OnAppend | None = None) -> None:
        self.connection, self._on_append = connection, on_append
        newest = self._read(Entry, "SELECT body FROM entries ORDER BY id DESC LIMIT 1")
        self.head = newest[0] if newest else Entry()
        self._parts: dict[int, Any] = {}  # by row, the head's roster and rounds
        self._undos: tuple[tuple[int, int], ...] | None = None
        self._dated: tuple[int | None, int | None] = (None, None)
        self.game = self.game_at(self.head)
        if self.head.campaign and self.game.campaign:
            self._parts = _by_row(self._state(Outline, self.head.campaign), self.game.campaign)

    def append(self, entry: Entry, game: Game) -> None:
        """Make `entry` the head, once it is safely on disk."""
        assert entry.command is not None
        kind, parts = do.name_of(entry.command), self._parts
        match_row, deck_row, campaign_row = self.head.match, self.head.deck, self.head.campaign
        with self._saving():
            if game.match != self.game.match:
                match_row, deck_row = self._keep_match(game.match) if game.match else (None, None)
            if game.campaign and game.campaign != self.game.campaign:
                outline = self._outline(game.campaign)
                campaign_row, parts = self._keep(Outline, outline), _by_row(outline, game.campaign)
            event_row = self.head.event
            if game.event != self.game.event:
                event_row = self._keep_event(game.event) if game.event else None
            entry = replace(
                entry, match=match_row, deck=deck_row, campaign=campaign_row, event=event_row
            )
            row = (entry.id, kind, _pack(Entry, entry))
            self.connection.execute("INSERT INTO entries VALUES (?, ?, ?)", row)
        before, self.head, self.game, self._parts = self.game, entry, game, parts
        if isinstance(entry.command, do.Undo):
            self._undos = None
        if self._on_append:
            self._on_append(entry, before, game)

    def clear(self) -> None:
        """Forget every game. Only the demo does, so that it can run for ever."""
        with self._saving():
            self.connection.execute("DELETE FROM entries")
            self.connection.execute("DELETE FROM states")
        self.head, self.game, self._parts, self._undos = Entry(), Game(), {}, None

    def _keep_match(self, match: Match) -> tuple[int, int | None]:
        """The rows of the match and of its plane deck, which is stored once however long it is."""
        if match.planes is None:
            return self._keep(Match, match), None
        before, deck_row = self.game.match, self.head.deck
        if not (before and before.planes and before.planes.deck == match.planes.deck):
            deck_row = self._keep(_Deck, match.planes.deck)
        return self._keep(Match, replace(match, planes=replace(match.planes, deck=()))), deck_row

    def _outline(self, campaign: Campaign) -> Outline:
        stored = {id(part): row for row, part in self._parts.items()}
        roster = stored.get(id(campaign.roster)) or self._keep(Roster, campaign.roster)
        rounds = tuple(stored.get(id(each)) or self._keep(Round, each) for each in campaign.rounds)
        return Outline(replace(campaign, roster=(), rounds=()), roster, rounds)

    def _keep_event(self, event: Event) -> int:
        """Store an event as a change, but whole once in as many as it has players, for speed."""
        before, base = self.game.event, self.head.event
        if not (before and base and before.id == event.id):
            return self._keep(Event, event)
        stored = self._state(_EventRow, base)
        depth = stored.depth + 1 if isinstance(stored, EventChange) else 1
        if depth > len(event.entrants):
            return self._keep(Event, event)
        plain = msgspec.json.decode(_checked_json(Event, event))
        return self._keep(EventChange, EventChange(base, depth, change(as_plain(before), plain)))

    def entry(self, entry_id: int) -> Entry:
        return self._one(Entry, "SELECT body FROM entries WHERE id = ?", entry_id)

    def match_at(self, entry: Entry) -> Match | None:
        match = self._state(Match, entry.match) if entry.match else None
        if match and match.planes:
            deck = self._state(_Deck, entry.deck or 0)
            return replace(match, planes=replace(match.planes, deck=deck))
        return match

    def event_at(self, entry: Entry) -> Event | None:
        if not (row := entry.event):
            return None
        changes: list[Change] = []
        while isinstance(stored := self._state(_EventRow, row), EventChange):
            if stored.base >= row:
                raise self._damage(f"record {row} rests on a later one")
            changes.append(stored.change)
            row = stored.base
        with self._reading():
            plain = reduce(changed, reversed(changes), as_plain(stored))
            return msgspec.json.decode(msgspec.json.encode(plain), type=Event)

    def match_date(self) -> int | None:
        """When the present match began, if the clock could be trusted."""
        if self._dated[0] != (start := self.head.match_id):
            self._dated = (start, self.entry(start).date if start else None)
        return self._dated[1]

    def undos(self) -> tuple[tuple[int, int], ...]:
        """For each of the latest undos, newest first: the entry it went back to, and its own."""
        if self._undos is None:
            before = reversed(self.before_each("undo", last=RECENT_UNDOS))
            self._undos = tuple((each.undo or 0, each.id + 1) for each in before)
        return self._undos

    def game_at(self, entry: Entry) -> Game:
        match = self.match_at(entry)
        if entry.campaign is None:
            return Game(match)
        outline = self._state(Outline, entry.campaign)
        roster = self._parts.get(outline.roster) or self._state(Roster, outline.roster)
        rounds = tuple(self._parts.get(row) or self._state(Round, row) for row in outline.rounds)
        campaign = replace(outline.campaign, roster=roster, rounds=rounds)
        return Game(match, campaign, self.event_at(entry))

    def this_match(self, after: int) -> list[Entry]:
        """The present match's entries that follow entry `after`."""
        if (start := self.head.match_id) is None:
            return []
        query = "SELECT body FROM entries WHERE id >= ? ORDER BY id"
        since = self._read(Entry, query, max(start, after + 1))
        return [entry for entry in since if entry.match_id == start]

    def before_each(self, *kinds: str, last: int = -1) -> list[Entry]:
        """The entry just before each command of these kinds, or each of the last so many."""
        commands = f"SELECT id - 1 FROM entries WHERE kind IN ({', '.join('?' * len(kinds))})"
        commands += f" ORDER BY id DESC LIMIT {last:d}"
        query = f"SELECT body FROM entries WHERE id IN ({commands}) ORDER BY id"
        return self._read(Entry, query, *kinds)

    def last_entries(self, since: int) -> list[Entry]:
        """From entry `since` on, each at which a match or a campaign was left; then the head."""
        leaving = "SELECT id - 1 FROM entries WHERE id > ? AND id <= ?"
        leaving += " AND kind IN ('start', 'campaign', 'event', 'resume')"
        query = f"SELECT body FROM entries WHERE id IN ({leaving}) ORDER BY id"
        return [*self._read(Entry, query, since, self.head.id), self.head]

    def last_of_each_event(self, since: int = 0) -> dict[int, Entry]:
        """Where each event was left, from entry `since` on, by its campaign's number."""
        return {each.campaign_id or 0: each for each in self.last_entries(since) if each.event}

    def of_kind(self, kind: str, after: int = 0, up_to: int | None = None) -> list[Entry]:
        query = "SELECT body FROM entries WHERE kind = ? AND id > ? AND id <= ? ORDER BY id"
        return self._read(Entry, query, kind, after, up_to or self.head.id)

    def seatings(self, only: int | None = None) -> dict[tuple[int | None, int], Entry]:
        """By campaign and round, the last seating, since any before it was taken back or redone."""
        return {
            (each.campaign_id, len(self._state(Outline, each.campaign).rounds)): each
            for each in self.of_kind("seat")
            if each.campaign and only in (None, each.campaign_id)
        }

    def latest_of(self, *kinds: str) -> Entry | None:
        newest = f"SELECT max(id) FROM entries WHERE kind IN ({', '.join('?' * len(kinds))})"
        query = f"SELECT body FROM entries WHERE id = ({newest})"
        return next(iter(self._read(Entry, query, *kinds)), None)

    def has_since(self, since: int, *kinds: str) -> bool:
        """Whether a command of one of these kinds follows this entry."""
        query = f"SELECT 1 FROM entries WHERE id > ? AND kind IN ({', '.join('?' * len(kinds))})"
        with self._reading():
            return bool(self.connection.execute(f"{query} LIMIT 1", [since, *kinds]).fetchone())

    def checksum(self, entry_id: int) -> int:
        """The checksum of a stored entry, or 0 if there is none."""
        return self._checksum("SELECT body FROM entries WHERE id = ?", entry_id)

    def note_checksum(self, name: str) -> int:
        return self._checksum("SELECT body FROM notes WHERE name = ?", name)

    def _checksum(self, query: str, key: object) -> int:
        with self._reading():
            return sum(zlib.crc32(body) for (body,) in self.connection.execute(query, [key]))

    def count(self, kind: str) -> int:
        query = "SELECT count(*) FROM entries WHERE kind = ?"
        return int(self.connection.execute(query, [kind]).fetchone()[0])

    def holds_only_events(self) -> bool:
        """Whether this is a hub's journal, by what is in it."""
        of_a_table = any(map(self.note_checksum, ("preferences", "club", "decks")))
        return self.has_since(0, "event") and not (
            of_a_table or self.has_since(0, "start", "campaign")
        )

    def actions(self) -> set[tuple[int, int]]:
        """The id and checksum of each entry that changed something, to compare two journals by."""
        with self._reading():
            rows = self.connection.execute("SELECT id, body FROM entries WHERE kind != 'state'")
            return {(number, zlib.crc32(body)) for number, body in rows}

    def verify(self) -> None:
        """Read every record, which checks its checksum."""
        for table in ("entries", "states", "notes"):
            with self._reading():
                for (body,) in self.connection.execute(f"SELECT body FROM {table}"):
                    zlib.decompress(body)

    def note(self, name: str, shape: type[T]) -> T | None:
        """Read a note: something that a table remembers besides its games, with no history."""
        return next(iter(self._read(shape, "SELECT body FROM notes WHERE name = ?", name)), None)

    def save_note(self, name: str, note: Struct) -> None:
        self.save_notes({name: note})

    def save_notes(self, notes: Mapping[str, Struct], deleting: Iterable[str] = ()) -> None:
        """Save all of them and delete the others named, or do nothing."""
        rows = [(name, _pack(type(note), note)) for name, note in notes.items()]
        with self._saving():
            self.connection.executemany("DELETE FROM notes WHERE name = ?", zip(deleting))
            self.connection.executemany("REPLACE INTO notes VALUES (?, ?)", rows)

    def _keep(self, shape: type[T], state: T) -> int:
        row = self.connection.execute(
            "INSERT INTO states VALUES (NULL, ?)", [_pack(shape, state)]
        ).lastrowid
        assert row is not None
        return row

    def _state(self, shape: type[T], row: int) -> T:
        return self._one(shape, "SELECT body FROM states WHERE id = ?", row)

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            with self.connection:
                yield
                if self.connection.execute("PRAGMA user_version").fetchone()[0] < FORMAT_VERSION:
                    self.connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        except sqlite3.Error as error:
            cause = _DISK_CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "")
            message = f"Nothing was saved or changed: {error}."
            raise Refusal(Code.NOT_SAVED, message, cause, str(error)) from None

    def _one(self, shape: type[T], query: str, row_id: int) -> T:
        for found in self._read(shape, query, row_id):
            return found
        raise self._damage(f"record {row_id} is missing")

    def _read(self, shape: type[T], query: str, *values: Any) -> list[T]:
        with self._reading():
            rows = self.connection.execute(query, values)
            return [_unpack(shape, body) for (body,) in rows]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, zlib.error, *_MISFITS) as error:
            raise self._damage(error) from None

    def _damage(self, cause: object) -> Damaged:
        return Damaged(
            self.connection.execute("PRAGMA database_list").fetchone()[2] or FILE_NAME, cause
        )


def _by_row(outline: Outline, campaign: Campaign) -> dict[int, Any]:
    return {
        outline.roster: campaign.roster,
        **dict(zip(outline.rounds, campaign.rounds, strict=True)),
    }


def _pack(shape: type[T], value: T) -> bytes:
    """A record's body. zlib adds a checksum, so a flipped bit cannot pass for another game."""
    return zlib.compress(_checked_json(shape, value))


def _checked_json(shape: type[T], value: T) -> bytes:
    """Encode a value and decode it again, since msgspec encodes what it would not decode."""
    try:
        text = msgspec.json.encode(value)
        msgspec.json.decode(text, type=shape)
    except _MISFITS as error:
        raise BadCommand(f"Nothing was saved, since it could not be read back: {error}.") from None
    return text


def _unpack(shape: type[T], body: bytes) -> T:
    text = zlib.decompress(body)
    try:
        return msgspec.json.decode(text, type=shape)
    except _MISFITS:
        if shape is not Entry:
            raise
    # Release 1 stored commands that are outside their limits, such as an `enter` of nobody.
    # What came of them is stored too and nothing is replayed, so `state` can stand in for them.
    entry = msgspec.json.decode(text, type=dict[str, Any])
    for holder in (entry, entry.get("action")):
        if isinstance(holder, dict) and not _is_command(holder.get("command")):
            holder["command"] = msgspec.to_builtins(do.Query())
    return msgspec.convert(entry, shape)


def _is_command(fields: object) -> bool:
    try:
        msgspec.convert(fields, do.Command)
    except _MISFITS:
        return False
    return True
