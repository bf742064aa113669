"""The Rotation screen: which way to turn, who gets whose pile, and what to carry."""

import math
from collections.abc import Callable
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Match
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import rolls
from kaitenban_ui.screens.table.dialogs.frame import Pages
from kaitenban_ui.screens.table.parts import face_up, undo
from kaitenban_ui.screens.table.screens.table import MAIN_HEIGHT, TableScreen, draw_turn_buttons
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pen, Style, Target, button, colours
from kaitenban_ui.state.scene import DemoParts
from kaitenban_ui.views.match import rotation
from kaitenban_ui.views.table.screens import Screen

READY_SECONDS = 1.0
LINE = 22
LOW = 230


class RotationScreen(TableScreen):
    """The match while the table is to be turned, or has just landed."""

    name = Screen.ROTATION

    def menu_entry(self) -> None:
        return None

    def moment(self) -> bool:
        """Whether Roll is ready: a hand may still be on its way to Confirm, which was there."""
        landing = self.context.scene.animations.landing
        return not landing or self.context.table.now() >= landing.at + READY_SECONDS

    def _draw_side(self, pen: Pen, side: Box, match: Match) -> None:
        context = self.context
        last, side = side.bottom(TOUCH)
        has_landed = not (match.pending or match.carrying or match.to_turn)
        if has_landed:
            other, last = last.right(76)
            ask_other = partial(rolls.ask_other_roll, context, match)
            button(pen, other, _("Other rolls"), ask_other, size=14, keys=["o"])
        if match.rolls:
            forgot, last = last.right(100)
            ask = partial(rolls.ask_hand_over, context, match)
            button(pen, forgot, _("Forgot End turn?"), ask, size=13, keys=["f"])
        undo.draw(pen, context, last)
        main, side = side.bottom(MAIN_HEIGHT if side.h > LOW else TOUCH + 4)
        pen.panel(side, colours.PANEL, colours.GOLD if match.pending else colours.LINE)
        inside = side.inset(8, 6)
        if not has_landed:
            _main_button(pen, context, main, match)
            height = max(min(inside.h * 0.32, 72 if match.planes else 92), 58)
            heading, lists = inside.top(height, gap=4)
            _order(pen, context, heading, match)
        else:
            draw_turn_buttons(pen, context, main, match, ready=self.moment())
            heading, lists = inside.top(TOUCH, gap=4)
            _landed(pen, context, heading, match)
        if match.planes:
            card, lists = _room_for_card(lists, match)
            if match.pending:
                caption, card = card.top(17, gap=1)
                pen.text(_("Then, this card"), caption, 14, colours.GOLD, "left")
            face_up.draw(pen, context, card)
        _lists(pen, context, lists, match)


def _room_for_card(box: Box, match: Match) -> tuple[Box, Box]:
    """The card's box and the lists'. What must be carried by hand is given more room."""
    if box.w > 380 or box.h < 150:
        return box.left(box.w * 0.58)
    return box.top(box.h - (96 if rotation.carries(match) else TOUCH + 4), gap=4)


def _landed(pen: Pen, context: Context, box: Box, match: Match) -> None:
    """Say that control has moved. Continue is where the next screen has no button."""
    corner, box = box.right(88)
    button(pen, corner, _("Continue"), context.navigation.skip_landing, size=15, keys=["enter"])
    cost, title = box.inset(2, 0).bottom(18, gap=0)
    pen.text(_("Control has moved").replace("\n", ""), title, 22, colours.GOOD, "left")
    pen.text(_("Next roll costs {n}", n=match.next_cost), cost, 15, colours.GOLD, "left")


def _main_button(pen: Pen, context: Context, box: Box, match: Match) -> None:
    def go_on() -> None:
        context.navigation.skip_landing()
        context.send(do.Carried())

    angle, parts = context.table.angle(), context.demo
    tap: Callable[[], None]
    if parts and angle is not None and (match.pending or match.to_turn):
        label, hint = _("Confirm"), _("or tap to have it turned for you")
        tap = partial(_turn_into_place, context, parts, match)
    elif match.pending and angle is not None:
        label, hint = _("Confirm"), _("The sensor will confirm by itself")
        tap = context.sends(do.Confirm())
    elif match.pending or (match.to_turn and angle is None):
        label, hint, tap = _("Confirm"), _("once the table is turned"), context.sends(do.Confirm())
    else:
        label = _("Carried") if match.carrying else _("Continue")
        hint, tap = _("after turning the table back") if match.to_turn else "", go_on
    if both := context.tap_for(context.offers(match.turn_seat)["confirm_and_end"]):
        box, end = box.left(box.w * 0.6)
        button(pen, end, _("Turned, and\nEnd turn"), both, size=17, name="confirm and end")
    style: Style = "plain" if hint and angle is not None else "main"
    button(pen, box, label, tap, style, detail=hint, size=22, keys=["enter"])


