"""The one owner of the game. Pins and screens put work on its queue; it puts out scenes."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

from msgspec.structs import replace

from kaitenban.scoreboard.chances import Estimator
from kaitenban.storage.backup import back_up
from kaitenban.storage.session import Session
from kaitenban.system.files import unused, write_files
from kaitenban.system.problem import Problem
from kaitenban.table.dealer import Dealer
from kaitenban.table.hardware import Hardware
from kaitenban.table.leds_buzzer import LedsAndBuzzer
from kaitenban_device.button import HOLD_SECONDS
from kaitenban_device.source import POLL_SECONDS
from kaitenban_engine import commands as do
from kaitenban_engine.refusal import Code, Refusal
from kaitenban_ui.state.hardware import CalibrationTap, HardwareSettings
from kaitenban_ui.state.network import NetworkState
from kaitenban_ui.state.preferences import Preferences
from kaitenban_ui.state.scene import Refused, Scene
from kaitenban_ui.views import setup

BRISK_SECONDS = 2.0  # long enough for a die to land and for a table to come to rest
DOZE_SECONDS = 0.5


class Host:
    def __init__(
        self,
        session: Session,
        hardware: Hardware,
        data: Path | None = None,
        appliance: bool = False,
    ) -> None:
        """`data` is where exports and backups go."""
        self._session, self._hardware, self._data = session, hardware, data
        self._queue: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._leds_and_buzzer = LedsAndBuzzer()
        self._estimator: Estimator | None = None
        hardware.on_stir(self.wake)
        self.scene = Scene(
            game=session.game,
            rules=session.book.rules,
            keeps_files=data is not None,
            preferences=session.journal.note("preferences", Preferences) or Preferences(),
            power="on" if appliance else None,
        )
        self._dealer = Dealer(session, hardware, self.scene)
        self.crash: Exception | None = None
        self.snapshot = session.snapshot()
        self.network: NetworkState | None = None
        """Set by the network's thread, for the next scene."""
        self.backup_failed: Callable[[], bool] = lambda: False
        self.steps, self._stirred_at = 0, self.now()
        self.step()

    # Any thread may call these.

    def now(self) -> float:
        return self._session.now()

    def angle(self) -> float | None:
        return self._hardware.sensor.angle()

    def send(self, *commands: do.Command) -> None:
        self._queue.put(partial(self._dealer.play, *commands))

    def remember(self, preferences: Preferences) -> None:
        self._queue.put(partial(self._remember, preferences))

    def revise(self, change: Callable[[Preferences], Preferences]) -> Future[None]:
        """Like `remember`, for a caller that must know whether it was saved."""
        done: Future[None] = Future()

        def work() -> None:
            try:
                self._remember(change(self._dealer.draft.preferences))
            except Refusal as refusal:
                done.set_exception(refusal)
            else:
                self._publish()
                done.set_result(None)

        self._queue.put(work)
        return done

    def line_up(self) -> None:
        self._queue.put(self._dealer.line_up)

    def list_campaigns(self) -> None:
        self._queue.put(lambda: self._dealer.note(shelf=self._session.campaigns()))

    def export(self, files: Mapping[str, bytes]) -> None:
        self._queue.put(partial(self._export, files))

    def back_up(self) -> None:
        self._queue.put(self._back_up)

    def refit(self, settings: HardwareSettings) -> None:
        self._queue.put(partial(self._refit, settings))

    def calibrate(self, tap: CalibrationTap) -> None:
        self._queue.put(partial(self._calibrate, tap))

    def shut_down(self) -> None:
        self._queue.put(self._dealer.shut_down)

    def shown(self) -> None:
        """The first frame is up, so what would have delayed it can begin."""
        self._queue.put(self._begin)

    def wake(self) -> None:
        self._queue.put(lambda: None)

    # The rest runs on the host's thread alone.

    @property
    def patience(self) -> float:
        """How long the next step may wait. Work, a button or a turning table ends the wait."""
        if self._hardware.source.press_undecided:
            return HOLD_SECONDS / 2
        return POLL_SECONDS if self.now() - self._stirred_at < BRISK_SECONDS else DOZE_SECONDS

    def step(self, wait: float = 0.0) -> None:
        """Do the work that is waiting, listen to the pins, and publish the scene."""
        with suppress(Empty):
            work = self._queue.get(timeout=wait)
            self._stirred_at = self.now()
            while True:
                self._attempt(work)
                work = self._queue.get_nowait()
        for event in self._hardware.poll(self._session.game.match, deaf=self._dealer.tumbling):
            self._attempt(partial(self._dealer.sense, event))
        if self._hardware.busy:
            self._stirred_at = self.now()
        self._dealer.save_what_is_due()
        self._publish()
        self.steps += 1

    def close(self) -> None:
        if self._estimator:
            self._estimator.close()

    def _publish(self) -> None:
        hardware, sensor, draft = self._hardware, self._hardware.sensor, self._dealer.draft
        chances = None
        if self._estimator:
            chances = self._estimator.follow(draft.game.campaign, setup.playing(draft))
        scene = replace(
            draft,
            chances=chances,
            sensing=sensor.sensing,
            fault=sensor.fault,
            pin_fault=hardware.pin_fault,
            resting_angle=sensor.resting_angle(),
            hardware=hardware.settings,
            sensor=hardware.reading and hardware.reading.sensor,
            calibrating=hardware.calibrating(),
            network=self.network,
            backup_failed=self.backup_failed(),
        )
        if self.snapshot.entry is not self._session.journal.head:
            self.snapshot = self._session.snapshot()
        if scene != self.scene:
            self.scene = scene
        hardware.source.show(self._leds_and_buzzer.follow(scene, self.now()))

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except (Refusal, Problem) as error:
            code = error.code if isinstance(error, Refusal) else Code.BAD_COMMAND
            self._dealer.note(refused=Refused(self.now(), code, str(error)))

    def _begin(self) -> None:
        self._estimator = Estimator()
        if not self._hardware.connected:
            self._hardware.connect()

    def _remember(self, preferences: Preferences) -> None:
        self._session.journal.save_note("preferences", preferences)
        self._dealer.note(preferences=preferences)

    def _export(self, files: Mapping[str, bytes]) -> None:
        if self._data:
            folder = self._data / "exports" / f"campaign-{self._dealer.draft.campaign_id}"
            write_files(folder, files)
            self._dealer.note(written=str(folder.absolute()))

    def _back_up(self) -> None:
        if self._data:
            path = unused(self._data / "backups", "kaitenban-{}.sqlite3")
            back_up(self._session.journal.connection, path)
            self._dealer.note(written=str(path.absolute()))

    def _refit(self, settings: HardwareSettings) -> None:
        self._dealer.put_die_down()
        self._hardware.refit(settings)

    def _calibrate(self, tap: CalibrationTap) -> None:
        self._dealer.put_die_down()
        self._hardware.calibrate(tap, seats=len(setup.seated(self.scene)))
