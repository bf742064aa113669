"""Check this table: `doctor`'s findings, and the pins as they change."""

from functools import partial

from kaitenban_ui.language import _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.appliance.outcome import awaiting, parts
from kaitenban_ui.screens.table.dialogs.frame import frame
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pager, Pen, button, colours
from kaitenban_ui.state.appliance import LivePins
from kaitenban_ui.state.hardware import Part
from kaitenban_ui.views.machine import hardware_text

LINES: dict[str, Part] = {"A": "a", "B": "b", "Z": "index", "R": "roll", "E": "end_turn"}


def open_check(context: Context) -> None:
    parts(context)[0].check()
    context.navigation.open(CheckDialog(context))


class CheckDialog:
    """While it is in view the buttons only light their lamps, and play nothing."""

    def __init__(self, context: Context) -> None:
        self._context, self._pager = context, Pager()

    def __call__(self, pen: Pen, screen: Box) -> None:
        context, (controls, state) = self._context, parts(self._context)
        box = frame(pen, context.navigation, screen, _("Check this table"), 760, 370)
        side, box = box.right_or_bottom(250 if box.is_tall else 210, gap=12)
        verdicts = {"ok": "OK", "note": _("Note"), "FAULT": _("Fault")}
        if state.findings:
            lines = [(verdicts[each.verdict], each.text) for each in state.findings]
            self._pager.lines(pen, box, lines)
        else:
            pen.text(_("Wait a moment…"), box, 22, colours.DIM)
        bar, side = side.bottom(TOUCH)
        label, task = _("Save a report"), partial(controls.do, "report")
        if context.scene.hardware.fault == "firmware":
            label, task = _("Install the firmware"), partial(controls.do, "firmware")
        button(pen, bar, label, awaiting(context, label, task), size=15)
        pen.panel(side, colours.INK)
        pen.live(controls.pins, partial(_draw_pins, pen, side.inset(10, 6)))


def _draw_pins(pen: Pen, box: Box, pins: LivePins | None) -> None:
    if pins is None:
        pen.text(_("Nothing is connected."), box, 17, colours.DIM, bold=False)
        return
    *rows, counts, lost = box.rows(len(LINES) + 2, gap=2)
    for (line, part), row in zip(LINES.items(), rows, strict=True):
        lamp, label = row.left(30)
        is_low = not pins.levels.get(line, 1)
        pen.disc(lamp.centre, 10, colours.GOOD if is_low else colours.PANEL, colours.LINE)
        pen.text(hardware_text.part(part), label, 16, align="left")
    pen.text(_("Counts: {n}", n=pins.counts), counts, 16, colours.GOLD, "left")
    pen.text(_("Missed: {n}", n=pins.lost), lost, 16, colours.DIM, "left", bold=False)
