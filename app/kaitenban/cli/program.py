"""The command line. Each command imports what it needs, so that `play` never loads Kivy."""

import gc
import io
import json
import logging
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, cast

import click

from kaitenban.cli.logged import LoggedGroup
from kaitenban.cli.options import (
    BROKER_OPTIONS,
    FILE,
    FOLDER,
    SERVER_OPTIONS,
    address,
    book_options,
    config_option,
    data_option,
    json_option,
    lang_option,
    refuse_unused,
    saved_options,
    screen_options,
    serving_options,
    speaking_option,
    web_option,
)
from kaitenban.ring.geometry import LARGEST_DIAMETER, SMALLEST_DIAMETER, USUAL_DIAMETER
from kaitenban.system.logs import FILE_ONLY
from kaitenban.system.problem import Problem
from kaitenban.web.settings import WebSettings
from kaitenban_device.wiring import MAX_COUNTS, MIN_COUNTS
from kaitenban_engine.event.state import MAX_ROUNDS
from kaitenban_engine.game import Rulebook
from kaitenban_engine.refusal import Refusal
from kaitenban_ui.display.kivy.window import Options
from kaitenban_ui.language import Language, language, locale_language
from kaitenban_ui.views.table.screens import Screen

SCREENS = (*map(str, Screen), "planes", "kiosk")
COMMAND_MODULES = {"backup": "backup", "restore": "backup", "deck": "deck", "fights": "fights"}

log = logging.getLogger(__name__)


class Program(LoggedGroup):
    """All the commands. Those in `COMMAND_MODULES` are imported only if they are asked for."""

    group_class = LoggedGroup  # type: ignore[assignment]

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*super().list_commands(ctx), *COMMAND_MODULES])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMAND_MODULES:
            return super().get_command(ctx, cmd_name)
        module = import_module(f"{__package__}.{COMMAND_MODULES[cmd_name]}")
        return cast(click.Command, getattr(module, cmd_name))


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kaitenban")
def kaitenban() -> None:
    """Kaitenban: a companion for Duel Masters on a lazy susan. An unofficial fan tool."""


@kaitenban.command()
@data_option
@config_option
@click.option("--no-sensor", is_flag=True, help="Use no pins and no Pico; play by touch and keys.")
@book_options
@screen_options
@web_option
@serving_options
def table(
    data: Path,
    config: Path | None,
    no_sensor: bool,
    book: Rulebook,
    options: Options,
    serving: WebSettings,
) -> None:
    """Play at a real table, with or without a sensor."""
    gc.disable()  # until the window runs: collections would take a tenth of the start
    from kaitenban.cli.table import run_table

    run_table(data, book, config, not no_sensor, serving, options)


@kaitenban.command()
@data_option
@click.option("--hub", metavar="HOST[:PORT]", help="Show what another machine serves.")
@click.option("--demo", is_flag=True, help="With no event on, show the demo and not the table.")
@book_options
@screen_options
@web_option
@serving_options
def kiosk(
    data: Path, hub: str | None, demo: bool, book: Rulebook, options: Options, serving: WebSettings
) -> None:
    """Fill a television with an event's scoreboard, or a table's."""
    from kaitenban.cli.kiosk import run_kiosk

    if hub:
        refuse_unused(("--web", "--lan", *SERVER_OPTIONS), "with --hub, another machine's pages")
    if not serving.web:
        refuse_unused(SERVER_OPTIONS, "without --web or --lan")
    run_kiosk(data, book, address(hub) if hub else serving if serving.web else None, demo, options)


@kaitenban.command()
@data_option
@click.option("--demo", is_flag=True, help="Serve a demo table to play at. Nothing is saved.")
@book_options
@serving_options
def serve(data: Path, demo: bool, book: Rulebook, serving: WebSettings) -> None:
    """Serve the web pages, with no screen."""
    if demo:
        from kaitenban.demo.serve import serve_demo

        refuse_unused(("--data", *BROKER_OPTIONS), "in the demo")
        serve_demo(book, serving)
        return
    from kaitenban.cli.serve import run_serve

    run_serve(data, book, serving)


