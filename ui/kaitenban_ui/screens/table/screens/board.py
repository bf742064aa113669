"""The Board screen: the sugoroku, the standings, and what this round is worth."""

from collections.abc import Callable
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import scores, symbols
from kaitenban_ui.screens.pictures.board import BoardPicture
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import details, reasons
from kaitenban_ui.screens.table.dialogs.frame import Option
from kaitenban_ui.screens.table.parts import undo
from kaitenban_ui.screens.table.parts.faction_cards import faction_cards
from kaitenban_ui.screens.table.screens import introduction
from kaitenban_ui.screens.table.screens.base import BaseScreen
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pen, Target, button, colours
from kaitenban_ui.views import words
from kaitenban_ui.views.story import story_lineup, story_reasons, story_text
from kaitenban_ui.views.sugoroku import standings
from kaitenban_ui.views.table import screens, setup
from kaitenban_ui.views.table.screens import Screen

BOARD_SHARE, TALL_BOARD_SHARE = 0.52, 0.44
NARROW_CARD = 250


def board_and_rest(box: Box) -> tuple[Box, Box]:
    """The room for the board's picture, and the room beside or under it."""
    share = TALL_BOARD_SHARE if box.is_tall else BOARD_SHARE
    return box.left_or_top(min(box.w, box.h, max(box.w, box.h) * share), gap=8)


class BoardScreen(BaseScreen):
    """The sugoroku's board and standings, and the stakes of a round that is open."""

    name = Screen.BOARD

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._asked_for_introduction = False

    def title(self) -> str:
        campaign = self.context.scene.game.campaign
        if self._introducing():
            return _("How the sugoroku works")
        if campaign and campaign.open_round:
            return _("Stakes of game {n} of {games}", n=campaign.open_round, games=campaign.games)
        return _("The board")

    def menu_entry(self) -> Option:
        return self._leads_here(_("Board"), offered=self.context.scene.game.campaign is not None)

    def enter(self, purpose: str) -> None:
        self._asked_for_introduction = False

    def view(self) -> object:
        return self._introducing()

    def _introducing(self) -> bool:
        scene = self.context.scene
        by_cards = scene.game.campaign is not None and scene.game.campaign.battles == "table"
        return by_cards and (self._asked_for_introduction or not scene.preferences.intro_seen)

    def _introduce(self, wanted: bool) -> None:
        self._asked_for_introduction = wanted
        if not self.context.scene.preferences.intro_seen:
            self.context.prefer(intro_seen=True)

    def draw(self, pen: Pen, box: Box) -> None:
        context, scene = self.context, self.context.scene
        campaign, lineup = scene.game.campaign, story_lineup.at_table(scene)
        assert campaign is not None
        if self._introducing():
            done, waits = (
                partial(self._introduce, False),
                campaign.open_round and not scene.game.in_play,
            )
            start = Option(
                _("Start game {n}", n=campaign.open_round),
                partial(self._start_playing, context.sends(setup.start(scene))),
            )
            introduction.draw(pen, box, lineup, done, start if waits else None)
            return
        picture, side = board_and_rest(box)
        forecast = context.stakes.forecast(scene)
        drawing = BoardPicture(pen, picture)
        drawing.draw(campaign.position, campaign.turns)
        drawing.pieces(campaign.position, campaign.position)
        details.tappable(pen, context, drawing, picture, campaign)

        bar, side = side.bottom(TOUCH)
        if campaign.battles == "table":
            ask, bar = bar.left(TOUCH)
            button(
                pen,
                ask,
                "?",
                partial(self._introduce, True),
                size=22,
                name="introduction",
                spoken=_("Help"),
            )
        _buttons(pen, context, bar, campaign)
        if forecast:
            news = story_text.announcements(campaign, forecast.outcomes, lineup)
            side = _announce(pen, side, news)
        if changes := setup.arrivals_and_leavers(scene):
            note, side = side.bottom(34, gap=2)
            pen.text(words.sentences(*changes), note, 13, colours.GOLD, "left", bold=False)
        elif lineup.unaligned and campaign.open_round:
            note, side = side.bottom(16, gap=2)
            names = words.short(words.listed(lineup.unaligned), 30)
            pen.text(_("No faction: {names}", names=names), note, 13, colours.DIM, "left", False)
        order = standings.standings(campaign.position)
        for faction, card in faction_cards(pen, context, side, order):
            pen.panel(card, colours.PANEL, colours.GOLD if faction in campaign.champions else None)
            if campaign.open_round:
                self._stake_card(pen, card.inset(8, 3), campaign, faction)
            else:
                _standing_card(pen, context, card.inset(8, 3), campaign, faction)
            pen.target(Target(faction, card, partial(self._ask_why, campaign, faction)))

    def _start_playing(self, start: Callable[[], None]) -> None:
        self._introduce(False)
        start()

    def _ask_why(self, campaign: Campaign, faction: Faction) -> None:
        context, team = self.context, partial(details.open_faction, self.context, campaign, faction)
        if campaign.open_round:
            reasons.open_stake(context, faction)
        elif campaign.battles == "table":
            why = story_reasons.of_total(campaign, faction, story_lineup.at_table(context.scene))
            reasons.WhyDialog(context, why, Option(_("Team"), team)).open()
        else:
            team()

    def _stake_card(self, pen: Pen, box: Box, campaign: Campaign, faction: Faction) -> None:
        lineup = story_lineup.at_table(self.context.scene)
        at_stake, needs = self.context.stakes.prospects(self.context.scene)
        top, rest = box.top(28, gap=0)
        mark, top = top.left(28)
        points, top = top.right(46, gap=2)
        symbols.crest(pen, mark.centre, 14, faction)
        pen.text(str(campaign.position.points[faction]), points, 24, colours.GOLD, "right")
        if faction == campaign.crown:
            crown, top = top.left(22, gap=4)
            symbols.crown(pen, crown.centre, 22)
        plays = faction in lineup.teams
        name = lineup.everyone(faction)
        if plays and lineup.name(faction) != name:  # the sentences call it by the faction's name
            name = story_text.said_of(words.faction(faction), name)
        name = words.short(lineup.name(faction) if box.w < NARROW_CARD else name, 24)
        pen.text(name, top, 20, colours.PAPER if plays else colours.DIM, "left")
        if box.w < NARROW_CARD:
            more, rest = rest.bottom(18, gap=0) if rest.h > 70 else rest.right(0, gap=0)
        else:
            more, rest = rest.right(46, gap=2)
        if plays and more.w:
            pen.text(_("Why?"), more, 14, colours.GOLD, "right")
        sentence = story_text.outlook(at_stake.get(faction), needs.get(faction), lineup)
        if not sentence and self.context.stakes.forecast(self.context.scene):
            sentence = story_text.no_stake()
        ink = colours.PAPER if plays else colours.DIM
        sentence = sentence if pen.fits(sentence, rest) else _("Tap for your stake")
        pen.text(sentence if plays else _("no player"), rest, 16, ink, "left", bold=False)


