"""The strip along the top: the scores or a notice, the clocks, the language and the menu."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Match
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.touch.pictures import symbols
from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs import details, ending, menu, network
from kaitenban_ui.touch.table.dialogs.frame import Pages
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import TOUCH, Box
from kaitenban_ui.touch.toolkit.buttons import Style, button
from kaitenban_ui.touch.toolkit.pen import Pen, Target
from kaitenban_ui.views import booking, notices, story_lineup, words
from kaitenban_ui.views.screens import Screen

Strip = Literal["title", "match", "factions"]
"""A screen's title; or the scores, which lead to the board or, beside it, to each faction."""


def draw(
    pen: Pen, context: Context, box: Box, title: str, strip: Strip, open_menu: Callable[[], None]
) -> None:
    match, campaign = context.scene.game.in_play, context.scene.game.campaign
    corner, box = box.right(TOUCH + 4)
    button(pen, corner, "", open_menu, keys=["m"], name="menu")
    x, y = corner.centre
    for bar in (-7, 0, 7):
        pen.panel(Box.around((x, y + bar), 22, 3), colours.PAPER, radius=1.5)
    tongue, box = box.right(TOUCH + 16)
    other = "English" if context.language == "ja" else "日本語"
    button(pen, tongue, other, context.switch_language, size=14, keys=["j"], name="language")
    if match:
        clocks, box = box.right(124)
        _clocks(pen, context, clocks, match)

    if (notice := context.navigation.notice) and (strip == "match" or notice.everywhere):
        _notice(pen, context, box, notice)
    elif campaign and (strip == "factions" or (strip == "match" and not (match and match.booking))):
        _scores(pen, context, box, campaign, strip)
    else:
        seal, rest = box.left(104, gap=12)
        pen.panel(seal.inset(2, 5), colours.LACQUER, colours.GOLD, radius=4)
        pen.text("回転盤", seal, 24)
        pen.text(title, rest, 22, colours.GOLD, "left")


def _scores(pen: Pen, context: Context, box: Box, campaign: Campaign, strip: Strip) -> None:
    points, lineup = campaign.position.points, story_lineup.at_table(context.scene)
    for faction, cell in zip(FACTIONS, box.columns(4), strict=True):
        leads = points[faction] == max(points.values()) > min(points.values())
        pen.panel(cell, colours.PANEL, colours.GOLD if leads else None)
        mark, rest = cell.inset(8, 3).left(32)
        symbols.crest(pen, mark.centre, 16, faction)
        name, score = rest.top(15, gap=0)
        who = lineup.name(faction, 9) if campaign.battles == "table" else words.faction(faction)
        pen.text(who, name, 12, colours.DIM)
        if faction == campaign.crown:
            symbols.crown(pen, (mark.x + 4, mark.y + 5), 18)
        pen.text(str(points[faction]), score, 25, colours.GOLD if leads else colours.PAPER)
        if strip == "factions":
            pen.target(
                Target(faction, cell, partial(details.open_faction, context, campaign, faction))
            )
    if strip == "match":
        pen.target(Target("scores", box, partial(context.navigation.go, Screen.BOARD), keys=["b"]))


def _clocks(pen: Pen, context: Context, box: Box, match: Match) -> None:
    """They are also the button that pauses the match."""
    paused = match.paused_at is not None
    tap, name = context.sends(do.Pause(not paused)), "resume" if paused else "pause"
    button(pen, box, "", tap, "chosen" if paused else "plain", keys=["w"], name=name)
    icon, box = box.inset(7, 5).left(12, gap=5)
    x, y = icon.centre
    if paused:
        pen.polygon([(x - 5, y - 7), (x + 6, y), (x - 5, y + 7)], colours.GOLD)
    else:
        for bar in (-3, 3):
            pen.panel(Box.around((x + bar, y), 3.5, 14), colours.DIM, radius=1)
    upper, lower = box.rows(2, gap=0)
    pen.text(_("Left") if match.minutes else _("Game"), upper, 12, colours.DIM, "left", False)
    pen.text(_("Turn"), lower, 12, colours.DIM, "left", False)

    def times() -> tuple[str, str]:
        # Both move on the same beat, so that the screen is drawn once a second and not twice.
        now = match.started_at + int(context.table.now() - match.started_at) + 0.001
        left = booking.seconds_left(context.scene, now)
        now = match.clock(now)
        shown = now - match.started_at if left is None else left
        return words.clock(shown), words.clock(now - match.turn_started_at)

    def draw_times(shown: tuple[str, str]) -> None:
        late = notices.time_is_up(context.scene, context.table.now())
        pen.text(
            shown[0], upper.right(62)[0], 15, colours.ALERT if late else colours.PAPER, "right"
        )
        pen.text(shown[1], lower.right(62)[0], 15, colours.PAPER, "right")

    pen.live(times, draw_times)


def _notice(pen: Pen, context: Context, box: Box, notice: notices.Notice) -> None:
    match = context.scene.game.match

    def show_departures() -> None:
        context.navigation.dismiss(notice)
        texts = notices.departure_texts(match) if match else []
        context.navigation.open(
            Pages(context.navigation, _("Pinned cards"), [("", text) for text in texts])
        )

    remedies: dict[notices.Remedy, Callable[[], None]] = {
        "line_up": context.table.line_up,
        "ask_line_up": partial(menu.ask_line_up, context),
        "confirm": context.sends(do.Confirm()),
        "finish": partial(ending.ask_shields, context),
        "dismiss": partial(context.navigation.dismiss, notice),
        "departures": show_departures,
        "resume": context.sends(do.Pause(paused=False)),
        "seating": partial(network.open_seating, context),
    }
    action, words_box = box.right(112)
    pen.panel(words_box, colours.mix(colours.PANEL, colours.GOLD, 0.16), colours.GOLD)
    pen.text(notice.text, words_box.inset(10, 3), 17, align="left")
    urged = notice.remedy != "ask_line_up"
    keys = ["enter"] if urged else []
    style: Style = "main" if urged else "plain"
    tap, since = remedies[notice.remedy], context.navigation.notice_replaced_at
    button(pen, action, notice.button, tap, style, size=15, keys=keys, last_used=since)
