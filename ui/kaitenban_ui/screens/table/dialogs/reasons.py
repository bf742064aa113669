"""The dialog that says why: each reason in a sentence, and the chosen one's square on the board."""

from collections.abc import Callable
from functools import partial

from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures.board import BoardPicture
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import details
from kaitenban_ui.screens.table.dialogs.frame import Option, frame, marked, width_in
from kaitenban_ui.screens.toolkit import GAP, TOUCH, Box, Pager, Pen, button
from kaitenban_ui.views.event import booking
from kaitenban_ui.views.story import story_lineup, story_reasons
from kaitenban_ui.views.story.story_reasons import Why
from kaitenban_ui.views.sugoroku.stakes import seats_in_play
from kaitenban_ui.views.table import setup

ROW, LOW_ROW = 98, 72


class WhyDialog:
    """A number's reasons. `more` is a button to further detail."""

    def __init__(self, context: Context, why: Why, more: Option | None = None) -> None:
        self._context, self._why, self._more = context, why, more
        self._chosen, self._pager = 0, Pager()

    def open(self) -> None:
        self._context.navigation.open(self)

    def __call__(self, pen: Pen, screen: Box) -> None:
        context, (title, reasons) = self._context, self._why
        campaign = context.scene.game.campaign
        on_board = [each for each in reasons if each.square]
        height = 380 if on_board else ROW * len(reasons) + (TOUCH + GAP) * bool(self._more)
        width = 760 if on_board else width_in(screen, 640)
        box = frame(pen, context.navigation, screen, title, width, height)
        if on_board and campaign:
            picture, box = box.left_or_top(min(box.w, box.h, max(box.w, box.h) * 0.5), gap=10)
            shown = reasons[self._chosen] if reasons[self._chosen].square else on_board[0]
            BoardPicture(pen, picture).reason(shown, campaign.turns)
        if self._more:
            bar, box = box.bottom(TOUCH)
            button(pen, bar, self._more.label, self._more.tap, size=15)
        row = max(min(box.h / len(reasons), 2 * ROW), LOW_ROW if box.w > 500 else ROW)
        for (number, reason), cell in self._pager.show(pen, box, [*enumerate(reasons)], row):
            if len(on_board) > 1 and reason.square:
                choose, style = (
                    partial(setattr, self, "_chosen", number),
                    marked(number == self._chosen),
                )
                button(pen, cell, "", choose, style, name=f"reason {number}", spoken=reason.text)
            pen.text(reason.text, cell.inset(8, 4), 20, align="left", bold=False)


def open_stake(context: Context, faction: Faction) -> None:
    """Say why a faction has its stake in the open round, once that has been worked out."""
    scene, forecast = context.scene, context.stakes.forecast(context.scene)
    campaign, lineup = scene.game.campaign, story_lineup.at_table(scene)
    assert campaign is not None
    detail = partial(details.open_faction, context, campaign, faction)
    if forecast and faction in lineup.teams:
        why = story_reasons.of_stake(campaign, forecast, seats_in_play(scene), faction, lineup)
        WhyDialog(context, why, Option(_("Every outcome, and the team"), detail)).open()
    else:
        detail()


def of_match_stake(context: Context, faction: Faction) -> Callable[[], None] | None:
    """What says why a faction has its stake in the match: by its own sugoroku, or an event's."""
    if setup.round_is_in_play(context.scene):
        return partial(open_stake, context, faction)
    why = booking.why(context.scene, faction)
    return WhyDialog(context, why).open if why else None
