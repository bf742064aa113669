"""The turntable from above, with the seats round it."""

import math
from functools import partial

from kaitenban_engine.match.rotation import carry_list, lying
from kaitenban_engine.match.state import Match
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.parts import seats, throw
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pen, Point, Target, colours
from kaitenban_ui.screens.toolkit.box import arc, polar, towards
from kaitenban_ui.screens.toolkit.facing import facing, nearest_side
from kaitenban_ui.state.scene import DemoParts, PushButton, Sensing
from kaitenban_ui.views.match import rotation
from kaitenban_ui.views.table import screens, setup

GLIDE_SECONDS = 0.6
MAX_CARDS_DRAWN = 5


def draw(pen: Pen, context: Context, box: Box, match: Match) -> None:
    centre, radius = box.centre, seats.room_for_disc(context, box, match) - 13
    pen.disc(centre, radius + 3, colours.WOOD, colours.mix(colours.GOLD, colours.INK, 0.35), 2)
    if match.pending and not screens.tumbling(context.scene, context.table.now()):
        pen.ring(centre, radius + 9, colours.RAISED, 6)
    angle = partial(_angle, context, match)
    with pen.turning(angle, centre):
        _draw_sectors(pen, context, centre, radius, match)
    pen.live(angle, partial(_draw_top, pen, context, centre, radius, match))
    if context.demo:
        _demo_parts(pen, context.demo, box, radius)
    is_scored = match.booking or setup.round_is_in_play(context.scene)
    if context.scene.game.current_campaign and not is_scored:
        corner = Box(box.x + box.w - 100, box.y, 100, 34)
        pen.text(_("Friendly: not scored"), corner, 13, colours.ALERT, "right")
    seats.draw(pen, context, box, match)
    throw.draw(pen, context, centre, radius, match)


def _angle(context: Context, match: Match) -> float:
    """The sensor's angle; or else where the table was last known to be, reached in a glide."""
    live, landing = context.table.angle(), context.scene.animations.landing
    if live is not None:
        return round(live, 1)
    if context.scene.hardware.sensing == Sensing.UNZEROED:
        return rotation.degrees(match, match.offset)
    angle = rotation.degrees(match, match.rested)
    if landing and not context.scene.preferences.reduce_motion:
        left = 1 - min(max((context.table.now() - landing.at) / GLIDE_SECONDS, 0), 1)
        angle -= rotation.shortest(rotation.degrees(match, landing.turn)) * left**2
    return angle


def _draw_sectors(pen: Pen, context: Context, centre: Point, radius: float, match: Match) -> None:
    pitch = rotation.degrees(match, 1)
    sectors = lying(match)
    bearings = [seats.bearing(context, match, sector) for sector in range(match.seats)]
    for pile, sector in sectors.items():
        rim = arc(centre, radius, bearings[sector] - pitch / 2, bearings[sector] + pitch / 2)
        tint = colours.mix(colours.WOOD, symbols.pile_colour(match, pile), 0.3)
        pen.polygon([*rim, centre], tint, smooth=False)
    tape = colours.mix(colours.GOLD, colours.INK, 0.35)
    for bearing in bearings:
        pen.line([centre, polar(centre, radius, bearing + pitch / 2)], tape, 2)
    pen.ring(centre, radius, tape, 2)
    pen.disc(centre, 11, colours.LACQUER, colours.GOLD)


def _draw_top(
    pen: Pen, context: Context, centre: Point, radius: float, match: Match, angle: float
) -> None:
    """Draw what stays upright as the table turns."""
    for pile, sector in lying(match).items():
        bearing = seats.bearing(context, match, sector) + angle
        at = polar(centre, radius * 0.66, bearing)
        side = nearest_side(bearing) if context.scene.preferences.flat else 0
        with facing(pen, Box.around(at, 0, 0), side):
            size, first = min(radius * 0.42, 44 if match.seats <= 4 else 26), match.players[pile]
            everyone = (each.name for each in match.players)
            symbols.pile_mark(pen, at, size, first.faction, first.name, everyone)
        _cards(pen, centre, radius * 0.27, bearing, match, pile)
    if not screens.tumbling(context.scene, context.table.now()):
        _guide(pen, context, centre, radius + 9, match, angle)


def _cards(pen: Pen, centre: Point, radius: float, bearing: float, match: Match, pile: int) -> None:
    """Draw a little card for each pinned one, with its owner's colour and initial."""
    cards = [card for card in match.cards if card.pile == pile][:MAX_CARDS_DRAWN]
    spread = min(26, rotation.degrees(match, 1) / (len(cards) + 1))
    for number, card in enumerate(cards):
        at = polar(centre, radius, bearing + (number - (len(cards) - 1) / 2) * spread)
        symbols.mini_card(
            pen, at, match.players[card.owner].faction, match.players[card.owner].name
        )


def _guide(
    pen: Pen, context: Context, centre: Point, radius: float, match: Match, angle: float
) -> None:
    """Draw a ring that fills as the table nears its place, and arrows that show the way."""
    left = rotation.way_to_go(context.scene, match, angle)
    if match.pending:
        if (share := rotation.progress(match, left)) > 0.02:
            pen.line(arc(centre, radius, 0, 361 * share), colours.GOOD, 6)
    elif screens.just_landed(context.scene, context.table.now()):
        pen.ring(centre, radius, colours.GOOD, 6)
    is_zeroed = context.scene.hardware.sensing != Sensing.UNZEROED
    if (match.to_turn or match.adrift) and abs(left) > 8 and is_zeroed:
        turn = math.copysign(min(abs(left), 48), left)
        for corner in (45, 135, 225, 315):
            symbols.curved_arrow(pen, centre, radius - 19, corner - turn / 2, turn, colours.GOLD, 5)
    elif not match.pending:
        for source, goal in carry_list(match):
            start, end = (
                polar(centre, radius * 0.6, seats.bearing(context, match, s))
                for s in (source, goal)
            )
            symbols.arrow(pen, start, end, colours.GOLD)


def _demo_parts(pen: Pen, parts: DemoParts, box: Box, radius: float) -> None:
    """Let the turntable be dragged, and draw a real table's two buttons beside it."""
    centre = box.centre

    def drag(start: Point, end: Point) -> None:
        parts.turn(rotation.shortest(towards(centre, end) - towards(centre, start)))

    pen.target(Target("turntable", Box.around(centre, 2 * radius, 2 * radius), drag=drag))
    pen.text(_("Demo: drag\nthe table"), Box(box.x, box.y, 96, 34), 12, colours.DIM, "left", False)
    row = box.bottom(TOUCH + 6)[0]
    _push_button(pen, parts, row.left(row.h)[0], "roll", _("Roll"))
    _push_button(pen, parts, row.right(row.h)[0], "end_turn", _("End"))


def _push_button(pen: Pen, parts: DemoParts, box: Box, name: PushButton, label: str) -> None:
    down = f"{name} button" in pen.pressed
    pen.disc(box.centre, box.w / 2, colours.INK, colours.DIM, 2)
    fill = colours.LACQUER if name == "roll" else colours.LINE
    pen.disc(box.centre, box.w / 2 - (7 if down else 5), fill)
    pen.text(label, box.inset(8), 14)
    pen.target(Target(f"{name} button", box, hold=partial(parts.hold, name)))
