"""Whose turn it is and what the next roll costs: as a panel, or as one line above a card."""

from functools import partial

from kaitenban_engine.match.state import Match
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import rolls
from kaitenban_ui.screens.table.dialogs.reasons import WhyDialog
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pen, Target, button, colours
from kaitenban_ui.views import words
from kaitenban_ui.views.story import story_reasons

RUNGS = 6
NARROW = 280
LOW = 212
"""A panel lower than this has no room for the ladder of costs."""


def draw(pen: Pen, context: Context, box: Box, match: Match, tumbling: bool) -> None:
    """Draw whose turn it is and the cost. If narrow, it leaves out `draw_roll_options`."""
    pen.panel(box, colours.PANEL, colours.LINE)
    inside, is_low = box.inset(8, 6), box.h < LOW
    banner, rest = inside.top(TOUCH if box.w > NARROW and not is_low else 36, gap=0)
    ladder, cost = rest.bottom(0 if is_low else 56, gap=2)
    if box.w > NARROW:
        extras, cost = cost.right(88)
        if is_low:
            extras, banner = inside.right(88)[0], banner.right(88)[1]
        other, extras = extras.top(TOUCH, gap=3)
        forgot, spent = extras.top(TOUCH, gap=3)
        draw_roll_options(pen, context, other, forgot, match, tumbling)
        if match.rolls and spent.h > 30:
            pen.text(_("Spent\n{n} mana", n=match.spent), spent, 14, colours.DIM, bold=False)
    _banner(pen, banner, match)
    _cost(pen, cost, match)
    pen.target(Target("", cost, WhyDialog(context, story_reasons.of_cost(match)).open))
    throw = context.scene.animations.throw
    if not is_low:
        _ladder(pen, ladder, match, tumbling and bool(throw and throw.face))


def draw_line(pen: Pen, box: Box, match: Match) -> None:
    pen.panel(box, colours.PANEL, colours.LINE)
    cost, rest = box.inset(8, 2).right(44, gap=2)
    caption, name = rest.right(66, gap=2)
    _banner(pen, name, match)
    pen.text(_("Next roll"), caption, 13, colours.DIM, "right", bold=False)
    pen.text(str(match.next_cost), cost, 36, colours.GOLD)


def draw_roll_options(
    pen: Pen, context: Context, other: Box, forgot: Box, match: Match, tumbling: bool
) -> None:
    """Draw the buttons for other rolls and, once someone has rolled, for a forgotten End turn."""
    ask_other = None if tumbling else partial(rolls.ask_other_roll, context, match)
    button(pen, other, _("Other rolls"), ask_other, size=14, keys=["o"])
    if match.rolls:
        ask = None if tumbling else partial(rolls.ask_hand_over, context, match)
        button(pen, forgot, _("Forgot End turn?"), ask, size=13, keys=["f"])


def _banner(pen: Pen, box: Box, match: Match) -> None:
    player = match.players[match.turn_seat]
    mark, name = box.left(34, gap=8)
    symbols.crest(pen, mark.centre, 16, player.faction)
    who = words.who(match, match.turn_seat)
    text = (
        _("{name} goes first", name=who) if match.turn_number == 1 else _("{name}'s turn", name=who)
    )
    pen.text(text, name, 26, align="left")


def _cost(pen: Pen, box: Box, match: Match) -> None:
    caption = box.top(20)[0]
    whole = _("Next roll costs (mana)")
    text = whole if pen.fits(whole, caption) else _("Next roll")
    pen.text(text, caption, 14, colours.DIM, bold=False)
    digits = str(match.next_cost)
    size = min(box.h - 18, box.w * 1.25 / len(digits))
    # Digits fill only the upper part of their line, so the line may overhang the ladder.
    pen.glyph(digits, (box.centre[0], box.centre[1] + 12), size, colours.GOLD)


def _ladder(pen: Pen, box: Box, match: Match, tumbling: bool) -> None:
    """Draw the rolls so far with their faces, then the rungs still to come."""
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
            size, ink = (24, colours.GOLD) if is_next else (18, colours.DIM)
            pen.text(str(cost), cell, size, ink)
