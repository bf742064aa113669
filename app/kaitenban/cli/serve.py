"""`kaitenban serve` and `kaitenban event`: the web pages with no screen."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from kaitenban.cli import event_options
from kaitenban.event.hub import Hub
from kaitenban.storage.database import FILE_NAME, check_database
from kaitenban.system.files import event_folder
from kaitenban.system.problem import Problem
from kaitenban.system.signals import StopSignal
from kaitenban.system.workers import Failures
from kaitenban.userfiles import players
from kaitenban.web.server.startup import open_site
from kaitenban.web.settings import WebSettings
from kaitenban.web.site import Site
from kaitenban.web.table.folder_table import FolderTable
from kaitenban_engine import commands as do
from kaitenban_engine.game import Rulebook


def run_serve(data: Path, book: Rulebook, how: WebSettings) -> None:
    if (data / FILE_NAME).exists():
        check_database(data / FILE_NAME)
    with _site(data, book, how) as site:
        _announce_and_wait(site)


def run_event(
    data: Path, book: Rulebook, how: WebSettings, new: do.NewEvent, afresh: bool, file: Path | None
) -> None:
    arrivals = players.read_players(file) if file else ()
    with _site(data, book, how) as site:
        if (runner := site.runner) is None:
            raise Problem(
                f"Another Kaitenban is already running the event in {event_folder(data)}."
            )
        _prepare(runner.hub, book, new, afresh, arrivals)
        runner.step()  # so that a broker that cannot start is an error now
        if runner.broker_is_up is None:
            click.echo("No broker: tables join through the web server.")
        else:
            click.echo(f"The broker's config, passwords and acl: {event_folder(data) / 'broker'}")
        _announce_and_wait(site)


def _prepare(
    hub: Hub, book: Rulebook, new: do.NewEvent, afresh: bool, arrivals: players.Arrivals
) -> None:
    campaign = hub.game.campaign
    finished = campaign is not None and campaign.position.over
    named_anew = (
        campaign and new.name != campaign.name and "--name" in event_options.new_options(hub)
    )
    if campaign and not (hub.event or afresh or arrivals or event_options.new_options(hub)):
        click.echo(
            "The last event has ended. Begin the next on the organiser's page, or add --new."
        )
        return
    if afresh or hub.event is None or (finished and named_anew):
        hub.do(new)
    elif finished and hub.attendance.entered().compare(arrivals).newcomers:
        raise Problem("The last event has played all its rounds. Add --new to begin another.")
    else:
        click.echo("Going on with the last event. --new begins another.")
        event_options.apply_options(hub, new, book)
    event_options.save_options(hub)
    assert hub.event
    if additions := hub.attendance.entered().compare(arrivals).additions:
        hub.do(do.Enter(additions))
    elif arrivals:
        click.echo("Nobody was added: everyone on that list is entered already.")
    click.echo(f"Players: {len(hub.event.playing)}")


@contextmanager
def _site(data: Path, book: Rulebook, how: WebSettings) -> Iterator[Site]:
    table = FolderTable(data, book.rules).local
    with open_site(data, book, how, table, Failures()) as site:
        yield site


def _announce_and_wait(site: Site) -> None:
    stop = StopSignal()
    if pin := site.pin.make_if_missing():
        click.echo(f"The organiser's PIN is {pin}. Note it down: it is not shown again.")
    if not site.lan:
        click.echo("Only this machine can open the pages. For phones, add --lan.")
    click.echo(f"Scoreboard: {site.address()}\nOrganiser:  {site.address()}organiser")
    stop.wait()
