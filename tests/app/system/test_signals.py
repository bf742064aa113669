"""A program that serves ends on SIGTERM, whenever that comes."""

import subprocess
import sys

SIGNAL_AT_EACH_LINE = """
import itertools, signal, sys
from kaitenban.system import signals

signals.POLL_SECONDS = 0.001
for chosen in range(60):
    stop, lines = signals.StopSignal(), itertools.count()

    def trace(frame, event, argument):
        if next(lines) == chosen:
            signal.raise_signal(signal.SIGTERM)
        return trace

    sys.settrace(trace)
    stop.wait()
    sys.settrace(None)
    assert next(lines) > chosen, "it returned before the signal"
"""


def test_sigterm_ends_the_wait_at_whichever_line_it_comes():
    done = subprocess.run(
        [sys.executable, "-c", SIGNAL_AT_EACH_LINE], capture_output=True, timeout=60, check=False
    )
    assert (done.returncode, done.stderr) == (0, b"")
