"""The Table screen: whose turn it is, and what the next roll costs."""

from collections.abc import Callable
from functools import partial

from kaitenban_engine.match.state import Face, Match
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import rolls
from kaitenban_ui.screens.table.dialogs.frame import Option
from kaitenban_ui.screens.table.parts import face_up, seats, throw, turn_panel, turntable, undo
from kaitenban_ui.screens.table.screens.base import BaseScreen
from kaitenban_ui.screens.toolkit import GAP, TOUCH, Box, Pen, button, colours
from kaitenban_ui.screens.toolkit.facing import facing
from kaitenban_ui.state.scene import TUMBLE_SECONDS
from kaitenban_ui.views import words
from kaitenban_ui.views.event import booking
from kaitenban_ui.views.match import planes
from kaitenban_ui.views.table import screens
from kaitenban_ui.views.table.screens import Screen

SIDE = 0.43
"""The share of the width beside the picture, on this screen and the others that have one."""
UNDER = 0.47
"""The share of the height under the picture, on a display that stands upright."""
MAIN_HEIGHT = 64
BESIDE_CARD = 232
"""The width of the turn player's part with planes alone, where the card has most of the room."""


class TableScreen(BaseScreen):
    """The match in play: the turntable or the plane, the seats and the cost of the next roll."""

    name, strip = Screen.TABLE, "match"

    def title(self) -> str:
        match = self.context.scene.game.match
        if match and match.booking:
            return booking.table_name(self.context.scene, match.booking)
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
        if match.turns_table:
            side, picture = (
                box.bottom(box.h * UNDER, 4) if box.is_tall else box.right(box.w * SIDE, 8)
            )
            turntable.draw(pen, context, picture, match)
        else:
            side, picture = box.right_or_bottom(BESIDE_CARD)
            face_up.draw_between_seats(pen, context, picture, match)
        with seats.facing_seat(pen, context, side, match, match.turn_seat) as seen:
            self._draw_side(pen, seen, match)
        pen.live(
            lambda: screens.announces_first(context.scene, context.table.now()),
            partial(_announce_first, pen, context, picture, match),
        )

    def _draw_side(self, pen: Pen, side: Box, match: Match) -> None:
        """Draw the turn player's part of the screen."""
        context = self.context
        tumbling = screens.tumbling(context.scene, context.table.now())
        if match.planes:
            draw = _draw_side_with_card if match.turns_table else _draw_side_beside_card
            draw(pen, context, side, match, tumbling)
            return
        last, side = side.bottom(TOUCH)
        main, side = side.bottom(MAIN_HEIGHT)
        draw_turn_buttons(pen, context, main, match)
        _draw_undo_and_log(pen, context, last, tumbling)
        if side.w <= turn_panel.NARROW:
            options, side = side.bottom(TOUCH)
            forgot, other = options.columns(2)
            turn_panel.draw_roll_options(pen, context, other, forgot, match, tumbling)
        turn_panel.draw(pen, context, side, match, tumbling)


def _announce_first(pen: Pen, context: Context, picture: Box, match: Match, is_shown: bool) -> None:
    if is_shown:
        square, player = Box.around(picture.centre, 170, 170), match.players[match.turn_seat]
        with facing(pen, square, seats.side(context, match, match.turn_seat)) as box:
            pen.panel(box, colours.INK, colours.GOLD, radius=14, line=3)
            text, mark = box.inset(10).bottom(60)
            symbols.badge(pen, mark.centre, 40, player.faction)
            pen.text(_("{name} goes first", name=words.who(match, match.turn_seat)), text, 24)


def _draw_undo_and_log(pen: Pen, context: Context, box: Box, tumbling: bool) -> None:
    log, box = box.right(min(72, box.w / 4))
    show_log = None if tumbling else partial(rolls.show_log, context)
    button(pen, log, _("Log"), show_log, size=15, keys=["l"])
    undo.draw(pen, context, box)