def _turn_into_place(context: Context, parts: DemoParts, match: Match) -> None:
    parts.turn(rotation.remaining(match, context.table.angle() or 0))
    context.send(do.Confirm())


def _order(pen: Pen, context: Context, box: Box, match: Match) -> None:
    scene = context.scene
    how, forward = rotation.instruction(scene, match), match.pending or scene.animations.landing
    picture, text = box.left(box.h, gap=8)
    radius = box.h / 2 - 6
    if forward and (face := rotation.ordering_face(scene)):
        symbols.die(pen, picture.centre, radius * 1.15, face)
    elif not how:
        x, y = picture.centre
        pen.line([(x - 18, y), (x - 5, y + 14)], colours.GOOD, 6)
        pen.line([(x - 5, y + 14), (x + 20, y - 14)], colours.GOOD, 6)
    if how:
        way = 1 if rotation.still_to_turn(scene, match) > 0 else -1
        symbols.curved_arrow(pen, picture.centre, radius, -30 * way, 290 * way, colours.GOLD, 5)
    else:
        pen.ring(picture.centre, radius, colours.GOOD, 5)
    cost, text = text.bottom(18, gap=0)
    pen.text(_("Next roll costs {n}", n=match.next_cost), cost, 14, colours.DIM, "left", False)
    if how:
        caption, text = text.top(20, gap=0)
        lead = _("Turn the table") if match.pending else _("Turn the table back")
        lead = _("First, turn the table") if match.pending and match.planes else lead
        pen.text(lead, caption, 16, colours.PAPER, "left")
        pen.text(how, text, 28, colours.GOLD, "left")
    else:
        waiting = _("Let the table rest") if match.pending else None
        done = _("Control has moved") if forward else _("Now carry")
        pen.text(waiting or done, text, 28, colours.GOOD, "left")


def _lists(pen: Pen, context: Context, box: Box, match: Match) -> None:
    """List what to carry, why, whose cards and whose piles: what fits, and all of it on a tap."""
    scene = context.scene
    carries, takings = rotation.carries(match), rotation.takings(scene, match)
    transfers = rotation.transfers(scene, match)
    why = rotation.reason(scene, match) if match.pending or scene.animations.landing else None
    lines = [why, *(each.text for each in carries), *(each.text for each in takings)]
    lines += [each.text for each in transfers]
    whole = Pages(context.navigation, _("Who gets what"), [("", each) for each in lines if each])
    pen.target(Target("who gets what", box, whole.open))
    if why and box.h > 100:
        line, box = box.top(32 if box.w < 380 else 18, gap=2)
        pen.text(why, line.inset(2, 0), 14, colours.PAPER, "left", bold=False)
    if carries:
        tray, box = box.bottom(min(38 * len(carries) + 6, box.h - LINE * (box.h > 100)), gap=3)
        pen.panel(tray, colours.mix(colours.PANEL, colours.GOLD, 0.16), colours.GOLD)
        _rows(pen, match, carries, tray.inset(6, 3).rows(len(carries), 1))
    if box.h < 14:
        return
    if takings:
        box = _takings(pen, box, match, takings)
    across = 1 if box.h / len(transfers) >= 28 else 2
    if box.h / math.ceil(len(transfers) / across) >= 18:
        _rows(pen, match, transfers, box.grid(len(transfers), across, 3, most=42))
    elif not takings:
        pen.text(_("Tap to see who gets what"), box, 14, colours.DIM, bold=False)


def _takings(pen: Pen, box: Box, match: Match, takings: list[rotation.Taking]) -> Box:
    """List the cards that change hands, and return the room that is left."""
    room = max(int(box.h // LINE), 1)
    shown = takings if len(takings) <= room else takings[: room - 1]
    rows = box.rows(min(len(takings), room), gap=0, most=40)
    for taking, row in zip(shown, rows, strict=False):
        mark, text = row.left(24)
        symbols.badge(pen, mark.centre, 11, match.players[taking.card.owner].faction)
        if pen.fits_one_line(taking.text, text.w, 13, bold=True):
            text = Box.around(text.centre, text.w, LINE)  # so that it shrinks, and does not wrap
        pen.text(taking.text, text, 17, align="left")
    if more := len(takings) - len(shown):
        pen.text(_("Tap to see every card (+{n})", n=more), rows[-1], 14, colours.GOLD)
    return box.top(rows[0].h * len(rows), gap=4)[1]


def _rows(pen: Pen, match: Match, lines: list[rotation.PileLine], rows: list[Box]) -> None:
    for line, row in zip(lines, rows, strict=True):
        size = min(row.h - 2, 30)
        mark, text = row.left(size)
        symbols.badge(pen, mark.centre, size / 2, match.players[line.pile].faction)
        pen.text(line.text, text, 19, align="left")
