"""The web pages and the event's hub, as every command that has them starts them."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from kaitenban.event.broker import find_mosquitto
from kaitenban.event.hub_runner import RETRY_SECONDS, BrokerChoice, open_hub
from kaitenban.scoreboard import feeds
from kaitenban.scoreboard.forgotten import ForgottenNames
from kaitenban.storage.database import InUse
from kaitenban.system.files import event_folder, replace_file
from kaitenban.system.http_client import Address
from kaitenban.system.workers import Failures
from kaitenban.web import venue
from kaitenban.web.organiser.organiser_pin import OrganiserPin
from kaitenban.web.server.http_server import listen, serving
from kaitenban.web.settings import WebSettings, lan_address
from kaitenban.web.site import LocalTable, Site
from kaitenban_engine.game import Rulebook
from kaitenban_ui.state.bulletin import Edition

TAKE_OVER_SECONDS = 1.0


@contextmanager
def open_site(
    data: Path, book: Rulebook, how: WebSettings, local: LocalTable, failures: Failures
) -> Iterator[Site]:
    """Serves the pages. It runs the event too, as soon as no other program does."""
    folder = event_folder(data)
    followed = feeds.folder_feed(folder)

    def event_feed() -> Edition | None:
        return site.runner.hub.edition() if site.runner else followed()

    @contextmanager
    def running_event() -> Iterator[None]:
        with open_hub(folder, book, _broker_choice(how, port), failures) as runner:
            replace_file(folder / "port", str(port).encode())  # for a kiosk on this machine
            site.runner = runner
            try:
                yield
            finally:
                site.runner = None
                (folder / "port").unlink(missing_ok=True)

    def take_over(stopping: threading.Event) -> None:
        while not stopping.wait(TAKE_OVER_SECONDS):
            with suppress(InUse), running_event():
                failures.remove("hub")
                stopping.wait()

    with ExitStack() as stack:
        listener = stack.enter_context(listen(how.host, how.port))
        port = listener.getsockname()[1]
        forgotten, address = ForgottenNames(data), partial(_address, how, port, data)
        feed = forgotten.hide_in(feeds.first_of(event_feed, local.feed))
        site = Site(
            feed, forgotten, data, local, OrganiserPin(data), None, address, how.lan, failures
        )
        site.address_is_fixed = bool(how.address)
        try:
            stack.enter_context(running_event())
        except InUse:
            stack.enter_context(failures.worker("hub", take_over, retry_after=RETRY_SECONDS))
        stack.enter_context(serving(site, listener))
        yield site


def _address(how: WebSettings, port: int, data: Path) -> str:
    found = (venue.chosen_address(data) or lan_address()) if how.lan else None
    return f"http://{how.address or found or '127.0.0.1'}:{port}/"


def _broker_choice(how: WebSettings, web_port: int) -> BrokerChoice:
    if isinstance(how.broker, Address):
        return "existing", how.broker
    if how.broker == "start" or (how.broker == "auto" and how.lan and find_mosquitto()):
        return "own", Address(how.host, how.broker_port or web_port + 1)
    return None
