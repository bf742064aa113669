"""Resuming a short history and one ten times as long: from the command to its first answer."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

from tests.benchmarks.report import report
from tests.evenings import play_games
from tests.rig import Script

GAMES, RUNS = 100, 15
STATE = b'{"do": "state"}\n'


def main():
    with tempfile.TemporaryDirectory() as scratch:
        times = {Path(scratch, str(games)): [] for games in (GAMES, 10 * GAMES)}
        for folder in times:
            with ExitStack() as stack:
                game = Script(stack, folder=folder)
                game.connection.execute("PRAGMA synchronous = OFF")
                play_games(game, Random(1), games=int(folder.name))
        for _ in range(RUNS):
            for folder, seconds in times.items():
                began = time.perf_counter()
                command = [sys.executable, "-m", "kaitenban", "play", "--data", folder]
                assert json.loads(subprocess.check_output(command, input=STATE))["match"]
                seconds.append(time.perf_counter() - began)
        size = sum(each.stat().st_size for each in folder.iterdir()) / 1e6
    short, long = map(statistics.median, times.values())
    what = f"Resume {10 * GAMES} games ({size:.0f} MB), {long:.3f} s beside {short:.3f} s"
    return report(what, long / short, 1.2, "×")
