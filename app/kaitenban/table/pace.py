"""The host's thread: it steps briskly while anything stirs, and seldom while nothing does."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from kaitenban.table.host import Host
from kaitenban_device.source import POLL_SECONDS


@contextmanager
def running(host: Host, each_step: Callable[[], None] | None = None) -> Iterator[None]:
    """On a thread of its own, a slow disk never stalls a frame."""
    stop = threading.Event()

    def run() -> None:
        try:
            while not stop.is_set():
                if each_step:
                    each_step()
                host.step(wait=min(host.patience, POLL_SECONDS) if each_step else host.patience)
            host.step()
        except Exception as error:
            host.crash = error

    thread = threading.Thread(target=run, name="host")
    with closing(host):
        thread.start()
        try:
            yield
        finally:
            stop.set()
            host.wake()
            thread.join()
    if host.crash:
        raise host.crash
