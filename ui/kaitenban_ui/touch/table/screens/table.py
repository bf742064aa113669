"""The Table screen: whose turn it is, and what the next roll costs."""

from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Match
from kaitenban_ui.language import _
from kaitenban_ui.touch.pictures import symbols
from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs import rolls
from kaitenban_ui.touch.table.dialogs.frame import Option
from kaitenban_ui.touch.table.parts import turntable, undo
from kaitenban_ui.touch.table.screens.base import BaseScreen
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import TOUCH, Box
from kaitenban_ui.touch.toolkit.buttons import button
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import screens, words
from kaitenban_ui.views.screens import Screen

SIDE = 0.43
"""The share of the width beside the picture, on this screen and the others that have one."""
RUNGS = 6


class TableScreen(BaseScreen):
    """The match in play: the turntable, the seats and the cost of the next roll."""

    name, strip = Screen.TABLE, "match"

    def title(self) -> str:
        match = self.context.scene.game.match
        if match and match.booking:
            return _("Round {n}, table {table}", n=match.booking.round, table=match.booking.table)
        return super().title()

    def menu_entry(self) -> Option | None:
        scene = self.context.scene
        back = partial(self.context.put_in_view, sugoroku=False)
        hidden = scene.game.in_play and scene.sugoroku_in_view
        return Option(_("Card game"), back, _("Back to the table")) if hidden else None

    def draw(self, pen: Pen, box: Box) -> None:
        context = self.context
        match = context.scene.game.match
        assert match is not None
        side, picture = box.right(box.w * SIDE, gap=8)
        turntable.draw(pen, context, picture, match)
        tumbling = screens.tumbling(context.scene, context.table.now())

        last, side = side.bottom(TOUCH)
        main, side = side.bottom(64)
        roll, end = main.left(main.w * 0.56)
        send_roll, send_end = (
            None if tumbling else context.sends(c) for c in (do.Roll(), do.EndTurn())
        )
        button(
            pen, roll, _("Roll"), send_roll, "main", size=26, keys=["spacebar", "r"], name="roll"
        )
        button(
            pen, end, _("End turn"), send_end, size=20, keys=["e"], last_used=match.turn_started_at
        )
        log, last = last.right(72)
        show_log = None if tumbling else partial(rolls.show_log, context)
        button(pen, log, _("Log"), show_log, size=15, keys=["l"])
        undo.draw(pen, context, last)

        pen.panel(side, colours.PANEL, colours.LINE)
        banner, side = side.inset(8, 6).top(36, gap=2)
        ladder, side = side.bottom(58, gap=0)
        extras, cost = side.right(88)
        _banner(pen, banner, match)
        _cost(pen, cost, match)
        _ladder(
            pen, ladder, match, tumbling and bool(context.scene.throw and context.scene.throw.face)
        )
        _extras(pen, context, extras, match, tumbling)


def _banner(pen: Pen, box: Box, match: Match) -> None:
    player = match.players[match.turn_seat]
    mark, name = box.left(34, gap=8)
    symbols.crest(pen, mark.centre, 16, player.faction)
    pen.text(_("{name}'s turn", name=words.who(match, match.turn_seat)), name, 26, align="left")


def _cost(pen: Pen, box: Box, match: Match) -> None:
    caption = box.top(20)[0]
    pen.text(_("Next roll costs (mana)"), caption, 14, colours.DIM, bold=False)
    digits = str(match.next_cost)
    size = min(box.h - 10, box.w * 1.25 / len(digits))
    # Digits fill only the upper part of their line, so the line may overhang the ladder.
    pen.glyph(digits, (box.centre[0], box.centre[1] + 12), size, colours.GOLD)


def _ladder(pen: Pen, box: Box, match: Match, tumbling: bool) -> None:
    """The rolls so far with their faces, then the rungs still to come."""
    done = match.rolls[-(RUNGS - 2) :]
    for number, cell in enumerate(box.columns(RUNGS, gap=4)):
        is_next = number == len(done)
        pen.panel(cell, colours.INK, colours.GOLD if is_next else None, radius=6, line=2)
        price, face = cell.inset(1, 4).top(18, gap=0)
        if number < len(done):
            rolled = done[number]
            pen.text(_("free") if rolled.free else str(rolled.cost), price, 14, colours.DIM)
            if tumbling and number == len(done) - 1:
                pen.text("?", face, 22, colours.GOLD)
            else:
                symbols.die(pen, face.centre, 28, rolled.face)
        else:
            cost = match.next_cost + (number - len(done)) * match.die.cost_step
            pen.text(
                str(cost), cell, 24 if is_next else 18, colours.GOLD if is_next else colours.DIM
            )


def _extras(pen: Pen, context: Context, box: Box, match: Match, tumbling: bool) -> None:
    other, forgot, spent = box.inset(0, 4).rows(3)
    ask_other = None if tumbling else partial(rolls.ask_other_roll, context, match)
    button(pen, other, _("Other rolls"), ask_other, size=14, keys=["o"])
    if match.rolls:
        ask = None if tumbling else partial(rolls.ask_hand_over, context, match)
        button(pen, forgot, _("Forgot End turn?"), ask, size=13, keys=["f"])
        pen.text(_("Spent\n{n} mana", n=match.spent), spent, 14, colours.DIM, bold=False)
