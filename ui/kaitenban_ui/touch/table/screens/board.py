"""The Board screen: the sugoroku, the standings, and what this round is worth."""

from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.link.stakes import Stakes
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.touch.pictures import scores
from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs import details
from kaitenban_ui.touch.table.dialogs.frame import Option
from kaitenban_ui.touch.table.parts import undo
from kaitenban_ui.touch.table.screens.base import BaseScreen
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import TOUCH, Box
from kaitenban_ui.touch.toolkit.buttons import button
from kaitenban_ui.touch.toolkit.pen import Pen, Target
from kaitenban_ui.views import screens, setup, standings, words
from kaitenban_ui.views.screens import Screen

BOARD_SHARE = 0.52


class BoardScreen(BaseScreen):
    """The sugoroku's board and standings, and the stakes of a round that is open."""

    name = Screen.BOARD

    def title(self) -> str:
        campaign = self.context.scene.game.campaign
        if campaign and campaign.open_round:
            return _("Stakes of game {n} of {games}", n=campaign.open_round, games=campaign.games)
        return _("The board")

    def menu_entry(self) -> Option:
        return self._leads_here(_("Board"), offered=self.context.scene.game.campaign is not None)

    def draw(self, pen: Pen, box: Box) -> None:
        context = self.context
        campaign = context.scene.game.campaign
        assert campaign is not None
        picture, side = box.left(min(box.h, box.w * BOARD_SHARE), gap=8)
        details.still_board(pen, context, picture, campaign)

        bar, side = side.bottom(TOUCH)
        _buttons(pen, context, bar, campaign)
        teams = setup.teams(context.scene)
        stakes = context.stakes.of(campaign, teams)
        order = standings.standings(campaign.position)
        for faction, card in zip(order, side.rows(4, gap=4), strict=True):
            pen.panel(card, colours.PANEL, colours.GOLD if faction in campaign.champions else None)
            top, rest = card.inset(8, 3).top(26 if campaign.open_round else 52, gap=2)
            team, chance = (
                teams.get(faction, _("no player")),
                (context.scene.chances or {}).get(faction),
            )
            scores.row(pen, top, campaign.position, faction, team, chance)
            if stakes:
                _stakes(pen, rest, campaign, stakes[faction])
            elif (
                not campaign.open_round
            ):  # else they are a few frames away, and nothing should jump
                scores.bar(pen, rest.top(12)[0], campaign.position, faction)
            pen.target(
                Target(faction, card, partial(details.open_faction, context, campaign, faction))
            )


def _buttons(pen: Pen, context: Context, box: Box, campaign: Campaign) -> None:
    scene = context.scene
    natural = screens.screen_for(scene, context.table.now())
    if natural == Screen.BOARD:
        left, box = box.left(box.w * 0.3)
        button(
            pen,
            left,
            _("Players"),
            partial(context.navigation.go, Screen.SETUP),
            size=15,
            keys=["p"],
        )
        if scene.undoable:
            left, box = box.left(box.w * 0.42)
            undo.draw(pen, context, left, with_redo=False)
    elif not campaign.open_round or scene.game.in_play:
        left, box = box.left(box.w * 0.4)
        button(
            pen,
            left,
            _("Standings"),
            partial(context.navigation.go, Screen.LEAGUE),
            size=15,
            keys=["l"],
        )
        button(
            pen,
            box,
            _("Back"),
            partial(context.navigation.go, None),
            "main",
            keys=["enter", "escape", "b"],
        )
        return
    else:
        left, box = box.left(box.w * 0.3)
        button(
            pen,
            left,
            _("Back"),
            partial(context.navigation.go, None),
            size=15,
            keys=["escape", "b"],
        )
    if campaign.open_round:
        label, tap = _("Start game {n}", n=campaign.open_round), context.sends(setup.start(scene))
    elif campaign.expects == "round":
        label, tap = _("Next game"), context.sends(do.OpenRound())
    else:
        label, tap = _("New game"), partial(context.navigation.go, Screen.SETUP)
    button(pen, box, label, tap, "main", size=19, keys=["enter"])


def _stakes(pen: Pen, box: Box, campaign: Campaign, stakes: Stakes) -> None:
    spans, line = box.top(27, gap=1)
    for (place, span), cell in zip(stakes.points.items(), spans.columns(4, 3), strict=False):
        pen.panel(cell, colours.INK, radius=4)
        upper, lower = cell.inset(1).rows(2, gap=0)
        colour = colours.GOOD if span[0] > 0 else colours.ALERT if span[1] < 0 else colours.PAPER
        pen.text(words.place(place), upper, 11, colours.DIM, bold=False)
        pen.text(words.span(*span), lower, 13, colour)
    text = _("No points ride on its own landings.")
    if stakes.fights:
        text = standings.stake_text(stakes.fights[0], campaign.rules.link)
    more, line = line.right(10, gap=2)
    pen.text("›", more, 16, colours.GOLD, "right")
    pen.text(text, line, 13, align="left", bold=False)
