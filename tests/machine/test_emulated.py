"""The appliance on an emulated PC, with real systemd, KMS and lgpio. Run scripts/emulate."""

import json
import shlex
import time
from pathlib import Path

import pytest

from tests.machine.guest import DISK, boot
from tests.machine.twin import Twin

A, B, ROLL, END_TURN, LED = 17, 27, 23, 24, {"P": 5, "C": 6}
COUNTS = 400
CONFIG = f"[encoder]\ncounts = {COUNTS}\n[outputs]\nled_p = 5\nled_c = 6\n"
# The `kaitenban` command, on the same fake chip as the service.
KAITENBAN = "env $(cat /etc/default/kaitenban) kaitenban"

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def booted():
    pictures = DISK.parent / "emulated"
    pictures.mkdir(exist_ok=True)
    with boot(pictures) as guest:
        guest.until(lambda: guest.service("ActiveState") == "active", "the start at boot")
        yield guest


@pytest.fixture
def guest(booted):
    """With the game stopped, and nothing left of the test before."""
    booted.reset()
    yield booted
    assert "Traceback" not in booted.log()


def start(guest, config=CONFIG, command=None):
    guest.write("/etc/kaitenban/config.toml", config)
    if command:
        program = "/opt/kaitenban/current/bin/kaitenban"
        guest.write(guest.OVERRIDE, f"[Service]\nExecStart=\nExecStart={program} {command}\n")
        guest.run("systemctl daemon-reload")
    guest.run("systemctl start kaitenban")


def start_a_game(guest, twin, table):
    def round_is_open():  # Start stores the campaign first, and then its round
        campaign = guest.state()["campaign"]
        return campaign and campaign["next"] != {"do": "round"}

    twin.tap("Start")
    guest.until(round_is_open, "the first round's dice")
    twin.take_over_the_games()
    twin.tap("Start game 1")
    guest.match_when(bool, "the game's start")
    twin.take_over_the_games()  # who begins is drawn by lot
    table.wait(seconds=6, frame=0.5)  # and announced
    twin.line_up()


def roll_until_the_table_must_turn(guest, table):
    for count in range(1, 40):
        guest.chip("press", ROLL)
        match = guest.match_when(lambda match, n=count: len(match["rolls"]) == n, "a roll")
        table.press_roll(lands_on=match["rolls"][-1]["face"])
        if match["pending"]:
            return match
        time.sleep(3)  # the button is deaf while the die tumbles
    pytest.fail("The die is always blank.")


