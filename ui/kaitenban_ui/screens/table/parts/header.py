"""The strip along the top: the scores or a notice, the clocks and the menu."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Match
from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option, Pages, marked
from kaitenban_ui.screens.toolkit import GAP, TOUCH, Box, Pen, Style, Target, button, colours
from kaitenban_ui.screens.toolkit.facing import along, facing
from kaitenban_ui.screens.toolkit.pen import SMALLEST_TEXT
from kaitenban_ui.views import words
from kaitenban_ui.views.event import booking
from kaitenban_ui.views.story import story_lineup
from kaitenban_ui.views.table import notices, screens
from kaitenban_ui.views.table.screens import Screen

Strip = Literal["title", "match", "factions", "empty"]
"""A screen's title; the scores, which lead to the board or, beside it, to each faction; or nothing,
for the guided game's coach to fill."""

MENU_WIDTH, LANGUAGE_WIDTH = TOUCH + 4, TOUCH + 16
NARROW = 340
"""Below this a title has no room for the seal beside it."""


def split(context: Context, display: Box, strip: Strip) -> tuple[Box, Box]:
    """The header's box and the screen's. An upright header has a second row, if it needs one."""
    needs_two = strip == "empty" or _notice_on(context, strip) or _scored(context, strip)
    return display.inset(GAP, 4).top(2 * TOUCH + 4 if display.is_tall and needs_two else TOUCH, 4)


def _notice_on(context: Context, strip: Strip) -> notices.Notice | None:
    notice = context.navigation.notice
    return notice if notice and (strip == "match" or notice.everywhere) else None


def _scored(context: Context, strip: Strip) -> Campaign | None:
    """The campaign whose scores this strip shows."""
    game = context.scene.game
    if strip == "match":
        return None if game.in_play and game.in_play.booking else game.current_campaign
    return game.campaign if strip == "factions" else None


def draw(
    pen: Pen,
    context: Context,
    box: Box,
    title: str,
    strip: Strip,
    open_menu: Callable[[], None],
    points: Mapping[Faction, int] | None = None,
) -> None:
    """Draw the header. Laid flat, its parts turn where they are, so that no button moves."""
    box, second_row = box.top(TOUCH, gap=4)
    corner, rest = box.right(MENU_WIDTH)
    _menu_button(pen, context, corner, open_menu)
    if _has_language(context):
        _language_button(pen, context, rest.right(LANGUAGE_WIDTH)[0])
    else:
        pen.target(Target("", Box(0, 0, 0, 0), context.switch_language, keys=["j"]))
    if strip == "empty":
        return
    box = free_room(context, box)
    if match := context.scene.game.in_play:
        clocks, box = box.right(140 if box.w > 480 else 124)
        with facing(pen, clocks, context.navigation.side) as seen:
            _clocks(pen, context, seen, match)

    if second_row.h > 0:
        _title(pen, context, box, title if strip == "title" else "")
        box = second_row
    if notice := _notice_on(context, strip):
        _notice(pen, context, box, notice)
    elif campaign := _scored(context, strip):
        _scores(pen, context, box, campaign, strip, points or campaign.position.points)
    else:
        _title(pen, context, box, title)


def _has_language(context: Context) -> bool:
    """Set-up has the language's button, since a newcomer may not be able to read the menu."""
    return context.navigation.screen == Screen.SETUP


def _beside_menu(context: Context, box: Box) -> Box:
    return box.right(MENU_WIDTH + (GAP + LANGUAGE_WIDTH) * _has_language(context))[1]


def free_room(context: Context, box: Box) -> Box:
    """What the menu, language and turn buttons leave of the header, or else its second row."""
    if box.h > TOUCH + 1:
        return box.bottom(TOUCH)[0]
    box = _beside_menu(context, box)
    return box.right(TOUCH)[1] if context.scene.preferences.flat else box


def draw_turn_button(pen: Pen, context: Context, box: Box) -> None:
    """Draw a flat screen's round arrow. It comes last, since it turns dialogs too."""
    if context.scene.preferences.flat:
        spot = _beside_menu(context, box).right(TOUCH)[0]
        button(pen, spot, "", context.navigation.turn, name="turn", spoken=_("Turn the screen"))
        symbols.curved_arrow(pen, spot.centre, 12, 30, 300, colours.PAPER, 3)


def _menu_button(pen: Pen, context: Context, box: Box, open_menu: Callable[[], None]) -> None:
    with facing(pen, box, context.navigation.side) as seen:
        button(pen, seen, "", open_menu, keys=["m"], name="menu", spoken=_("Menu"))
        x, y = seen.centre
        for bar in (-7, 0, 7):
            pen.panel(Box.around((x, y + bar), 22, 3), colours.PAPER, radius=1.5)


def _language_button(pen: Pen, context: Context, box: Box) -> None:
    with facing(pen, box, context.navigation.side) as seen:
        english = "EN" if seen.is_tall else "English"
        other = english if context.language == "ja" else "日本語"
        size = 12 if seen.is_tall else 14
        button(pen, seen, other, context.switch_language, size=size, keys=["j"], name="language")


def _title(pen: Pen, context: Context, box: Box, title: str) -> None:
    navigation = context.navigation
    seal, rest = box.left(104, gap=12)
    if box.w < (NARROW if title else seal.w):
        rest = box.inset(2, 0)
    else:
        with facing(pen, seal.inset(2, 5), navigation.side) as seen:
            pen.panel(seen, colours.LACQUER, colours.GOLD, radius=4)
            pen.text("\n".join("回転盤") if seen.is_tall else "回転盤", seen, 24)
    # Otherwise the screen has the title.
    if navigation.shows_the_seats or not (navigation.side - pen.angle) % 180:
        with along(pen, rest, navigation.side):
            pen.text(title, rest, 22, colours.GOLD, "left")


