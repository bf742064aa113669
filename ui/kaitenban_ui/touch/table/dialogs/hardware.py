"""The Hardware settings: everything in the config file that a calibration does not learn."""

import math
from collections.abc import Callable
from functools import partial
from typing import get_args

from msgspec.structs import replace

from kaitenban_ui.language import _
from kaitenban_ui.state.hardware import GPIOS, HardwareSettings, Part, Quarter, SourceName
from kaitenban_ui.touch.table.context import Desk
from kaitenban_ui.touch.table.dialogs.frame import Choice, Option, frame, marked
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import Box
from kaitenban_ui.touch.toolkit.buttons import button
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import hardware_text

TRIAL_SECONDS = 15


def open_hardware(desk: Desk) -> None:
    desk.open(partial(_hardware, desk))


def _hardware(desk: Desk, pen: Pen, screen: Box) -> None:
    settings = desk.scene.hardware
    assert settings is not None
    mounting = settings.mounting
    box = frame(pen, desk, screen, _("Hardware"), 620, 300)
    status, box = box.top(40)
    pen.text(hardware_text.connection(desk.scene), status.inset(4, 0), 17, align="left", bold=False)
    tiles: list[tuple[str, str, Callable[[], object]]] = [
        (_("Calibrate"), _("Turn the table once"), partial(desk.table.calibrate, "begin")),
        (_("Source"), hardware_text.source(settings.source), partial(_ask_source, desk, settings)),
        (_("Pins"), _("For parts on the Pi's own pins"), partial(desk.open, partial(_pins, desk))),
        (_("Language"), "日本語" if desk.language == "ja" else "English", desk.switch_language),
        (_("Screen rotation"), _angle(mounting.rotation), partial(_ask_rotation, desk, settings)),
        (_("Touch rotation"), _angle(mounting.touch_rotation), partial(_ask_touch, desk)),
    ]
    for (label, detail, tap), cell in zip(tiles, box.grid(len(tiles), 2), strict=True):
        button(pen, cell, label, tap, detail=detail)


def _angle(quarter: Quarter | None) -> str:
    return _("Automatic") if quarter is None else f"{quarter}°"


def _ask_source(desk: Desk, settings: HardwareSettings) -> None:
    options = [
        Option(
            hardware_text.source(name),
            partial(desk.table.refit, replace(settings, source=name)),
            _("A Pico if there is one, or else the pins") if name == "auto" else "",
            marked(name == settings.source),
        )
        for name in get_args(SourceName)
    ]
    desk.open(Choice(desk, _("Source"), options))


def _mount(desk: Desk, **changes: Quarter | None) -> None:
    if settings := desk.scene.hardware:
        desk.table.refit(replace(settings, mounting=replace(settings.mounting, **changes)))


def _ask_rotation(desk: Desk, settings: HardwareSettings) -> None:
    present = settings.mounting.rotation
    options = [
        Option(_angle(each), partial(_mount, desk, rotation=each), style=marked(each == present))
        for each in (None, *get_args(Quarter))
    ]
    desk.open(Choice(desk, _("Screen rotation"), options, across=5))


def _ask_touch(desk: Desk) -> None:
    options = [
        Option(
            _angle(each),
            partial(_try_touch, desk, each),
            style=marked(each == desk.touch_rotation),
        )
        for each in get_args(Quarter)
    ]
    text = _("Touches turn with the picture. Change this only if they land in the wrong place.")
    desk.open(Choice(desk, _("Touch rotation"), options, text, across=4))


def _try_touch(desk: Desk, quarter: Quarter) -> None:
    """A wrong choice would leave no way to tap back, so it lapses unless it is kept."""
    until = desk.table.now() + TRIAL_SECONDS

    def keep() -> None:
        _mount(desk, touch_rotation=quarter)
        desk.close()

    def trial(pen: Pen, screen: Box) -> None:
        def count_down(left: int) -> None:
            text = _("Tap Keep to keep it. It goes back in {n} s.", n=max(left, 0))
            pen.text(text, words, 19)

        # Off the middle, which every rotation leaves where it is.
        words, corner = frame(pen, desk, screen, _("Touch rotation"), 620, 250).top(170)
        button(pen, corner.left(200)[0], _("Keep"), keep, "main", size=22)
        pen.live(lambda: math.ceil(until - desk.table.now()), count_down)

    desk.open(trial)
    desk.touch_trial = (trial, quarter, until)


def _pins(desk: Desk, pen: Pen, screen: Box) -> None:
    settings = desk.scene.hardware
    assert settings is not None
    box = frame(pen, desk, screen, _("Pins (BCM numbers)"), 620, 250)
    for (part, pin), cell in zip(settings.pins.items(), box.grid(9, 3), strict=True):
        detail = _("Not fitted") if pin is None else f"GPIO {pin}"
        ask = partial(desk.open, partial(_choose_pin, desk, settings, part))
        button(pen, cell, hardware_text.part(part), ask, detail=detail)


def _choose_pin(desk: Desk, settings: HardwareSettings, part: Part, pen: Pen, screen: Box) -> None:
    users = {pin: user for user, pin in settings.pins.items() if pin is not None}

    def choose(pin: int | None) -> None:
        pins = settings.pins | {part: pin}
        if pin in users and users[pin] != part:  # the two change places
            pins[users[pin]] = settings.pins[part]
        desk.table.refit(replace(settings, pins=pins))
        desk.close()

    box = frame(pen, desk, screen, hardware_text.part(part), 740, 310)
    note, box = box.bottom(24)
    pen.text(_("The pins take 3.3 V only."), note, 15, colours.ALERT, bold=False)
    choices = (*GPIOS, None)
    for pin, cell in zip(choices, box.grid(len(choices), 7), strict=True):
        label = _("Not fitted") if pin is None else str(pin)
        detail = hardware_text.part(users[pin]) if pin in users else ""
        style = marked(pin == settings.pins[part])
        button(pen, cell, label, partial(choose, pin), style, detail=detail)
