"""Every parser gives a value or its own clear error, in bounded time and memory.

Each target runs in a child: `python -m tests.proofs.test_fuzz TARGET INPUTS FOLDER [SEED]`.
"""

import json
import signal
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from random import Random

import msgspec
import pytest

from kaitenban.event import messages
from kaitenban.system.http_client import decode
from kaitenban_engine.event.state import Clock
from kaitenban_engine.match.state import Booking
from kaitenban_ui.state.bulletin import LiveSeat
from kaitenban_ui.state.network import Assignment
from tests.proofs.fuzz_targets import TARGETS

MEMORY_MIB = 512
CPU_SECONDS_AN_INPUT = 10
INPUTS = {  # quick, full
    "frames": (1000, 100_000),
    "traces": (100, 10_000),
    "rosters": (100, 8000),
    "rosters_xlsx": (25, 2000),
    "players": (100, 6000),
    "players_xlsx": (20, 1500),
    "decks": (60, 6000),
    "decks_xlsx": (20, 1500),
    "pictures": (100, 10_000),
    "rules": (25, 2500),
    "configs": (100, 6000),
    "commands": (360, 144_000),
    "statuses": (200, 40_000),
    "orders": (150, 10_000),
    "tickets": (500, 50_000),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on memory")
@pytest.mark.parametrize("target", TARGETS)
def test_any_input_gives_a_value_or_a_clear_error(target, size, tmp_path):
    inputs = size(*INPUTS[target])
    command = [sys.executable, "-m", __name__, target, str(inputs), tmp_path]
    root, seconds = Path(__file__).parents[2], size(quick=120, full=900)
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=seconds)
    assert done.returncode == 0, done.stderr
    accepted, refused, slowest = json.loads(done.stdout.splitlines()[-1])  # openpyxl may print too
    print(
        f"\n{target}: {inputs} inputs, {accepted} accepted, {refused} refused; "
        f"slowest {slowest:.2f} s, within {MEMORY_MIB} MiB"
    )
    assert accepted + refused == inputs
    assert min(accepted, refused) >= inputs / 20


@pytest.mark.parametrize(
    ("good", "bad"),
    [('"round":1', '"round":0'), ("[0,1]", "[0,400]"), ('"since":0.0', '"since":1e308')],
)
def test_orders_that_no_hub_could_give_are_dropped(good, bad):
    seats = (LiveSeat("Aoi", "genbu"), LiveSeat("Ren", "suzaku"))
    given = Assignment(Booking("e", 1, 1, (0, 1)), seats, 40, Clock(60.0, 0.0), True, False, None)
    body = msgspec.json.encode(messages.Orders(1, given, 0.0))
    assert decode(body, messages.Orders)
    assert decode(body.replace(good.encode(), bad.encode()), messages.Orders) is None


class TooSlow(BaseException):
    """Not an `Exception`, which a parser might catch and report as a bad file."""


def too_slow(*_):
    raise TooSlow


def fuzz(target, inputs, folder, seed="0"):
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_MIB * 2**20,) * 2)
    signal.signal(signal.SIGPROF, too_slow)
    cases = TARGETS[target](Random(target + seed), Path(folder))
    verdicts, slowest = [], 0.0
    for number, (data, feed) in enumerate(islice(cases, int(inputs))):
        began = time.perf_counter()
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_AN_INPUT)
        try:
            verdicts.append(feed(data))
        except BaseException as error:
            (kept := Path(folder, f"{target}-{number}")).write_bytes(data)
            error.add_note(f"The input is in {kept}.")
            raise
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        slowest = max(slowest, time.perf_counter() - began)
    print(json.dumps([verdicts.count(True), verdicts.count(False), slowest]))


if __name__ == "__main__":
    fuzz(*sys.argv[1:])
