"""A pretend Pico: the real firmware files in a child process, on a virtual clock."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "firmware_stubs"
BOOT_MILLISECONDS = 25


def needs(program):
    """Skips a test when the program is missing, except in CI, where the test then fails."""
    missing = not shutil.which(program) and not os.environ.get("CI")
    return pytest.mark.skipif(missing, reason=f"{program} is not on the PATH")


INTERPRETERS = [pytest.param("cpython"), pytest.param("micropython", marks=needs("micropython"))]


class Pico:
    """Already booted, with every wire high. If the firmware raises, so does the next call.

    Only `run`, `hang` and `reboot` take time. The firmware sees the buttons and an
    AS5600 only while it runs, so `run` between changes, and turn an AS5600 less than half a
    revolution in each 5 ms.
    """

    def __init__(self, interpreter="cpython", sensor="encoder", raw_angle=0, chip="RP2040"):
        program = {"cpython": [sys.executable, "-I", "-S"], "micropython": ["micropython"]}
        self._child = subprocess.Popen(
            [*program[interpreter], Path(__file__).with_name("child.py"), FOLDER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._answer()
        self._order("set", "has_as5600", {"encoder": False, "as5600": True}[sensor])
        self._order("set", "raw_angle", raw_angle)
        self._order("set", "chip", chip)
        self._order("run", BOOT_MILLISECONDS)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        with self._child:
            self._child.kill()

    def run(self, milliseconds):
        """What the board wrote since the last call. It may end in the middle of a frame."""
        self._order("run", round(milliseconds))
        return bytes.fromhex(self._order("collect"))

    def receive(self, data):
        self._order("receive", data.hex())

    def turn(self, counts):
        """Upward is A leading B, or a rising raw angle."""
        self._order("turn", counts)

    def drive(self, line, level):
        self._order("drive", line, int(level))

    def drive_in_mid_read(self, line, level):
        """While the firmware is next reading a count from the PIO."""
        self._order("drive_in_mid_read", line, int(level))

    def interrupt_transfer(self, clocks):
        """Leave the AS5600 in mid-byte, holding SDA low for this many clocks."""
        self._order("set", "sda_held_clocks", clocks)
        self._order("set", "in_transfer", True)

    def cut(self, line):
        self._order("cut", line)

    def magnet(self, status):
        """One of the protocol's statuses, or "stuck" for a bus that times out."""
        self._order("set", "magnet", status)

    def host_reads(self, reads):
        self._order("set", "host_reads", reads)

    def outputs(self):
        return self._order("outputs")

    def at_repl(self):
        return self._order("at_repl")

    def hang(self, milliseconds):
        """Let time pass while the firmware makes no progress."""
        self._order("hang", milliseconds)

    def reboot(self):
        self._order("reboot")
        self._order("run", BOOT_MILLISECONDS)

    def _order(self, *words):
        self._child.stdin.write(json.dumps(words).encode() + b"\n")
        self._child.stdin.flush()
        return self._answer()

    def _answer(self):
        line = self._child.stdout.readline()
        try:
            return json.loads(line)
        except ValueError:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(timeout=2)
            self._child.kill()
            report = (line + self._child.stdout.read()).decode(errors="replace")
            raise AssertionError(f"The firmware ended:\n{report}") from None
