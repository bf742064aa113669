import json
import os
import signal
import subprocess
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest
import serial
from gpiozero import LED, Device
from gpiozero.pins.mock import MockFactory

from kaitenban.doctor import inputs, machine, outputs, report
from kaitenban.doctor.machine import Machine
from kaitenban.doctor.sound import sound
from kaitenban.doctor.touch import touch
from kaitenban.scripting.trace import trace
from kaitenban.storage.database import FILE_NAME
from kaitenban.userfiles.config import Config
from kaitenban_device.pins import Pins
from kaitenban_device.source import PinsUnavailable
from kaitenban_device.virtual import VirtualTable
from kaitenban_device.wiring import Pico as PicoWiring
from tests.cable import Cable
from tests.firmware.pico import Pico
from tests.rig import KAITENBAN, WIRING, play, run

TOUCH_PANEL = """I: Bus=0003
N: Name="A keyboard"
H: Handlers=kbd event0
B: PROP=0

I: Bus=0018
N: Name="Goodix Capacitive TouchScreen"
H: Handlers=mouse0 event4
B: PROP=2
"""


@pytest.fixture
def pi(tmp_path):
    """The files by which a Pi with no desktop shows its hardware."""
    files = {
        "proc/device-tree/model": "Raspberry Pi 5 Model B Rev 1.0\0",
        "proc/bus/input/devices": TOUCH_PANEL,
        "sys/class/drm/card1-DSI-1/status": "disconnected\n",
        **dict.fromkeys(
            ("dev/gpiochip0", "dev/dri/card1", "dev/input/event4", "dev/snd/pcmC0D0p"), ""
        ),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return Machine(tmp_path, environment={})


@pytest.fixture
def cable(tmp_path):
    with closing(Cable(tmp_path / "tty", Pico(sensor="as5600"), counts=4096)) as plugged:
        yield plugged


def said(findings):
    return " | ".join(" ".join(finding) for finding in findings)


def on(port):
    return Config(pico=PicoWiring(str(port)))


def test_each_missing_group_is_named(pi, monkeypatch):
    monkeypatch.setattr(machine, "_may_use", lambda path: False)  # the tests may run as root
    monkeypatch.setattr(machine.Path, "group", lambda path: {}[path])  # no group of that number
    (pi.root / "sys/class/drm/card1-DSI-1/status").write_text("connected\n")
    monkeypatch.setattr(os, "open", Mock(side_effect=PermissionError))
    checks = {
        "dialout": inputs.serial(pi, on(pi.root / "dev/gpiochip0")),
        "video": outputs.display(pi),
        "input": touch(pi),
        "audio": sound(pi),
    }
    for group, findings in checks.items():
        assert f"usermod -aG {group} " in said(findings)


def test_an_empty_lgpio_is_told_from_none(tmp_path, monkeypatch):
    def open_pins(_config):
        raise PinsUnavailable("no_library", "")

    monkeypatch.setattr(inputs, "open_pins", open_pins)
    monkeypatch.setattr(sys, "path", [str(tmp_path)])
    assert "lgpio, is not installed" in said(inputs.gpio(Config()))
    (tmp_path / "site/lgpio-0.0.0.2.dist-info").mkdir(parents=True)
    (tmp_path / "site/lgpio-0.0.0.2.dist-info/METADATA").write_text("Name: lgpio\nVersion: 0.0.0.2")
    sys.path.append(str(tmp_path / "site"))
    assert "lgpio 0.0.0.2 is an empty package" in said(inputs.gpio(Config()))


def test_a_pi_with_32_bits_and_no_screen(pi):
    assert "FAULT This is a 32-bit system" in said(report.system(Machine(pi.root, bits=32)))
    assert "No screen is connected" in said(outputs.display(pi))


def test_a_pin_in_use_is_named(monkeypatch):
    factory = MockFactory()
    monkeypatch.setattr(Device, "pin_factory", factory)
    with LED(23, pin_factory=factory):
        assert "GPIO23 is already in use" in said(inputs.gpio(Config()))


def test_a_port_in_use_is_named(cable, tmp_path):
    with serial.Serial(str(cable.port), exclusive=True):
        assert f"process {os.getpid()}" in said(inputs.serial(Machine(), on(cable.port)))
        assert "is in use, or" in said(inputs.serial(Machine(tmp_path), on(cable.port)))


def test_a_board_is_asked_about_its_firmware_and_its_magnet(cable, tmp_path):
    assert "firmware install" in said(inputs.serial(Machine(tmp_path), on(cable.port)))
    cable.pico.magnet("weak")
    with cable.live():
        found = said(inputs.serial(Machine(tmp_path), on(cable.port)))
    assert "its sensor is an as5600" in found
    assert "too weak" in found


def test_it_runs_off_a_pi_from_a_read_only_folder_and_finds_damage(tmp_path):
    play({"do": "campaign"}, options=["--data", tmp_path])
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    environment = os.environ | {"SDL_VIDEODRIVER": "offscreen", "DISPLAY": ":none"}
    done = run("doctor", "--data", tmp_path, cwd="/proc", env=environment)
    assert (done.returncode, done.stderr) == (1, b"")
    faults = [line for line in done.stdout.decode().splitlines() if line.startswith("FAULT")]
    assert len(faults) == 1
    assert "are damaged" in faults[0]
    assert b"A window opens" in done.stdout


def events(path, counts):
    lines = map(json.loads, trace(path, counts, seats=4, reverse=False))
    return [line.get("press", line.get("rest")) for line in lines]


@pytest.fixture
def ctrl_c_works():
    """Tests that are run in the background ignore SIGINT, and their children would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_a_recording_from_a_pico_replays(cable, tmp_path, ctrl_c_works):
    (tmp_path / "config.toml").write_text(f'source = "pico"\n[pico]\nport = "{cable.port}"')
    options = ["--config", tmp_path / "config.toml", "--record", tmp_path / "trace.csv"]
    moves = []

    def move(_step):
        if moves:
            moves.pop(0)()

    pause = [lambda: None] * 10
    with (
        cable.live(move),
        subprocess.Popen([*KAITENBAN, "doctor", *options], stdout=subprocess.PIPE) as doctor,
    ):
        try:
            assert b"angle   0.0" in doctor.stdout.readline()
            moves += [lambda: cable.turn(9)] * 10 + pause * 4
            moves += [lambda: cable.hold("roll", True), *pause, lambda: cable.hold("roll", False)]
            assert any(
                b"R=1 E=1  angle  90.0  lost frames 0  presses 1/0" in x for x in doctor.stdout
            )
            doctor.send_signal(signal.SIGINT)
            assert b"--counts 4096" in doctor.communicate(timeout=30)[0]
        finally:
            doctor.kill()
    assert events(tmp_path / "trace.csv", 4096) == [1, "roll"]


def test_a_recording_from_pins_has_every_edge_and_replays(tmp_path, monkeypatch):
    from kaitenban.doctor import live

    now, table = [1.0], VirtualTable(WIRING, lambda: now[0])
    script = [lambda: table.turn(-90), lambda: table.hold("end_turn", True)]

    def sleep(_seconds):
        now[0] += 1
        if now[0] > 2:
            script.pop(0)() if script else signal_end()

    def signal_end():
        raise KeyboardInterrupt

    monkeypatch.setattr(live, "open_source", lambda _, record: Pins(WIRING, table.factory, record))
    monkeypatch.setattr(live.time, "sleep", sleep)
    live.watch_live(None, tmp_path / "trace.csv", None)
    assert len((tmp_path / "trace.csv").read_text().splitlines()) == 1 + 4 + 100 + 1
    assert events(tmp_path / "trace.csv", 400) == [3, "end_turn"]


def test_a_recording_overwrites_nothing(tmp_path):
    (tmp_path / "kept").write_text("mine")
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}
    done = run("doctor", "--record", tmp_path / "kept", "--seconds", 0.1, env=environment)
    assert (b"File exists" in done.stderr, (tmp_path / "kept").read_text()) == (True, "mine")