def _announce(pen: Pen, box: Box, lines: list[str]) -> Box:
    """Draw the lines on a banner, and return the room that is left."""
    if not lines:
        return box
    banner, box = box.top(8 + 21 * len(lines), gap=4)
    pen.panel(banner, colours.LACQUER, colours.GOLD)
    for line, row in zip(lines, banner.inset(8, 2).rows(len(lines), gap=0), strict=True):
        pen.text(line, row, 16)
    return box


def _standing_card(
    pen: Pen, context: Context, box: Box, campaign: Campaign, faction: Faction
) -> None:
    position, team = campaign.position, setup.teams(context.scene).get(faction, _("no player"))
    chance = (context.scene.chances or {}).get(faction)
    bar, top = box.top(min(box.h, 130 if box.w < NARROW_CARD else 66))[0].bottom(12, gap=2)
    if box.w >= NARROW_CARD:
        scores.row(pen, top, position, faction, team, chance)
    else:
        first, name, notes = top.rows(3, gap=0)
        symbols.crest(pen, first.left(32)[0].centre, 16, faction)
        pen.text(words.faction(faction), first.left(32)[1], 15, colours.FACTION[faction], "left")
        pen.text(str(position.points[faction]), first, 26, colours.GOLD, "right")
        pen.text(words.short(team, 24), name, 18, align="left")
        lines = [_("Land {n}", n=position.land(faction))]
        if chance is not None:
            lines.append(_("Title est. {chance}", chance=standings.chance(chance)))
        pen.text("\n".join(lines), notes, 13, colours.DIM, "left", bold=False)
    scores.bar(pen, bar, position, faction)


def _buttons(pen: Pen, context: Context, box: Box, campaign: Campaign) -> None:
    scene, go = context.scene, context.navigation.go
    if screens.screen_for(scene, context.table.now()) == Screen.BOARD:
        left, box = box.left(box.w * 0.23)
        button(pen, left, _("Players"), partial(go, Screen.SETUP), size=15, keys=["p"])
        if scene.undoable:
            left, box = box.left(box.w * 0.44)
            undo.draw(pen, context, left, with_redo=False)
    elif not campaign.open_round or scene.game.in_play:
        left, box = box.left(box.w * 0.4)
        button(pen, left, _("Standings"), partial(go, Screen.LEAGUE), size=15, keys=["l"])
        button(pen, box, _("Back"), partial(go, None), "main", keys=["enter", "escape", "b"])
        return
    else:
        left, box = box.left(box.w * 0.3)
        button(pen, left, _("Back"), partial(go, None), size=15, keys=["escape", "b"])
    if campaign.open_round:
        label, tap = _("Start game {n}", n=campaign.open_round), context.sends(setup.start(scene))
    elif campaign.expects == "round":
        label, tap = _("Next game"), context.sends(do.OpenRound())
    else:
        label, tap = _("New game"), partial(go, Screen.SETUP)
    button(pen, box, label, tap, "main", size=16, keys=["enter"])
