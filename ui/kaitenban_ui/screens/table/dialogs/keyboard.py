"""Typing a name or a password: keys on the screen, or a real keyboard."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from kaitenban_engine.names import MAX_NAME_LENGTH, same_name
from kaitenban_ui.language import _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option, frame, marked
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pager, Pen, button, colours
from kaitenban_ui.screens.toolkit.facing import facing
from kaitenban_ui.views.table import kana, setup

KEY_GAP = 4


class Typing(NamedTuple):
    """Something to type that is no name, and so is kept exactly as it is typed."""

    layouts: Mapping[str, tuple[str, ...]]
    longest: int
    problem: Callable[[str], str | None]
    """Why the finished text will not do."""


class Keyboard:
    """A dialog for typing a name. `known` names can be picked instead.

    Where a name is `required`, Done with none only closes the dialog.
    """

    def __init__(
        self,
        context: Context,
        prompt: str,
        done: Callable[[str], None],
        text: str = "",
        known: Sequence[str] = (),
        typing: Typing | None = None,
        required: bool = False,
    ) -> None:
        self._context, self.prompt, self._done, self._known = context, prompt, done, known
        self.text, self.composing, self._required = text, "", required
        self.box: Box | None = None
        self._untouched = True  # the first key replaces the old name, as if it were selected
        self._problem: str | None = None
        self._typing, self._layouts = typing, typing.layouts if typing else kana.LAYOUTS
        self._layout = "abc" if typing else "かな" if context.language == "ja" else "ABC"

    def open(self) -> None:
        self._context.navigation.open(self)

    def type(self, typed: str) -> None:
        text = self._kept() + typed
        if self._typing:
            self._set(text[: self._typing.longest])
        elif not (problem := setup.name_problem(text)):
            self._set(text)
        else:
            self._problem = problem

    def set_text(self, text: str) -> None:
        self._set(text)
        self._problem = setup.name_problem(text)

    def _kept(self) -> str:
        return "" if self._untouched else self.text

    def _done_tapped(self) -> None:
        """Finish, if the name is valid. What the IME has not converted yet is part of it."""
        if self.composing:
            self.type(self.composing)
        if self._typing:
            self._problem = self._typing.problem(self.text)
            if not self._problem:
                self._finish(self.text)
        elif self.text.strip() and not same_name(self.text):
            self._problem = _("A name needs a character that can be seen.")
        elif not (setup.name_problem(self.text) or (self.composing and self._problem)):
            self._finish(self.text)

    def _set(self, text: str) -> None:
        self.text, self._untouched, self._problem = text, False, None

    def _key(self, character: str) -> None:
        self.type(character)
        if self._layout == "ABC" and len(self.text) == 1 and not self._typing:
            self._layout = "abc"

    def _finish(self, text: str) -> None:
        self._context.navigation.close()
        text = text if self._typing else text.strip()
        if text or not self._required:
            self._done(text)

    def __call__(self, pen: Pen, screen: Box) -> None:
        if self._context.display.has_keyboard:
            self._draw_without_keys(pen, screen)
            return
        pen.panel(screen.inset(4), colours.PANEL, colours.LINE, radius=12)
        top, box = screen.inset(12).top(64)
        self._draw_field(pen, top)
        bar, box = box.bottom(TOUCH + 8)
        side, box = box.right(96)
        rows = self._layouts[self._layout]
        sideways = screen.is_tall
        # Sideways, each column of the kana chart becomes a row.
        lines = zip(*rows, strict=True) if sideways and not rows[0].isascii() else rows
        characters = "".join(map("".join, lines))
        keys = box.grid(len(characters), 5 if sideways else 10, KEY_GAP)
        for character, cell in zip(characters, keys, strict=True):
            button(pen, cell, character, partial(self._key, character), size=26)

        erase, space, *marks = side.rows(5, KEY_GAP)
        button(pen, erase, _("Delete"), lambda: self._set(self.text[:-1]), keys=["backspace"])
        button(pen, space, _("Space"), partial(self.type, " "))
        examples = ("か→が", "は→ぱ", "つ→っ")
        for mark, cell, label in zip(kana.MODIFIERS, marks, examples, strict=True):
            changed = kana.modify(self.text, mark)
            tap = partial(self._set, changed) if changed != self.text else None
            if not rows[0].isascii():
                button(pen, cell, label, tap, name=mark)

        done, bar = bar.right(96 if sideways else 170)
        button(pen, done, _("Done"), self._done_tapped, "main", keys=["enter"])
        *tabs, remembered = bar.columns(len(self._layouts) + 1)
        for name, cell in zip(self._layouts, tabs, strict=True):
            use = partial(setattr, self, "_layout", name)
            button(pen, cell, name, use, marked(name == self._layout))
        if self._known:
            button(pen, remembered, _("Earlier names"), self._offer_known, size=15)

    def _draw_without_keys(self, pen: Pen, screen: Box) -> None:
        """Draw the field alone, upright and at the top, clear of the phone's own keyboard."""
        with facing(pen, screen, 0) as room:
            box = Box.around(room.centre, min(room.w, 620), room.h).top(3 * TOUCH + 12)[0].inset(4)
            pen.panel(box, colours.PANEL, colours.LINE, radius=12)
            hint, box = box.inset(10, 6).top(22, gap=2)
            colour = colours.ALERT if self._problem else colours.DIM
            pen.text(self._problem or self.prompt, hint, 16, colour, "left", bold=False)
            bar, field = box.bottom(TOUCH)
            self.box = pen.upright(field._replace(h=TOUCH))
            cancel, *known, done = bar.columns(3 if self._known else 2)
            button(pen, cancel, _("Cancel"), self._context.navigation.close, keys=["escape"])
            for cell in known:
                button(pen, cell, _("Earlier names"), self._offer_known, size=15)
            button(pen, done, _("Done"), self._done_tapped, "main", keys=["enter"])

    def _draw_field(self, pen: Pen, box: Box) -> None:
        corner, field = box.right(96)
        button(pen, corner, _("Cancel"), self._context.navigation.close, keys=["escape"])
        if self._context.display.kanji and self._layout == "かな":
            corner, field = field.right(72)
            convert = self._offer_kanji if kana.reading(self.text) else None
            button(pen, corner, "変換", convert, "chosen", size=20)
        pen.panel(field, colours.INK, colours.ALERT if self._problem else colours.GOLD)
        hint, line = field.inset(10, 5).top(17, gap=2)
        colour = colours.ALERT if self._problem else colours.DIM
        pen.text(self._problem or self.prompt, hint, 13, colour, "left", bold=False)
        longest = self._typing.longest if self._typing else MAX_NAME_LENGTH
        pen.text(f"{len(self.text)}/{longest}", hint, 13, colours.DIM, "right", False)
        if self.composing:
            self._draw_composing(pen, line)
        else:
            ink = colours.DIM if self._untouched else colours.PAPER
            pen.text(f"{self.text}|", line, 26, ink, "left")

    def _draw_composing(self, pen: Pen, line: Box) -> None:
        """Draw the IME's text underlined. The start of a long name makes room for it."""
        kept, width = self._kept(), min(pen.text_width(self.composing, 26) + 2, line.w)
        while kept and pen.text_width(kept, 26) + 2 + width > line.w:
            kept = kept[1:]
        before, rest = line.left(pen.text_width(kept, 26) + 2, gap=0)
        pen.text(kept, before, 26, align="left")
        pen.text(self.composing, rest, 26, colours.GOLD, "left")
        pen.line([(rest.x, line.y + line.h), (rest.x + width, line.y + line.h)], colours.GOLD, 2)

    def _offer_kanji(self) -> None:
        def draw(pen: Pen, screen: Box) -> None:
            box = frame(pen, navigation, screen, self.text, 740, 360)
            for text, cell in pager.show(pen, box, found, 60, 2 if box.is_tall else 4):
                button(pen, cell, text, partial(take, text), size=24)

        def take(text: str) -> None:
            navigation.close()
            self._set(text)

        navigation, pager, spellings = (
            self._context.navigation,
            Pager(),
            self._context.display.kanji,
        )
        converted = kana.conversions(self.text, spellings) if spellings else []
        if found := [each for each in converted if not setup.name_problem(each)]:
            navigation.open(draw)
        else:
            self._problem = _("The dictionary has no kanji for that. Try one kanji at a time.")

    def _offer_known(self) -> None:
        options = [Option(name, partial(self._finish, name)) for name in self._known]
        Choice(self._context.navigation, _("Earlier names"), options, across=3).open()
