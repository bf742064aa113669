"""The live view of the sensor and the buttons, and recording a trace of them."""

import math
import sys
import time
from collections import Counter, deque
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TextIO

import click

from kaitenban.doctor.inputs import first_reading
from kaitenban.system.problem import Problem
from kaitenban.userfiles.config import Config, load_config
from kaitenban_device.choice import open_source
from kaitenban_device.replay import Edge
from kaitenban_device.retrace import Retrace
from kaitenban_device.source import AS5600_COUNTS, POLL_SECONDS, Reading, Source, Unavailable

PICO_SECONDS = 0.6
"""Long enough for an automatic source to find a Pico, if there is one."""


def watch_live(config_file: Path | None, record: Path | None, seconds: float | None) -> None:
    config, edges = load_config(config_file), deque[Edge](maxlen=None if record else 0)
    with ExitStack() as stack:
        source = stack.enter_context(closing(open_source(config, edges.append if record else None)))
        time.sleep(PICO_SECONDS if config.source == "auto" else 0)
        try:
            view = View(config, first_reading(source))
        except Unavailable as error:
            cause = str(error) or "This machine has no GPIO, and no Pico is plugged in."
            raise Problem(f"There is nothing to watch. {cause}") from None
        file = stack.enter_context(_create(record)) if record else None
        click.echo("Turn the table and press the buttons. Ctrl-C ends.", err=True)
        with suppress(KeyboardInterrupt):
            _run(source, view, edges, file, time.monotonic() + (seconds or math.inf))
    click.echo()
    if record:
        reverse = " --reverse" * config.encoder.reverse
        click.echo(f"Replay it with: kaitenban trace {record} --counts {view.counts}{reverse}")


def _create(path: Path) -> TextIO:
    try:
        file = path.open("x", encoding="ascii")
    except OSError as error:
        raise Problem(f"Cannot make {path}: {error.strerror}.") from None
    file.write("t_us,pin,level\n")
    return file


def _run(
    source: Source, view: "View", edges: deque[Edge], file: TextIO | None, until: float
) -> None:
    retrace, shown, latest = None, "", 0
    if view.first.sensor != "pins":  # a Pico sends totals, so the edges must be inferred
        retrace = Retrace(view.first)
        edges.clear()
        edges += retrace.opening()
    try:
        while time.monotonic() < until:
            time.sleep(POLL_SECONDS)
            try:
                line = view.line(reading := source.read())
                edges += retrace.follow(reading) if retrace and file else ()
            except Unavailable as error:
                line = str(error)
            if line != shown:
                shown = line
                click.echo(f"\r{line:79}" if sys.stdout.isatty() else f"{line}\n", nl=False)
            latest = _write(edges, file, latest)
    finally:
        _write(edges, file, latest)


def _write(edges: deque[Edge], file: TextIO | None, latest: int) -> int:
    while edges and file:
        edge = edges.popleft()
        # Edges on different pins may be handed over slightly out of their order in time.
        latest = max(latest, round(edge.at * 1e6))
        file.write(f"{latest},{edge.line},{edge.level}\n")
    return latest


class View:
    """The line that `--live` prints.

    The angle counts from where the table began, until a single index magnet gives its true zero.
    """

    def __init__(self, config: Config, first: Reading) -> None:
        self.first, self._encoder = first, config.encoder
        self.counts = AS5600_COUNTS if first.absolute else config.encoder.counts
        self._degrees = (-360 if config.encoder.reverse else 360) / self.counts
        self._zero = float(first.count)
        self._presses = Counter[str]()

    def line(self, reading: Reading) -> str:
        self._presses.update(press.button for press in reading.presses)
        if reading.magnets and len(self._encoder.index_at) == 1:
            self._zero = reading.magnets[-1] - self._encoder.index_at[0] / self._degrees
        angle = (reading.count - self._zero) * self._degrees % 360
        levels = " ".join(f"{line}={reading.levels[line]}" for line in "ABZRE")
        lost = f"lost {'edges' if reading.sensor == 'pins' else 'frames'} {reading.lost}"
        presses = f"presses {self._presses['roll']}/{self._presses['end_turn']}"
        magnet = f"  magnet {reading.status}" * reading.absolute
        return f"{levels}  angle {angle:5.1f}  {lost}  {presses}{magnet}"
