"""`kaitenban firmware install`, through the real mpremote."""

import errno
import os
import subprocess
import sys
import sysconfig

import pytest
import serial

from kaitenban.cli import firmware
from kaitenban.system.problem import Problem
from tests.firmware.pico import FOLDER, Pico, needs
from tests.firmware.usb import UsbPort, raw_pty

SOURCES = sorted((FOLDER / "kaitenban_pico").glob("*.py"))
INSTALLED = {
    path.name if path.name == "main.py" else f"kaitenban_pico/{path.name}": path.read_bytes()
    for path in SOURCES
}


def files_on(board):
    paths = [path for path in board.flash.rglob("*") if path.is_file()]
    return {str(path.relative_to(board.flash)): path.read_bytes() for path in paths}


@pytest.fixture
def silent_port():
    ends = raw_pty()
    yield os.ttyname(ends[1])
    for end in ends:
        os.close(end)


@needs("micropython")
def test_a_wheel_installs_over_older_firmware_that_is_running(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=FOLDER.parent, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "zipfile", "-e", wheel, tmp_path / "site"], check=True)
    # -S leaves out the .pth file that would lead back to the checkout.
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])

    with Pico() as running, UsbPort(tmp_path, running) as board:
        (board.flash / "main.py").write_bytes(INSTALLED["main.py"] + b"# older\n")
        (board.flash / "kaitenban_pico").mkdir()
        (board.flash / "kaitenban_pico/retired.py").touch()
        done = subprocess.run(
            [sys.executable, "-S", "-m", "kaitenban", "firmware", "install", "--port", board.path],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": path},
            capture_output=True,
            text=True,
        )
        assert (done.stdout, done.stderr) == (f"The firmware is installed on {board.path}.\n", "")
        assert files_on(board) == INSTALLED
        firmware._reach_repl(str(board.path))  # it answers once the reset has been carried out
        assert board.restarted.exists()


@needs("micropython")
def test_a_second_run_repairs_an_interrupted_one_and_no_main_py_is_lost(tmp_path, monkeypatch):
    with UsbPort(tmp_path) as board:
        monkeypatch.setattr(firmware, "pico_ports", lambda: [str(board.path)])
        (board.flash / "main.py").write_text("print('mine')")
        (board.flash / "main_saved_1.py").write_text("print('mine, earlier')")
        board.unplug_at = board.flash / "kaitenban_pico/as5600.py"
        with pytest.raises(Problem, match=r"did not finish.*run it again"):
            firmware.install(None)
        assert "main.py" not in files_on(board)

        assert "kept on it as main_saved_1.py, main_saved_2.py" in firmware.install(None)
        assert files_on(board) == {
            **INSTALLED,
            "main_saved_1.py": b"print('mine, earlier')",
            "main_saved_2.py": b"print('mine')",
        }


@needs("micropython")
def test_another_kind_of_board_is_left_as_it_was(tmp_path):
    with UsbPort(tmp_path) as board:
        (board.hardware / "rp2.py").unlink()
        (board.flash / "main.py").write_text("mine")
        with pytest.raises(Problem, match="not a Pico with MicroPython"):
            firmware.install(str(board.path))
        assert files_on(board) == {"main.py": b"mine"}


@pytest.mark.parametrize(
    ("ports", "advice"), [([], "No Pico.*BOOTSEL"), (["COM3", "COM4"], "COM3, COM4.*--port")]
)
def test_there_must_be_one_board(monkeypatch, ports, advice):
    monkeypatch.setattr(firmware, "pico_ports", lambda: ports)
    with pytest.raises(Problem, match=advice):
        firmware.install(None)


def test_a_port_that_is_not_there(tmp_path):
    with pytest.raises(Problem, match="There is no port"):
        firmware.install(str(tmp_path / "ttyACM9"))


def test_a_port_that_the_game_has_open(silent_port):
    with serial.Serial(silent_port, exclusive=True), pytest.raises(Problem, match="is in use"):
        firmware.install(silent_port)


def test_a_board_with_no_micropython(silent_port, monkeypatch):
    monkeypatch.setattr(firmware, "KNOCK_SECONDS", 0.01)
    with pytest.raises(Problem, match=r"does not answer.*BOOTSEL"):
        firmware.install(silent_port)


def test_a_port_that_needs_a_group(monkeypatch):
    def refuse(name, wait):  # a file's mode would not stop tests that run as root
        raise serial.SerialException(errno.EACCES, f"could not open port {name}")

    monkeypatch.setattr(firmware, "open_port", refuse)
    with pytest.raises(Problem, match="usermod -aG dialout"):
        firmware.install("ttyACM0")
