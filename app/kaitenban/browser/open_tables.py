"""A browser's table, with its screens."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from kaitenban.system.jobs import QueuedJobs, Work
from kaitenban.table.build import open_table
from kaitenban.table.hardware import Hardware
from kaitenban.userfiles.config import Config
from kaitenban_device.gyroscope import COUNTS, Gyroscope
from kaitenban_device.wiring import Encoder
from kaitenban_engine.game import Rulebook
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.screen_set import TableScreens
from kaitenban_ui.screens.toolkit.display import Display
from kaitenban_ui.state.browser import BrowserControls
from kaitenban_ui.state.scene import Job
from kaitenban_ui.views.sugoroku.stakes import RoundStakes


class BrowserJobs(QueuedJobs):
    """Leaves out automatic backups, which a browser would delete together with the games."""

    def run(self, job: Job, work: Work, delay: float = 0) -> None:
        if job != "backup":
            super().run(job, work, delay)


class OpenTable(ExitStack):
    """A table and its screens, on the thread of the page."""

    def __init__(
        self,
        data: Path,
        book: Rulebook,
        display: Display,
        browser: BrowserControls,
    ) -> None:
        super().__init__()
        self.gyroscope = Gyroscope(time.monotonic)
        hardware = Hardware(Config(Encoder(counts=COUNTS)), lambda _wiring: self.gyroscope)
        opening = open_table(data, book, hardware, clock=time.monotonic, jobs_type=BrowserJobs)
        self.host, _network, _journal, self.jobs, _appliance = self.enter_context(opening)
        stakes = RoundStakes(self._in_slices)
        self.context = Context(self.host, display, None, None, None, stakes, lambda: None, browser)
        self.screens = TableScreens(self.context)

    def _in_slices(self, work: Callable[[], None]) -> None:
        self.jobs.run("stakes", lambda _stopping: work())
