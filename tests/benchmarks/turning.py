"""The real screen while the table turns, with its edges fed from another process as lgpio's are."""

import fcntl
import os
import statistics
import struct
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from kaitenban.table.build import open_table
from kaitenban.table.display import table_app
from kaitenban.table.hardware import Hardware
from kaitenban.userfiles.config import Config
from kaitenban_device.pins import Pins
from kaitenban_device.virtual import PHASES, VirtualTable
from kaitenban_device.wiring import Encoder
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_ui.window import Options, open_window
from tests.benchmarks.report import report
from tests.desktop import xvfb
from tests.rig import BOOK, NAMES

CONFIG = Config(Encoder(counts=2400))
RATE, SECONDS, QUEUE = 5000, 20, 4096
EDGE = struct.Struct("QBBBBI")  # lgpio's report: time, chip, pin, level, flags, padding


def feed(pipe, go):
    """The other process. An edge that does not fit in the queue is dropped."""
    os.set_blocking(pipe, False)
    os.read(go, 1)
    began, sent = time.monotonic(), 0
    while sent < RATE * SECONDS:
        time.sleep(0.0005)
        while sent < min((time.monotonic() - began) * RATE, RATE * SECONDS):
            line, sent = sent % 2, sent + 1
            with suppress(BlockingIOError):
                os.write(pipe, EDGE.pack(sent, 0, line, PHASES[sent % 4][line], 0, 0))
    os._exit(0)


def start_feeder():
    (edges, to_us), (from_us, go) = os.pipe(), os.pipe()
    fcntl.fcntl(to_us, fcntl.F_SETPIPE_SZ, QUEUE * EDGE.size)
    if os.fork() == 0:
        os.close(go)
        feed(to_us, from_us)
    os.close(to_us)
    return edges, go


def main():
    edges, go = start_feeder()
    table = VirtualTable(CONFIG)
    hardware = Hardware(CONFIG, lambda wiring: Pins(wiring, table.factory))
    with (
        xvfb() as display,
        tempfile.TemporaryDirectory(dir=".") as folder,
        open_table(Path(folder), BOOK, hardware) as parts,
    ):
        os.environ.update(DISPLAY=display, SDL_AUDIODRIVER="dummy")
        open_window(Options())
        host = parts.host
        host.submit(
            do.NewCampaign(), do.OpenRound(), do.Start(NAMES[:4]), do.Cast(0), do.Roll(Face.P)
        )

        def deliver():
            time.sleep(5)
            os.write(go, b"!")
            while record := os.read(edges, EDGE.size):
                _at, _chip, line, level, _flags, _padding = EDGE.unpack(record)
                table.drive("AB"[line], level)
            time.sleep(0.1)

        with host.running(threading.Event()):
            frames = time_frames(parts, threading.Thread(target=deliver))
        reading = hardware.reading
        from kivy.core.window import Window

        Window.close()
    assert len(frames) > 20 * SECONDS, "the screen did not follow the table"
    lost = RATE * SECONDS - sum(reading.edges)
    assert lost or reading.count == RATE * SECONDS
    p95 = 1000 * statistics.quantiles(frames, n=20)[-1]
    return all(
        [
            report(f"Frame time while the table turns, p95 of {len(frames)}", p95, 16, " ms"),
            report(f"Edges lost of {RATE * SECONDS}, at {RATE} a second", lost, 0, ""),
        ]
    )


def time_frames(parts, deliverer):
    """From the start of our work on a frame until its picture is finished."""
    from kivy.clock import Clock
    from kivy.core.window import Window
    from kivy.graphics.opengl import glFinish

    app, frames, began = table_app(parts, Options(), threading.Event()), [], [0.0]
    frame, flip = app.frame, Window.flip

    def timed_frame():
        began[0] = time.perf_counter()
        frame()

    def timed_flip():
        flip()
        glFinish()
        if parts.host.angle():
            frames.append(time.perf_counter() - began[0])

    app.frame, Window.flip = timed_frame, timed_flip
    deliverer.start()
    Clock.schedule_interval(lambda _seconds: deliverer.is_alive() or app.stop(), 0.1)
    app.run()
    return frames
