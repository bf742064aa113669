"""The two ways out of a match: elimination, and time."""

import math
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Match
from kaitenban_ui.language import _
from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs.frame import frame, marked
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import GAP, Box
from kaitenban_ui.touch.toolkit.buttons import button, stepper
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import words

ROW = 54


class Elimination:
    """The dialog that asks who is out, since several may fall together."""

    def __init__(self, context: Context, match: Match, seat: int) -> None:
        self._context, self._match = context, match
        self._out = {seat}

    def __call__(self, pen: Pen, screen: Box) -> None:
        match, living = self._match, self._match.living
        rows = math.ceil(len(living) / 4)
        box = frame(
            pen, self._context.navigation, screen, _("Who is out?"), 620, 136 + rows * (ROW + GAP)
        )
        text, box = box.top(64)
        advice = _("Pick everyone who falls together. The cards they control leave the game.")
        pen.text(advice, text.inset(4, 0), 17, align="left", bold=False)
        bar, box = box.bottom(60)
        for seat, cell in zip(living, box.grid(len(living), min(len(living), 4)), strict=True):
            name, toggle = match.players[seat].name, partial(self._toggle, seat)
            out = seat in self._out
            label = f"× {name}" if out else name
            button(pen, cell, label, toggle, marked(out), keys=[str(seat + 1)], name=f"out {seat}")
        out_seats = tuple(sorted(self._out))
        names = words.listed(words.who(match, seat) for seat in out_seats)
        ends = _("This ends the match") if len(living) - len(out_seats) <= 1 else ""
        tap = self._context.sends(do.Eliminate(out_seats)) if out_seats else None
        label = _("Eliminate {names}", names=names)
        button(pen, bar, label, tap, "danger", detail=ends, keys=["enter"], name="eliminate")

    def _toggle(self, seat: int) -> None:
        self._out ^= {seat}


class ShieldCount:
    """The dialog that asks for the survivors' shields when time is up."""

    def __init__(self, context: Context, match: Match) -> None:
        self._context, self._match = context, match
        self._shields = {seat: match.players[seat].shields for seat in match.living}

    def __call__(self, pen: Pen, screen: Box) -> None:
        height = math.ceil(len(self._shields) / 2) * (ROW + GAP) + 60
        box = frame(
            pen, self._context.navigation, screen, _("Time is up: count the shields"), 700, height
        )
        bar, box = box.bottom(60)
        for seat, cell in zip(self._shields, box.grid(len(self._shields), 2), strict=True):
            count, name = cell.inset(6, 0).right(180)
            pen.text(self._match.players[seat].name, name, 18, colours.PAPER, "right")
            stepper(pen, count, self._shields[seat], partial(self._step, seat), f"shields {seat}")
        finish = do.Finish(tuple(self._shields.get(seat) for seat in range(self._match.seats)))
        button(pen, bar, _("Rank by shields"), self._context.sends(finish), "main", keys=["enter"])

    def _step(self, seat: int, step: int) -> None:
        self._shields[seat] += step


def ask_shields(context: Context) -> None:
    if match := context.scene.game.match:
        context.navigation.open(ShieldCount(context, match))
