"""The seats' panels, placed round the turntable as the players are round the real one."""

import math
from functools import partial

from kaitenban_engine.match.state import Match
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.language import _
from kaitenban_ui.touch.pictures import symbols
from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs.seat import SeatDialog
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import Box, polar
from kaitenban_ui.touch.toolkit.pen import Pen, Target
from kaitenban_ui.views import setup, story_lineup, story_text, words


def bearing(context: Context, match: Match, seat: int) -> float:
    """Seats run clockwise, and the nearest is at the bottom."""
    return (context.scene.preferences.nearest_seat - seat) % match.seats * 360 / match.seats


def _panel(context: Context, box: Box, match: Match, seat: int) -> Box:
    angle = bearing(context, match, seat)
    across, down = polar((0, 0), 1, angle)
    if context.scene.preferences.flat:
        w, h = (170, 74) if match.seats <= 4 else (100, 76)
        return Box.around(polar(box.centre, (min(box.w, box.h) - h) / 2 - 6, angle), w, h)
    if match.seats > 4:
        w, h = 100, 76
    else:
        w, h = (190, 78) if abs(across) < 0.1 else (98, 126)
    # Between an ellipse and the box's edge, so that the corners are used.
    reach = max(abs(across), abs(down)) ** (-0.3 if match.seats > 4 else -1)
    x, y = box.centre
    return Box.around(
        (x + across * reach * (box.w - w) / 2, y + down * reach * (box.h - h) / 2), w, h
    )


def room_for_disc(context: Context, box: Box, match: Match) -> float:
    """The distance from the middle to the nearest panel."""
    panels = [_panel(context, box, match, seat) for seat in range(match.seats)]
    if context.scene.preferences.flat:
        return math.dist(box.centre, panels[0].centre) - panels[0].h / 2
    x, y = box.centre
    return min(
        math.hypot(max(abs(p.centre[0] - x) - p.w / 2, 0), max(abs(p.centre[1] - y) - p.h / 2, 0))
        for p in panels
    )


def draw(pen: Pen, context: Context, box: Box, match: Match) -> None:
    stakes = _stakes(context)
    for seat in range(match.seats):
        panel = _panel(context, box, match, seat)
        facing = bearing(context, match, seat) if context.scene.preferences.flat else 0
        with pen.turned(facing, panel.centre):
            _draw_seat(pen, panel, match, seat, stakes.get(match.players[seat].faction, ""))
            tap = partial(context.navigation.open, SeatDialog(context, seat))
            pen.target(Target(f"seat {seat}", panel, tap, keys=[str(seat + 1)]))


def _stakes(context: Context) -> dict[Faction | None, str]:
    """Each faction's shortened sentence: its way to the title if that is brief, or its stake."""
    scene = context.scene
    if not setup.round_is_in_play(scene):
        return {}
    lineup, (at_stake, needs) = story_lineup.at_table(scene), context.stakes.prospects(scene)
    found: dict[Faction | None, str] = {
        faction: story_text.short_stake(fact, lineup) for faction, fact in at_stake.items()
    }
    for faction, need in needs.items():
        found[faction] = story_text.short_need(need, lineup) or found.get(faction, "")
    return found


def _draw_seat(pen: Pen, box: Box, match: Match, seat: int, stake: str) -> None:
    player = match.players[seat]
    if seat == match.turn_seat:
        pen.panel(box, colours.mix(colours.PANEL, colours.GOLD, 0.14), colours.GOLD, line=2.5)
    else:
        pen.panel(box, colours.INK if player.place else colours.PANEL, colours.LINE)
    inside = box.inset(6, 5)
    if box.w > 150:
        line, rest = inside.top(30, gap=2)
        mark, line = line.left(26)
        count, name = line.right(46, gap=2)
    else:
        name, rest = inside.top(28 if box.h > 80 else 19, gap=1)
        line, rest = rest.top(24 if box.h > 80 else 18, gap=1)
        mark, count = line.left(line.h)[0], line.right(50 if box.h > 80 or not stake else 40)[0]
    pen.text(player.name, name, 18, colours.DIM if player.place else colours.PAPER, "left")
    symbols.badge(pen, mark.centre, min(mark.w, mark.h) / 2, player.faction)
    if player.place:
        pen.text(words.place(player.place), count, 16, colours.DIM, "right")
        pen.text(_("Out"), rest, 13, colours.DIM, "left", bold=False)
        return
    icon, number = count.left(18, gap=0)
    symbols.shield(pen, icon.centre, 16, colours.DIM if player.shields else colours.ALERT)
    pen.text(str(player.shields), number, 22, colours.PAPER if player.shields else colours.ALERT)
    if stake:
        spot, rest = rest.bottom(18 if box.w > 150 else min(rest.h, 30), gap=0)
        pen.text(stake, spot.inset(-2, 0), 13, colours.GOLD, "left")
    if rest.h > 10:
        _draw_cards(pen, rest, match, seat)
    elif held := sum(match.controller(card) == seat for card in match.cards):
        pinned = Box.around((mark.x + mark.w + 16, mark.centre[1]), 15, 18)
        pen.panel(pinned, colours.INK, colours.DIM, radius=2)
        pen.glyph(str(held), pinned.centre, 12, colours.PAPER)


def _draw_cards(pen: Pen, box: Box, match: Match, seat: int) -> None:
    """The pinned cards that this seat controls, each with its owner's kanji or initial."""
    cards = [card for card in match.cards if match.controller(card) == seat]
    room = max(int(box.h // 15), 1)
    shown = cards if len(cards) <= room else cards[: room - 1]
    rows = box.rows(room, gap=0)
    for card, row in zip(shown, rows, strict=False):
        faction = match.players[card.owner].faction
        name = card.name or (_("Commander") if box.w > 100 else _("Cmdr"))
        owner = words.FACTION_KANJI[faction] if faction else match.players[card.owner].name[0]
        pen.text(f"{owner} {name}", row, 12, colours.of(faction), "left")
    if not cards:
        name = words.format_name(match.players[seat].format_name)
        pen.text(name, box.top(min(box.h, 30))[0], 12, colours.DIM, "left", bold=False)
    elif more := len(cards) - len(shown):
        pen.text("+" * bool(shown) + _("{n} pinned", n=more), rows[-1], 12, colours.DIM, "left")
