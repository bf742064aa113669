"""The real program in a real X window, driven by real clicks and keys."""

import socket
from contextlib import closing
from functools import partial

import httpx
import pytest

from kaitenban.web.organiser.organiser_pin import OrganiserPin
from kaitenban_ui.state.preferences import Preferences
from tests.app.event.shop import free_port
from tests.cable import Cable
from tests.desktop import Desktop
from tests.firmware.pico import Pico
from tests.rig import NAMES, play

# Where things are in an 800×480 window.
START, START_GAME, NOTICE, CONFIRM = (700, 440), (730, 450), (490, 28), (620, 394)
KIOSK_QUIT = (720, 436)


@pytest.mark.long
def test_killed_between_a_roll_and_its_rotation(display, tmp_path):
    desktop = Desktop(display, tmp_path)
    with desktop.running(GPIOZERO_PIN_FACTORY="mock"):
        desktop.xdotool("key", "1")
        desktop.xdotool("type", "Emi")
        desktop.xdotool("key", "Return")
        desktop.until(lambda journal: journal.note("preferences", Preferences))
        desktop.until(lambda journal: journal.game.campaign, lambda: desktop.click(START))
        desktop.until(lambda journal: journal.game.match, lambda: desktop.click(START_GAME))
        roll_p = partial(desktop.xdotool, "key", "o", "p")
        before = desktop.until(lambda journal: journal.game.match.pending, roll_p)

    with desktop.running(GPIOZERO_PIN_FACTORY="mock") as process:
        assert desktop.until(lambda journal: True) == before
        desktop.click(NOTICE)

        def confirm():
            desktop.xdotool("key", "Escape")  # a click before the notice is up opens the board
            desktop.click(CONFIRM)

        match = desktop.until(lambda journal: not journal.game.match.pending, confirm).match
        assert (match.piles, match.next_cost, match.players[0].name) == ((1, 2, 3, 0), 1, "Emi")
        desktop.xdotool("key", "u")
        desktop.until(lambda journal: journal.game.match.next_cost == 0)
        process.terminate()
        assert process.wait(timeout=30) == 0


def test_the_appliance_with_a_pico_reports_to_systemd_and_shuts_down(display, tmp_path):
    desktop = Desktop(display, tmp_path)
    play({"do": "start", "players": NAMES[:4], "first": 0}, options=["--data", tmp_path])
    # The one part that a test must not have for real is the machine's power.
    (tmp_path / "systemctl").write_text(f'#!/bin/sh\necho "$@" > "{tmp_path}/asked"\n')
    (tmp_path / "systemctl").chmod(0o755)
    (tmp_path / "config.toml").write_text(f'[pico]\nport = "{tmp_path / "tty"}"')
    service = {
        "KAITENBAN_APPLIANCE": "1",
        "NOTIFY_SOCKET": str(tmp_path / "notify"),
        "WATCHDOG_USEC": "600000",
        "PATH": str(tmp_path),
    }
    moves = []
    with (
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
        closing(Cable(tmp_path / "tty", Pico(), counts=400)) as cable,
        cable.live(lambda _step: moves and moves.pop(0)()),
    ):
        systemd.bind(service["NOTIFY_SOCKET"])
        systemd.settimeout(30)
        with desktop.running("--config", tmp_path / "config.toml", **service) as process:
            assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", *[b"WATCHDOG=1"] * 2]
            moves += [lambda: cable.hold("end_turn", True), lambda: cable.hold("end_turn", False)]
            before = desktop.until(lambda journal: journal.game.match.turn_seat == 1)
            moves += [lambda: None] * 5
            moves += [lambda: cable.hold("roll", True), lambda: cable.hold("end_turn", True)]
            assert process.wait(timeout=60) == 0
    assert (tmp_path / "asked").read_text() == "poweroff\n"
    assert desktop.until(lambda journal: True) == before


@pytest.mark.long
def test_a_kiosk_runs_the_event_and_quits_only_with_the_pin(display, tmp_path):
    desktop, pin, port = Desktop(display, tmp_path), OrganiserPin(tmp_path).reset(), free_port()
    with desktop.running("--web", "--port", str(port), command="kiosk") as process:
        assert httpx.get(f"http://127.0.0.1:{port}/api/state", trust_env=False).json()["ok"]
        desktop.click(KIOSK_QUIT)
        desktop.xdotool("key", "Escape", "q")
        assert process.poll() is None
        desktop.click(KIOSK_QUIT)
        desktop.xdotool("key", "--delay", 100, *pin, "Return")
        for _click in range(40):  # as a person would, if the menu was slow to come
            if process.poll() is None:
                desktop.click(KIOSK_QUIT)
        assert process.wait(timeout=30) == 0
