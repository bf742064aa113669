"""What players do for themselves at an event: checking in, and reporting and answering results.

Entries and results are commands. Whose phone is whose, and who agrees with a result, are kept in
a note beside the journal, so that the organiser's Undo never has to step through them.
"""

import hashlib
import threading
from collections.abc import Callable

from msgspec.structs import replace

from kaitenban.club.register import Register
from kaitenban.event.entered import Entered
from kaitenban.storage.session import Session
from kaitenban.system.stale import Stale
from kaitenban_engine import commands as do
from kaitenban_engine.event.state import Event
from kaitenban_engine.facts import Basis, Facts
from kaitenban_engine.refusal import Code, Refusal
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.state.attendance import (
    Answers,
    AttendanceRecord,
    AttendanceSummary,
    Presence,
    table_of,
)
from kaitenban_ui.views.event.checkin import may_check_out
from kaitenban_ui.web.fingerprints import is_fresh

NOTE = "attendance"


def phone_id(cookie: str) -> str:
    """What is stored of a phone's cookie, so that a backup can be passed around."""
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()[:32]


class Attendance:
    """An event's check-in, and its players' own actions. Any thread may call it."""

    def __init__(
        self, session: Session, lock: threading.RLock, register: Callable[[], Register]
    ) -> None:
        self._session, self._lock, self._register = session, lock, register
        self._stored = session.journal.note(NOTE, AttendanceRecord) or AttendanceRecord("")

    @property
    def record(self) -> AttendanceRecord:
        """The present event's attendance, read without the lock."""
        event, stored = self._session.game.event, self._stored
        return stored if event is None or event.id == stored.event else AttendanceRecord(event.id)

    def summary(self) -> AttendanceSummary:
        event, record = self._session.game.event, self.record
        if event is None:
            return AttendanceSummary()
        missing = len(record.missing(event))
        return AttendanceSummary(
            record.is_open, len(event.playing) - missing, missing, record.disputes(event)
        )

    def entered(self) -> Entered:
        if (event := self._session.game.event) is None or event.ended:
            raise Refusal(Code.NOT_EXPECTED, "The event has ended, and takes no entries.", "ended")
        return Entered(event, self._register())

    def facts(self) -> Facts:
        """What the hub's commands rest on, the players' disputes among them. It takes no lock."""
        game, head = self._session.game, self._session.journal.head
        return Facts(
            campaign=game.campaign,
            event=game.event,
            steps=(head.action.id if head.action else None, head.redo),
            objections=self.record.objections(game.event) if game.event else {},
            presences=self.record.here,
        )

    # The organiser's actions. `seen` is the mark of the form that asks.

    def set_open(self, is_open: bool, offers_club: bool, seen: str | None = None) -> None:
        with self._lock:
            self._event()
            if seen is not None:
                _check(self.record.opening_rests_on(self.facts()), seen)
            self._save(replace(self.record, is_open=is_open, offers_club=offers_club))

    def mark_here(self, player: int, seen: str) -> None:
        with self._lock:
            event = self._event()
            _check((self.facts().presence(player),), seen)
            self._set(player, Presence(event.entrants[player].first_name))

    def release(self, player: int, refuse: bool, seen: str) -> None:
        """Free a name. To refuse also bars the phone, and takes out an entry that it made."""
        with self._lock:
            event, record = self._event(), self.record
            _check((self.facts().presence(player),), seen)
            if (presence := record.presence(event, player)) is None:
                raise Stale
            if refuse:
                self._take_out_own_entry(event, player, presence)
            here = {number: each for number, each in record.here.items() if number != player}
            barred = (presence.phone,) if refuse and presence.phone else ()
            self._save(replace(record, here=here, refused=record.refused + barred))

    def drop_missing(self, seen: str) -> None:
        """Drop those who have not come. Whoever checked in after the form was made stays."""
        with self._lock:
            if not (missing := self.record.missing(self._event())):
                raise Stale
            self._carry_out(do.DropPlayers(tuple(missing)), seen)

    def keep_result(self, number: int, table: int, seen: str) -> None:
        """Settle a dispute by leaving the result as it is."""
        with self._lock:
            _check(do.Report(number, table, None).rests_on(self.facts()), seen)
            if (answers := self.record.answers_to(self._event(), number, table)) is None:
                raise Stale
            self._save_answers(replace(answers, disputed=(), kept=True))

    # A player's actions.

    def check_in(
        self, phone: str, name: str, faction: Faction | None = None, usual: Faction | None = None
    ) -> None:
        """Claim a name that is entered already, or else enter it, for `faction` or else `usual`."""
        with self._lock:
            event, record = self._event(), self.record
            if record.player_of(event, phone) is not None:
                return
            if not record.is_open:
                raise Refusal(Code.NOT_EXPECTED, "Check-in is closed.", "checkin_closed")
            if phone in record.refused:
                raise Refusal(Code.NOT_EXPECTED, "This phone was refused.", "phone_refused")
            player = self.entered().find(name)
            if player is None:
                if (campaign := self._session.game.campaign) and campaign.position.over:
                    raise Refusal(Code.NOT_EXPECTED, "Every round has been played.", "over")
                self._session.carry_out(do.Enter((do.Arrival(name, faction or usual),)))
                self._set(len(event.entrants), Presence(name, phone, entered_self=True))
                return
            entrant = event.entrants[player]
            if (presence := record.presence(event, player)) and presence.phone:
                raise Refusal(Code.NOT_EXPECTED, "That name is claimed.", "claimed", entrant.name)
            is_changed = entrant.dropped or faction not in (None, entrant.faction)
            if is_changed and not event.has_seated(player):
                self._session.carry_out(do.EditPlayer(player, faction=faction, dropped=False))
            self._set(player, Presence(entrant.first_name, phone))

    def check_out(self, phone: str, seen: str) -> None:
        """Take back a check-in under the wrong name, with any entry that it made."""
        with self._lock:
            event, player = self._player(phone)
            _check(do.RemovePlayer(player).rests_on(self.facts()), seen)
            if not may_check_out(event, player):
                raise Stale
            self._take_out_own_entry(event, player, self.record.here[player])
            here = {number: each for number, each in self.record.here.items() if number != player}
            self._save(replace(self.record, here=here))

    def drop(self, phone: str, seen: str) -> None:
        with self._lock:
            _event, player = self._player(phone)
            self._carry_out(do.EditPlayer(player, dropped=True), seen)

    def report(self, phone: str, places: tuple[int, ...], seen: str) -> None:
        """Report a table's places. Only their reporter may correct them; others may dispute."""
        with self._lock:
            event, player, table = self._seat(phone)
            number = len(event.rounds)
            report = do.Report(number, table, places, by="phone")
            _check(report.rests_on(self.facts()), seen)
            earlier = self.record.answers_to(event, number, table)
            if earlier and (earlier.reporter != player or earlier.kept):
                raise Refusal(Code.NOT_EXPECTED, "It has been reported.", "organiser")
            self._session.carry_out(report)
            answers = self.record.answers_to(self._event(), number, table)
            assert answers
            self._save_answers(replace(answers, reporter=player))

    def answer(self, phone: str, agrees: bool, seen: str) -> None:
        with self._lock:
            event, player, table = self._seat(phone)
            _check(Answers.rest_on(self.facts(), len(event.rounds), table), seen)
            answers = self.record.answers_to(event, len(event.rounds), table)
            if answers is None or answers.kept:
                raise Stale
            confirmed, disputed = {*answers.confirmed} - {player}, {*answers.disputed} - {player}
            (confirmed if agrees else disputed).add(player)
            self._save_answers(
                replace(answers, confirmed=(*sorted(confirmed),), disputed=(*sorted(disputed),))
            )

    def _event(self) -> Event:
        event = self._session.game.event
        if event is None or event.ended:
            raise Refusal(Code.NOT_EXPECTED, "The event has ended.", "ended")
        return event

    def _player(self, phone: str) -> tuple[Event, int]:
        event = self._event()
        if (player := self.record.player_of(event, phone)) is None:
            raise Stale
        return event, player

    def _seat(self, phone: str) -> tuple[Event, int, int]:
        """The event, the player and their table in the latest round."""
        event, player = self._player(phone)
        if (table := table_of(event, len(event.rounds), player)) is None:
            raise Stale
        if (entrant := event.entrants[player]).expelled:
            raise Refusal(Code.NOT_EXPECTED, "They have been expelled.", "expelled", entrant.name)
        return event, player, table

    def _carry_out(self, command: do.Command, seen: str) -> None:
        _check(command.rests_on(self.facts()), seen)
        self._session.carry_out(command)

    def _take_out_own_entry(self, event: Event, player: int, presence: Presence) -> None:
        if presence.entered_self and event.has_seated(player):
            self._session.carry_out(do.EditPlayer(player, dropped=True))
        elif presence.entered_self:
            self._session.carry_out(do.RemovePlayer(player))

    def _set(self, player: int, presence: Presence) -> None:
        others = {number: each for number, each in self.record.here.items() if number != player}
        self._save(replace(self.record, here=others | {player: presence}))

    def _save_answers(self, answers: Answers) -> None:
        """Save the answers to a result. Of earlier rounds, keep only the disputed tables'."""
        said = self.record.answers
        contested = {(each.round, each.table) for each in said if each.disputed or each.kept}
        result = (answers.round, answers.table, answers.players, answers.places)
        others = (
            each
            for each in said
            if (each.round, each.table, each.players, each.places) != result
            and (each.round >= answers.round or (each.round, each.table) in contested)
        )
        self._save(replace(self.record, answers=(*others, answers)))

    def _save(self, record: AttendanceRecord) -> None:
        if record != self._stored:
            self._session.journal.save_note(NOTE, record)
            self._stored = record


def _check(basis: Basis, seen: str) -> None:
    if not is_fresh(basis, seen):
        raise Stale
