"""The owner of one table's game state: it queues work, carries it out and publishes scenes."""

import logging
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from msgspec.structs import replace

from kaitenban.club import decks
from kaitenban.storage.session import Session
from kaitenban.system.jobs import Jobs
from kaitenban.system.problem import Problem
from kaitenban.system.workers import Worker
from kaitenban.table import animations
from kaitenban.table.buttons import ButtonRules
from kaitenban.table.hardware import Hardware, Sensed
from kaitenban.table.leds_buzzer import LedsAndBuzzer
from kaitenban.table.position import PositionRecorder
from kaitenban.userfiles.config import fights_file
from kaitenban_device.button import HOLD_SECONDS
from kaitenban_device.gestures import Gesture, Grip
from kaitenban_device.source import POLL_SECONDS, Reading
from kaitenban_engine import commands as do
from kaitenban_engine.refusal import Code, Refusal
from kaitenban_engine.rules import Rules
from kaitenban_ui.controls import house_rules, seat_keys
from kaitenban_ui.state.hardware import CalibrationTap, HardwareSettings
from kaitenban_ui.state.network import SeatKeys
from kaitenban_ui.state.preferences import Preferences
from kaitenban_ui.state.scene import RecordsState, Refused, Scene, Table
from kaitenban_ui.views.fights.playback import StepShown
from kaitenban_ui.views.match import pinned_cards
from kaitenban_ui.views.table import screens, setup

if TYPE_CHECKING:
    from kaitenban.fights.runner import FightingGameRunner
    from kaitenban.scoreboard.chances import Estimator
    from kaitenban.table.records import Records

BUSY_SECONDS = 2.0  # long enough for a die to land and for a table to come to rest
IDLE_STEP_SECONDS = 0.5

log = logging.getLogger(__name__)

Work = Callable[[], object]