@kaitenban.command()
@data_option
@click.option("--players", type=FILE, help="Add these players (CSV, TSV, xlsx or one a line).")
@click.option("--new", is_flag=True, help="Begin another event, although one is running.")
@click.option("--name", default="", help="A new event's name.")
@click.option("--rounds", type=click.IntRange(1, MAX_ROUNDS), default=4, show_default=True)
@click.option(
    "--minutes", type=click.IntRange(1, 600), default=40, show_default=True, help="For each round."
)
@click.option("--hide-standings", is_flag=True, help="Keep players' standings from spectators.")
@click.option(
    "--scoring",
    type=click.Choice(["crown", "basic"]),
    help="A new event's scoring: crown, unless the rules file sets basic scoring's points.",
)
@click.option(
    "--pairing",
    type=click.Choice(["mixed", "swiss"]),
    default="mixed",
    show_default=True,
    help="Spread the factions, or seat like points together.",
)
@click.option(
    "--ties",
    type=click.Choice(["shared", "worse"]),
    default="shared",
    show_default=True,
    help="Tied players share their places' points, or earn the worse place's.",
)
@click.option("--final", is_flag=True, help="After the rounds, a final table for the top four.")
@click.option("--no-sugoroku", is_flag=True, help="Rank only the players: no board or factions.")
@book_options
@serving_options
def event(
    data: Path,
    players: Path | None,
    new: bool,
    book: Rulebook,
    serving: WebSettings,
    **settings: Any,
) -> None:
    """Run an event of many tables. The organiser begins it, or goes on with it, on web pages."""
    from kaitenban.cli.serve import run_event
    from kaitenban_engine.commands import NewEvent

    wanted = NewEvent(sugoroku=not settings.pop("no_sugoroku"), **settings)
    run_event(data, book, serving, wanted, new, players)


@kaitenban.command()
@data_option
def pin(data: Path) -> None:
    """Make a new PIN for the organiser, and print it."""
    from kaitenban.web.organiser.organiser_pin import OrganiserPin

    click.echo(OrganiserPin(data).reset())


@kaitenban.command()
@click.option("--auto", is_flag=True, help="Play whole evenings unattended.")
@click.option("--speed", type=click.FloatRange(0.1, 50), default=1.0, help="Run the clock faster.")
@click.option("--seed", type=int, help="Repeat the same dice.")
@click.option("--screenshot", type=FILE, help="Save one screen as a PNG and exit.")
@click.option("--screen", type=click.Choice(SCREENS), default="table", help="Which one to save.")
@book_options
@screen_options
@web_option
@serving_options
def demo(
    auto: bool,
    speed: float,
    seed: int | None,
    screenshot: Path | None,
    screen: str,
    book: Rulebook,
    options: Options,
    serving: WebSettings,
) -> None:
    """Try it with no hardware, in a guided game or freely. Nothing is saved."""
    from kaitenban.demo.run import run_demo, save_screenshot

    refuse_unused(BROKER_OPTIONS, "in the demo")
    if not serving.web:
        refuse_unused(SERVER_OPTIONS, "without --web or --lan")
    if screenshot:
        refuse_unused(("--auto", "--speed", "--web", "--lan"), "with --screenshot")
        save_screenshot(book, options, screen, screenshot, seed)
    else:
        refuse_unused(("--screen",), "without --screenshot")
        run_demo(book, options, serving, auto, speed, seed)


@kaitenban.command()
@click.option("--data", type=FOLDER, help="Resume and keep games here. Without it, keep nothing.")
@book_options
def play(data: Path | None, book: Rulebook) -> None:
    """Read JSON commands from standard input and answer each."""
    from kaitenban.backup.automatic import open_journal
    from kaitenban.scripting import play as script
    from kaitenban.storage.session import Session
    from kaitenban.system.jobs import ThreadedJobs
    from kaitenban.system.workers import Failures

    with open_journal(data, ThreadedJobs(Failures())) as journal:
        script.play(Session(journal, book), sys.stdin.buffer, sys.stdout.buffer)


@kaitenban.command()
@click.argument("file", type=FILE)
@click.option(
    "--counts",
    type=click.IntRange(MIN_COUNTS, MAX_COUNTS),
    required=True,
    help="Edges a revolution: 4 × pulses.",
)
@click.option("--seats", type=click.IntRange(2, 8), default=4, show_default=True)
@click.option("--reverse", is_flag=True, help="B leads when the table turns counter-clockwise.")
def trace(file: Path, counts: int, seats: int, reverse: bool) -> None:
    """Print the presses and rests in a recorded trace."""
    from kaitenban.scripting.trace import trace as run_trace

    # Read to the end first, so that a bad row gives an error and not half an answer.
    for line in list(run_trace(file, counts, seats, reverse)):
        click.echo(line)


@kaitenban.command("rules")
def print_rules() -> None:
    """Print the default rules file, to copy from."""
    from kaitenban.userfiles.rulebook import DEFAULT_RULES

    click.echo(DEFAULT_RULES.read_bytes(), nl=False)


