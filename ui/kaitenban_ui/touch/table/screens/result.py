"""The Result screen: the places, and the round replayed on the board with each point explained."""

from collections.abc import Callable, Sequence
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.link.judge import appearances
from kaitenban_engine.match.state import Match
from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.ledger import point_changes
from kaitenban_engine.sugoroku.state import Appearance, Campaign, Position, Round
from kaitenban_ui.language import _
from kaitenban_ui.touch.pictures import board_motion, scores, symbols
from kaitenban_ui.touch.pictures.board import BoardPicture
from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs import details, network
from kaitenban_ui.touch.table.dialogs.frame import Pages
from kaitenban_ui.touch.table.parts import undo
from kaitenban_ui.touch.table.screens.base import BaseScreen
from kaitenban_ui.touch.table.screens.board import BOARD_SHARE
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import TOUCH, Box
from kaitenban_ui.touch.toolkit.buttons import button
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import booking, narration, replay, setup, standings, words
from kaitenban_ui.views.screens import Screen

SCORES_HEIGHT = 66


def _round(context: Context) -> Round | None:
    match, campaign = context.scene.game.match, context.scene.game.campaign
    return campaign.rounds[match.round - 1] if match and campaign and match.round else None


class ResultScreen(BaseScreen):
    """A finished match's places, and its round of the sugoroku replayed."""

    name = Screen.RESULT

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._ended_at = self._replay_began = context.scene.ended_at

    def title(self) -> str:
        return _("Result")

    def catch_up(self) -> None:
        if self.context.scene.ended_at != self._ended_at:
            self._ended_at = self._replay_began = self.context.scene.ended_at

    def view(self) -> object:
        return self._replay_began is None  # Next game appears where Skip was

    def moment(self) -> int | None:
        """How many steps of the replay have begun; `None` once it is over or skipped."""
        settled = _round(self.context)
        if settled is None or self._replay_began is None:
            return None
        return replay.steps_begun(settled, self._elapsed())

    def _elapsed(self) -> float:
        return self.context.table.now() - (self._replay_began or 0)

    def _skip(self) -> None:
        self._replay_began = None

    def _replay_again(self) -> None:
        self._replay_began = self.context.table.now()

    def draw(self, pen: Pen, box: Box) -> None:
        context = self.context
        match, campaign, settled = (
            context.scene.game.match,
            context.scene.game.campaign,
            _round(context),
        )
        assert match is not None
        picture, side = box.left(min(box.h, box.w * BOARD_SHARE), gap=8)
        bar, side = side.bottom(TOUCH + 4)
        left, main = bar.left(bar.w * 0.45)
        undo.draw(pen, context, left, with_redo=False)
        tap: Callable[[], None] | None
        if match.booking:
            _friendly(pen, context, picture, side, match)
            label = _("Next round")
            tap = partial(network.open_seating, context) if booking.is_due(context.scene) else None
        elif campaign is None or settled is None:
            _friendly(pen, context, picture, side, match)
            label, tap = _("Rematch"), context.sends(setup.start(context.scene, friendly=True))
        else:
            places, side = side.top(134)
            _places(pen, places, settled.players or appearances(match))
            if (begun := self.moment()) is not None:
                _replay(pen, picture, side, campaign, settled, begun, self._elapsed)
                label, tap = _("Skip"), self._skip
            else:
                _afterwards(pen, context, picture, side, campaign, settled, self._replay_again)
                label, tap = _("Next game"), context.sends(do.OpenRound())
                if campaign.champions:
                    label, tap = _("New game"), partial(context.navigation.go, Screen.SETUP)
        button(pen, main, label, tap, "main", size=19, keys=["enter"])


def _friendly(pen: Pen, context: Context, picture: Box, side: Box, match: Match) -> None:
    best = min(player.place or 0 for player in match.players)
    winners = [player for player in match.players if player.place == best]
    title = _("Winner") if len(winners) == 1 else _("A draw")
    factions = list(dict.fromkeys(each.faction for each in winners))
    scores.honour(pen, picture, title, factions, words.listed(each.name for each in winners))
    again, side = side.bottom(TOUCH)
    _places(pen, side, appearances(match))
    button(pen, again, _("New game"), partial(context.navigation.go, Screen.SETUP), keys=["n"])


