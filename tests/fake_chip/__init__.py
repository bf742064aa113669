"""A Raspberry Pi's GPIO chips, faked below the real lgpio. It needs only the standard library.

`shim.c`, preloaded into a program, answers for `/dev/gpiochip*` and `/proc/device-tree`. Its whole
state is one folder, so any process can play the wires, and levels outlast the program:

    pi = FakePi(folder)                    # a Pi 5; or FakePi(folder, PI_4)
    pi.add_chip(0, "gpio-brcmstb@107d508500")
    header = pi.add_chip(13)               # with the board's own label
    subprocess.Popen(program, env=os.environ | pi.environment(build(scratch)))

    header = Chip(folder, 13)              # the same chip, from any other process
    header.wait_until_watched(17, 27, 23)  # the program now hears these pins
    header.press(23)                       # a button to ground
    header.turn(17, 27, counts=600)        # an encoder; negative is the other way
    header.set(22, 0)                      # one edge
    header.output(5)                       # an LED: 0 or 1

Failures are `Chip.refuse(errno.EACCES)`, `Chip.give_to_driver(17, "spi0 CS1")` and `Chip.remove()`.
A line that one process holds is busy (EBUSY) for the next, until the holder ends.

`build` needs `cc`; the library that it makes can be copied to a machine that has none. The folder
holds FIFOs, so it must be on a local file system, such as tmpfs, and not on 9p. Everything in it is
open to every user. GPIOZERO_PIN_FACTORY must not be set in the program's environment.
"""

import errno
import os
import struct
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

EVENT = struct.Struct("QIIII24x")  # gpio_v2_line_event: time, kind, line, two serial numbers
RISING, FALLING = 1, 2
WATCHES = {RISING: 1 << 4, FALLING: 1 << 5}  # GPIO_V2_LINE_FLAG_EDGE_*
QUADRATURE = [(1, 1), (0, 1), (0, 0), (1, 0)]


class Board(NamedTuple):
    """A model of Pi, as its device tree describes it, with the label of its header's chip."""

    model: str
    revision: int
    label: str


PI_3 = Board("Raspberry Pi 3 Model B Rev 1.2", 0xA02082, "pinctrl-bcm2835")
PI_4 = Board("Raspberry Pi 4 Model B Rev 1.4", 0xC03114, "pinctrl-bcm2711")
PI_5 = Board("Raspberry Pi 5 Model B Rev 1.0", 0xD04170, "pinctrl-rp1")


def build(folder):
    """Compile the shim into `folder`, and give the library's path."""
    library = Path(folder) / "fake_chip.so"
    source = Path(__file__).with_name("shim.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-Wall", "-o", library, source], check=True)
    return library


class FakePi:
    """A machine with no chips until they are added. With `board=None` it is not a Pi at all."""

    def __init__(self, folder, board=PI_5):
        self.folder, self._board = Path(folder).resolve(), board
        (self.folder / "dev").mkdir(parents=True, exist_ok=True)
        (self.folder / "dev").chmod(0o777)
        if board:
            tree = self.folder / "proc/device-tree"
            (tree / "system").mkdir(parents=True, exist_ok=True)
            (tree / "model").write_text(board.model + "\0")
            (tree / "system/linux,revision").write_bytes(struct.pack(">L", board.revision))

    def add_chip(self, number, label=None):
        device = self.folder / f"dev/gpiochip{number}"
        device.write_text(label or self._board.label)
        device.chmod(0o666)
        return Chip(self.folder, number)

    def environment(self, library):
        """The variables that put a program on this machine."""
        return {"LD_PRELOAD": str(library), "FAKE_CHIP_FOLDER": str(self.folder)}


class Chip:
    """The wires on one chip. A wire that nobody has set is taken to be pulled up."""

    def __init__(self, folder, number):
        self._device = Path(folder) / f"dev/gpiochip{number}"

    def level(self, pin):
        return int(self._read(f"{pin}.level") or 1)

    def output(self, pin):
        return int(self._read(f"{pin}.output") or 0)

    def set(self, pin, level):
        """Drive a pin. A program that watches it gets the edge, timed by CLOCK_MONOTONIC."""
        changed = level != self.level(pin)
        with os.fdopen(os.open(self._file(f"{pin}.level"), os.O_WRONLY | os.O_CREAT), "w") as file:
            file.write(str(level))  # in place: the program must never find it empty
        kind = RISING if level else FALLING
        if changed and self._flags(pin) & WATCHES[kind]:
            self._send(pin, EVENT.pack(time.monotonic_ns(), kind, pin, 0, 0))

    def press(self, pin, seconds=0.1):
        self.set(pin, 0)
        time.sleep(seconds)
        self.set(pin, 1)

    def turn(self, a, b, counts, per_second=1000):
        """Turn an encoder by `counts` edges. With the default wiring, positive counts up."""
        phase = QUADRATURE.index((self.level(a), self.level(b)))
        for _ in range(abs(counts)):
            phase = (phase + (1 if counts > 0 else -1)) % 4
            for pin, level in zip((a, b), QUADRATURE[phase], strict=True):
                self.set(pin, level)
            time.sleep(1 / per_second)

    def watched(self, pin):
        """Whether a running program has asked for this pin's edges."""
        return bool(self._flags(pin) & sum(WATCHES.values())) and self._send(pin, b"")

    def wait_until_watched(self, *pins, seconds=60):
        deadline = time.monotonic() + seconds
        while not all(map(self.watched, pins)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"No program watches all of the pins {pins}.")
            time.sleep(0.02)

    def refuse(self, number):
        """Make opening the chip fail with this errno; `None` lets it open again."""
        self._keep("refuse", number)

    def give_to_driver(self, pin, name):
        """Make a pin busy, as an overlay's driver does; `None` frees it."""
        self._keep(f"{pin}.driver", name)

    def remove(self):
        """Make every request fail with ENODEV, as when the chip's driver is unbound."""
        self._keep("dead", "")

    def _keep(self, ending, value):
        if value is None:
            self._file(ending).unlink(missing_ok=True)
        else:
            self._file(ending).write_text(str(value))

    def _file(self, ending):
        return Path(f"{self._device}.{ending}")

    def _read(self, ending):
        return self._file(ending).read_bytes() if self._file(ending).exists() else b""

    def _flags(self, pin):
        return int.from_bytes(self._read(f"{pin}.flags"), "little")

    def _send(self, pin, event):
        """Whether anyone holds the line. As in the kernel, an event with no room is dropped."""
        try:
            with os.fdopen(os.open(self._file(pin), os.O_WRONLY | os.O_NONBLOCK), "wb", 0) as line:
                line.write(event)
        except OSError as error:
            if error.errno in (errno.ENXIO, errno.EPIPE):
                return False
            raise
        return True
