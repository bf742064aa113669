"""Runs inside the emulated machine: it is the touch panel and the wires, and runs commands.

Each request and each answer is a line of JSON on a virtual serial port.
"""

import base64
import json
import sqlite3
import subprocess
import traceback
from contextlib import closing
from pathlib import Path

from evdev import AbsInfo, UInput, ecodes
from fake_chip import FakePi

PINS = "/dev/shm/pins"
PORT = Path("/dev/virtio-ports/agent")
LARGEST, SLOTS = 4095, 10


class Panel:
    """A multitouch panel, as the kernel's own drivers present one."""

    def __init__(self):
        place = AbsInfo(0, 0, LARGEST, 0, 0, 0)
        places = (ecodes.ABS_X, ecodes.ABS_Y, ecodes.ABS_MT_POSITION_X, ecodes.ABS_MT_POSITION_Y)
        axes = [(axis, place) for axis in places] + [
            (ecodes.ABS_MT_SLOT, AbsInfo(0, 0, SLOTS - 1, 0, 0, 0)),
            (ecodes.ABS_MT_TRACKING_ID, AbsInfo(0, 0, 65535, 0, 0, 0)),
        ]
        self._device = UInput(
            {ecodes.EV_KEY: [ecodes.BTN_TOUCH], ecodes.EV_ABS: axes},
            name="Emulated panel",
            input_props=[ecodes.INPUT_PROP_DIRECT],
        )
        self._down, self._contacts = {}, 0

    def set(self, slot, place):
        """Put a finger at `place`, in fractions from the top left. `None` lifts it."""
        self._axis(ecodes.ABS_MT_SLOT, slot)
        if place is None:
            del self._down[slot]
            self._axis(ecodes.ABS_MT_TRACKING_ID, -1)
        else:
            if slot not in self._down:
                self._contacts += 1
                self._axis(ecodes.ABS_MT_TRACKING_ID, self._contacts)
            x, y = self._down[slot] = [round(each * LARGEST) for each in place]
            self._axis(ecodes.ABS_MT_POSITION_X, x)
            self._axis(ecodes.ABS_MT_POSITION_Y, y)
        self._device.write(ecodes.EV_KEY, ecodes.BTN_TOUCH, bool(self._down))
        if self._down:  # the oldest finger is also reported as a pointer
            x, y = next(iter(self._down.values()))
            self._axis(ecodes.ABS_X, x)
            self._axis(ecodes.ABS_Y, y)
        self._device.syn()

    def _axis(self, axis, value):
        self._device.write(ecodes.EV_ABS, axis, value)


class Agent:
    """Each method is a request that the tests can make."""

    def __init__(self):
        self._panel = Panel()
        motion = {ecodes.EV_REL: [ecodes.REL_X, ecodes.REL_Y], ecodes.EV_KEY: [ecodes.BTN_LEFT]}
        self._mouse = UInput(motion, name="Emulated mouse")
        pi = FakePi(PINS)
        pi.add_chip(0, "gpio-brcmstb@107d508500")
        self._header = pi.add_chip(13)  # where a recent kernel puts a Pi 5's

    def run(self, command):
        done = subprocess.run(command, shell=True, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    def fingers(self, *moves):
        for slot, place in moves:
            self._panel.set(slot, place)

    def nudge_mouse(self):
        self._mouse.write(ecodes.EV_REL, ecodes.REL_X, 5)
        self._mouse.syn()

    def chip(self, method, *arguments):
        return getattr(self._header, method)(*arguments)

    def get(self, url):
        from urllib.request import urlopen  # slow to load, and the game waits for us at boot

        with urlopen(url, timeout=60) as answer:
            return answer.read().decode()

    def database(self, path):
        with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as stored:
            return base64.b64encode(stored.serialize()).decode()


def main():
    agent = Agent()
    with PORT.open("r+b", buffering=0) as port, open(port.fileno(), "w", closefd=False) as out:
        print(json.dumps("ready"), file=out, flush=True)
        for line in port:
            method, *arguments = json.loads(line)
            try:
                answer = {"result": getattr(agent, method)(*arguments)}
            except Exception:
                answer = {"error": traceback.format_exc()}
            print(json.dumps(answer), file=out, flush=True)


if __name__ == "__main__":
    main()
