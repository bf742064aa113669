"""From a button's edge to the first frame of the roll: real threads, journal and Kivy loop."""

import os
import statistics
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path
from random import Random

from kaitenban.storage.database import open_database
from kaitenban.storage.journal import Journal
from kaitenban.storage.session import Session
from kaitenban.table.display import table_app
from kaitenban.table.hardware import Hardware
from kaitenban.table.host import Host
from kaitenban.table.pace import running
from kaitenban.userfiles.config import Config
from kaitenban_device.pins import Pins
from kaitenban_device.virtual import VirtualTable
from kaitenban_engine import commands as do
from kaitenban_ui.window import Options, open_window
from tests.benchmarks.report import report
from tests.rig import BOOK, NAMES

PRESSES = 60


def main():
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    open_window(Options(), hidden=True)
    table = VirtualTable(Config())
    with (
        # In the checkout, since the system's temporary folder may be in memory.
        tempfile.TemporaryDirectory(dir=".") as folder,
        open_database(Path(folder)) as connection,
        closing(Hardware(Config(), lambda wiring: Pins(wiring, table.factory))) as hardware,
    ):
        host = Host(Session(Journal(connection), BOOK), hardware)
        host.send(do.NewCampaign(), do.OpenRound(), do.Start(NAMES[:4]))
        with running(host):
            delays = measure(host, table)
    p95 = statistics.quantiles(delays, n=20)[-1]
    return report(f"Button edge to first frame, p95 of {len(delays)}", p95 * 1000, 50, " ms")


def measure(host, table):
    from kivy.clock import Clock
    from kivy.core.window import Window
    from kivy.graphics.opengl import glFinish

    app, shown, delays, jitter = table_app(host, Options()), {}, [], Random(1)
    desk = app._screen_set.desk

    def flipped(_window):
        glFinish()
        if throw := desk.scene.throw:
            shown.setdefault(throw.at, time.monotonic())

    def press():
        try:
            time.sleep(2)
            for number in range(PRESSES):
                began, earlier = time.monotonic(), host.scene.throw
                table.hold("roll", True)
                time.sleep(0.1)
                table.hold("roll", False)
                time.sleep(0.8)
                assert host.scene.throw not in (None, earlier)
                delays.append(shown[host.scene.throw.at] - began)
                host.send(do.Confirm(), *[do.EndTurn()] * (number % 3 == 2))
                host.line_up()
                time.sleep(0.1 + jitter.random() / 10)
        finally:
            Clock.schedule_once(lambda _: app.stop())

    Window.bind(on_flip=flipped)
    threading.Thread(target=press).start()
    app.run()
    assert len(delays) == PRESSES
    return delays
