"""A table's network, on a thread of its own: its web pages, and the event that it has joined."""

import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from msgspec.structs import replace

from kaitenban.event.member import Member
from kaitenban.system.problem import Problem
from kaitenban.system.workers import Failures
from kaitenban.table.host import Host
from kaitenban.web.settings import WebSettings, lan_address
from kaitenban_engine.game import Rulebook
from kaitenban_ui.language import Language
from kaitenban_ui.state.network import Corner, Membership, NetworkState, Phones
from kaitenban_ui.views.event import booking

if TYPE_CHECKING:
    from kaitenban.event.hub import Hub
    from kaitenban.table.event_windows import KioskWindow
    from kaitenban.web.site import Site

STEP_SECONDS = 0.03
ALONE_SECONDS = 0.5
ADDRESS_SECONDS = 5.0


class TableNetwork:
    """Serves the web pages while they are wanted, and keeps in touch with an event's hub."""

    def __init__(
        self, host: Host, data: Path, book: Rulebook, how: WebSettings, failures: Failures
    ) -> None:
        self._host, self._data, self._book, self._how = host, data, book, how
        self._failures = failures
        self._published: NetworkState | None = None
        self._open_site: Site | None = None
        self._member = Member(data, lambda: host.snapshot, host.now)
        self._queue: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._site = ExitStack()
        self._served: WebSettings | None = None
        self._addresses: Callable[[], Phones] = Phones
        self._phones, self._neighbourhood, self._looked_at = Phones(), "", -ADDRESS_SECONDS
        self._new_pin: str | None = None
        self._retry_at = math.inf
        self._wifi: object = None
        self._kiosk: KioskWindow | None = None

    # Any thread may call these.

    @property
    def hub(self) -> "Hub | None":
        """The event's hub, while this machine serves it."""
        site = self._open_site
        return site.runner.hub if site and site.runner else None

    def join(self, address: str, code: str) -> None:
        self._queue.put(partial(self._join, address, code))

    def leave(self) -> None:
        self._queue.put(self._member.leave)

    def reset_pin(self) -> None:
        from kaitenban.web.organiser.organiser_pin import OrganiserPin

        self._queue.put(lambda: setattr(self, "_new_pin", OrganiserPin(self._data).reset()))

    def hide_pin(self) -> None:
        self._queue.put(lambda: setattr(self, "_new_pin", None))

    def open_organiser(self) -> None:
        switched = self._host.revise(lambda chosen: replace(chosen, phones=True))
        switched.add_done_callback(lambda _done: self._queue.put(self._open_organiser))

    def open_kiosk(self, language: Language, corner: Corner | None) -> None:
        self._queue.put(partial(self._open_kiosk, language, corner))

    @contextmanager
    def running(self) -> Iterator[None]:
        def run(stopping: threading.Event) -> None:
            while not stopping.is_set():
                self.step(wait=STEP_SECONDS if self._member.state.table else ALONE_SECONDS)

        if self._how.web:  # asked for by name, so a port in use is an error
            self._serve(self._wanted_settings())
            print(f"The web pages are at {self._addresses().address}", file=sys.stderr)
        wake = partial(self._queue.put, lambda: None)
        with self._failures.worker("network", run, wake, retry_after=ADDRESS_SECONDS):
            yield

    def close(self) -> None:
        if self._kiosk:
            self._kiosk.close()
        self._member.close()
        self._site.close()

    def step(self, wait: float = 0.0) -> None:
        try:
            with suppress(Empty):
                self._queue.get(timeout=wait)()
            wanted = self._wanted_settings()
            if wanted != self._served or time.monotonic() >= self._retry_at:
                self._serve(wanted)
        except (Problem, OSError) as error:
            self._addresses = partial(Phones, self._addresses().address, problem=str(error))
            self._looked_at = -ADDRESS_SECONDS
        self._member.step()
        self._publish(self._member.state)

    def _publish(self, membership: Membership) -> None:
        appliance = self._host.scene.appliance
        if appliance and appliance.wifi != self._wifi:
            self._wifi, self._looked_at = appliance.wifi, -ADDRESS_SECONDS
        if time.monotonic() - self._looked_at >= ADDRESS_SECONDS:  # a network may come up late
            self._looked_at, self._phones = time.monotonic(), self._addresses()
            self._neighbourhood = "".join((lan_address() or "").rpartition(".")[:2])
        runs_event = bool(self.hub and self.hub.event)
        phones = replace(self._phones, new_pin=self._new_pin, runs_event=runs_event)
        state = NetworkState(
            phones, membership, self._neighbourhood, self._how.screenless, self._how.demo
        )
        if state != self._published:
            self._published = state
            self._host.update(lambda scene: scene._replace(network=state))

    def _join(self, address: str, code: str) -> None:
        self._publish(Membership(contact="joining"))
        self._member.join(address, code)

    def _open_organiser(self) -> None:
        from kaitenban.table.event_windows import open_page

        if self._served != self._wanted_settings() or self._open_site is None:
            self._serve(self._wanted_settings())
        if site := self._open_site:
            open_page(f"http://127.0.0.1:{_port(site)}/organiser/login/{site.pin.new_ticket()}")

    def _open_kiosk(self, language: Language, corner: Corner | None) -> None:
        from kaitenban.table.event_windows import KioskWindow

        if site := self._open_site:
            self._kiosk = self._kiosk or KioskWindow(self._data)
            self._kiosk.open(_port(site), language, corner)

    def _wanted_settings(self) -> WebSettings | None:
        if self._host.scene.preferences.phones:
            return self._how._replace(lan=True)
        return self._how if self._how.web else None

    def _serve(self, how: WebSettings | None) -> None:
        self._site.close()
        self._open_site = None
        self._served, self._addresses, self._looked_at = how, Phones, -ADDRESS_SECONDS
        self._retry_at = time.monotonic() + ADDRESS_SECONDS if how else math.inf
        if how is None:
            return
        from kaitenban.scoreboard.feeds import GameFeed, as_demo
        from kaitenban.web.server.startup import open_site
        from kaitenban.web.site import LocalTable

        host = self._host
        feed = GameFeed(lambda: host.snapshot, host.now, lambda: booking.assignment(host.scene))
        table = LocalTable(host, as_demo(feed) if how.demo else feed, host.records.change_decks)
        site = self._site.enter_context(
            open_site(self._data, self._book, how, table, self._failures)
        )
        self._retry_at, self._open_site = math.inf, site
        self._new_pin = site.pin.make_if_missing() or self._new_pin
        self._addresses = lambda: Phones(
            site.address(),
            site.lan,
            site.address().rstrip("/") + site.names_path,
            decks_address=site.address().rstrip("/") + site.decks_path,
        )


def _port(site: "Site") -> int:
    return int(site.address().rstrip("/").rpartition(":")[2])
