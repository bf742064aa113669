"""The Rotation screen: which way to turn, who gets whose pile, and what to carry."""

from collections.abc import Callable
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Match
from kaitenban_ui.language import _
from kaitenban_ui.state.scene import DemoParts
from kaitenban_ui.touch.pictures import symbols
from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs import rolls
from kaitenban_ui.touch.table.parts import turntable, undo
from kaitenban_ui.touch.table.screens.table import SIDE, TableScreen
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import TOUCH, Box
from kaitenban_ui.touch.toolkit.buttons import Style, button
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import rotation
from kaitenban_ui.views.screens import Screen


class RotationScreen(TableScreen):
    """The match while the table is to be turned, or has just landed."""

    name = Screen.ROTATION

    def menu_entry(self) -> None:
        return None

    def draw(self, pen: Pen, box: Box) -> None:
        context = self.context
        match = context.scene.game.match
        assert match is not None
        side, picture = box.right(box.w * SIDE, gap=8)
        turntable.draw(pen, context, picture, match)

        last, side = side.bottom(TOUCH)
        if match.rolls:
            forgot, last = last.right(100)
            ask = partial(rolls.ask_hand_over, context, match)
            button(pen, forgot, _("Forgot End turn?"), ask, size=13, keys=["f"])
        undo.draw(pen, context, last)
        main, side = side.bottom(56)
        _main_button(pen, context, main, match)

        pen.panel(side, colours.PANEL, colours.GOLD if match.pending else colours.LINE)
        order, lists = side.inset(10, 8).top(108)
        _order(pen, context, order, match)
        _lists(pen, context, lists, match)


def _main_button(pen: Pen, context: Context, box: Box, match: Match) -> None:
    def go_on() -> None:
        context.navigation.skip_landing()
        context.send(do.Carried())

    angle, parts = context.table.angle(), context.demo
    tap: Callable[[], None]
    if parts and angle is not None and (match.pending or match.to_turn):
        label, hint = _("Confirm"), _("The demo turns the table for you")
        tap = partial(_turn_into_place, context, parts, match)
    elif match.pending and angle is not None:
        label, hint = _("Confirm"), _("The sensor will confirm by itself")
        tap = context.sends(do.Confirm())
    elif match.pending or (match.to_turn and angle is None):
        label, hint, tap = _("Confirm"), _("once the table is turned"), context.sends(do.Confirm())
    else:
        label = _("Carried") if match.carrying else _("Continue")
        hint, tap = _("after turning the table back") if match.to_turn else "", go_on
    style: Style = "plain" if hint and angle is not None else "main"
    button(pen, box, label, tap, style, detail=hint, size=22, keys=["enter"])


def _turn_into_place(context: Context, parts: DemoParts, match: Match) -> None:
    parts.turn(rotation.remaining(match, context.table.angle() or 0))
    context.send(do.Confirm())


def _order(pen: Pen, context: Context, box: Box, match: Match) -> None:
    scene = context.scene
    how, forward = rotation.instruction(scene, match), match.pending or scene.landing
    picture, text = box.left(96, gap=8)
    if forward and (face := rotation.ordering_face(scene)):
        symbols.die(pen, picture.centre, 48, face)
    elif not how:
        x, y = picture.centre
        pen.line([(x - 18, y), (x - 5, y + 14)], colours.GOOD, 6)
        pen.line([(x - 5, y + 14), (x + 20, y - 14)], colours.GOOD, 6)
    if how:
        way = 1 if rotation.still_to_turn(scene, match) > 0 else -1
        symbols.curved_arrow(pen, picture.centre, 41, -30 * way, 290 * way, colours.GOLD, 5)
    else:
        pen.ring(picture.centre, 41, colours.GOOD, 5)
    cost, text = text.bottom(18, gap=0)
    pen.text(_("Next roll costs {n}", n=match.next_cost), cost, 14, colours.DIM, "left", False)
    if how:
        caption, text = text.top(20, gap=0)
        lead = _("Turn the table") if match.pending else _("Turn the table back")
        pen.text(lead, caption, 16, colours.PAPER, "left")
        pen.text(how, text, 28, colours.GOLD, "left")
    else:
        waiting = _("Let the table rest") if match.pending else None
        done = _("Control has moved") if forward else _("Now carry")
        pen.text(waiting or done, text, 28, colours.GOOD, "left")


def _lists(pen: Pen, context: Context, box: Box, match: Match) -> None:
    transfers, carries = rotation.transfers(context.scene, match), rotation.carries(match)
    if carries:
        tray, box = box.bottom(min(44 * len(carries) + 6, box.h - 62))
        pen.panel(tray, colours.mix(colours.PANEL, colours.GOLD, 0.16), colours.GOLD)
        _rows(pen, match, carries, tray.inset(6, 3).rows(len(carries), 1))
    across = 1 if box.h / len(transfers) >= 28 else 2 if box.h / len(transfers) >= 11 else 4
    _rows(pen, match, transfers, box.grid(len(transfers), across, 3, most=42))


def _rows(pen: Pen, match: Match, lines: list[rotation.PileLine], rows: list[Box]) -> None:
    for line, row in zip(lines, rows, strict=True):
        size = min(row.h - 2, 30)
        mark, text = row.left(size)
        symbols.pile_mark(pen, mark.centre, size, match, line.pile)
        pen.text(line.text, text, 19, align="left")
