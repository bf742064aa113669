"""The one owner of an event. Any thread may call it; a lock takes them in turn."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from kaitenban.club.register import Register
from kaitenban.event import messages
from kaitenban.event.attendance import Attendance
from kaitenban.event.keys import Keys
from kaitenban.event.messages import Orders, Status, Welcome
from kaitenban.scoreboard import bulletins
from kaitenban.scoreboard.headlines import HeadlineFinder
from kaitenban.storage.session import Session
from kaitenban.system.stale import Stale
from kaitenban_engine import commands as do
from kaitenban_engine.event.state import Event
from kaitenban_engine.game import Game
from kaitenban_engine.match.state import Booking
from kaitenban_engine.refusal import Code, Refusal
from kaitenban_engine.rules import Scoring
from kaitenban_ui.state.bulletin import Edition
from kaitenban_ui.state.network import Assignment, Reasons
from kaitenban_ui.views.story import story_bulletin
from kaitenban_ui.views.sugoroku.stakes import Prospects
from kaitenban_ui.web.fingerprints import is_fresh

QUIET_SECONDS = 15.0
CLOCK_SAVE_SECONDS = 10.0


class Stations(Struct, frozen=True):
    """The note of which machines have joined the event."""

    joined: dict[int, int]
    """By table, how many machines have joined as it. Only the latest is heard."""


class _Heard(NamedTuple):
    status: Status
    at: float | None
    """`None` if it is known to be old, or its sender to be gone."""


class Hub:
    """Carries out an event's commands, and takes in what its tables report."""

    def __init__(
        self, session: Session, keys: Keys, register: Callable[[], Register] = Register
    ) -> None:
        """`register` reads who is who in the club."""
        self._session, self.keys = session, keys
        self._lock = threading.RLock()
        self._stations = session.journal.note("stations", Stations) or Stations({})
        self._heard: dict[int, _Heard] = {}
        self._headline_finder = HeadlineFinder()
        self._stakes: tuple[Game | None, Prospects, Reasons] = None, Prospects({}, {}), {}
        self.attendance = Attendance(session, self._lock, register)
        self.unsaved: dict[int, Refusal] = {}
        """By table, why the result that its machine keeps sending has not been saved."""

    @property
    def game(self) -> Game:
        return self._session.game

    @property
    def event(self) -> Event | None:
        """The event, if one is on."""
        event = self.game.event
        return event if event and not event.ended else None

    @property
    def joined(self) -> list[int]:
        return sorted(self._stations.joined)

    @property
    def default_scoring(self) -> Scoring:
        return self._session.book.default_scoring

    def now(self) -> float:
        return self._session.now()

    def do(self, command: do.Command, seen: str | None = None) -> None:
        """Carry out a command. Refuse it if `seen`, the mark of its form, is stale."""
        with self._lock:
            if seen is not None and not is_fresh(command.rests_on(self.attendance.facts()), seen):
                raise Stale
            if isinstance(command, do.Enter | do.EditPlayer) and self.event:
                self.attendance.entered().check(command)
            self._session.carry_out(command)
            if isinstance(command, do.NewEvent | do.SeatRound):
                self._headline_finder.clear()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """The session, to read its history while no command can change it."""
        with self._lock:
            yield self._session

    def save_clock(self) -> None:
        with self._lock, suppress(Refusal):
            runs = self.event and self.event.clock.since is not None
            due = self.now() - self._session.saved_at >= CLOCK_SAVE_SECONDS
            if (event := self.event) and runs and due:
                clocks = (event.clock, *dict(event.table_clocks).values())
                if any(each.left(self._session.saved_at) for each in clocks):
                    self._session.save_clock()

    def join(self, code: str) -> Welcome | None:
        with self._lock:
            table = self.keys.table_of(self.event.id, code) if self.event else None
            if table is None:
                return None
            joined = self._stations.joined
            stations = Stations(joined | {table: joined.get(table, 0) + 1})
            self._session.journal.save_note("stations", stations)
            self._stations = stations
            self._heard.pop(table, None)
            return Welcome(table, stations.joined[table], self._password(table))

    def hear(self, table: int, payload: bytes, live: bool = True) -> bool:
        """Take in a status, and say if it was that table's. If not `live`, a broker kept it."""
        status = messages.unseal(payload, self._password(table), Status)
        if status is None:
            return False
        with self._lock:
            last = self._heard.get(table)
            late = last is not None and status.entry < last.status.entry
            if status.station == self._stations.joined.get(table) and not late:
                self._heard[table] = _Heard(status, self.now() if live else None)
                self._take(table, status)
        return True

    def lose(self, table: int) -> None:
        with self._lock:
            if heard := self._heard.get(table):
                self._heard[table] = heard._replace(at=None)

    def _take(self, table: int, status: Status) -> None:
        if (event := self.event) is None:
            return
        if status.live and self._is_on(status.booking, table):
            self._headline_finder.follow(table, status.live, status.entry)
        unsaved = {other: why for other, why in self.unsaved.items() if other != table}
        for event_id, claim in status.claims:
            try:
                if event_id == event.id:
                    version = (status.station, claim.version[1])
                    self._session.carry_out(do.Hear(table, replace(claim, version=version)))
            except Refusal as refusal:
                # The table repeats itself, so a claim that cannot be saved now is not lost.
                if refusal.code == Code.NOT_SAVED:
                    unsaved[table] = refusal
        self.unsaved = unsaved

    def _is_on(self, booking: Booking | None, table: int) -> bool:
        event = self.event
        pod = event and event.pod(len(event.rounds), table)
        return bool(
            event and pod and booking == Booking(event.id, len(event.rounds), table, pod.players)
        )

    def assignment(self, table: int) -> Assignment | None:
        game = self.game
        event, campaign = game.event, game.campaign
        pod = event.pod(len(event.rounds), table) if event and not event.ended else None
        if not (event and campaign and pod):
            return None
        (stakes, needs), reasons = self._stakes_in(game)
        return Assignment(
            Booking(event.id, len(event.rounds), table, pod.players),
            bulletins.seats(event, replace(pod, places=None)),
            event.minutes,
            event.clock_at(table),
            is_open=campaign.open_round is not None,
            has_result=pod.places is not None,
            heard=pod.claimed_places(),
            stakes=stakes,
            needs=needs,
            is_final=event.is_final(len(event.rounds)),
            first=pod.first_seat,
            reasons=reasons,
        )

    def _stakes_in(self, game: Game) -> tuple[Prospects, Reasons]:
        """The factions' stakes and their reasons, cached since every table asks again and again."""
        known, prospects, reasons = self._stakes
        if known is not game:
            bulletin = bulletins.of_event(game, {}, (), ())
            forecast = story_bulletin.open_forecast(bulletin) if bulletin.sugoroku else None
            prospects = forecast.prospects() if forecast else Prospects({}, {})
            reasons = story_bulletin.stake_reasons(bulletin, forecast) if forecast else {}
            self._stakes = game, prospects, reasons
        return prospects, reasons

    def orders(self, table: int) -> Orders:
        return Orders(self._stations.joined.get(table, 0), self.assignment(table), self.now())

    def sealed(self, table: int, orders: Orders) -> bytes:
        return messages.seal(orders, self._password(table))

    def is_quiet(self, table: int) -> bool:
        heard = self._heard.get(table)
        return heard is None or heard.at is None or self.now() - heard.at > QUIET_SECONDS

    def edition(self) -> Edition | None:
        """The event's bulletin, made without the lock so that no spectator waits for disk."""
        game, heard, news = self.game, dict(self._heard), self._headline_finder.news
        if game.event is None or game.event.ended:
            return None
        lives = {
            table: each.status.live
            for table, each in heard.items()
            if each.status.live and self._is_on(each.status.booking, table)
        }
        quiet = set(filter(self.is_quiet, self.joined))
        checkin = self.attendance.record.is_open
        bulletin = bulletins.of_event(game, lives, quiet, news, checkin)
        return Edition(bulletin, self.now(), event=game.event)

    def _password(self, table: int) -> str:
        return self.keys.password(messages.user(table))