def _scores(
    pen: Pen,
    context: Context,
    box: Box,
    campaign: Campaign,
    strip: Strip,
    points: Mapping[Faction, int],
) -> None:
    lineup = story_lineup.at_table(context.scene)
    for faction, cell in zip(FACTIONS, box.columns(4), strict=True):
        leads = points[faction] == max(points.values()) > min(points.values())
        pen.panel(cell, colours.PANEL, colours.GOLD if leads else None)
        with facing(pen, cell, context.navigation.side) as seen:
            inside = seen.inset(2 if seen.is_tall or seen.w < 92 else 8, 3)
            mark, rest = inside.left_or_top(32, gap=0 if seen.is_tall else GAP)
            symbols.crest(pen, mark.centre, 16, faction)
            name, score = rest.top(15, gap=0)
            by_cards, width = campaign.battles == "table", 6 if seen.is_tall else 9
            who = lineup.name(faction, width) if by_cards else words.faction(faction)
            pen.text(who, name, 12, colours.DIM, least=9 if seen.w < 92 else SMALLEST_TEXT)
            if faction == campaign.crown:
                symbols.crown(pen, (mark.x + 4, mark.y + 5), 18)
            pen.text(str(points[faction]), score, 25, colours.GOLD if leads else colours.PAPER)
        if strip == "factions":
            from kaitenban_ui.screens.table.dialogs.details import open_faction

            pen.target(Target(faction, cell, partial(open_faction, context, campaign, faction)))
    if strip == "match":
        pen.target(Target("scores", box, partial(context.navigation.go, Screen.BOARD), keys=["b"]))


def _clocks(pen: Pen, context: Context, box: Box, match: Match) -> None:
    """Draw the clocks, which are also the button that pauses the match."""
    paused, is_tall = match.paused_at is not None, box.is_tall
    tap, name = context.sends(do.Pause(not paused)), "resume" if paused else "pause"
    spoken = _("Play on") if paused else _("Pause")
    button(pen, box, "", tap, marked(paused), keys=["w"], name=name, spoken=spoken)
    icon, box = box.inset(2, 8).top(20, gap=5) if is_tall else box.inset(7, 5).left(12, gap=5)
    x, y = icon.centre
    if paused:
        pen.polygon([(x - 5, y - 7), (x + 6, y), (x - 5, y + 7)], colours.GOLD)
    else:
        for bar in (-3, 3):
            pen.panel(Box.around((x + bar, y), 3.5, 14), colours.DIM, radius=1)
    figures = []
    labels = _("Left") if match.minutes else _("Game"), _("Turn {number}", number=match.turn_number)
    for text, row in zip(labels, box.rows(2, gap=0), strict=True):
        label, figure = row.rows(2, gap=0) if is_tall else (row, row.right(62)[0])
        pen.text(text, label, 12, colours.DIM, "centre" if is_tall else "left", False)
        figures.append(figure)

    def times() -> tuple[str, str]:
        # Both move on the same beat, so that the screen is drawn once a second and not twice.
        now = match.started_at + int(context.table.now() - match.started_at) + 0.001
        left = booking.seconds_left(context.scene, now)
        now = match.clock(now)
        shown = now - match.started_at if left is None else left
        if screens.announces_first(context.scene, context.table.now()):
            return "", ""
        return words.clock(shown), words.clock(now - match.turn_started_at)

    def draw_times(shown: tuple[str, str]) -> None:
        late = notices.time_is_up(context.scene, context.table.now())
        inks = colours.ALERT if late else colours.PAPER, colours.PAPER
        for text, figure, ink in zip(shown, figures, inks, strict=True):
            pen.text(text, figure, 15, ink, "centre" if is_tall else "right", least=9)

    pen.live(times, draw_times)


def _notice(pen: Pen, context: Context, box: Box, notice: notices.Notice) -> None:
    from kaitenban_ui.screens.table.dialogs import ending, network, settings

    match = context.scene.game.match

    def show_departures() -> None:
        context.navigation.dismiss(notice)
        texts = notices.departure_texts(match) if match else []
        Pages(context.navigation, _("Pinned cards"), [("", text) for text in texts]).open()

    remedies: dict[notices.Remedy, Callable[[], None]] = {
        "line_up": context.table.line_up,
        "ask_line_up": partial(settings.ask_line_up, context),
        "confirm": context.sends(do.Confirm()),
        "finish": partial(ending.ask_shields, context),
        "dismiss": partial(context.navigation.dismiss, notice),
        "departures": show_departures,
        "resume": context.sends(do.Pause(paused=False)),
        "back_up": context.table.records.back_up,
        "seating": partial(network.open_seating, context),
    }
    urged = notice.remedy not in ("ask_line_up", "back_up")
    keys = ["enter"] if urged else []
    style: Style = "main" if urged else "plain"
    tap, since = remedies[notice.remedy], context.navigation.notice_replaced_at
    navigation = context.navigation
    action, words_box = box.right(112 if box.w > 400 else 88)
    with along(pen, action, navigation.side):
        button(pen, action, notice.button, tap, style, size=15, keys=keys, last_used=since)
    with along(pen, words_box, navigation.side):
        pen.panel(words_box, colours.mix(colours.PANEL, colours.GOLD, 0.16), colours.GOLD)
        pen.text(notice.text, words_box.inset(10, 3), 17, align="left")
    if context.scene.preferences.flat:  # a sentence cannot be written across so narrow a strip
        remedy = Option(notice.button, tap, style=style)
        whole = Choice(navigation, _("Notice"), [remedy], notice.text)
        pen.target(Target("notice", words_box, whole.open))
