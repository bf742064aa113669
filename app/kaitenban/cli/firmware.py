"""Copying the firmware to a Pico."""

import errno
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

from kaitenban.system.problem import Problem
from kaitenban_device import frames
from kaitenban_device.link import PORT_ERRORS, open_port, pico_ports

SOURCE = Path(str(files("kaitenban_pico")))
OLDEST_MICROPYTHON = (1, 23)
KNOCKS = 10
KNOCK_SECONDS = 0.4
MPREMOTE_SECONDS = 120

GET_MICROPYTHON = (
    "Hold BOOTSEL while you plug the Pico in, and copy its UF2 file from "
    "https://micropython.org/download/ to the drive that appears: RPI-RP2, or RP2350 on a Pico 2."
)

# The three scripts run on the board.
CHECK = f"""
import sys
try:
    import rp2
except ImportError:
    print("unsuitable")
if sys.implementation.version[:2] < {OLDEST_MICROPYTHON}:
    print("unsuitable")
"""

# main.py goes first and comes back last, so a board with half the files just stays at its REPL.
CLEAR = """
import os
names = os.listdir()
if "main.py" in names:
    with open("main.py", "rb") as file:
        ours = file.read(40).startswith(b"# Kaitenban firmware.")
    if ours:
        os.remove("main.py")
    else:
        number = 1
        while "main_saved_%d.py" % number in names:
            number += 1
        os.rename("main.py", "main_saved_%d.py" % number)
if "kaitenban_pico" in names:
    for name in os.listdir("kaitenban_pico"):
        os.remove("kaitenban_pico/" + name)
else:
    os.mkdir("kaitenban_pico")
"""

FINISH = """
import os
os.rename("kaitenban_pico/main.py", "main.py")
for name in os.listdir():
    if name.startswith("main_saved_"):
        print("saved", name)
"""


def install(port: str | None) -> str:
    """Copy the firmware to the board and restart it. Returns what to tell the user."""
    port = port or _only_board()
    _reach_repl(port)
    if "unsuitable" in _mpremote(port, "exec", CHECK):
        oldest = ".".join(map(str, OLDEST_MICROPYTHON))
        raise Problem(
            f"The board on {port} is not a Pico with MicroPython {oldest} or later. "
            + GET_MICROPYTHON
        )
    sources = sorted(str(path) for path in SOURCE.glob("*.py"))
    copy = ("cp", *sources, ":kaitenban_pico/", "+")
    lines = _mpremote(port, "exec", CLEAR, *copy, "exec", FINISH).splitlines()
    saved = sorted(line.split()[1] for line in lines if line.startswith("saved "))

    report = f"The firmware is installed on {port}."
    try:
        _mpremote(port, "reset")
    except Problem:
        report += " Unplug the Pico and plug it in again to start it."
    if saved:
        report += f" The board's earlier main.py is kept on it as {', '.join(saved)}."
    return report


def _only_board() -> str:
    ports = pico_ports()
    if not ports:
        raise Problem(
            "No Pico with MicroPython is plugged in. Use a USB cable that carries data. "
            "A new Pico needs MicroPython first. " + GET_MICROPYTHON
        )
    if len(ports) > 1:
        raise Problem(f"Several boards are plugged in: {', '.join(ports)}. Choose one with --port.")
    return ports[0]


def _reach_repl(name: str) -> None:
    """Stop the board's program. mpremote cannot, because our firmware ignores its Ctrl-C."""
    # Ctrl-C ends any other program, and Ctrl-B leaves the raw REPL of an interrupted install.
    knock = frames.encode("stop") + b"\r\x03\x03\x02"
    try:
        with open_port(name, KNOCK_SECONDS) as port:
            for _ in range(KNOCKS):
                port.write(knock)
                if port.read_until(b">>> ").endswith(b">>> "):
                    return
    except PORT_ERRORS as error:
        raise Problem(_why_not(name, error)) from error
    raise Problem(
        f"MicroPython does not answer on {name}. Hold Roll and End turn while you plug the Pico "
        "in, and try again. If that fails, it needs MicroPython. " + GET_MICROPYTHON
    )


def _why_not(port: str, error: Exception) -> str:
    number = getattr(error, "errno", None)
    # On Windows pyserial gives only text, and a port that is in use is "denied".
    if number in (errno.EAGAIN, errno.EBUSY) or "PermissionError" in str(error):
        return f"{port} is in use. Close Kaitenban, Thonny or whatever has it open, and try again."
    if number == errno.EACCES:
        return (
            f"You have no permission to use {port}. Run `sudo usermod -aG dialout $USER`, "
            "log out and in, and try again."
        )
    if number == errno.ENOENT or "FileNotFoundError" in str(error):
        return f"There is no port {port}. Leave out --port to have the board found."
    return f"{port} cannot be used ({error}). Plug the Pico in again, and try again."


def _mpremote(port: str, *commands: str) -> str:
    try:
        done = subprocess.run(
            [sys.executable, "-m", "mpremote", "connect", f"port:{port}", *commands],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=MPREMOTE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        cause = "the board stopped answering"
    else:
        if done.returncode == 0:
            return done.stdout
        cause = (done.stdout + done.stderr).strip().rpartition("\n")[2]
    raise Problem(f"The install did not finish ({cause}). Plug the Pico in again and run it again.")
