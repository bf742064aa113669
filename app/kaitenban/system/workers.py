"""Background threads whose failures are logged and shown, so that none dies unnoticed."""

import logging
import threading
from collections.abc import Callable
from typing import Self

from kaitenban_ui.state.scene import Job

log = logging.getLogger(__name__)


class Worker:
    """A thread that runs `work`, which must return soon after the event that it is given is set.

    Use it in a `with` block, or call `start` and `stop`.
    """

    def __init__(
        self,
        name: str,
        work: Callable[[threading.Event], object],
        on_failure: Callable[[Exception], object],
        wake: Callable[[], object] | None = None,
        retry_after: float | None = None,
    ) -> None:
        """`wake` ends any wait in `work`. Failed work begins again after `retry_after` seconds."""
        self._work, self._on_failure = work, on_failure
        self._wake, self._retry_after = wake, retry_after
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name)

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> Self:
        self._thread.start()
        return self

    def stop(self) -> None:
        """Ask the work to end, and wait until it has."""
        self._stopping.set()
        if self._wake:
            self._wake()
        if self.is_running:
            self._thread.join()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_error: object) -> None:
        self.stop()

    def _run(self) -> None:
        while True:
            try:
                self._work(self._stopping)
                return
            except Exception as error:
                log.exception("The %s thread failed.", self._thread.name)
                self._on_failure(error)
            if self._retry_after is None or self._stopping.wait(self._retry_after):
                return


class Failures:
    """The background jobs that have failed, for the screen and the organiser's page to show.

    Any thread may use it. It is made before the parts that it joins, so each gets it whole.
    """

    def __init__(self) -> None:
        self.jobs: tuple[Job, ...] = ()
        self._lock = threading.Lock()

    def add(self, job: Job) -> None:
        with self._lock:
            self.jobs = tuple(dict.fromkeys((*self.jobs, job)))

    def remove(self, job: Job) -> None:
        with self._lock:
            self.jobs = tuple(each for each in self.jobs if each != job)

    def worker(
        self,
        job: Job,
        work: Callable[[threading.Event], object],
        wake: Callable[[], object] | None = None,
        retry_after: float | None = None,
    ) -> Worker:
        """A worker whose failure is noted here."""
        return Worker(job, work, lambda _error: self.add(job), wake, retry_after)
