"""CPU with nobody at the table: the real lgpio over a fake chip, beside gpiozero's own classes."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.report import report
from tests.fake_chip import FakePi, build

SECONDS, RUNS = 4, 3
OURS = """
from kaitenban_device.pins import open_pins
from kaitenban_device.wiring import Wiring
pins = open_pins(Wiring())
"""
THEIRS = """
from gpiozero import Button, RotaryEncoder
parts = RotaryEncoder(17, 27), Button(23), Button(24)
"""
REST = f"""
import time
began = time.process_time()
time.sleep({SECONDS})
print(100 * (time.process_time() - began) / {SECONDS})
"""


def percent_of_a_core(program, folder, environment):
    command = [sys.executable, "-c", program + REST]
    return float(subprocess.check_output(command, cwd=folder, env=environment))


def main():
    with tempfile.TemporaryDirectory() as folder:
        pi = FakePi(Path(folder, "pi"))
        pi.add_chip(0)
        lgpio = {"GPIOZERO_PIN_FACTORY": "lgpio"}
        environment = os.environ | pi.environment(build(folder)) | lgpio
        runs = [
            [percent_of_a_core(program, folder, environment) for program in (OURS, THEIRS)]
            for _ in range(RUNS)
        ]
    mine, baseline = map(statistics.median, zip(*runs, strict=True))
    what = f"Idle CPU of lgpio, {mine:.2f}% of a core beside plain gpiozero's {baseline:.2f}%"
    return report(what, mine / baseline, 0.6, "×")