class Host(Table):
    """Runs one table. Screens, pins and the web ask; it alone changes the game and the database.

    Each method in the first group queues its work and returns at once, so a slow disk never
    stalls a frame.
    """

    def __init__(
        self, session: Session, hardware: Hardware, jobs: Jobs, data: Path | None, appliance: bool
    ) -> None:
        """`data` is where exports and backups go."""
        self._session, self._hardware, self._jobs = session, hardware, jobs
        self._queue: SimpleQueue[tuple[Work, Future[Scene], bool]] = SimpleQueue()
        self._closing, self._closed = threading.Lock(), False
        self._buttons = ButtonRules(session.now)
        self._position = PositionRecorder(session, hardware, self._carry_out)
        self._leds_and_buzzer = LedsAndBuzzer()
        self._estimator: Estimator | None = None
        self._fighting_game: FightingGameRunner | None = None
        self._data = data
        self._environment = dict(os.environ)  # before our own window sets SDL's variables
        preferences = session.journal.note("preferences", Preferences) or Preferences()
        self._file_rules = session.book.rules
        self._scene = self._draft = Scene(
            game=session.game,
            rules=self._put_in_force(preferences),
            default_scoring=session.book.default_scoring,
            records=RecordsState(keeps_files=data is not None),
            decks=decks.kept(session.journal),
            preferences=preferences,
            seat_keys=session.journal.note("seat_keys", SeatKeys) or seat_keys.first(),
            power="on" if appliance else None,
        )
        self._shown = StepShown(self.scene, self.now)
        self.snapshot = session.snapshot()
        self.steps, self._busy_at = 0, self.now()
        self._read_history()
        hardware.on_stir(self.wake)
        self.step()

    # Any thread may call these.

    @property
    def fighting_game(self) -> "FightingGameRunner":
        """Made at its first use, since most tables have none."""
        from kaitenban.fights.runner import FightingGameRunner

        with self._closing:
            if self._fighting_game is None:
                data = None if self._closed else self._data
                config_file, roster = self._hardware.config_file, self._session.book.roster
                self._fighting_game = FightingGameRunner(
                    self, config_file, data, roster, self._environment
                )
            return self._fighting_game

    @property
    def records(self) -> "Records":
        """The club, exports and backups, imported at their first use for a quick start."""
        from kaitenban.table.records import Records

        return Records(self._session, self._data, self._jobs, self)

    @property
    def scene(self) -> Scene:
        return self._scene

    def now(self) -> float:
        return self._session.now()

    @property
    def reading(self) -> Reading | None:
        return self._hardware.reading

    def angle(self) -> float | None:
        return self._hardware.sensor.angle()

    def submit_chosen(
        self, choose: Callable[[Scene], Sequence[do.Command]], quiet: bool = False
    ) -> Future[Scene]:
        def work() -> None:
            for command in choose(self._draft):
                self._buttons.check(command, self._draft, asked_at)
                self._carry_out(command)

        asked_at = self.now()
        return self._enqueue(work, quiet)

    def update(self, change: Callable[[Scene], Scene], quiet: bool = False) -> Future[Scene]:
        return self._enqueue(lambda: self._adopt(change(self._draft)), quiet)

    def line_up(self) -> None:
        self._enqueue(self._position.line_up)

    def refit(self, settings: HardwareSettings) -> None:
        self._enqueue(partial(self._change_hardware, partial(self._hardware.refit, settings)))

    def calibrate(self, tap: CalibrationTap) -> None:
        seats = len(setup.seated(self.scene))
        self._enqueue(partial(self._change_hardware, partial(self._hardware.calibrate, tap, seats)))

    def finish_starting(self) -> None:
        """Open the pins and begin estimating, which would have delayed the first frame."""
        self._enqueue(self._finish_starting)

    def wake(self) -> None:
        self._enqueue(lambda: None)

    @contextmanager
    def running(self, stop: threading.Event, each_step: Work | None = None) -> Iterator[None]:
        """Run on a thread. If that fails it sets `stop`, and the error is raised on leaving."""

        def run(stopping: threading.Event) -> None:
            with closing(self):
                while not stopping.is_set():
                    if each_step:
                        each_step()
                    self.step(
                        min(self.idle_seconds, POLL_SECONDS) if each_step else self.idle_seconds
                    )
                self.step()

        def fail(error: Exception) -> None:
            errors.append(error)
            stop.set()

        errors: list[Exception] = []
        try:
            with Worker("host", run, fail, self.wake):
                yield
        finally:
            if errors:
                raise errors[0]

    def _enqueue(self, work: Work, quiet: bool = False) -> Future[Scene]:
        answer: Future[Scene] = Future()
        with self._closing:
            if self._closed:
                answer.set_exception(_stopped())
            else:
                self._queue.put((work, answer, quiet))
        return answer

    # The rest runs on the host's thread alone.

    @property
    def has_work(self) -> bool:
        """Whether a step now would do something, for a caller that cannot wait in one."""
        return not self._queue.empty() or self._jobs.is_due() or self._hardware.busy

    @property
    def idle_seconds(self) -> float:
        """How long the next step may wait. Work, a button or a turning table ends the wait."""
        if self._hardware.source.press_undecided:
            return HOLD_SECONDS / 2
        return POLL_SECONDS if self.now() - self._busy_at < BUSY_SECONDS else IDLE_STEP_SECONDS

    def step(self, wait: float = 0.0) -> None:
        """Do the work that is waiting, listen to the pins, and publish the scene."""
        done: list[Future[Scene]] = []
        try:
            with suppress(Empty):
                work, answer, quiet = self._queue.get(timeout=wait)
                self._busy_at = self.now()
                while True:
                    done.append(answer)
                    if error := self._attempt(work, quiet):
                        done.pop().set_exception(error)
                    work, answer, quiet = self._queue.get_nowait()
            self._listen()
            self._play_on()
            self._position.save_what_is_due()
            self._publish()
        except Exception:
            for answer in done:
                answer.set_exception(_stopped())
            raise
        for answer in done:
            answer.set_result(self.scene)
        self.steps += 1
        self._jobs.step()

    def close(self) -> None:
        """Refuse the work that is still waiting, and all that comes later."""
        with self._closing:
            self._closed = True
        while not self._queue.empty():
            self._queue.get()[1].set_exception(_stopped())
        if self._fighting_game:
            self._fighting_game.close()

    def _attempt(self, work: Work, quiet: bool = False) -> Refusal | Problem | None:
        try:
            work()
        except Refusal as refusal:
            log.debug("Refused: %s %s", refusal.code, refusal.cause)
            if not quiet and refusal.cause != "doubled":
                self._refuse(Refused.of(refusal, self.now()))
            return refusal
        except Problem as problem:
            log.warning("%s", problem)
            self._refuse(Refused(self.now(), None, str(problem)))
            return problem
        return None

    def _refuse(self, refused: Refused) -> None:
        """Show a refusal. It pauses Play, which would only ask again."""
        playback = self._draft.playback._replace(playing=False)
        self._draft = self._draft._replace(refused=refused, playback=playback)

    def _adopt(self, scene: Scene) -> None:
        """Make it the next scene, once what is to be kept of it has been saved."""
        notes = {name: getattr(scene, name) for name in ("preferences", "seat_keys")}
        if any(getattr(self._draft, name) != note for name, note in notes.items()):
            self._session.journal.save_notes(notes)
        if scene.preferences.house_rules != self._draft.preferences.house_rules:
            scene = scene._replace(rules=self._put_in_force(scene.preferences))
        self._draft = scene

    def _put_in_force(self, preferences: Preferences) -> Rules:
        """Have new games use these house rules."""
        rules = house_rules.with_house_rules(self._file_rules, preferences.house_rules)
        self._session.book = replace(self._session.book, rules=rules)
        return rules

    def _carry_out(self, command: do.Command) -> None:
        session, before = self._session, self._session.game
        match_id = session.journal.head.match_id
        session.carry_out(command)
        scene = self._draft._replace(game=session.game)
        self._draft = animations.after_command(scene, command, before, self.now())
        if not isinstance(command, do.Observation):
            self._read_history()
        self._buttons.follow(command)
        self._position.follow(command, before)
        if before.match and session.game.match and session.journal.head.match_id == match_id:
            chosen = seat_keys.with_commanders(
                self._draft.preferences, before.match, session.game.match
            )
            if isinstance(command, do.Pin):
                chosen = pinned_cards.remembering(chosen, command.name)
            self._adopt(self._draft._replace(preferences=chosen))

    def _read_history(self) -> None:
        session = self._session
        self._draft = self._draft._replace(
            undoable=session.undoable(),
            redoable=session.redoable(),
            log=session.log(),
            pictures=decks.pictures_in_play(session.journal, self._draft.pictures),
            match_id=session.journal.head.match_id,
            date=session.journal.match_date(),
            campaign_id=session.journal.head.campaign_id,
            sugoroku_in_view=screens.sugoroku_was_played_last(session.game, session.undoable()),
        )

    def _play_on(self) -> None:
        """Take a simulated campaign's next step, if Play is on and the last has been shown."""
        if self._draft.playback.playing and not self._draft.playback.held:
            self._busy_at = self.now()
            if self._shown.scene is not self._draft:
                self._shown = StepShown(self._draft, self.now)
            if self._shown.is_next_due:
                self._attempt(partial(self._carry_out, do.Advance()))

    def _listen(self) -> None:
        tumbling = screens.tumbling(self._draft, self.now())
        for sensed in self._hardware.poll(self._session.game.match, deaf=tumbling):
            self._attempt(partial(self._sense, sensed))
        if self._hardware.busy:
            self._busy_at = self.now()

    def _sense(self, sensed: Sensed) -> None:
        if not isinstance(sensed, Gesture):
            self._position.record(sensed)
            return
        before = self._draft
        if (state := before.appliance) and (
            state.watches_pins or (state.is_first_start and not isinstance(sensed, Grip))
        ):
            return
        self._draft, command = self._buttons.meaning(sensed, before, self._hardware.reading)
        if command:
            self._carry_out(command)
            self._draft = animations.thrown_from(self._draft, before.animations.throw)

    def _publish(self) -> None:
        hardware, draft = self._hardware, self._draft
        chances = None
        if self._estimator:
            chances = self._estimator.follow(draft.game.campaign, setup.playing(draft))
        failed = self._jobs.failures.jobs
        scene = draft._replace(chances=chances, hardware=hardware.state(), failed_jobs=failed)
        if self.snapshot.entry is not self._session.journal.head:
            self.snapshot = self._session.snapshot()
        if scene != self.scene:
            self._scene = scene
        hardware.source.show(self._leds_and_buzzer.follow(scene, self.now()))

    def _finish_starting(self) -> None:
        from kaitenban.fights.settings import is_set_up
        from kaitenban.scoreboard.chances import Estimator

        self._estimator = Estimator(self._jobs)
        if (config_file := self._hardware.config_file) and is_set_up(fights_file(config_file)):
            self.fighting_game.reload()
        if not self._hardware.connected:
            self._hardware.connect()

    def _change_hardware(self, change: Work) -> None:
        self._draft = animations.without_lifted_die(self._draft)  # its button may be going
        change()


def _stopped() -> Refusal:
    return Refusal(Code.NOT_EXPECTED, "The table has stopped.", "stopped")
