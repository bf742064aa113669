"""What a tap on a square or on a faction opens."""

from collections.abc import Sequence
from functools import partial

from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures.board import BoardPicture
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.frame import Pages, frame, marked
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pager, Pen, Point, Target, button
from kaitenban_ui.views.fights import characters
from kaitenban_ui.views.story import story_lineup, story_text
from kaitenban_ui.views.sugoroku import standings


def tappable(
    pen: Pen, context: Context, drawing: BoardPicture, box: Box, campaign: Campaign
) -> None:
    """Make a tap on the board open the nearest square, since squares are smaller than a finger."""

    def pick(point: Point) -> None:
        if square := drawing.square_near(point):
            title = characters.square_name(campaign, square)
            Pages(context.navigation, title, characters.square(campaign, square)).open()

    pen.target(Target("board", box, pick=pick))


class FactionDialog:
    """A faction's characters, and in an open round its ranges of points and all its fights."""

    def __init__(self, context: Context, campaign: Campaign, faction: Faction) -> None:
        self._context, self._campaign, self._faction = context, campaign, faction
        self._show("stakes" if campaign.open_round else "team")

    def _show(self, tab: str) -> None:
        self._tab, self._pager = tab, Pager()

    def __call__(self, pen: Pen, screen: Box) -> None:
        box = frame(
            pen,
            self._context.navigation,
            screen,
            story_lineup.of_campaign(self._context.scene).everyone(self._faction),
            700,
            378,
        )
        if self._campaign.open_round:
            width = 200 if box.is_tall else 270
            beside_title = Box(box.x + box.w - width - 70, box.y - TOUCH - 6, width, TOUCH)
            tabs = {"stakes": _("Stakes"), "team": _("Team")}
            for (tab, label), cell in zip(tabs.items(), beside_title.columns(2), strict=True):
                button(pen, cell, label, partial(self._show, tab), marked(tab == self._tab))
        lines = (
            self._stakes()
            if self._tab == "stakes"
            else characters.team(self._campaign, self._faction)
        )
        self._pager.lines(pen, box, lines)

    def _stakes(self) -> Sequence[tuple[str, str]]:
        """The Stakes tab's lines, asked for at each drawing since they may be worked out late."""
        scene = self._context.scene
        campaign = scene.game.campaign or self._campaign
        found = forecast.ranges if (forecast := self._context.stakes.forecast(scene)) else {}
        lines = standings.stake_lines(found[self._faction], campaign.rules.link) if found else []
        if stake := self._context.stakes.prospects(scene).stakes.get(self._faction):
            lines.insert(0, (_("Stakes"), story_text.stake(stake, story_lineup.at_table(scene))))
        if (chance := (scene.chances or {}).get(self._faction)) is not None:
            lines.append(("", _("Title est. {chance}", chance=standings.chance(chance))))
        return lines


def open_faction(context: Context, campaign: Campaign, faction: Faction) -> None:
    context.navigation.open(FactionDialog(context, campaign, faction))
