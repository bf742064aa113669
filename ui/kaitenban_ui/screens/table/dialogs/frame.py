"""The frame that every dialog has, and the two general kinds: a choice and a list."""

import math
from collections.abc import Callable, Container, Sequence
from functools import partial
from typing import NamedTuple

from kaitenban_ui.language import _
from kaitenban_ui.screens.table.navigation import Navigation
from kaitenban_ui.screens.toolkit import GAP, TOUCH, Box, Pager, Pen, Style, Target, button, colours
from kaitenban_ui.screens.toolkit.pager import line_height

PADDING = 12
TITLE_SPACE = TOUCH + 2 * GAP + PADDING
SIDEWAYS_WIDTH = 400
"""What a dialog has for its contents when it is turned to a short side."""


def frame(pen: Pen, navigation: Navigation, screen: Box, title: str, w: float, h: float) -> Box:
    """Draw a dialog whose contents need `w` by `h`, and return the box that there is room for.

    Turned sideways, one that is too wide is made so much taller that it keeps its area.
    """
    if screen.is_tall:
        h *= max(w / SIDEWAYS_WIDTH, 1)
    w, h = min(w + 2 * PADDING, screen.w - 8), min(h + TITLE_SPACE, screen.h - 2)
    box = Box.around(screen.centre, w, h)
    pen.target(Target("", screen.inset(-TOUCH), navigation.close))
    pen.target(Target("", box))
    pen.panel(box, colours.PANEL, colours.mix(colours.GOLD, colours.INK, 0.35), radius=12)
    top, inside = box.inset(PADDING, GAP)._replace(h=h - GAP - PADDING).top(TOUCH)
    corner, top = top.right(TOUCH + 8)
    pen.text(title.replace("\n", ""), top.inset(4, 0), 21, colours.GOLD, "left")
    close, spoken = navigation.close, _("Close")
    button(pen, corner, "×", close, size=22, keys=["escape"], name="close", spoken=spoken)
    return inside


def width_in(screen: Box, wanted: float) -> float:
    """The width to give `frame`, for a dialog that works out its own height when sideways."""
    return min(wanted, SIDEWAYS_WIDTH) if screen.is_tall else wanted


class Option(NamedTuple):
    """One button of a `Choice`. It is greyed out with no `tap`."""

    label: str
    tap: Callable[[], object] | None
    detail: str = ""
    style: Style = "plain"
    keys: Sequence[str] = ()


class Choice:
    """A dialog of buttons. Tapping one closes the dialog, unless it `stays_open`, and acts."""

    MOST_ROWS = 5

    def __init__(
        self,
        navigation: Navigation,
        title: str,
        options: Sequence[Option],
        text: str = "",
        across: int = 2,
        stays_open: bool = False,
    ) -> None:
        self._stays_open = stays_open
        self._navigation, self._title, self._options, self._text = navigation, title, options, text
        self._across = max(min(across, len(options)), math.ceil(len(options) / self.MOST_ROWS))

    def open(self) -> None:
        self._navigation.open(self)

    def __call__(self, pen: Pen, screen: Box) -> None:
        count, sideways = len(self._options), screen.is_tall
        across = max(min(self._across, 2), math.ceil(count / 12)) if sideways else self._across
        tall = any(option.detail for option in self._options)
        text_height = (110 if sideways else 76) if self._text else 0
        across = 1 if screen.w < SIDEWAYS_WIDTH and tall and count <= 4 else across
        most_rows = (screen.h - TITLE_SPACE - text_height + GAP - 2) // (TOUCH + GAP)
        across = max(across, math.ceil(count / max(most_rows, 1)))
        rows = math.ceil(count / across)
        height = rows * ((72 if tall else 56) + GAP) - GAP + text_height
        width = width_in(screen, 620)
        box = frame(pen, self._navigation, screen, self._title, width, height)
        if self._text:
            text, box = box.top(text_height - GAP)
            pen.text(self._text, text.inset(4, 0), 17, align="left", bold=False)
        cells = box.grid(count, across)
        for number, (option, cell) in enumerate(zip(self._options, cells, strict=True)):
            tap = partial(self._choose, option.tap) if option.tap else None
            repeated = any(each.label == option.label for each in self._options[:number])
            name = f"{option.label} {number}" if repeated else option.label
            label, style, detail = option.label, option.style, option.detail
            button(pen, cell, label, tap, style, detail=detail, keys=option.keys, name=name)

    def _choose(self, tap: Callable[[], object]) -> None:
        if not self._stays_open:
            self._navigation.close()
        tap()


def ask_first(navigation: Navigation, title: str, text: str, action: Option) -> None:
    """Open a dialog that asks before something with large consequences is done."""
    cancel = Option(_("Cancel"), lambda: None)
    Choice(navigation, title, [cancel, action._replace(style="danger")], text).open()


def marked(chosen: bool) -> Style:
    return "chosen" if chosen else "plain"


class Pages:
    """A dialog of (heading, text) lines, a page at a time. Those in `undone` are marked so."""

    def __init__(
        self,
        navigation: Navigation,
        title: str,
        lines: Sequence[tuple[str, str]],
        undone: Container[int] = (),
    ) -> None:
        self._navigation, self._title, self._lines, self._undone = navigation, title, lines, undone
        self._pager = Pager()

    def open(self) -> None:
        self._navigation.open(self)

    def __call__(self, pen: Pen, screen: Box) -> None:
        height = line_height(screen) * max(len(self._lines), 1)
        box = frame(pen, self._navigation, screen, self._title, width_in(screen, 700), height)
        self._pager.lines(pen, box, self._lines, self._undone)
