"""The factions' chances, worked out in another process so that pins and frames never wait.

The process lasts for one estimate, so it holds no memory while the table is at rest.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Collection
from random import Random

from kaitenban.system.workers import Failures, Worker
from kaitenban_engine.link.chances import chances
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.state import Campaign

Chances = dict[Faction, float]

MOST_PLAYOUTS, FEWEST_PLAYOUTS = 400, 50
TURNS_TO_PLAY = 5000
NICENESS = 15

log = logging.getLogger(__name__)


def estimate(campaign: Campaign, playing: Collection[Faction]) -> Chances:
    turns_left = campaign.turns - campaign.position.turn + 1
    playouts = max(min(TURNS_TO_PLAY // turns_left, MOST_PLAYOUTS), FEWEST_PLAYOUTS)
    return chances(campaign, playing, playouts, Random(0))


def _turn_and_points(campaign: Campaign) -> object:
    return campaign.seed, campaign.position.turn, campaign.position.points


class Estimator:
    """Keeps an estimate of the title chances up with a campaign, a process at a time."""

    def __init__(self, failures: Failures) -> None:
        self._failures = failures
        self._worker: Worker | None = None
        self._asked: tuple[Campaign, set[Faction]] | None = None
        self._latest: tuple[object, Chances | None] = (None, None)

    def follow(self, campaign: Campaign | None, playing: Collection[Faction]) -> Chances | None:
        """An estimate for this turn and these points, if there is one yet. It never blocks."""
        if campaign is None or campaign.position.over:
            return None
        busy = self._worker and self._worker.is_running
        if not busy and self._asked != (campaign, set(playing)):
            self._asked = (campaign, set(playing))
            try:
                self._begin(*self._asked)
            except OSError as error:  # a system that cannot spare a process plays on without
                log.info("No process for the title chances: %s", error)
        made_at, estimated = self._latest
        return estimated if made_at == _turn_and_points(campaign) else None

    def _begin(self, campaign: Campaign, playing: set[Faction]) -> None:
        def wait(stopping: threading.Event) -> None:
            answer, errors = process.communicate(pickle.dumps((campaign, playing)))
            if process.returncode == 0:
                self._latest = (_turn_and_points(campaign), pickle.loads(answer))
            elif not stopping.is_set():
                raise ChildProcessError(errors.decode(errors="replace")[-2000:])

        command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
        self._worker = self._failures.worker("chances", wait, wake=process.kill).start()
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)

    def close(self) -> None:
        if self._worker:
            self._worker.stop()


if __name__ == "__main__":
    pickle.dump(estimate(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