def _draw_side_with_card(
    pen: Pen, context: Context, side: Box, match: Match, tumbling: bool
) -> None:
    """Draw the side for both variants at once, with the card in the cost's place."""
    last, side = side.bottom(TOUCH, gap=4)
    main, side = side.bottom(MAIN_HEIGHT - 8, gap=4)
    line, card = side.bottom(42, gap=4)
    draw_turn_buttons(pen, context, main, match)
    other, last = last.right(76, gap=4)
    forgot, rest = last.right(84, gap=4)
    turn_panel.draw_roll_options(pen, context, other, forgot, match, tumbling)
    undo.draw(pen, context, rest if match.rolls else last)
    turn_panel.draw_line(pen, line, match)
    face_up.draw(pen, context, card)


def _draw_side_beside_card(
    pen: Pen, context: Context, side: Box, match: Match, tumbling: bool
) -> None:
    """Draw the side for planes alone. The die is thrown over the cost, never over the card."""
    if side.is_tall:
        buttons, panel = side.bottom(2 * TOUCH + MAIN_HEIGHT + 2 * GAP)
    else:
        buttons, panel = side.right(min(BESIDE_CARD, side.w - 140))
    last, buttons = buttons.bottom(TOUCH)
    options, main = buttons.top(TOUCH)
    forgot, other = options.columns(2)
    turn_panel.draw(pen, context, panel, match, tumbling)
    has_options = panel.w <= turn_panel.NARROW  # or else the panel has them
    if has_options:
        turn_panel.draw_roll_options(pen, context, other, forgot, match, tumbling)
    draw_turn_buttons(pen, context, main if has_options else buttons, match)
    _draw_undo_and_log(pen, context, last, tumbling)
    throw.draw(pen, context, panel.centre, min(panel.w, panel.h) / 2 - 4, match)


def draw_turn_buttons(
    pen: Pen, context: Context, box: Box, match: Match, ready: bool = True
) -> None:
    """Draw Roll, or a real die's faces, and End turn; or for a phenomenon, only Planeswalk."""

    def tap_for(name: str) -> Callable[[], None] | None:
        return context.tap_for(offers[name]) if ready else None

    scene, offers = context.scene, context.offers(match.turn_seat)
    shown = planes.in_scene(scene, context.table.now())
    if shown and shown.card.phenomenon:
        has_button = scene.hardware.sensor not in (None, "phone") and not context.demo
        hint = _("or press the Roll button") if has_button else ""
        walk, keys = tap_for("planeswalk"), ["spacebar", "r"]
        since = planes.turned_up_at(scene)  # the next card may be a phenomenon too
        label = _("Planeswalk")
        button(pen, box, label, walk, "main", detail=hint, size=24, keys=keys, last_used=since)
        return
    is_narrow = box.w <= BESIDE_CARD
    least = 3 * TOUCH + 2 * GAP if scene.preferences.real_die else 0
    roll, end = box.left(max(box.w * (0.48 if is_narrow else 0.6), least))
    if end.w < TOUCH:  # three faces leave it no room beside them
        roll, end = box.rows(2)
    began = match.turn_started_at
    button(
        pen,
        end,
        _("End turn"),
        tap_for("end_turn"),
        detail=_("An extra turn follows") if match.extra_turns else "",
        size=20,
        keys=["e"],
        last_used=began,
    )
    if not scene.preferences.real_die:
        roll_die, keys, since = tap_for("roll"), ["spacebar", "r"], scene.animations.planeswalked_at
        button(
            pen, roll, _("Roll"), roll_die, "main", size=26, keys=keys, name="roll", last_used=since
        )
        return
    # No tumble absorbs a double tap.
    entered = scene.animations.throw.at + TUMBLE_SECONDS if scene.animations.throw else None
    for face, key, cell in zip(Face, "pcb", roll.columns(3), strict=True):
        tap = tap_for(f"rolled_{face}")
        name, spoken = f"face {face}", words.face(face)
        button(pen, cell, "", tap, keys=[key], name=name, last_used=entered, spoken=spoken)
        if tap:
            symbols.die(pen, cell.centre, min(50, cell.w - 4, cell.h - 8), face)
        if face == Face.BLANK or not tap:
            ink = colours.INK if tap else colours.LINE
            pen.text(words.face(face), Box.around(cell.centre, 44, 24), 17, ink)
