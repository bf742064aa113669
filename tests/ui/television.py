"""A kiosk on a real hub, at each stage of an event."""

from contextlib import contextmanager
from functools import partial
from random import Random

from kaitenban.cli.kiosk import judge_pin
from kaitenban.event import messages
from kaitenban.event.hub import Hub
from kaitenban.event.keys import Keys
from kaitenban.event.member import status_of
from kaitenban.storage.database import open_database
from kaitenban.storage.journal import Journal
from kaitenban.storage.session import Session
from kaitenban.web.organiser.organiser_pin import Limiter, OrganiserPin
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_ui.screens.kiosk.screen_set import PAGE_SECONDS, KioskControls, KioskScreens
from kaitenban_ui.state.hardware import Mounting
from kaitenban_ui.views.event import booking, kiosk_pages
from tests.rig import BOOK


@contextmanager
def television(screen, table, language="en"):
    with open_database(None) as connection:
        hub = Hub(
            Session(Journal(connection), BOOK, Random(3), lambda: table.now), Keys(table.folder)
        )

        def feed():
            edition = hub.edition()
            return edition and edition._replace(address="http://192.168.10.20:8340/")

        yield hub, kiosk_on(screen, table, feed, language)


def kiosk_on(screen, table, feed, language="en", new_pin=None, **appliance):
    judge = partial(judge_pin, OrganiserPin(table.folder), Limiter(lambda: table.now))
    controls = KioskControls(judge, screen.stop.set, None, lambda: table.failures.jobs, **appliance)
    kiosk = KioskScreens(feed, controls, language, Mounting(), new_pin, lambda: table.now)
    screen.close()
    screen.put_up(kiosk)
    return kiosk


def each_page(hub, kiosk, table, names, sugoroku=True):
    """Yields a name for each page that the kiosk turns to by itself."""

    def cycle_through(stage):
        table.wait(seconds=0.1, frame=0.1)
        for _page in kiosk_pages.pages(kiosk.edition.bulletin):
            yield f"{stage}-{kiosk.page.kind}-{kiosk.page.number}"
            table.wait(seconds=PAGE_SECONDS + 0.1, frame=PAGE_SECONDS + 0.1)

    def report(number, tables):
        for each in tables:
            seats = len(hub.event.pod(number, each).players)
            hub.do(do.Report(number, each, tuple(Random(each).sample(range(1, seats + 1), seats))))

    yield from cycle_through("idle")
    hub.do(do.NewEvent("冬の回転盤杯", rounds=2, sugoroku=sugoroku))
    hub.do(do.Enter(tuple(map(do.Arrival, names))))
    hub.do(do.SeatRound())
    tables = range(1, len(hub.event.rounds[0]) + 1)
    yield from cycle_through("seated")
    report(1, tables)
    for command in (do.CloseRound(), do.SeatRound(), do.SetClock(running=True)):
        hub.do(command)
    report(2, tables[2::2])
    welcome, *_quiet = (hub.join(hub.keys.join_code(hub.event.id, each)) for each in tables[:2])
    start = booking.start(table.scene, hub.assignment(1))
    for commands in ([start, do.Cast(0)], [do.Roll(Face.P), do.Confirm()], [do.Eliminate((1,))]):
        table.send(*commands)
        status = messages.seal(status_of(table.host.snapshot, welcome), welcome.password)
        hub.hear(1, status)
    for stop in cycle_through("playing"):
        hub.hear(1, status)
        table.wait(seconds=0.1, frame=0.1)
        yield stop
    report(2, tables)
    hub.do(do.CloseRound())
    yield from cycle_through("over")
