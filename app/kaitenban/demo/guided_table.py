"""The guided game on a table of its own in memory, so that any table can offer it."""

import time
from contextlib import ExitStack

from kaitenban.demo.guided_game import GuidedGame, LoadedDie, seat_the_players
from kaitenban.system.jobs import QueuedJobs
from kaitenban.table.build import open_table
from kaitenban.table.hardware import Hardware
from kaitenban.userfiles.config import Config
from kaitenban_device.source import Missing
from kaitenban_engine.game import Rulebook
from kaitenban_ui.language import Language
from kaitenban_ui.screens.table.coach import CoachedScreens
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.toolkit.display import Display
from kaitenban_ui.state.browser import BrowserControls
from kaitenban_ui.views.sugoroku.stakes import RoundStakes


class GuidedTable(ExitStack):
    """The guided game with its screens. It has no thread: whoever shows it calls `step`."""

    def __init__(
        self,
        book: Rulebook,
        display: Display,
        language: Language,
        browser: BrowserControls | None = None,
    ) -> None:
        super().__init__()
        hardware, die = Hardware(Config(), lambda _wiring: Missing()), LoadedDie()
        opening = open_table(
            None, book, hardware, dice=die, clock=time.monotonic, jobs_type=QueuedJobs
        )
        self.host, _network, _journal, jobs, _appliance = self.enter_context(opening)
        seat_the_players(self.host, language)
        self._guide = GuidedGame(self.host, die)
        self._guide.begin()
        self.host.step()
        stakes = RoundStakes(lambda work: jobs.run("stakes", lambda _stopping: work()))
        context = Context(self.host, display, None, None, None, stakes, self._guide.leave, browser)
        self.screens = CoachedScreens(context, self._guide)

    def step(self) -> bool:
        """Do what is waiting, and say whether the game is still there to be shown."""
        self._guide.step()
        self.host.step()
        return self._guide.active
