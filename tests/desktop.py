"""A real X display, and the real program on it."""

import os
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from kaitenban.storage.database import FILE_NAME
from kaitenban.storage.journal import Journal
from tests.rig import KAITENBAN

PAUSE = 0.5  # a tap straight after a change of screen is taken for a double tap


@contextmanager
def xvfb(*options):
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "800x480x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Desktop:
    def __init__(self, display, data):
        self.data = data
        self.environment = {**os.environ, "DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}
        self._threads = Path(os.devnull)

    @contextmanager
    def running(self, *options, command="table", **environment):
        command = [*KAITENBAN, command, "--data", self.data, *options]
        with subprocess.Popen(command, env=self.environment | environment) as process:
            try:
                self._threads = Path(f"/proc/{process.pid}/task")
                self.xdotool(
                    "search", "--sync", "--onlyvisible", "--pid", process.pid, "windowfocus"
                )
                time.sleep(1)
                self._let_it_catch_up()
                yield process
            finally:
                process.kill()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        subprocess.run(command, env=self.environment, check=True, timeout=60)
        self._let_it_catch_up()

    def _let_it_catch_up(self):
        """Wait until no thread of the program waits for a core or the disk, however busy."""
        time.sleep(0.1)
        with suppress(OSError):  # it has ended
            for _look in range(500):
                states = (each.read_text() for each in self._threads.glob("*/stat"))
                if not any(") R " in state or ") D " in state for state in states):
                    break
                time.sleep(0.01)
        time.sleep(PAUSE)

    def click(self, point):
        self.xdotool("mousemove", *point, "click", 1)

    def until(self, holds, doing=lambda: None):
        """As a person would, do it again if a busy screen was not ready for it."""
        for attempt in range(400):
            if attempt % 80 == 0:
                doing()
            with closing(sqlite3.connect(f"file:{self.data / FILE_NAME}?mode=ro", uri=True)) as db:
                if holds(journal := Journal(db)):
                    return journal.game
            time.sleep(0.05)
        pytest.fail(f"the game stayed at {journal.game}")
