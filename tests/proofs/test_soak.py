"""A weekend of the self-playing demo, and of the kiosk, in a real window."""

import json
import os
import statistics
import subprocess
import sys
from contextlib import ExitStack
from itertools import pairwise
from random import Random

import psutil
import pytest

from kaitenban.demo import run
from kaitenban.storage.session import Session
from kaitenban.web.organiser.organiser_pin import OrganiserPin
from tests.benchmarks.beside_bare import BARE
from tests.evenings import play_games
from tests.proofs.soaked import Memory
from tests.rig import BOOK, Script

LEVEL = 0.1
# Caches fill in a few steps of up to 20 MB, with level games between. A leak grows in every game.
MOST_GROWTH_A_GAME = {"megabytes": 4, "widgets": 0}


@pytest.fixture
def bare(display):
    """The memory of a Kivy app of one button, which runs all the while."""
    with subprocess.Popen(BARE, env=os.environ | {"DISPLAY": display}) as process:
        yield Memory(psutil.Process(process.pid))
        process.terminate()


@pytest.mark.parametrize("command", [("demo", "--auto"), ("kiosk",)], ids=["demo", "kiosk"])
def test_what_it_holds_levels_off(display, bare, tmp_path, size, command):
    """The last fifth of the games beside the second, since the first warms the caches."""
    games = size(quick=5, full=500)
    OrganiserPin(tmp_path / "XDG_DATA_HOME/kaitenban").reset()
    rules = tmp_path / "rules.toml"
    rules.write_text(size(quick="[formats.dmedh]\nshields = 1", full=""))  # shorter games
    arguments = [sys.executable, "-m", "tests.proofs.soaked", str(games), *command]
    errors, samples = tmp_path / "errors", []
    with (
        errors.open("wb") as stderr,
        subprocess.Popen(
            ["timeout", "-k", "10", str(60 + 30 * games), *arguments, "--rules", rules],
            env=os.environ | {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy"},
            stdout=subprocess.PIPE,
            stderr=stderr,
        ) as soaked,
    ):
        for line in soaked.stdout:
            samples.append(json.loads(line))
            baseline = bare.megabytes()
    assert (soaked.returncode, errors.read_bytes()) == (0, b"")
    assert len(samples) == games
    least_growth = {
        name: min(after[name] - before[name] for before, after in pairwise(samples))
        for name in MOST_GROWTH_A_GAME
    }
    grown = [name for name, most in MOST_GROWTH_A_GAME.items() if least_growth[name] > most]
    for name in ("threads", "files"):  # a passing worker may hold some for one sample
        counts = [each[name] for each in samples]
        grown += [name] * (min(counts[-2:]) > max(counts[:2]))
    # A few games are too few to fill the caches of text and pictures.
    for name in size(quick=["widgets", "megabytes"], full=samples[0]):
        early, late = (
            statistics.mean(each[name] for each in samples[games * n // 5 :][: games // 5])
            for n in (1, 4)
        )
        print(
            f"\n{command[0]}, {name}: {early:.1f} to {late:.1f} ({late / early - 1:+.1%})", end=""
        )
        grown += [name] * (late > early * (1 + size(quick=3 * LEVEL, full=LEVEL)))
    most = max(each["megabytes"] for each in samples[games * 4 // 5 :])
    print(f"\n{command[0]}, the most in the last fifth: {most:.0f} MB, beside {baseline:.0f} MB")
    assert grown == [], samples
    assert most <= size(quick=1.7, full=1.5) * baseline  # house rules load chardet's models


def test_the_demo_forgets_old_games():
    with ExitStack() as stack:
        game = Script(stack)
        game.session = Session(run.BoundedJournal(game.connection), BOOK)
        play_games(game, Random(1), games=3 * run.KEPT_MATCHES)
        assert game.session.journal.count("start") <= run.KEPT_MATCHES + 2
        shown = game.state(show=["campaigns", "archive", "log"])
        assert len({each["id"] for each in shown["campaigns"]}) == len(shown["campaigns"])
        assert game.undo()["match"]
