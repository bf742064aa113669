"""The strip along the top: the scores or a notice, the clocks, the language and the menu."""

from collections.abc import Callable
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Match
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.touch.pictures import symbols
from kaitenban_ui.touch.table.context import Desk
from kaitenban_ui.touch.table.dialogs import details, ending, menu, network
from kaitenban_ui.touch.table.dialogs.frame import Pages
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import TOUCH, Box
from kaitenban_ui.touch.toolkit.buttons import Style, button
from kaitenban_ui.touch.toolkit.pen import Pen, Target
from kaitenban_ui.views import booking, notices, words
from kaitenban_ui.views.screens import Screen


def draw(pen: Pen, desk: Desk, box: Box) -> None:
    match, campaign = desk.scene.game.in_play, desk.scene.game.campaign
    corner, box = box.right(TOUCH + 4)
    button(pen, corner, "", partial(menu.open_menu, desk), keys=["m"], name="menu")
    x, y = corner.centre
    for bar in (-7, 0, 7):
        pen.panel(Box.around((x, y + bar), 22, 3), colours.PAPER, radius=1.5)
    tongue, box = box.right(TOUCH + 16)
    other = "English" if desk.language == "ja" else "日本語"
    button(pen, tongue, other, desk.switch_language, size=14, keys=["j"], name="language")
    if match:
        clocks, box = box.right(112)
        _clocks(pen, desk, clocks, match)

    in_play = desk.screen in (Screen.TABLE, Screen.ROTATION)
    if (notice := desk.notice) and (in_play or notice.everywhere):
        _notice(pen, desk, box, notice)
    elif campaign and ((in_play and not (match and match.booking)) or desk.screen == Screen.FIGHT):
        _scores(pen, desk, box, campaign)
    else:
        _title(pen, desk, box)


def _title(pen: Pen, desk: Desk, box: Box) -> None:
    seal, rest = box.left(104, gap=12)
    pen.panel(seal.inset(2, 5), colours.LACQUER, colours.GOLD, radius=4)
    pen.text("回転盤", seal, 24)
    match, campaign = desk.scene.game.match, desk.scene.game.campaign
    titles = {Screen.SETUP: _("Set-up"), Screen.HELP: _("Help"), Screen.RESULT: _("Result")}
    title = titles.get(desk.screen, "Kaitenban")
    if desk.screen == Screen.BOARD and campaign:
        number, title = campaign.open_round, _("The board")
        title = (
            _("Stakes of game {n} of {games}", n=number, games=campaign.games) if number else title
        )
    elif desk.screen in (Screen.TABLE, Screen.ROTATION) and match and match.booking:
        title = _("Round {n}, table {table}", n=match.booking.round, table=match.booking.table)
    elif desk.screen == Screen.LEAGUE and campaign:
        title = words.campaign_name(campaign, desk.scene.campaign_id)
    pen.text(title, rest, 22, colours.GOLD, "left")


def _scores(pen: Pen, desk: Desk, box: Box, campaign: Campaign) -> None:
    points = campaign.position.points
    for faction, cell in zip(FACTIONS, box.columns(4), strict=True):
        leads = points[faction] == max(points.values()) > min(points.values())
        pen.panel(cell, colours.PANEL, colours.GOLD if leads else None)
        mark, rest = cell.inset(8, 3).left(32)
        symbols.crest(pen, mark.centre, 16, faction)
        name, score = rest.top(15, gap=0)
        pen.text(words.faction(faction), name, 12, colours.DIM)
        pen.text(str(points[faction]), score, 25, colours.GOLD if leads else colours.PAPER)
        if desk.screen == Screen.FIGHT:  # the board is there already
            pen.target(
                Target(faction, cell, partial(details.open_faction, desk, campaign, faction))
            )
    if desk.screen != Screen.FIGHT:
        pen.target(Target("scores", box, partial(desk.go, Screen.BOARD), keys=["b"]))


def _clocks(pen: Pen, desk: Desk, box: Box, match: Match) -> None:
    pen.panel(box, colours.PANEL)
    upper, lower = box.inset(7, 5).rows(2, gap=0)
    pen.text(_("Left") if match.minutes else _("Match"), upper, 12, colours.DIM, "left", False)
    pen.text(_("Turn"), lower, 12, colours.DIM, "left", False)

    def times() -> tuple[str, str]:
        # Both move on the same beat, so that the screen is drawn once a second and not twice.
        now = match.started_at + int(desk.table.now() - match.started_at) + 0.001
        left = booking.seconds_left(desk.scene, now)
        shown = now - match.started_at if left is None else left
        return words.clock(shown), words.clock(now - match.turn_started_at)

    def draw_times(shown: tuple[str, str]) -> None:
        late = notices.time_is_up(desk.scene, desk.table.now())
        pen.text(
            shown[0], upper.right(62)[0], 15, colours.ALERT if late else colours.PAPER, "right"
        )
        pen.text(shown[1], lower.right(62)[0], 15, colours.PAPER, "right")

    pen.live(times, draw_times)


def _notice(pen: Pen, desk: Desk, box: Box, notice: notices.Notice) -> None:
    match = desk.scene.game.match

    def show_departures() -> None:
        desk.dismiss(notice)
        texts = notices.departure_texts(match) if match else []
        desk.open(Pages(desk, _("Pinned cards"), [("", text) for text in texts]))

    remedies: dict[notices.Remedy, Callable[[], None]] = {
        "line_up": desk.table.line_up,
        "ask_line_up": partial(menu.ask_line_up, desk),
        "confirm": desk.sends(do.Confirm()),
        "finish": partial(ending.ask_shields, desk),
        "dismiss": partial(desk.dismiss, notice),
        "departures": show_departures,
        "seating": partial(network.open_seating, desk),
    }
    action, words_box = box.right(112)
    pen.panel(words_box, colours.mix(colours.PANEL, colours.GOLD, 0.16), colours.GOLD)
    pen.text(notice.text, words_box.inset(10, 3), 17, align="left")
    urged = notice.remedy != "ask_line_up"
    keys = ["enter"] if urged else []
    style: Style = "main" if urged else "plain"
    button(pen, action, notice.button, remedies[notice.remedy], style, size=15, keys=keys)
