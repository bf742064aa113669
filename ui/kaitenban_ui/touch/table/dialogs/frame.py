"""The frame that every dialog has, and the two general kinds: a choice and a list."""

import math
from collections.abc import Callable, Container, Sequence
from functools import partial
from typing import NamedTuple

from kaitenban_ui.touch.table.navigation import Navigation
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import GAP, TOUCH, Box
from kaitenban_ui.touch.toolkit.buttons import Style, button
from kaitenban_ui.touch.toolkit.pager import LINE, Pager
from kaitenban_ui.touch.toolkit.pen import Pen, Target

PADDING = 12
TITLE_SPACE = TOUCH + GAP + 2 * PADDING


def frame(pen: Pen, navigation: Navigation, screen: Box, title: str, w: float, h: float) -> Box:
    """Draw a dialog whose contents need `w` by `h`, and return the box for them."""
    box = Box.around(screen.centre, w + 2 * PADDING, h + TITLE_SPACE)
    pen.target(Target("", screen, navigation.close))
    pen.target(Target("", box))
    pen.panel(box, colours.PANEL, colours.mix(colours.GOLD, colours.INK, 0.35), radius=12)
    top, inside = box.inset(PADDING).top(TOUCH)
    corner, top = top.right(TOUCH + 8)
    pen.text(title.replace("\n", ""), top.inset(4, 0), 21, colours.GOLD, "left")
    button(pen, corner, "×", navigation.close, size=22, keys=["escape"], name="close")
    return inside


class Option(NamedTuple):
    """One button of a `Choice`. It is greyed out with no `tap`."""

    label: str
    tap: Callable[[], object] | None
    detail: str = ""
    style: Style = "plain"
    keys: Sequence[str] = ()


class Choice:
    """A dialog of buttons. Tapping one closes the dialog, and then acts."""

    MOST_ROWS = 5

    def __init__(
        self,
        navigation: Navigation,
        title: str,
        options: Sequence[Option],
        text: str = "",
        across: int = 2,
    ) -> None:
        self._navigation, self._title, self._options, self._text = navigation, title, options, text
        self._across = max(min(across, len(options)), math.ceil(len(options) / self.MOST_ROWS))

    def __call__(self, pen: Pen, screen: Box) -> None:
        rows = math.ceil(len(self._options) / self._across)
        tall = any(option.detail for option in self._options)
        text_height = 76 if self._text else 0
        height = min(rows * ((72 if tall else 56) + GAP) - GAP + text_height, 390)
        box = frame(pen, self._navigation, screen, self._title, 620, height)
        if self._text:
            text, box = box.top(text_height - GAP)
            pen.text(self._text, text.inset(4, 0), 17, align="left", bold=False)
        cells = box.grid(len(self._options), self._across)
        for number, (option, cell) in enumerate(zip(self._options, cells, strict=True)):
            tap = partial(self._choose, option.tap) if option.tap else None
            repeated = any(each.label == option.label for each in self._options[:number])
            name = f"{option.label} {number}" if repeated else option.label
            label, style, detail = option.label, option.style, option.detail
            button(pen, cell, label, tap, style, detail=detail, keys=option.keys, name=name)

    def _choose(self, tap: Callable[[], object]) -> None:
        self._navigation.close()
        tap()


def marked(chosen: bool) -> Style:
    return "chosen" if chosen else "plain"


class Pages:
    """A dialog of (heading, text) lines, a page at a time. Those in `undone` are marked so."""

    MOST_HEIGHT = 378

    def __init__(
        self,
        navigation: Navigation,
        title: str,
        lines: Sequence[tuple[str, str]],
        undone: Container[int] = (),
    ) -> None:
        self._navigation, self._title, self._lines, self._undone = navigation, title, lines, undone
        self._pager = Pager()

    def __call__(self, pen: Pen, screen: Box) -> None:
        height = min(LINE * max(len(self._lines), 1), self.MOST_HEIGHT)
        box = frame(pen, self._navigation, screen, self._title, 700, height)
        self._pager.lines(pen, box, self._lines, self._undone)
