"""Waiting for SIGTERM or Ctrl-C, for the commands that serve until they are stopped."""

import signal
import time
from collections.abc import Callable
from contextlib import suppress

POLL_SECONDS = 0.2


class StopSignal:
    """Notes SIGTERM from the moment that it is made.

    It is no `threading.Event`: a handler that sets one deadlocks if the signal interrupts that
    event's own `wait`, and the program then never ends.
    """

    def __init__(self) -> None:
        self._has_come = False
        signal.signal(signal.SIGTERM, self._note)

    def wait(self, goes_on: Callable[[], bool] = lambda: True) -> None:
        """Return on SIGTERM or Ctrl-C, or once `goes_on`, which is asked again and again, fails."""
        with suppress(KeyboardInterrupt):
            while not self._has_come and goes_on():
                time.sleep(POLL_SECONDS)

    def _note(self, *_signal: object) -> None:
        self._has_come = True
