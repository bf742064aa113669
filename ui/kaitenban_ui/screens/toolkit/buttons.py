"""A button, and a stepper made of two."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from kaitenban_ui.language import _
from kaitenban_ui.screens.toolkit import colours
from kaitenban_ui.screens.toolkit.box import TOUCH, Box
from kaitenban_ui.screens.toolkit.pen import Pen, Target

Style = Literal["plain", "main", "danger", "chosen"]

_STYLES = {  # fill, edge, text
    "plain": (colours.RAISED, colours.LINE, colours.PAPER),
    "main": (colours.GOLD, colours.mix(colours.GOLD, colours.PAPER, 0.5), colours.INK),
    "danger": (colours.LACQUER, colours.ALERT, colours.PAPER),
    "chosen": (colours.mix(colours.RAISED, colours.GOLD, 0.2), colours.GOLD, colours.PAPER),
    "off": (colours.PANEL, colours.RAISED, colours.mix(colours.LINE, colours.DIM, 0.3)),
}


def button(
    pen: Pen,
    box: Box,
    label: str,
    tap: Callable[[], object] | None,
    style: Style = "plain",
    *,
    detail: str = "",
    size: float = 17,
    keys: Sequence[str] = (),
    name: str = "",
    last_used: float | None = None,
    spoken: str = "",
) -> None:
    """Draw a button. With no `tap` it is greyed out."""
    name = name or label
    fill, edge, ink = _STYLES[style if tap else "off"]
    pen.panel(box, fill, edge, line=2.5 if style == "chosen" else 1)
    inside = box.inset(5, 3)
    if detail:
        long = len(detail) * 9 > inside.w and not pen.fits_one_line(detail, inside.w, 13, False)
        height = min(inside.h, size + (40 if long else 24))
        upper, lower = Box.around(box.centre, inside.w, height).top(size + 6, gap=0)
        pen.text(label, upper, size, ink)
        pen.text(detail, lower, 13, colours.mix(ink, fill, 0.25), bold=False)
    else:
        pen.text(label, inside, size, ink)
    if tap:
        pen.target(Target(name, box, tap, keys, lights_up=True, last_used=last_used, spoken=spoken))


def stepper(
    pen: Pen,
    box: Box,
    value: int,
    step: Callable[[int], object],
    name: str,
    allowed: range = range(100),
) -> None:
    """Draw a count. `step` gets −1 or +1, since `value` may be out of date."""
    less, rest = box.left(TOUCH + 8)
    more, middle = rest.right(TOUCH + 8)
    for where, label, change in ((less, "−", -1), (more, "+", 1)):
        spoken = _("One more") if change > 0 else _("One fewer")
        tap = partial(step, change) if value + change in allowed else None
        button(pen, where, label, tap, size=24, name=f"{name} {label}", spoken=spoken)
    pen.text(str(value), middle, 30, colours.GOLD)
