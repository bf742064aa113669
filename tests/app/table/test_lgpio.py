"""The Pi's pins through the real lgpio and gpiozero, over a fake chip."""

import errno
import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.fake_chip import PI_3, PI_4, FakePi, build

pytestmark = pytest.mark.skipif(
    not (find_spec("lgpio") or os.environ.get("CI")),
    reason="needs lgpio, which has wheels for Linux up to Python 3.12",
)


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Start a function of `on_lgpio` on a fake Pi, in a folder where nothing can be written."""
    library = build(tmp_path_factory.mktemp("shim"))

    def start(pi, function, *arguments, **variables):
        ours = {"PYTHONPATH": str(Path(__file__).parents[3]), **pi.environment(library)}
        return subprocess.Popen(
            [sys.executable, "-m", "tests.app.table.on_lgpio", function, json.dumps(arguments)],
            env=os.environ | ours | variables,
            cwd="/proc",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    return start


@pytest.fixture
def run(start):
    def run(*arguments, **variables):
        with start(*arguments, **variables) as process:
            try:
                answer = process.communicate(timeout=90)[0]
            finally:
                process.kill()
        assert process.returncode == 0
        return json.loads(answer)

    return run


@pytest.fixture
def pi(tmp_path):
    return FakePi(tmp_path)


def assert_explained(said, screen, doctor):
    notice, finding = said
    assert screen in notice
    assert finding.startswith("FAULT")
    assert doctor in finding


def test_a_pi_5_plays_by_button_encoder_and_leds_until_its_chip_goes(pi, run):
    for other in (0, 4):
        pi.add_chip(other, "gpio-brcmstb@107d508500")
    pi.add_chip(13)
    assert "The pins cannot be read: error: 'bad " in run(pi, "plays", 13)


@pytest.mark.parametrize(("number", "board"), [(0, ()), (4, ()), (1, (PI_4,)), (0, (PI_3,))])
def test_the_chip_is_found_by_its_label(tmp_path, run, number, board):
    pi = FakePi(tmp_path, *board)
    pi.add_chip(0, "raspberrypi-exp-gpio")
    pi.add_chip(2, "ftdi-cbus").refuse(errno.EACCES)
    pi.add_chip(number)
    assert run(pi, "opens") == ["LGPIOFactory", number]


def test_a_factory_that_is_asked_for_is_used(pi, run):
    pi.add_chip(11)
    assert run(pi, "opens", GPIOZERO_PIN_FACTORY="mock") == ["MockFactory", None]
    assert run(pi, "opens", GPIOZERO_PIN_FACTORY="lgpio") == ["LGPIOFactory", 11]


def test_a_forbidden_chip_is_named_and_no_other_is_taken_for_it(pi, run):
    pi.add_chip(0, "gpio-brcmstb@107d508500")
    pi.add_chip(15).refuse(errno.EACCES)
    assert_explained(run(pi, "explains"), "group gpio", "gpiochip15. Run `sudo usermod -aG gpio ")
    assert run(pi, "opens") is None


def test_a_kernel_without_the_chip(pi, run):
    pi.add_chip(0, "gpio-brcmstb@107d508500")
    assert_explained(run(pi, "explains"), "no GPIO chip", "only gpio-brcmstb")


def test_a_chip_that_fails_gives_the_systems_reason(pi, run):
    pi.add_chip(0).refuse(errno.ENODEV)
    assert_explained(run(pi, "explains"), "gpiochip0: No such device", "gpiochip0: No such device")


def test_a_missing_library(pi, run):
    pi.add_chip(0)
    said = run(pi, "explains", "auto", "lgpio")
    assert_explained(said, "Install python3-lgpio", "apt install python3-lgpio")


def test_a_pin_that_a_driver_has(pi, run):
    pi.add_chip(0).give_to_driver(19, "spi1 CS0")
    assert_explained(run(pi, "explains"), "GPIO 19 is in use by spi1 CS0", "config.txt")


def test_pins_that_another_game_has(pi, start, run):
    chip = pi.add_chip(0)
    with start(pi, "holds") as other:
        chip.wait_until_watched(17, 24)
        said = run(pi, "explains")
        other.communicate(timeout=30)
    assert_explained(said, "GPIO 17 is in use by another program", "systemctl stop kaitenban")


def test_the_pins_open_by_themselves_once_they_can(pi, run):
    pi.add_chip(0).refuse(errno.EACCES)
    before, after = run(pi, "recovers")
    assert ("group gpio" in before, after) == (True, "")


def test_a_laptop_is_quiet_about_its_own_chip_unless_pins_are_asked_for(tmp_path, run):
    laptop = FakePi(tmp_path, board=None)
    laptop.add_chip(0, "INT34C5:00").refuse(errno.EACCES)
    notice, finding = run(laptop, "explains")
    assert (notice, finding.strip()) == ("", "ok This machine has no GPIO.")
    assert_explained(run(laptop, "explains", "pins"), "has no GPIO pins", "has no GPIO")
