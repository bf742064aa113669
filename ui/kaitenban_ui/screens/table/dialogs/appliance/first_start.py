"""A new card's questions: the language, which way is up, the sensor, and a backup to restore."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from kaitenban_ui.language import Language, _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.appliance.outcome import awaiting, parts
from kaitenban_ui.screens.table.dialogs.frame import Option
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pen, button, colours
from kaitenban_ui.state.hardware import Part, SourceName

RING_PINS: dict[Part, int | None] = {"a": 17, "b": 27, "index": 22}
ENCODER_PINS: dict[Part, int | None] = {**RING_PINS, "index": None}
Page = tuple[str, str, Sequence[Option]]


class FirstStart:
    """One question at a time. Each answer is kept at once, and can be changed later in Settings."""

    def __init__(self, context: Context) -> None:
        self._context, self.step = context, 0
        self._pages = (self._language, self._upright, self._sensor, self._restore)

    def __call__(self, pen: Pen, screen: Box) -> None:
        pen.panel(screen.inset(4), colours.PANEL, colours.GOLD, radius=12)
        top, box = screen.inset(20, 14).top(TOUCH)
        corner, top = top.right(96)
        title, text, options = self._pages[min(self.step, len(self._pages) - 1)]()
        if self.step:
            button(pen, corner, _("Back"), partial(self._go, self.step - 1), keys=["escape"])
        else:
            off = partial(self._context.table.update, lambda now: now._replace(power="off"))
            button(pen, corner, _("Shut down"), off, size=15)
        pen.text(f"{self.step + 1}/{len(self._pages)}  {title}", top, 26, colours.GOLD, "left")
        bar, box = box.bottom(84 * ((len(options) + 1) // 2), gap=12)
        if self._pages[self.step] == self._upright:
            arrow, box = box.top(110)
            x, y = arrow.centre
            pen.polygon([(x, y - 45), (x - 55, y + 45), (x + 55, y + 45)], colours.GOLD)
        pen.text(text, box, 21, bold=False)
        for option, cell in zip(options, bar.grid(len(options), 2), strict=True):
            button(pen, cell, option.label, option.tap, option.style, detail=option.detail, size=21)

    def _go(self, step: int) -> None:
        self.step = step

    def _language(self) -> Page:
        def choose(language: Language) -> None:
            self._context.use_language(language)
            self._go(1)

        options = [
            Option("日本語", partial(choose, "ja")),
            Option("English", partial(choose, "en")),
        ]
        return "言語 · Language", "回転盤へようこそ。\nWelcome to Kaitenban.", options

    def _upright(self) -> Page:
        def turn_over() -> None:
            if settings := context.scene.hardware.settings:
                over = replace(settings.mounting, rotation=(context.display.rotation() + 180) % 360)
                context.table.refit(replace(settings, mounting=over))

        context = self._context
        options = [
            Option(_("Turn it over"), turn_over),
            Option(_("It points up"), partial(self._go, 2), style="main"),
        ]
        return _("Which way is up?"), _("Stand the screen as you will use it."), options

    def _sensor(self) -> Page:
        def fit(source: SourceName, pins: dict[Part, int | None], calibrates: bool = True) -> None:
            if settings := context.scene.hardware.settings:
                context.table.refit(replace(settings, source=source, pins=settings.pins | pins))
            if calibrates:
                context.table.calibrate("begin")
            self._go(3)

        context = self._context
        none = partial(fit, "auto", dict.fromkeys(RING_PINS), False)
        options = [
            Option(_("No sensor"), none, _("Tap Confirm")),
            Option(_("The paper ring"), partial(fit, "pins", RING_PINS), _("Three light sensors")),
            Option(_("An encoder"), partial(fit, "pins", ENCODER_PINS), _("On the Pi's pins")),
            Option("Pico", partial(fit, "pico", ENCODER_PINS), _("On a USB cable")),
        ]
        return _("Sensor"), _("What tells this table how far it has turned?"), options

    def _restore(self) -> Page:
        controls = parts(self._context)[0]
        restore = awaiting(self._context, _("Restore"), partial(controls.list_files, "restore"))
        options = [
            Option(_("Restore"), restore, _("From a USB stick")),
            Option(_("Start afresh"), controls.end_first_start, style="main"),
        ]
        text = _("Do you have a backup, from another card or from a phone? Plug its stick in.")
        return _("Earlier games"), text, options