def test_a_game_is_played_by_hand_and_killed_and_resumed(window, guest, table, screen):
    start(guest)
    twin = Twin(guest, screen)
    twin.looks_the_same("1-set-up")
    assert not guest.has_cursor()
    guest.until(lambda: guest.nudge_mouse() or guest.has_cursor(), "a cursor for the mouse")
    start_a_game(guest, twin, table)
    twin.looks_the_same("2-table")

    guest.chip("wait_until_watched", A, B, ROLL, END_TURN)
    rolled = roll_until_the_table_must_turn(guest, table)
    face = rolled["rolls"][-1]["face"]
    seats = {"P": 1, "C": 2}[face]
    table.wait(seconds=1)
    twin.looks_the_same("3-rotation")
    assert rolled["piles"] == [0, 1, 2, 3]
    assert guest.until(lambda: guest.chip("output", LED[face]), "the face's LED")

    guest.chip("turn", A, B, seats * COUNTS // 4, 100)
    turned = guest.match_when(lambda match: not match["pending"], "the rotation")
    assert turned["piles"] == {"P": [1, 2, 3, 0], "C": [2, 3, 0, 1]}[face]
    table.turn_and_rest(degrees=90 * seats)
    table.wait(seconds=4, frame=0.5)
    twin.looks_the_same("4-turned")

    before = guest.state()["campaign"]
    twin.tap("seat 1", "out", "eliminate", "skip")
    for seat in (3, 0):
        twin.tap(f"seat {seat}", "out", "eliminate")
    assert guest.match_when(lambda match: match["over"], "the end")["places"] == [2, 4, 1, 3]
    after = guest.state()
    assert (before["turn"], after["campaign"]["turn"]) == (1, 5)  # a game is half an evening
    assert after["campaign"]["pieces"] != before["pieces"]
    twin.take_over_the_games()
    twin.looks_the_same("5-result")
    assert screen.showing == "result"
    assert not guest.has_cursor()

    killed = guest.service("MainPID")
    guest.run("systemctl kill --signal KILL kaitenban")
    guest.until(lambda: guest.service("MainPID") not in (killed, "0"), "the restart")
    guest.until(lambda: guest.service("ActiveState") == "active", "the first frame")
    twin.looks_the_same("6-resumed")
    assert guest.state() == after
    twin.tap("Next game", "Start game 2")
    first = guest.match_when(lambda match: not match["over"], "the next game")["turn_seat"]
    guest.chip("wait_until_watched", END_TURN)
    time.sleep(1)
    guest.chip("press", END_TURN)
    ended = guest.match_when(lambda match: match["turn_seat"] != first, "End turn")
    assert (ended["round"], (ended["turn_seat"] - first) % 2) == (2, 1)
    assert guest.service("NRestarts") == "1"


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_each_tap_counts_once_even_beside_a_palm(window, guest, table, screen, rotation):
    config = f"{CONFIG}[screen]\nrotation = {rotation}\n"
    start(guest, config)
    table.config_file.write_text(config)
    screen.restart()
    twin = Twin(guest, screen, rotation)
    twin.looks_the_same(f"rotation-{rotation}")
    start_a_game(guest, twin, table)
    twin.tap("seat 2", "shields −")
    guest.fingers((0, twin.place("out")))  # a palm comes down on a button, and stays
    twin.tap("shields −", "shields −", "close")
    guest.fingers((0, None))
    first = table.match.turn_seat
    twin.tap("End turn")  # once this has arrived, so has every tap before it
    match = guest.match_when(lambda match: match["turn_seat"] != first, "End turn")
    assert (match["shields"], match["turn_seat"]) == ([7, 7, 4, 7], table.match.turn_seat)
    assert not guest.has_cursor()


def status_is(guest, text):
    guest.until(lambda: text in guest.service("StatusText"), f"the status {text!r}")


def served(guest):
    return json.loads(guest.get("http://127.0.0.1:8080/api/state"))["ok"]


def test_a_table_waits_for_its_screen_and_outlives_its_cable(window, guest, table, screen):
    guest.plug(False)
    start(guest, command="table --fullscreen --web --port 8080")
    status_is(guest, "No screen is connected")
    assert served(guest)
    process = guest.service("MainPID")
    time.sleep(40)  # longer than the watchdog waits
    guest.plug(True)
    twin = Twin(guest, screen)
    twin.looks_the_same("late")
    start_a_game(guest, twin, table)

    guest.chip("wait_until_watched", END_TURN)
    guest.plug(False)
    status_is(guest, "unplugged")
    first = table.match.turn_seat
    guest.chip("press", END_TURN)
    table.press("end_turn")
    guest.match_when(lambda match: match["turn_seat"] != first, "End turn with no screen")
    assert served(guest)
    guest.plug(True)
    twin.tap("seat 0")
    twin.looks_the_same("plugged-in-again")
    assert (guest.service("MainPID"), guest.service("StatusText")) == (process, "")


def test_a_kiosk_is_the_hub_while_it_names_each_cause_in_turn(guest):
    library = "/usr/lib/x86_64-linux-gnu/libgbm.so.1"
    guest.plug(False)
    guest.run(f"mv {library} /tmp")
    try:
        start(guest, command="kiosk --fullscreen --web --port 8080")
        status_is(guest, "sudo apt install libgbm1")
    finally:
        guest.run(f"mv /tmp/{Path(library).name} {library}")
    status_is(guest, "No screen is connected")
    assert served(guest)
    assert guest.run("cat /var/lib/kaitenban/event/port") == "8080"
    guest.run("systemctl stop kaitenban")
    assert (guest.service("Result"), guest.service("ExecMainStatus")) == ("success", "0")
    guest.run("test ! -e /var/lib/kaitenban/event/port")

    guest.run("systemctl start kaitenban")
    guest.run("systemd-run --unit other --property StandardInput=file:/dev/dri/card0 sleep 900")
    guest.run("chmod 600 /dev/dri/card0")
    guest.plug(True)
    status_is(guest, "that takes the group video")
    guest.screenshot("cause-on-the-console")
    guest.run("chmod 660 /dev/dri/card0")
    status_is(guest, "Another program has the screen")
    guest.run("systemctl stop other")
    guest.until(lambda: is_a_picture(guest.screenshot("kiosk")), "the kiosk's picture")
    assert served(guest)
    assert guest.service("NRestarts") == "0"


def is_a_picture(screenshot):
    """And not a console's text."""
    return screenshot.getcolors(maxcolors=256) is None


def doctor(guest, tap=None):
    """The verdict and the text on each topic. The red circle is tapped at `tap(place)`."""
    command = shlex.quote(
        f"{KAITENBAN} doctor >/tmp/doctor.part 2>&1; mv /tmp/doctor.part /tmp/doctor"
    )
    guest.run(f"rm -f /tmp/doctor; systemd-run sh -c {command}")
    if tap:
        place = guest.until(lambda: red_circle(guest.screenshot("doctor")), "the red circle")
        guest.tap(tap(*place))
    guest.until(lambda: guest.run("ls /tmp/doctor 2>/dev/null", check=False), "the doctor's end")
    lines = guest.run("cat /tmp/doctor").splitlines()
    return {line[6:15].strip(): f"{line[:6].strip()}: {line[15:]}" for line in reversed(lines)}


def red_circle(screenshot):
    small = screenshot.resize((80, 48))
    pixels = ((x, y, *small.getpixel((x, y))) for x in range(80) for y in range(48))
    red = [(x, y) for x, y, r, g, b in pixels if r > 110 and r > 2 * max(g, b)]
    return red and [
        sum(each) / len(red) / size
        for each, size in zip(zip(*red, strict=True), small.size, strict=True)
    ]


def test_the_doctor_finds_the_pins_the_display_and_a_tap(guest):
    said = doctor(guest, tap=lambda x, y: (x, y))
    assert said["GPIO"].startswith("ok: The pins open on /dev/gpiochip13")
    assert said["Display"].startswith("ok: A window opens")
    assert said["Touch"].startswith("ok: A tap on Emulated panel reached the window")


def test_the_doctor_finds_a_panel_upside_down_and_a_pin_taken(guest):
    guest.chip("give_to_driver", A, "spi1 CS1")
    try:
        said = doctor(guest, tap=lambda x, y: (1 - x, 1 - y))
    finally:
        guest.chip("give_to_driver", A, None)
    assert said["GPIO"].startswith("FAULT")
    assert "spi1 CS1" in said["GPIO"]
    assert said["Touch"] == "FAULT: Taps on Emulated panel land turned by 180°."
