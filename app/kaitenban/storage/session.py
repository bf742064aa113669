"""Carrying out commands: the engine decides, the journal stores, and only then is it so."""

import time
from collections.abc import Callable
from random import Random, SystemRandom
from typing import NamedTuple

from msgspec.structs import replace

from kaitenban.storage.journal import Entry, Journal
from kaitenban.system.dates import trusted_time
from kaitenban_engine import commands as do
from kaitenban_engine.action import Action, LogLine, check_own, continues, describe
from kaitenban_engine.game import Game, Rulebook, apply, restore
from kaitenban_engine.match.state import Match
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_engine.sugoroku.state import Campaign

RECENT_MATCHES = 60
IDLE_SECONDS = 20 * 60.0  # longer than any turn
_DATED = (do.Start, do.NewCampaign, do.SeatRound)
_LOGGED = (do.Roll, do.Rotate, do.Planeswalk, do.HandOver)


class Snapshot(NamedTuple):
    """A game at one moment, for other threads and processes."""

    entry: Entry
    game: Game
    booked: tuple[tuple[int, Match], ...] = ()
    """The latest matches played for an event, oldest first, each with its last entry's id."""
    undos: tuple[tuple[int, int], ...] = ()
    """As `Journal.undos` gives them."""
    date: int | None = None
    """When its match began."""


