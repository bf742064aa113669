"""Checks of the two sources: the Pi's pins, and a Pico's serial port."""

import importlib.metadata
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from kaitenban.doctor.machine import Finding, Machine, join_group
from kaitenban.userfiles.config import Config
from kaitenban_device import link
from kaitenban_device.gpiochip import chip_path
from kaitenban_device.pin_factory import NO_LGPIO
from kaitenban_device.pins import open_pins
from kaitenban_device.source import PinsUnavailable, Reading, Source, Unavailable
from kaitenban_ui.language import _
from kaitenban_ui.views.machine import hardware_text

ANSWER_SECONDS = 1.5
STOP_THE_GAME = "Close that program. On the appliance: `sudo systemctl stop kaitenban`."
INSTALL_FIRMWARE = "Run `kaitenban firmware install`."


def gpio(config: Config) -> Iterator[Finding]:
    if config.source in ("pico", "none"):
        yield Finding("ok", f"Not used, since the source is {config.source}.")
        return
    try:
        with closing(open_pins(config)) as pins:
            reading = pins.read()
    except PinsUnavailable as error:
        yield _pins_fault(error)
        return
    except Unavailable:
        yield Finding("ok", "This machine has no GPIO.")
        return
    used = ", ".join(f"{line} on {pin}" for line, pin in config.inputs.items())
    chip = "" if pins.chip is None else f" on {chip_path(pins.chip)}"
    yield Finding("ok", f"The pins open{chip}: {used or 'none is an input'}.")
    yield from of_reading(reading)


def _pins_fault(error: PinsUnavailable) -> Finding:
    if error.cause == "no_library":
        return _no_lgpio()
    free_the_pin = (
        "Choose another pin under Menu > Hardware, or close that program, or switch that "
        "interface off in /boot/firmware/config.txt."
    )
    fixes = {
        "no_gpio": "Use a Pico, or play by touch: set Source to Automatic under Menu > Hardware.",
        "no_chip": "Use Raspberry Pi OS's own kernel.",
        "denied": join_group("gpio"),
        "busy": free_the_pin if error.driver else STOP_THE_GAME,
        "error": "Restart the machine. Play can go on by touch, or with a Pico.",
    }
    return Finding("FAULT", f"The pins cannot be opened. {error}", fixes[error.cause])


def _no_lgpio() -> Finding:
    install = "`sudo apt install python3-lgpio`"
    try:
        version = importlib.metadata.version("lgpio")
    except importlib.metadata.PackageNotFoundError:
        fix = f"Run {install}, and use a virtual environment made with --system-site-packages."
        return Finding("FAULT", NO_LGPIO, fix)
    fix = f"Run `pip uninstall lgpio`, then {install}."
    return Finding("FAULT", f"The installed lgpio {version} is an empty package.", fix)


def of_reading(reading: Reading) -> Iterator[Finding]:
    """What one reading says of the AS5600's magnet, and of the buttons."""
    magnet = {
        "weak": Finding(
            "note", _("The magnet is too weak or too far."), _("Bring it to within 1 or 2 mm.")
        ),
        "strong": Finding(
            "note", _("The magnet is too strong or too near."), _("Move it 1 mm further off.")
        ),
        "no_magnet": Finding(
            "FAULT",
            _("The AS5600 sees no magnet."),
            _("Centre a diametrically magnetised magnet 1 to 2 mm over the chip."),
        ),
        "no_answer": Finding(
            "FAULT", _("The AS5600 has stopped answering."), _("Check its four wires.")
        ),
    }
    if reading.status in magnet:
        yield magnet[reading.status]
    for button in sorted(reading.held):
        text = _("The {name} button reads as pressed.", name=hardware_text.part(button))
        yield Finding("note", text, _("If nobody is pressing it, use its normally open contacts."))


def serial(machine: Machine, config: Config) -> Iterator[Finding]:
    if config.source in ("pins", "none"):
        yield Finding("ok", f"Not used, since the source is {config.source}.")
        return
    ports = [config.pico.port] if config.pico.port else link.pico_ports()
    for port in ports:
        yield from _port(machine, port, config)
    if not ports:
        fix = "If there should be one: use a cable that carries data, and put MicroPython on it."
        yield Finding("FAULT" if config.source == "pico" else "note", "No Pico is plugged in.", fix)


def _port(machine: Machine, port: str, config: Config) -> Iterator[Finding]:
    if machine.linux and (denied := machine.denied(Path(port), "dialout")):
        yield denied
        return
    if users := machine.users_of(Path(port)):
        yield Finding("FAULT", f"{port} is in use by {', '.join(users)}.", STOP_THE_GAME)
        return
    try:
        link.open_port(port, wait=0).close()
    except link.PORT_ERRORS as error:
        if machine.linux and not Path(port).exists():
            yield Finding("FAULT", f"There is no {port}.", "Plug it in, or remove `port`.")
        else:
            yield Finding("FAULT", f"{port} is in use, or cannot be opened: {error}", STOP_THE_GAME)
        return
    with closing(link.PicoLink(lambda: [port], config.pico.swap_buttons).start()) as board:
        try:
            reading = first_reading(board)
        except Unavailable as error:
            yield Finding("FAULT", str(error), INSTALL_FIRMWARE)
            return
    yield Finding("ok", f"A Kaitenban Pico answers on {port}; its sensor is an {reading.sensor}.")
    yield from of_reading(reading)


def first_reading(source: Source) -> Reading:
    deadline = time.monotonic() + ANSWER_SECONDS
    while True:
        try:
            return source.read()
        except Unavailable:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)
