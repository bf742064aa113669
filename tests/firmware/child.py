"""The process in which the firmware runs, under CPython or MicroPython. See pico.py.

It reads one order a line, as JSON, while the firmware sleeps, and answers each with one line.
"""

import json
import sys
from binascii import hexlify, unhexlify

FOLDER = sys.argv[1]
sys.path[:0] = [FOLDER + "/stubs", FOLDER]

from bench import Reset, bench  # noqa: E402

from kaitenban_pico import pins  # noqa: E402

LINES = {
    "A": pins.ENCODER_A,
    "B": pins.ENCODER_B,
    "Z": pins.INDEX,
    "R": pins.ROLL,
    "E": pins.END_TURN,
}
OUTPUTS = {"P": pins.LED_P, "C": pins.LED_C, "blank": pins.LED_BLANK, "buzzer": pins.BUZZER}


class Orders:
    def __init__(self):
        self.until = 0
        self.in_repl = False
        self.answer = None

    def obey(self):
        while bench.now >= self.until:
            print(json.dumps(self.answer))
            if hasattr(sys.stdout, "flush"):
                sys.stdout.flush()
            line = sys.stdin.readline()
            if not line:
                sys.exit()
            name, *arguments = json.loads(line)
            self.answer = None
            self.answer = getattr(self, name)(*arguments)

    def run(self, milliseconds):
        self.until = bench.now + milliseconds

    def collect(self):
        data, bench.at_host = bench.at_host, bytearray()
        return hexlify(data).decode()

    def receive(self, text):
        data = unhexlify(text)
        if bench.interrupt_byte in list(data) and not self.in_repl:
            raise KeyboardInterrupt
        bench.from_host += data

    def turn(self, counts):
        bench.raw_angle += counts
        for _ in range(0 if bench.has_as5600 else abs(counts)):
            a, b = bench.driven.get(LINES["A"], 1), bench.driven.get(LINES["B"], 1)
            if (a == b) == (counts > 0):
                self.drive("A", 1 - a)
            else:
                self.drive("B", 1 - b)

    def drive(self, line, level):
        bench.driven[LINES[line]] = level
        bench.wires_changed()

    def drive_in_mid_read(self, line, level):
        def once():
            del bench.in_mid_read
            self.drive(line, level)

        bench.in_mid_read = once

    def cut(self, line):
        bench.cut.add(LINES[line])
        bench.wires_changed()

    def set(self, name, value):
        setattr(bench, name, value)

    def outputs(self):
        return {name: bench.outputs.get(number, 0) for name, number in OUTPUTS.items()}

    def at_repl(self):
        return self.in_repl

    def reboot(self):
        raise Reset

    def hang(self, milliseconds):
        self.until = bench.now + milliseconds
        bench.wait(milliseconds)


def load(path, scope):
    with open(FOLDER + path) as file:  # noqa: PTH123 (MicroPython has no pathlib)
        exec(file.read(), scope)


class BuiltIn:
    """A stub in place of a module that MicroPython would find before any file of that name."""

    def __init__(self, name):
        scope = {"__name__": name}
        load(f"/stubs/{name}.py", scope)
        for key, value in scope.items():
            if not key.startswith("_"):
                setattr(self, key, value)


def main():
    if sys.implementation.name == "micropython":
        from micropython import heap_lock, heap_unlock

        bench.lock_heap = lambda locked: heap_lock() if locked else heap_unlock()
    for name in ("micropython", "uselect", "usys", "utime"):
        sys.modules[name] = BuiltIn(name)
    orders = Orders()
    bench.each_millisecond = orders.obey
    orders.obey()
    while True:
        bench.power_on()
        orders.in_repl = False
        try:
            load("/kaitenban_pico/main.py", {"__name__": "__main__"})
            orders.in_repl = True
            while True:
                bench.wait(1)
        except Reset:
            pass


main()
