"""What the players and the hardware do, carried out in the game and noted in the next scene."""

import math

from msgspec import Struct
from msgspec.structs import replace

from kaitenban.storage.session import Session
from kaitenban.table import animations
from kaitenban.table.hardware import Hardware, Sensed
from kaitenban.table.sensor import Landmark
from kaitenban_device.gestures import Grip
from kaitenban_device.source import Press
from kaitenban_device.tracker import Rest
from kaitenban_engine import commands as do
from kaitenban_engine.refusal import Code, Refusal
from kaitenban_ui.state.hardware import REPEAT_SECONDS
from kaitenban_ui.state.scene import Scene, Throw
from kaitenban_ui.views import screens

# The clocks are saved with every action, and this often besides, for a long turn that has none.
CLOCK_SAVE_SECONDS = 30.0
RETRY_SECONDS = 0.5


class Bearings(Struct, frozen=True):
    match_id: int | None = None
    landmark: Landmark | None = None


class Dealer:
    """It lives on the host's thread."""

    def __init__(self, session: Session, hardware: Hardware, draft: Scene) -> None:
        self._session, self._hardware, self.draft = session, hardware, draft
        self._unsaved_rest: do.Observation | None = None
        self._retry_at = 0.0
        self._turn_ended_at = -math.inf
        self._bearings = session.journal.note("bearings", Bearings) or Bearings()
        if self._bearings.match_id == session.journal.head.match_id:
            hardware.sensor.landmark = self._bearings.landmark
        self._read_history()

    def note(self, **changes: object) -> None:
        self.draft = replace(self.draft, **changes)

    @property
    def tumbling(self) -> bool:
        return screens.tumbling(self.draft, self._session.now())

    def play(self, *commands: do.Command) -> None:
        session, sensor = self._session, self._hardware.sensor
        for command in commands:
            if isinstance(command, do.Roll | do.EndTurn) and self.tumbling:
                return
            if isinstance(command, do.EndTurn) and self._is_doubled(session.now()):
                return
            before = session.game
            session.carry_out(command)
            if isinstance(command, do.EndTurn):
                self._turn_ended_at = session.now()
            after = session.game
            noted = animations.noted(self.draft, command, before, after, session.now())
            self.draft = replace(noted, game=after)
            if not isinstance(command, do.Observation):
                self._read_history()
            if isinstance(command, do.Resume | do.Start | do.Confirm):
                self._unsaved_rest = None
            if isinstance(command, do.Resume):
                sensor.lose_zero()
            elif isinstance(command, do.Start) and after.match:
                sensor.started(after.match)
            elif isinstance(command, do.Confirm) and before.match:
                sensor.confirmed(before.match)

    def _is_doubled(self, began: float) -> bool:
        """Whether an End turn that began then only repeats the last, from wherever that came."""
        return began < self._turn_ended_at + REPEAT_SECONDS

    def sense(self, event: Sensed) -> None:
        if isinstance(event, Grip):
            self._grip(event)
        elif isinstance(event, Press):
            self._press(event)
        elif self._session.game.match:
            at_seat = event.offset if isinstance(event, Rest) else None
            self._observe(do.Unsettle() if at_seat is None else do.Settle(at_seat))

    def line_up(self) -> None:
        if match := self._session.game.match:
            self.play(do.Settle(match.offset))
            self._unsaved_rest = None
            self._hardware.sensor.zero(match)

    def shut_down(self) -> None:
        if self.draft.power:
            self.note(power="off")

    def put_die_down(self) -> Throw | None:
        throw = self.draft.throw
        if throw is None or throw.face:
            return None
        self.note(throw=None)
        return throw

    def save_what_is_due(self) -> None:
        session, landmark = self._session, self._hardware.sensor.landmark
        bearings = Bearings(session.journal.head.match_id, landmark) if landmark else Bearings()
        if session.now() < self._retry_at:
            return
        try:
            if self._unsaved_rest:
                self._observe(self._unsaved_rest)
            if session.game.in_play and session.now() - session.saved_at >= CLOCK_SAVE_SECONDS:
                session.save_clock()
            if bearings != self._bearings:
                session.journal.save_note("bearings", bearings)
                self._bearings = bearings
        except Refusal:  # the next action will report a disk that is full
            self._retry_at = session.now() + RETRY_SECONDS

    def _observe(self, seen: do.Observation) -> None:
        """A table at rest will not say so again, so what cannot be saved now is kept."""
        self._unsaved_rest = None
        try:
            self.play(seen)
        except Refusal as refusal:
            if refusal.code == Code.NOT_SAVED:
                self._unsaved_rest = seen
            raise

    def _grip(self, grip: Grip) -> None:
        match = self._session.game.in_play
        if grip == Grip.LIFTED:
            # The die tumbles from the first touch, though it is cast only when the press counts.
            if match and not match.pending and self._roll() == do.Roll() and not self.tumbling:
                self.note(throw=Throw(self._session.now(), None))
        elif grip == Grip.LONG_HOLD:
            self.shut_down()
        else:
            self.put_die_down()
            if self.draft.power in ("on", "held"):
                self.note(power="held" if grip == Grip.BOTH else "on")

    def _press(self, press: Press) -> None:
        lifted, reading = self.put_die_down(), self._hardware.reading
        held_for = reading.at - press.at if reading else 0
        if press.button == "end_turn" and self._is_doubled(self._session.now() - held_for):
            return
        self.play(self._roll() if press.button == "roll" else do.EndTurn())
        if lifted and (throw := self.draft.throw):
            self.note(throw=replace(throw, at=lifted.at))

    def _roll(self) -> do.Command:
        """The Roll button throws whichever dice are due."""
        campaign = self._session.game.campaign
        if campaign and screens.sugoroku_is_up(self.draft):
            return do.Advance() if campaign.battles == "simulated" else do.Move()
        return do.Roll()

    def _read_history(self) -> None:
        session = self._session
        self.note(
            undoable=session.undoable(),
            redoable=session.redoable(),
            log=session.log(),
            campaign_id=session.journal.head.campaign_id,
        )