def _places(pen: Pen, box: Box, players: Sequence[Appearance]) -> None:
    players = sorted(players, key=lambda player: player.place)
    across = 1 if box.h / len(players) > 30 else 2
    for player, row in zip(players, box.grid(len(players), across, 3, most=70), strict=True):
        first = player.place == 1
        pen.panel(row, colours.PANEL, colours.GOLD if first else None, radius=6)
        place, rest = row.inset(8, 1).left(42 if across == 2 else 54, gap=2)
        mark, name = rest.left(26)
        ink = colours.GOLD if first else colours.DIM
        pen.text(words.place(player.place), place, 20, ink, "left")
        symbols.crest(pen, mark.centre, 12, player.faction)
        pen.text(player.name, name, 20, align="left")


def _replay(
    pen: Pen,
    picture: Box,
    side: Box,
    campaign: Campaign,
    settled: Round,
    begun: int,
    elapsed: Callable[[], float],
) -> None:
    steps, drawing = replay.steps(settled.before, settled.events), BoardPicture(pen, picture)
    tiles, story = side.top(SCORES_HEIGHT)
    step = steps[begun - 1] if begun else None
    position = step.after if step else settled.before
    _scores(pen, tiles, position, point_changes(step.event) if step else {})
    drawing.draw(position, campaign.turns, replay.square_of(step.event) if step else None)
    if step:
        board_motion.animate(pen, drawing, step, elapsed)
    else:
        drawing.pieces(position, position)
    _story(pen, story, campaign, steps[:begun])


def _scores(pen: Pen, box: Box, position: Position, changes: dict[Faction, int]) -> None:
    for faction, cell in zip(FACTIONS, box.columns(4, gap=4), strict=True):
        scores.tile(pen, cell, position, faction, changes.get(faction, 0))


def _story(pen: Pen, box: Box, campaign: Campaign, steps: list[replay.Step]) -> None:
    """The latest step large, under the two before it."""
    pen.panel(box, colours.PANEL)
    if not steps:
        pen.text(_("Now the sugoroku plays out."), box, 18, colours.DIM)
        return
    latest, earlier = box.inset(10, 6).bottom(box.h * 0.48)
    for step, row in zip(steps[-2:-4:-1], earlier.rows(2, gap=2)[::-1], strict=False):
        pen.text(narration.sentence(campaign, step.event), row, 13, colours.DIM, "left", bold=False)
    for actor in replay.actors(steps[-1].event):
        mark, latest = latest.left(32, gap=8)
        symbols.crest(pen, mark.centre, 16, actor)
    pen.text(narration.sentence(campaign, steps[-1].event), latest, 18, align="left")


def _afterwards(
    pen: Pen,
    context: Context,
    picture: Box,
    side: Box,
    campaign: Campaign,
    settled: Round,
    replay_again: Callable[[], None],
) -> None:
    tiles, side = side.top(SCORES_HEIGHT)
    _scores(pen, tiles, campaign.position, replay.round_changes(settled))
    bar, summary = side.bottom(TOUCH)
    ledger, again, league = bar.columns(3)
    explain = partial(
        context.navigation.open,
        Pages(context.navigation, _("Every point"), narration.ledger(campaign, settled.events)),
    )
    button(pen, ledger, _("Every point"), explain, size=15, keys=["l"])
    button(pen, again, _("Replay"), replay_again, size=15, keys=["r"])
    button(pen, league, _("Standings"), partial(context.navigation.go, Screen.LEAGUE), size=15)
    pen.panel(summary, colours.PANEL, colours.GOLD if campaign.champions else None)
    pen.text(standings.summary(campaign), summary.inset(10, 4), 19)
    if campaign.champions:
        scores.champions(pen, picture, campaign.champions, setup.teams(context.scene))
    else:
        details.still_board(pen, context, picture, campaign)