@kaitenban.command("roster")
@click.argument("file", type=FILE, required=False)
@json_option
def print_roster(file: Path | None, as_json: bool) -> None:
    """Print the characters read from a file, or else the default ones."""
    from kaitenban.userfiles.roster import read_roster
    from kaitenban.userfiles.rulebook import DEFAULT_ROSTER

    found = read_roster(file or DEFAULT_ROSTER)
    if as_json:
        rows = [{"name": each.name, "rank": each.rank, "role": each.role} for each in found]
        click.echo(json.dumps(rows, ensure_ascii=False).encode())
    else:
        click.echo("\n".join(f"{each.role:12}{each.rank:3}{each.name}" for each in found))


@kaitenban.command()
@click.option("--campaigns", type=click.IntRange(1, 1_000_000), default=200, show_default=True)
@click.option("--seed", type=int, help="Repeat the same campaigns.")
@book_options
@json_option
def simulate(campaigns: int, seed: int | None, book: Rulebook, as_json: bool) -> None:
    """Try out house rules. It plays many classic campaigns by the fight model."""
    from kaitenban.scripting import simulate as many

    hidden = not sys.stderr.isatty()
    with click.progressbar(range(campaigns), file=sys.stderr, hidden=hidden) as numbers:
        summary = many.simulate(book, numbers, seed)
    click.echo(json.dumps(summary) if as_json else many.report(summary))


@kaitenban.command()
@click.argument("folder", type=FOLDER)
@click.option("--campaign", type=click.IntRange(1), help="Its number, if not the present one.")
@saved_options
@lang_option
def export(folder: Path, campaign: int | None, data: Path, lang: Language | None) -> None:
    """Write a campaign to a folder. The standings, ledger and players are CSV; the board, PNG."""
    from kaitenban.cli.export import export as write

    write(data, folder, campaign, lang)


@kaitenban.command()
@click.argument("folder", type=FOLDER)
@data_option
@lang_option
def club(folder: Path, data: Path, lang: Language | None) -> None:
    """Write the club's records as CSV. They are its people, commanders, head-to-head and games."""
    from kaitenban.cli.club import export_club

    export_club(data, folder, lang)


@kaitenban.command()
@data_option
@config_option
@click.option("--live", is_flag=True, help="Show the pins, the angle and lost edges until Ctrl-C.")
@click.option("--record", type=FILE, help="Show them, and save a trace for `kaitenban trace`.")
@click.option("--seconds", type=click.FloatRange(0, min_open=True), help="Stop after this long.")
@click.option("--report", "file", type=FILE, help="Also write the checks and the log, to send.")
def doctor(
    data: Path,
    config: Path | None,
    live: bool,
    record: Path | None,
    seconds: float | None,
    file: Path | None,
) -> None:
    """Check the machine and the table, and say what to mend."""
    if live or record or seconds:
        if file:
            raise click.UsageError("--report cannot go with --live, --record or --seconds.")
        from kaitenban.doctor.live import watch_live

        watch_live(config, record, seconds)
        return
    from kaitenban.doctor.report import report

    sys.exit(0 if report(data, config, file) else 1)


@kaitenban.command()
@click.argument("file", type=FILE)
@click.option(
    "--diameter",
    type=click.IntRange(SMALLEST_DIAMETER, LARGEST_DIAMETER),
    default=USUAL_DIAMETER,
    show_default=True,
    help="Of the lazy susan's top, in mm.",
)
@speaking_option
def ring(file: Path, diameter: int) -> None:
    """Write the sensor's paper ring as a PDF, to print on A4 at 100%."""
    from kaitenban.ring.sheets import ring_pdf
    from kaitenban.system.outputs import write_files

    write_files(file.parent, {file.name: ring_pdf(diameter)})


@kaitenban.group()
def firmware() -> None:
    """The Pico's firmware."""


@firmware.command()
@click.option("--port", help="The board's serial port, if several are plugged in.")
def install(port: str | None) -> None:
    """Copy the firmware to a Pico that has MicroPython."""
    from kaitenban.cli.firmware import install as copy

    click.echo(copy(port))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows code page lacks most of Unicode
            stream.reconfigure(errors="backslashreplace")
    if named := locale_language():  # for reading users' files, and for what is said of them
        language.set(named)
    try:
        kaitenban(prog_name="kaitenban")
    except (Problem, Refusal, OSError) as error:
        log.error("Error: %s", error, extra=FILE_ONLY)
        sys.exit(f"Error: {error}")
