"""Entering what happened away from the screen: real dice, and a fight's remaining Life."""

from functools import partial
from typing import Literal

from kaitenban_engine import commands as do
from kaitenban_engine.sugoroku import dice, turn
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.touch.pictures import symbols
from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs.frame import Choice, Option, frame, marked
from kaitenban_ui.touch.toolkit.box import GAP, Box
from kaitenban_ui.touch.toolkit.buttons import button
from kaitenban_ui.touch.toolkit.pen import Pen

Winner = Literal["attacker", "defender"]


def ask_life(context: Context, winner: Winner, name: str, starts_with: int) -> None:
    """Fives are one tap; the rules care only about 50 and 100, and rounding down keeps both.

    More Life than the winner began with takes the exact entry, for a character that heals.
    """
    options = [
        Option(f"{life}%", context.sends(do.Fight(winner, life)) if life <= starts_with else None)
        for life in range(100, 0, -5)
    ]
    options.append(Option(_("Exact…"), partial(_ask_tens, context, winner)))
    title = _("Life left to {name} (round down)", name=name)
    context.navigation.open(Choice(context.navigation, title, options, across=7))


def _ask_tens(context: Context, winner: Winner) -> None:
    def ask_ones(lives: range) -> None:
        exact = [Option(f"{life}%", context.sends(do.Fight(winner, life))) for life in lives]
        context.navigation.open(Choice(context.navigation, _("Exact Life"), exact, across=5))

    decades = (range(first, first + 10) for first in range(1, 100, 10))
    options = [Option(f"{each[0]}–{each[-1]}", partial(ask_ones, each)) for each in decades]
    context.navigation.open(Choice(context.navigation, _("Exact Life"), options, across=5))


class DiceEntry:
    """The dialog for entering the sugoroku's dice when real ones are rolled."""

    def __init__(self, context: Context, campaign: Campaign) -> None:
        self._context, self._pieces = context, turn.movers(campaign.position)
        self._sides = dice.sides(self._pieces[0], campaign.rules)
        self._pips: dict[int, int] = {}

    def __call__(self, pen: Pen, screen: Box) -> None:
        count = len(self._pieces)
        box = frame(
            pen,
            self._context.navigation,
            screen,
            _("Enter the dice"),
            700,
            (count + 1) * (56 + GAP),
        )
        *rows, bar = box.rows(count + 1)
        for number, (piece, row) in enumerate(zip(self._pieces, rows, strict=True)):
            mark, row = row.left(56)
            symbols.crest(pen, mark.centre, 20, piece.faction)
            for pips, cell in enumerate(row.columns(self._sides), start=1):
                choose = partial(self._pips.__setitem__, number, pips)
                style = marked(self._pips.get(number) == pips)
                button(pen, cell, str(pips), choose, style, size=24, name=f"die {number} {pips}")
        rolled = tuple(pips for _number, pips in sorted(self._pips.items()))
        move = self._context.sends(do.Move(rolled)) if len(rolled) == count else None
        button(pen, bar, _("Move"), move, "main", size=20, keys=["enter"])
