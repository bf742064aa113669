"""The Result screen: the places, the round's highlights, each person's sum, and the champion."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from kaitenban_engine import commands as do
from kaitenban_engine.link.judge import appearances
from kaitenban_engine.match.state import Match
from kaitenban_engine.sugoroku.state import Appearance, Campaign, Round
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import champion, poster, scores, symbols
from kaitenban_ui.screens.table import sides
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import network
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option
from kaitenban_ui.screens.table.dialogs.reasons import WhyDialog
from kaitenban_ui.screens.table.parts import undo
from kaitenban_ui.screens.table.screens import result_beats, result_sums
from kaitenban_ui.screens.table.screens.base import BaseScreen
from kaitenban_ui.screens.table.screens.board import board_and_rest
from kaitenban_ui.screens.toolkit import GAP, TOUCH, Box, Pen, Target, button, colours, qr
from kaitenban_ui.state.network import Phones
from kaitenban_ui.views import words
from kaitenban_ui.views.event import booking
from kaitenban_ui.views.story.story_champion import ChampionStory, champion_story
from kaitenban_ui.views.story.story_lineup import Lineup
from kaitenban_ui.views.story.story_reasons import Why
from kaitenban_ui.views.sugoroku import replay
from kaitenban_ui.views.table import setup
from kaitenban_ui.views.table.screens import Screen

Page = Literal["sums", "champion"]


def _round(context: Context) -> Round | None:
    match, campaign = context.scene.game.match, context.scene.game.campaign
    return campaign.rounds[match.round - 1] if match and campaign and match.round else None


def _sides(context: Context, players: Sequence[Appearance]) -> list[int] | None:
    """The side at which each player sits, if the screen lies flat."""
    if not context.scene.preferences.flat:
        return None
    return [sides.of_seat(context.scene, seat, len(players)) for seat in range(len(players))]


class ResultScreen(BaseScreen):
    """A finished match's places, and what its round of the sugoroku brought each person."""

    name = Screen.RESULT

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._ended_at = self._began = context.scene.animations.ended_at
        self._chosen: Page | None = None
        self._saved: ChampionStory | None = None
        """The story whose picture was last sent to be saved."""

    def title(self) -> str:
        match, campaign = self.context.scene.game.match, self.context.scene.game.campaign
        if match and match.round and campaign and self.moment() != "champion":
            title = _("Points from game {n}", n=match.round)
            return _("{title}: tap for why", title=title) if self.moment() == "sums" else title
        return _("Result")

    def catch_up(self) -> None:
        if self.context.scene.animations.ended_at != self._ended_at:
            self._ended_at = self._began = self.context.scene.animations.ended_at
            self._chosen = None

    def view(self) -> object:
        moment = self.moment()
        return "beats" if isinstance(moment, int) else moment

    def moment(self) -> int | Page:
        """The number of the beat that is showing, or the page that follows the beats."""
        settled, campaign = _round(self.context), self.context.scene.game.campaign
        if settled is None or campaign is None:
            return "sums"
        if self._began is not None:
            over = self._elapsed() - replay.duration(settled)
            if over < 0:
                return int(self._elapsed() // replay.BEAT_SECONDS)
            if over < replay.SUMS_SECONDS:
                return "sums"
        return (self._chosen or "champion") if campaign.champions else "sums"

    def _elapsed(self) -> float:
        return max(self.context.table.now() - (self._began or 0), 0)

    def _show(self, page: Page | None) -> None:
        """Skip the beats and show a page. `None` is the last that there is."""
        self._began, self._chosen = None, page

    def _replay(self) -> None:
        self._began, self._chosen = self.context.table.now(), None

    def draw(self, pen: Pen, box: Box) -> None:
        context = self.context
        match, campaign = context.scene.game.match, context.scene.game.campaign
        settled, moment = _round(context), self.moment()
        assert match is not None
        if match.booking or campaign is None or settled is None:
            self._draw_places(pen, box, match)
            return
        players = settled.players or appearances(match)
        lineup = Lineup.of((each.name, each.faction) for each in players)
        if isinstance(moment, int):
            self._draw_beat(pen, box, campaign, settled, moment, lineup)
            return
        bar, box = box.bottom(2 * (TOUCH + 4) + GAP if box.is_tall else TOUCH + 4)
        league = Option(_("Standings"), partial(context.navigation.go, Screen.LEAGUE))
        if moment == "champion":
            story = champion_story(campaign, lineup.teams, context.scene.date)
            self._draw_champion(pen, box, story)
            save = partial(self._save, story) if context.scene.records.keeps_files else None
            options = [
                Option(_("Points from game {n}", n=match.round), partial(self._show, "sums")),
                *([Option(_("Save picture"), save)] if save else []),
            ]
            main = Option(_("New game"), partial(context.navigation.go, Screen.SETUP))
        else:
            result_sums.draw(
                pen, box, campaign, settled, players, _sides(context, players), self._ask
            )
            options = [Option(_("Replay"), self._replay, keys=["r"])]
            main = Option(_("Next game"), context.sends(do.OpenRound()))
            if campaign.champions:
                main = Option(_("See the champion"), partial(self._show, "champion"))
        _buttons(pen, context, bar, [*options, league], main)

    def _ask(self, side: int, why: Callable[[], Why]) -> None:
        self._show("sums")  # or the champion would follow, under the dialog
        self.context.navigation.face(side)
        WhyDialog(self.context, why()).open()

    def _draw_champion(self, pen: Pen, box: Box, story: ChampionStory) -> None:
        if self._saved == story and (note := self.context.saved_note()):
            line, box = box.bottom(20, gap=2)
            pen.text(note, line, 15, colours.GOOD)
        if address := _picture_address(self.context):
            side, box = box.right_or_bottom(124)
            caption, code = Box.around(side.centre, side.w, min(side.h, 170)).right_or_bottom(
                44 if side.is_tall else side.w - 130
            )
            qr.draw(pen, code, address)
            pen.text(_("Scan to keep this picture"), caption, 15)
        champion.draw(pen, box, story)

    def _save(self, story: ChampionStory) -> None:
        self._saved = story
        context = self.context
        png = poster.champion_poster(context.display.draw_png, story)
        context.table.records.export({"champion.png": png})
        if context.network and not (context.display.open_folder or _picture_address(context)):
            text = _("Switch Phones on, and a QR code here gives the picture to any phone.")
            switch = Option(
                _("Switch Phones on"), partial(context.prefer, phones=True), style="main"
            )
            Choice(context.navigation, _("Save picture"), [switch], text).open()

    def _draw_beat(
        self, pen: Pen, box: Box, campaign: Campaign, settled: Round, number: int, lineup: Lineup
    ) -> None:
        def share() -> float:
            if self.context.scene.preferences.reduce_motion:
                return 1
            return min(max((self._elapsed() - beat.begins) / replay.BEAT_SECONDS, 0), 1)

        beats = replay.beats(settled)
        beat = beats[min(number, len(beats) - 1)]
        pen.target(Target("", box, partial(self._show, "sums")))
        picture, side = board_and_rest(box)
        bar, side = side.bottom(TOUCH + 4)
        result_beats.draw_board(pen, picture, campaign, beat, share)
        result_beats.draw_side(pen, side, settled, beat, lineup)
        _buttons(pen, self.context, bar, [], Option(_("Skip"), partial(self._show, None)))

    def _draw_places(self, pen: Pen, box: Box, match: Match) -> None:
        """Draw the places of a match that decides no round here."""
        context = self.context
        picture, side = board_and_rest(box)
        bar, side = side.bottom(TOUCH + 4)
        _friendly(pen, context, picture, side, match)
        if match.booking:
            due = booking.is_due(context.scene)
            main = Option(_("Next round"), partial(network.open_seating, context) if due else None)
        else:
            main = Option(_("Rematch"), context.sends(setup.start(context.scene, friendly=True)))
        _buttons(pen, context, bar, [], main)


def _picture_address(context: Context) -> str | None:
    """Where phones can fetch the champion's picture. An event's pages show another champion."""
    phones = context.scene.network.phones if context.scene.network else Phones()
    return f"{phones.address}champion.png" if phones.lan and not phones.runs_event else None


def _buttons(pen: Pen, context: Context, box: Box, options: list[Option], main: Option) -> None:
    """Draw Undo, the options and the main button. With two rows, the options go above."""
    if box.h > 2 * TOUCH:
        above, below = box.rows(2)
        (right, first), cells = below.right(212), above.columns(len(options))
    else:
        right, box = box.right(212)
        first, *cells = box.columns(len(options) + 1)
    undo.draw(pen, context, first, with_redo=False)
    for option, cell in zip(options, cells, strict=True):
        button(pen, cell, option.label, option.tap, size=15, keys=option.keys)
    button(pen, right, main.label, main.tap, "main", size=19, keys=["enter"])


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
    places = [player.place for player in players]
    width = max(42 if across == 2 else 54, pen.text_width(words.result(places[0], places), 20) + 4)
    for player, row in zip(players, box.grid(len(players), across, 3, most=70), strict=True):
        first = player.place == 1
        pen.panel(row, colours.PANEL, colours.GOLD if first else None, radius=6)
        place, rest = row.inset(8, 1).left(width, gap=2)
        mark, name = rest.left(26)
        ink = colours.GOLD if first else colours.DIM
        pen.text(words.result(player.place, places), place, 20, ink, "left")
        symbols.badge(pen, mark.centre, 12, player.faction)
        pen.text(player.name, name, 20, align="left")
