"""A hub at work: its database, its clock and its broker."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from kaitenban.event.broker import Broker, write_access
from kaitenban.event.hub import Hub
from kaitenban.event.hub_mqtt import Exchange
from kaitenban.event.keys import Keys
from kaitenban.event.messages import Welcome
from kaitenban.storage.auto_backup import keep_games
from kaitenban.storage.session import Session
from kaitenban.system.http_client import Address
from kaitenban.system.problem import Problem
from kaitenban_engine.game import Rulebook

STEP_SECONDS = 0.25
LOOPBACK = ("127.0.0.1", "localhost", "::1")

Brokerage = tuple[Literal["own", "existing"], Address] | None
"""For our own broker, the address is the one to listen on."""


class Office:
    def __init__(self, hub: Hub, folder: Path, brokerage: Brokerage, parts: ExitStack) -> None:
        self.hub, self._folder, self._brokerage, self._parts = hub, folder, brokerage, parts
        self.broker: Broker | None = None
        self.problem = ""
        self.backup_failed: Callable[[], bool] = lambda: False
        self._exchange: Exchange | None = None
        self._lock = threading.Lock()

    @property
    def broker_is_up(self) -> bool | None:
        """`None` if there is to be none."""
        return self._brokerage and bool(self._exchange and self._exchange.connection.is_up)

    def join(self, code: str) -> Welcome | None:
        welcome = self.hub.join(code)
        if welcome is None or self._brokerage is None:
            return welcome
        kind, (host, port) = self._brokerage
        elsewhere = kind == "existing" and host not in LOOPBACK
        return replace(welcome, broker_port=port, broker_host=host if elsewhere else None)

    def step(self) -> None:
        """The broker is not started until there is an event."""
        with self._lock:
            self.hub.save_clock()
            if self._brokerage and self.hub.event and self._exchange is None:
                self._connect(*self._brokerage)
            if self.broker and not self.broker_is_up:
                self.broker.keep_running()
            if self._exchange:
                self._exchange.step()
                if refusal := self._exchange.connection.refusal:
                    raise Problem(
                        f"The broker refuses the hub ({refusal}). Give it the passwords and the "
                        f"acl in {self._folder}, or use another port."
                    )

    def _connect(self, kind: str, address: Address) -> None:
        write_access(self._folder, self.hub.keys)
        if kind == "own":
            self.broker = self._parts.enter_context(closing(Broker(self._folder, *address)))
            address = Address("127.0.0.1", address.port)
        try:
            if self.broker:
                self.broker.keep_running()
        finally:
            self._exchange = self._parts.enter_context(closing(Exchange(self.hub, address)))

    def run(self, stop: threading.Event) -> None:
        while not stop.wait(5 if self.problem else STEP_SECONDS):
            try:
                self.step()
                self.problem = ""
            except (Problem, OSError) as error:
                if str(error) != self.problem:
                    with suppress(OSError):  # the log may be on the disk that is full
                        print(error, file=sys.stderr)
                self.problem = str(error)


@contextmanager
def open_office(folder: Path, book: Rulebook, brokerage: Brokerage) -> Iterator[Office]:
    with keep_games(folder) as kept, ExitStack() as parts:
        hub = Hub(Session(kept.journal, book), Keys(folder))
        office, stop = Office(hub, folder / "broker", brokerage, parts), threading.Event()
        office.backup_failed = lambda: kept.failed
        thread = threading.Thread(target=office.run, args=[stop], name="office")
        thread.start()
        try:
            yield office
        finally:
            stop.set()
            thread.join()
