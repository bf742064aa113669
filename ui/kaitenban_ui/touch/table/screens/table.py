"""The Table screen: whose turn it is, and what the next roll costs."""

from collections.abc import Callable
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face, Match
from kaitenban_ui.language import _
from kaitenban_ui.state.scene import TUMBLE_SECONDS
from kaitenban_ui.touch.pictures import symbols
from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs import rolls
from kaitenban_ui.touch.table.dialogs.frame import Option
from kaitenban_ui.touch.table.parts import seats, turntable, undo
from kaitenban_ui.touch.table.screens.base import BaseScreen
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import TOUCH, Box
from kaitenban_ui.touch.toolkit.buttons import button
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import screens, words
from kaitenban_ui.views.screens import Screen

SIDE = 0.43
"""The share of the width beside the picture, on this screen and the others that have one."""
MAIN_HEIGHT = 64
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
        with seats.facing_seat(pen, context, side, match, match.turn_seat) as seen:
            self._draw_side(pen, seen, match)

    def _draw_side(self, pen: Pen, side: Box, match: Match) -> None:
        """The turn player's part of the screen."""
        context = self.context
        tumbling = screens.tumbling(context.scene, context.table.now())
        last, side = side.bottom(TOUCH)
        main, side = side.bottom(MAIN_HEIGHT)
        draw_turn_buttons(pen, context, main, match, ready=not tumbling)
        log, last = last.right(72)
        show_log = None if tumbling else partial(rolls.show_log, context)
        button(pen, log, _("Log"), show_log, size=15, keys=["l"])
        undo.draw(pen, context, last)

        pen.panel(side, colours.PANEL, colours.LINE)
        banner, side = side.inset(8, 6).top(TOUCH, gap=0)
        ladder, side = side.bottom(56, gap=2)
        extras, cost = side.right(88)
        _banner(pen, banner, match)
        _cost(pen, cost, match)
        _ladder(
            pen, ladder, match, tumbling and bool(context.scene.throw and context.scene.throw.face)
        )
        _extras(pen, context, extras, match, tumbling)


def draw_turn_buttons(pen: Pen, context: Context, box: Box, match: Match, ready: bool) -> None:
    """Roll, or a real die's three faces; and End turn."""

    def sends(command: do.Command) -> Callable[[], None] | None:
        return context.sends(command) if ready else None

    roll, end = box.left(box.w * 0.6)
    began = match.turn_started_at
    button(pen, end, _("End turn"), sends(do.EndTurn()), size=20, keys=["e"], last_used=began)
    if not context.scene.preferences.real_die:
        keys = ["spacebar", "r"]
        button(pen, roll, _("Roll"), sends(do.Roll()), "main", size=26, keys=keys, name="roll")
        return
    throw = context.scene.throw
    entered = throw.at + TUMBLE_SECONDS if throw else None  # no tumble absorbs a double tap
    for face, key, cell in zip(Face, "pcb", roll.columns(3), strict=True):
        tap = sends(do.Roll(face))
        button(pen, cell, "", tap, keys=[key], name=f"face {face}", last_used=entered)
        if ready:
            symbols.die(pen, cell.centre, 50, face)
        if face == Face.BLANK or not ready:
            ink = colours.INK if ready else colours.LINE
            pen.text(words.face(face), Box.around(cell.centre, 44, 24), 17, ink)


def _banner(pen: Pen, box: Box, match: Match) -> None:
    player = match.players[match.turn_seat]
    mark, name = box.left(34, gap=8)
    symbols.crest(pen, mark.centre, 16, player.faction)
    pen.text(_("{name}'s turn", name=words.who(match, match.turn_seat)), name, 26, align="left")


def _cost(pen: Pen, box: Box, match: Match) -> None:
    caption = box.top(20)[0]
    pen.text(_("Next roll costs (mana)"), caption, 14, colours.DIM, bold=False)
    digits = str(match.next_cost)
    size = min(box.h - 18, box.w * 1.25 / len(digits))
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
    other, box = box.top(TOUCH, gap=3)
    forgot, spent = box.top(TOUCH, gap=3)
    ask_other = None if tumbling else partial(rolls.ask_other_roll, context, match)
    button(pen, other, _("Other rolls"), ask_other, size=14, keys=["o"])
    if match.rolls:
        ask = None if tumbling else partial(rolls.ask_hand_over, context, match)
        button(pen, forgot, _("Forgot End turn?"), ask, size=13, keys=["f"])
    if match.rolls and spent.h > 30:
        pen.text(_("Spent\n{n} mana", n=match.spent), spent, 14, colours.DIM, bold=False)
