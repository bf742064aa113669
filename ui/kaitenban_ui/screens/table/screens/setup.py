"""The Set-up screen. Its choices are remembered, so a rematch needs only Start."""

from collections.abc import Callable
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_ui.language import _, ngettext
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import browser, run_event
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option
from kaitenban_ui.screens.table.screens import setup_seats
from kaitenban_ui.screens.table.screens.base import BaseScreen
from kaitenban_ui.screens.table.screens.setup_options import SetupOptions
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pager, Pen, button, colours
from kaitenban_ui.views import words
from kaitenban_ui.views.table import setup
from kaitenban_ui.views.table.screens import Screen

NEW_CAMPAIGN = "new campaign"
"""The purpose with which to come here to begin anew, although the present campaign could go on."""


class SetupScreen(BaseScreen):
    """The players and the settings of the next game."""

    name = Screen.SETUP

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._options, self._pager = SetupOptions(context), Pager()

    def title(self) -> str:
        return _("Set-up")

    def menu_entry(self) -> Option:
        return self._leads_here(_("New game"), _("Players and campaign"))

    def enter(self, purpose: str) -> None:
        self._options.anew = purpose == NEW_CAMPAIGN
        self.context.table.records.read_club()

    def draw(self, pen: Pen, box: Box) -> None:
        context, game = self.context, self.context.scene.game
        if context.begin_guided_game and not (game.match or game.campaign):
            welcome, box = box.top(116 if box.is_tall else TOUCH + 4)
            _draw_welcome(pen, welcome, context.begin_guided_game)
        side, players = box.right_or_bottom(146 if box.is_tall else box.w * 0.34, gap=12)
        setup_seats.draw(pen, context, players, self._options.has_card_games(), self._pager)
        bar, side = side.bottom(76)
        if game.match or game.campaign:
            back, bar = bar.left(88)
            button(pen, back, _("Back"), partial(context.navigation.go, None), keys=["escape"])
        if (event := run_event.entry(context)).tap and not box.is_tall:
            spot, side = side.bottom(TOUCH)
            button(pen, spot, event.label, event.tap)
        start = partial(_start, context, self._options)
        button(pen, bar, _("Start"), start, "main", size=28, keys=["enter"])
        cells = side.columns(3) if box.is_tall else side.rows(3, most=72)
        for setting, cell in zip(self._options.settings(), cells, strict=True):
            button(pen, cell, "", setting.tap, name=setting.label)
            upper, lower = cell.inset(8 if box.is_tall else 12, 5).top(18, gap=0)
            pen.text(setting.label, upper, 14, colours.DIM, "left", bold=False)
            pen.text(setting.detail, lower.right(10, gap=0)[1], 20, align="left")
            pen.text("›", cell.inset(8), 20, colours.DIM, "right")


def _draw_welcome(pen: Pen, box: Box, begin: Callable[[], None]) -> None:
    """Say what this is, and offer the guided game. It goes once anything has been played."""
    pen.panel(box, colours.mix(colours.PANEL, colours.GOLD, 0.12), colours.GOLD)
    offer, text = box.inset(2).bottom(TOUCH, 0) if box.h > 2 * TOUCH else box.inset(2).right(170)
    pen.text(words.what_it_is(), text.inset(8, 1), 16, align="left", bold=False)
    button(pen, offer, _("Guided game"), begin, detail=_("About 3 minutes"))


def _start(context: Context, options: SetupOptions) -> None:
    commands, game = options.beginning(), context.scene.game
    if not commands:
        context.put_in_view(sugoroku=True)
        return
    # A match in progress is kept with its campaign, if it has one and another is begun.
    kept = game.campaign and isinstance(commands[0], do.NewCampaign)
    if game.in_play and not kept:
        text = _("The unfinished game will be put in the archive, and cannot be played on.")
        option = Option(_("Start anyway"), context.sends(*commands), style="danger", keys=["enter"])
        Choice(context.navigation, _("Leave the present game?"), [option], text).open()
    elif kept and _has_points_at_stake(context):
        _ask_about_the_campaign(context, commands, options.has_card_games())
    else:
        first = game.campaign is None and isinstance(commands[0], do.NewCampaign)
        browser.before_a_game(context, first, context.sends(*commands))


def _has_points_at_stake(context: Context) -> bool:
    """Whether Start would leave a campaign half played, though nobody asked for a new one."""
    campaign, is_meant = context.scene.game.campaign, context.navigation.purpose == NEW_CAMPAIGN
    return bool(
        campaign and campaign.settled and setup.can_continue(context.scene) and not is_meant
    )


def _ask_about_the_campaign(context: Context, commands: list[do.Command], has_games: bool) -> None:
    campaign = context.scene.game.campaign
    assert campaign is not None
    options = [Option(_("Begin another"), context.sends(*commands), _("Everyone starts level"))]
    left = setup.chosen_games(context.scene) - campaign.settled if has_games else 0
    if left > 0 and campaign.games != campaign.settled + left and not context.scene.game.in_play:
        label = ngettext("Make it {n} game", "Make it {n} games", campaign.settled + left)
        keep = context.sends(do.GamesLeft(left))
        options.insert(0, Option(label, keep, _("The points stand"), "main"))
    text = _("If you begin another, this one is kept under Standings, and can be played on later.")
    Choice(context.navigation, _("This campaign is not over"), options, text).open()
