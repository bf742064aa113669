"""`kaitenban kiosk`: a television that shows an event, or a table, or else the demo."""

import threading
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Literal

from kaitenban.appliance.places import Places, start_into
from kaitenban.appliance.polling import Poller
from kaitenban.appliance.service import Service
from kaitenban.club.decks import read_picture
from kaitenban.demo.run import demo_feed
from kaitenban.scoreboard import feeds, pictures, updates
from kaitenban.scoreboard.forgotten import ForgottenNames
from kaitenban.storage.events import reading
from kaitenban.system import systemd
from kaitenban.system.files import event_folder
from kaitenban.system.http_client import Address
from kaitenban.system.logs import suppress_and_log
from kaitenban.system.problem import Problem
from kaitenban.system.workers import Failures
from kaitenban.table.display import open_display, watched_app
from kaitenban.userfiles.config import load_config
from kaitenban.web.organiser.organiser_pin import THIS_MACHINE, Limiter, OrganiserPin
from kaitenban.web.settings import WebSettings
from kaitenban_engine.game import Rulebook
from kaitenban_ui.display.kivy.window import Options
from kaitenban_ui.language import Language, system_language
from kaitenban_ui.state.bulletin import Edition, Feed
from kaitenban_ui.state.preferences import Preferences

NO_PIN_SECONDS = 180


def run_kiosk(
    data: Path, book: Rulebook, source: WebSettings | Address | None, demo: bool, options: Options
) -> None:
    """Run the kiosk. `source` is how to serve pages, or who serves them; `None` reads `data`."""
    pin, failures = OrganiserPin(data), Failures()
    stop, off = threading.Event(), threading.Event()
    service = Service(Places.of(data)) if systemd.is_appliance() else None

    def be_a_table() -> None:
        start_into("table")
        stop.set()

    with ExitStack() as stack:
        if service:
            stack.enter_context(Poller(service.follow).worker(failures))
        feed = _real_feed(data, book, source, failures, stack)
        read = partial(read_picture, data)
        if isinstance(source, Address):
            read = partial(pictures.fetch, source)
        feed = pictures.WithPictures(feed, read)
        real = stack.enter_context(feeds.in_background(feed, failures))
        open_display(options)  # the pages and the hub are served while it waits for a screen
        from kaitenban_ui.screens.kiosk.screen_set import KioskControls, KioskScreens

        imaginary = stack.enter_context(demo_feed(book, options.language))
        if new_pin := pin.make_if_missing():
            print(f"The organiser's PIN is {new_pin}. It is not shown again.", flush=True)
        controls = KioskControls(
            partial(judge_pin, pin, Limiter()),
            quit=stop.set,
            shut_down=off.set if service else None,
            be_a_table=be_a_table if service else None,
            was_just_switched_on=lambda: bool(service) and _seconds_since_boot() < NO_PIN_SECONDS,
            failed_jobs=lambda: failures.jobs,
        )
        language = options.language or _table_language(data) or system_language()
        mounting = load_config(None).screen
        chosen = partial(_choose, real, imaginary, demo)
        kiosk = KioskScreens(chosen, controls, language, mounting, None if demo else new_pin)
        watched_app(kiosk, options, lambda: not (stop.is_set() or off.is_set())).run()
    if service:
        service.finish()
    if off.is_set():
        systemd.power_off()


def _seconds_since_boot() -> float:
    return float(Path("/proc/uptime").read_text().split()[0])


def _table_language(data: Path) -> Language | None:
    """The language that was chosen on this machine's table."""
    with suppress_and_log("The table's language is not known", Problem), reading(data) as journal:
        preferences = journal.note("preferences", Preferences) if journal else None
        return preferences.language if preferences else None
    return None


def judge_pin(pin: OrganiserPin, limiter: Limiter, guess: str) -> Literal["right", "wrong", "wait"]:
    if not limiter.allows(THIS_MACHINE):
        return "wait"
    if not pin.matches(guess):
        return "wrong"
    limiter.forgive(THIS_MACHINE)
    return "right"


def _choose(real: Feed, imaginary: Feed, demo: bool) -> Edition | None:
    edition = real()
    if edition and edition.bulletin.kind in (("event",) if demo else ("event", "table")):
        return edition
    shown = imaginary()
    return shown._replace(address=edition.address) if shown and edition else shown


def _real_feed(
    data: Path,
    book: Rulebook,
    source: WebSettings | Address | None,
    failures: Failures,
    stack: ExitStack,
) -> Feed:
    if isinstance(source, Address):
        return feeds.Remote(source)
    if source is None:
        folder = event_folder(data)
        stored = feeds.first_of(feeds.folder_feed(folder), feeds.folder_feed(data))
        return feeds.first_of(
            partial(_local_hub, folder, updates.Copy()), ForgottenNames(data).hide_in(stored)
        )
    from kaitenban.web.server.startup import open_site
    from kaitenban.web.table.folder_table import FolderTable

    table = FolderTable(data, book.rules).local
    return stack.enter_context(open_site(data, book, source, table, failures)).edition


def _local_hub(folder: Path, copy: updates.Copy) -> Edition | None:
    """The bulletin of an event that runs on this machine. Only it knows the live state."""
    with suppress(OSError, ValueError):
        return feeds.remote_edition(Address(THIS_MACHINE, int((folder / "port").read_text())), copy)
    return None