class Session:
    """The one way in to a stored game, for the table, the hub and scripts alike."""

    def __init__(
        self,
        journal: Journal,
        book: Rulebook,
        dice: Random | None = None,
        clock: Callable[[], float] = time.monotonic,
        table_entry: Callable[[], int] = lambda: 0,
    ) -> None:
        """A hub gives `table_entry`, for `Entry.table_entry`."""
        self._table_entry = table_entry
        self.journal = journal
        self.book = book
        self._dice = dice or SystemRandom()
        self._clock = clock
        self._epoch = clock() - journal.head.clock
        self.saved_at = self._played_at = journal.head.clock
        self._log: dict[int, LogLine] = {}
        self._logged = Entry()
        self._booked: tuple[int | None, list[tuple[int, Match | None]]] = (0, [])

    @property
    def game(self) -> Game:
        return self.journal.game

    def now(self) -> float:
        """Seconds of play. The clock stands still while the program is not running."""
        return self._clock() - self._epoch

    def save_clock(self) -> None:
        """Add an entry that changes nothing but the time, unless the game has gone idle.

        It is idle once nobody has played for `IDLE_SECONDS` and no time limit is running down.
        """
        head, now = self.journal.head, self.now()
        self.saved_at = now
        if head.idle:
            return
        idle = now - self._played_at >= IDLE_SECONDS and not _is_counting_down(self.game, now)
        self.journal.append(replace(self._next(do.Query(), now), idle=idle), self.game)

    def mark(self) -> int:
        """Add an entry that changes nothing. Its id parts the earlier games from the later."""
        self._append(self._next(do.Query(), self.now()), self.game)
        return self.journal.head.id

    def _next(self, command: do.Command, now: float) -> Entry:
        head = self.journal.head
        return replace(
            head,
            id=head.id + 1,
            command=command,
            clock=now,
            idle=False,
            date=trusted_time() if isinstance(command, _DATED) else None,
            table_entry=self._table_entry() if isinstance(command, do.SeatRound) else 0,
        )

    def outcome(self, command: do.Change) -> Game:
        return apply(self.game, command, self.book, self._dice, self.now())

    def carry_out(self, command: do.Command) -> None:
        """Store the command and what comes of it, or raise a `Refusal` and change nothing."""
        command = do.checked(command)
        if isinstance(command, do.Query) or (isinstance(command, do.Correct) and command.preview):
            return
        head, entry = self.journal.head, self._next(command, self.now())
        if isinstance(command, do.Undo | do.Redo):
            back = isinstance(command, do.Undo)
            check_own(self.undoable() if back else self.redoable(), command)
            self._travel(entry, back)
            return
        if isinstance(command, do.Resume):
            self._resume(entry, command.id)
            return
        game = self.outcome(command)
        if game == self.game and isinstance(command, do.Observation | do.Hear):
            return
        if isinstance(command, do.NewCampaign | do.NewEvent):
            entry = replace(
                entry,
                campaign_id=self._campaigns_begun() + 1,
                match_id=head.match_id if game.match else None,
            )
        elif isinstance(command, do.Start):
            entry = replace(entry, match_id=entry.id)
        if isinstance(command, do.Start | do.NewCampaign | do.NewEvent):
            entry = replace(entry, action=None, undo=None, redo=None)
        elif not isinstance(command, do.Observation):
            action = describe(entry.id, command, self.game, game)
            joins = head.redo is None and continues(head.action, command)
            entry = replace(entry, action=action, undo=head.undo if joins else head.id, redo=None)
        self._append(entry, game)

    def _append(self, entry: Entry, game: Game) -> None:
        self.journal.append(entry, game)
        self._played_at = entry.clock

    def _campaigns_begun(self) -> int:
        newest = self.journal.latest_of("campaign", "event")
        return (newest.campaign_id or 0) if newest else 0

    def _latest_entries(self) -> dict[int, Entry]:
        """Each campaign's latest entry, the most recently played first."""
        latest: dict[int, Entry] = {}
        left = self.journal.before_each("campaign", "event", "resume")
        for entry in [self.journal.head, *left[::-1]]:
            if entry.campaign_id:
                latest.setdefault(entry.campaign_id, entry)
        return latest

    def campaigns(self) -> dict[int, Campaign]:
        games = {
            number: self.journal.game_at(entry) for number, entry in self._latest_entries().items()
        }
        return {number: game.campaign for number, game in games.items() if game.campaign}

    def campaign_dates(self) -> dict[int | None, int]:
        """When each campaign began, or else had its first game, where that is known."""
        begun = (*self.journal.of_kind("campaign"), *self.journal.of_kind("start"))
        return {each.campaign_id: each.date for each in reversed(begun) if each.date}

    def _resume(self, entry: Entry, campaign_id: int) -> None:
        """Bring a campaign back as it was left, with its match and its undo history."""
        left = self._latest_entries().get(campaign_id)
        if left is None:
            known = ", ".join(map(str, self._latest_entries())) or "none"
            raise BadCommand(f"There is no campaign {campaign_id}. The campaigns are: {known}.")
        # Its clocks ran until the command that put it aside, which is the entry after its last.
        leaving = entry if left.id == self.journal.head.id else self.journal.entry(left.id + 1)
        self._append(
            replace(left, id=entry.id, command=entry.command, clock=entry.clock, idle=False),
            self.journal.game_at(left).paused_for(entry.clock - leaving.clock),
        )

    def _travel(self, entry: Entry, back: bool) -> None:
        head = self.journal.head
        if back:
            if head.undo is None:
                raise Refusal(Code.NOTHING_TO_UNDO, "There is nothing to undo.")
            wanted = self.journal.entry(head.undo)
            entry = replace(entry, action=wanted.action, undo=wanted.undo, redo=head.id)
        else:
            if head.redo is None:
                raise Refusal(Code.NOTHING_TO_REDO, "There is nothing to redo.")
            wanted = self.journal.entry(head.redo)
            entry = replace(entry, action=wanted.action, undo=head.id, redo=wanted.redo)
        self._append(entry, restore(self.journal.game_at(wanted), self.game))

    def snapshot(self) -> Snapshot:
        journal = self.journal
        if self._booked[0] != journal.head.match_id:
            left = journal.before_each("start", "campaign", "resume", last=RECENT_MATCHES)
            earlier = [(entry.id, journal.match_at(entry)) for entry in left]
            self._booked = (journal.head.match_id, earlier)
        matches = [*self._booked[1], (journal.head.id, self.game.match)]
        booked = tuple((number, match) for number, match in matches if match and match.booking)
        return Snapshot(journal.head, self.game, booked, journal.undos(), journal.match_date())

    def undoable(self) -> Action | None:
        return self.journal.head.action

    def redoable(self) -> Action | None:
        redo = self.journal.head.redo
        return self.journal.entry(redo).action if redo else None

    def log(self) -> tuple[LogLine, ...]:
        """This match's rolls, planeswalks and hand-overs, with the undone ones kept and marked."""
        if self._logged.match_id != self.journal.head.match_id:
            self._log, self._logged = {}, Entry()
        for entry in self.journal.this_match(after=self._logged.id):
            undone = isinstance(entry.command, do.Undo)
            action = self._logged.action if undone else entry.action
            if action and isinstance(action.command, _LOGGED):
                self._log[action.id] = LogLine(action, undone)
            self._logged = entry
        return tuple(self._log.values())


def _is_counting_down(game: Game, now: float) -> bool:
    match, clock = game.in_play, game.event.clock if game.event else None
    if match and match.paused_at is None and now < match.started_at + match.minutes * 60:
        return True
    return clock is not None and clock.since is not None and clock.left(now) > 0
