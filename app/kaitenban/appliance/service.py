"""The appliance round a table or a kiosk: what is done before it opens, beside it, and after."""

import contextvars
import logging
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec

from kaitenban.appliance.places import Places
from kaitenban.appliance.stick import Stick
from kaitenban.appliance.stick_backups import StickBackups
from kaitenban.appliance.update import Updates
from kaitenban.system import systemd
from kaitenban.system.files import replace_file
from kaitenban.system.problem import Problem
from kaitenban_engine.refusal import Refusal
from kaitenban_ui.language import Language, _, language
from kaitenban_ui.state.appliance import Outcome
from kaitenban_ui.views.refusals import explain

TRIAL_SECONDS = 10.0
"""A new version is kept once it has run for this long after its first frame."""
STOPPED_SECONDS = 600

log = logging.getLogger(__name__)
T = TypeVar("T")


class Message(msgspec.Struct, frozen=True):
    """What is kept for the next start to say."""

    outcome: Outcome
    language: Language


class Service:
    """One run of the appliance's program. systemd starts it again whenever it ends."""

    def __init__(self, places: Places, install_firmware: Callable[[], str] = str) -> None:
        self.places, self.install_firmware = places, install_firmware
        self.stick, self.updates = Stick(places.stick), Updates(places.updates)
        self.backups = StickBackups(places.data, self.stick)
        self.shown_at: float | None = None
        self._once_stopped: Callable[[], None] | None = None
        self.message = self._read_message()

    def follow(self) -> None:
        """Call it every few seconds, on a thread that may wait for the stick."""
        if self.shown_at and time.monotonic() - self.shown_at >= TRIAL_SECONDS:
            self._has_come_up()
        self.backups.follow()

    def do_once_stopped(self, work: Callable[[], str] | None) -> None:
        """Have work done when the games are closed. The next start says what became of it."""

        def carry_out(work: Callable[[], str]) -> None:
            outcome = outcome_of(lambda: Outcome(work()), self.places)
            replace_file(self.places.message, msgspec.json.encode(Message(outcome, language.get())))

        self._once_stopped = work and partial(contextvars.copy_context().run, carry_out, work)

    def finish(self) -> None:
        """Call it when the games have been closed without an error."""
        systemd.allow_silence(STOPPED_SECONDS)
        if self.shown_at:
            self._has_come_up()
        self.backups.follow()
        if self._once_stopped:
            self._once_stopped()

    def _has_come_up(self) -> None:
        self.shown_at = None
        self.places.message.unlink(missing_ok=True)
        if self.updates.is_on_trial:
            self.updates.keep()

    def _read_message(self) -> Outcome | None:
        message = None
        with suppress(OSError, msgspec.DecodeError):
            message = msgspec.json.decode(self.places.message.read_bytes(), type=Message)
        if not self.updates.has_failed:
            return message.outcome if message else None
        from kaitenban.appliance.replacing import after_failed_update

        language.set(message.language if message else language.get())
        self.places.message.unlink(missing_ok=True)
        return outcome_of(lambda: Outcome(after_failed_update(self.places), True), self.places)


def outcome_of(work: Callable[[], T], places: Places) -> T | Outcome:
    """The work's result, or its failure in words. A file is named without the machine's folders."""
    try:
        return work()
    except Refusal as refusal:
        return Outcome(explain(refusal), is_fault=True)
    except (Problem, OSError) as problem:
        log.warning("%s", problem)
        folders = "|".join(re.escape(f"{each}/") for each in (places.stick, places.data))
        text = re.sub(folders, "", str(problem)).encode(errors="replace").decode()
        return Outcome(text, is_fault=True)
    except Exception:
        log.exception("A request to the appliance failed.")
        return Outcome(_("That did not work. See “Check this table”."), is_fault=True)
