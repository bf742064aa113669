"""The factions' chances, worked out in another process so that pins and frames never wait.

The process lasts for one estimate, so it holds no memory while the table is at rest.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Collection
from contextlib import suppress
from random import Random

from kaitenban_engine.link.chances import chances
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.state import Campaign

Chances = dict[Faction, float]

MOST_PLAYOUTS, FEWEST_PLAYOUTS = 400, 50
TURNS_TO_PLAY = 5000
NICENESS = 15


def estimate(campaign: Campaign, playing: Collection[Faction]) -> Chances:
    turns_left = campaign.turns - campaign.position.turn + 1
    playouts = max(min(TURNS_TO_PLAY // turns_left, MOST_PLAYOUTS), FEWEST_PLAYOUTS)
    return chances(campaign, playing, playouts, Random(0))


def _standing(campaign: Campaign) -> object:
    return campaign.seed, campaign.position.turn, campaign.position.points


class Estimator:
    def __init__(self) -> None:
        self._job: tuple[subprocess.Popen[bytes], threading.Thread] | None = None
        self._asked: tuple[Campaign, set[Faction]] | None = None
        self._latest: tuple[object, Chances | None] = (None, None)

    def follow(self, campaign: Campaign | None, playing: Collection[Faction]) -> Chances | None:
        """An estimate for this turn and these points, if there is one yet. It never blocks."""
        if campaign is None or campaign.position.over:
            return None
        busy = self._job and self._job[1].is_alive()
        if not busy and self._asked != (campaign, set(playing)):
            self._asked = (campaign, set(playing))
            with suppress(OSError):  # a system that cannot spare a process plays on without
                self._begin(*self._asked)
        made_at, estimated = self._latest
        return estimated if made_at == _standing(campaign) else None

    def _begin(self, campaign: Campaign, playing: set[Faction]) -> None:
        def wait() -> None:
            answer, _errors = process.communicate(pickle.dumps((campaign, playing)))
            if process.returncode == 0:
                self._latest = (_standing(campaign), pickle.loads(answer))

        command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self._job = (process, threading.Thread(target=wait, name="estimate"))
        self._job[1].start()
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)

    def close(self) -> None:
        if self._job:
            process, waiter = self._job
            process.kill()
            waiter.join()


if __name__ == "__main__":
    pickle.dump(estimate(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
