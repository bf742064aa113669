"""A thread that does the work which it is given, and between times looks at the machine."""

import contextvars
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue

from kaitenban.system.workers import Failures, Worker

POLL_SECONDS = 2.0


class Poller:
    """Runs work in the order given, each in its sender's language, and `poll` after any."""

    def __init__(self, poll: Callable[[], object]) -> None:
        self._poll = poll
        self._queue: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def submit(self, work: Callable[[], object]) -> None:
        self._queue.put(partial(contextvars.copy_context().run, work))

    def step(self, wait: float = 0.0) -> None:
        with suppress(Empty):
            self._queue.get(timeout=wait)()
        self._poll()

    def worker(self, failures: Failures) -> Worker:
        def run(stopping: threading.Event) -> None:
            self.step()
            failures.remove("appliance")
            while not stopping.is_set():
                self.step(POLL_SECONDS)

        return failures.worker("appliance", run, partial(self.submit, bool), retry_after=30)
