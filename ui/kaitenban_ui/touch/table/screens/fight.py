"""The Fight screen: a reported or simulated campaign, one move or fight at a time."""

from collections.abc import Callable
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.sugoroku import dice, ledger, turn
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.events import Encounter, Fighter, Kind
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.touch.pictures import board_motion, champion, symbols
from kaitenban_ui.touch.pictures.board import BoardPicture
from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs import details, fight_entry
from kaitenban_ui.touch.table.dialogs.frame import Choice, Option
from kaitenban_ui.touch.table.parts import undo
from kaitenban_ui.touch.table.screens.base import BaseScreen
from kaitenban_ui.touch.table.screens.board import BOARD_SHARE
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import TOUCH, Box
from kaitenban_ui.touch.toolkit.buttons import button
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import characters, narration, replay, setup
from kaitenban_ui.views.screens import Screen
from kaitenban_ui.views.story_champion import champion_story


class FightScreen(BaseScreen):
    """A campaign whose fights are reported or simulated. A simulated one can play itself."""

    name, strip = Screen.FIGHT, "factions"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._playing = False
        self._acted, self._stepped_at = context.scene.acted, -1

    def catch_up(self) -> None:
        scene, navigation = self.context.scene, self.context.navigation
        campaign, stride = scene.game.campaign, scene.stride
        if scene.acted != self._acted:  # anything but a step of the sugoroku pauses it
            self._acted, self._playing = scene.acted, self._playing and stride is not None
        if not (self._playing and campaign and campaign.expects):
            return
        ends = stride.at + sum(map(replay.seconds, stride.events)) if stride else 0
        watched = navigation.screen == self.name and not navigation.dialog
        if watched and self.context.table.now() >= ends and self._stepped_at != scene.acted:
            self._stepped_at = scene.acted
            self.context.table.submit(do.Advance())

    def _play_or_pause(self) -> None:
        self._playing = not self._playing

    def draw(self, pen: Pen, box: Box) -> None:
        context = self.context
        campaign = context.scene.game.campaign
        assert campaign is not None
        if campaign.champions:
            _champion(pen, context, box, campaign)
            return
        picture, side = box.left(min(box.h, box.w * BOARD_SHARE), gap=8)
        _board(pen, context, picture, campaign)

        story, side = side.top(62)
        last, side = side.bottom(TOUCH)
        actions, card = side.bottom(TOUCH + 4)
        _story(pen, story, campaign)
        league, last = last.right(100)
        button(
            pen,
            league,
            _("Standings"),
            partial(context.navigation.go, Screen.LEAGUE),
            size=15,
            keys=["l"],
        )
        undo.draw(pen, context, last)

        pen.panel(card, colours.PANEL, colours.LINE)
        encounter = campaign.position.encounter
        if encounter:
            _fight_card(pen, card.inset(8, 6), campaign, encounter)
        else:
            _dice_card(pen, card.inset(10), campaign)
        if campaign.battles == "simulated":
            _playback(pen, context, actions, self._playing, self._play_or_pause)
        elif encounter:
            _winners(pen, context, actions, campaign, encounter)
        else:
            roll, enter = actions.left(actions.w * 0.56)
            keys = ["enter", "spacebar", "r"]
            button(
                pen,
                roll,
                _("Roll"),
                context.sends(do.Move()),
                "main",
                size=22,
                keys=keys,
                name="roll",
            )
            ask = partial(context.navigation.open, fight_entry.DiceEntry(context, campaign))
            button(pen, enter, _("Enter the dice"), ask, size=15, keys=["o"])


def _champion(pen: Pen, context: Context, box: Box, campaign: Campaign) -> None:
    teams = {faction: (name,) for faction, name in setup.teams(context.scene).items()}
    bar, box = box.bottom(TOUCH + 4)
    champion.draw(pen, box, champion_story(campaign, teams))
    back, league, new = bar.columns(3)
    undo.draw(pen, context, back)
    go = context.navigation.go
    button(pen, league, _("Standings"), partial(go, Screen.LEAGUE), size=15, keys=["l"])
    button(pen, new, _("New game"), partial(go, Screen.SETUP), "main", size=19, keys=["enter"])


def _board(pen: Pen, context: Context, box: Box, campaign: Campaign) -> None:
    position, stride, drawing = campaign.position, context.scene.stride, BoardPicture(pen, box)
    drawing.draw(
        position, campaign.turns, position.encounter.square if position.encounter else None
    )
    if stride:
        step = replay.steps(stride.before, stride.events, stride.at)[0]
        board_motion.animate(pen, drawing, step, context.table.now)
    else:
        drawing.pieces(position, position)
    details.tappable(pen, context, drawing, box, campaign)


def _story(pen: Pen, box: Box, campaign: Campaign) -> None:
    """The latest move or fight, and what came with it."""
    told = ledger.latest(campaign)
    text = " ".join(narration.in_full(campaign, event) for event in told[:2])
    pen.panel(box, colours.PANEL)
    pen.text(text or _("The campaign begins."), box.inset(8, 3), 15, align="left", bold=False)


def _dice_card(pen: Pen, box: Box, campaign: Campaign) -> None:
    pieces = turn.movers(campaign.position)
    title, rest = box.top(64)
    note, crests = rest.bottom(48)
    pen.text(
        _("The {movers} roll", movers=narration.movers(pieces[0].name)), title, 28, colours.GOLD
    )
    for piece, cell in zip(pieces, crests.columns(len(pieces)), strict=True):
        symbols.crest(pen, cell.centre, 28, piece.faction)
    sides = dice.sides(pieces[0], campaign.rules)
    pen.text(_("One {n}-sided die each, in this order", n=sides), note, 16, colours.DIM, bold=False)


def _fight_card(pen: Pen, box: Box, campaign: Campaign, encounter: Encounter) -> None:
    title, box = box.top(28, gap=4)
    clock, title = title.right(150)
    pen.text(characters.fight_title(encounter), title, 21, colours.GOLD, "left")
    timed = encounter.seconds is not None
    pen.text(
        characters.fight_clock(encounter),
        clock,
        14,
        colours.ALERT if timed else colours.DIM,
        "right",
    )
    left, right = box.columns(2)
    dragon: list[Faction | None] = [None] if encounter.kind in (Kind.KEEPER, Kind.GUEST) else []
    own = [encounter.visitor] if encounter.kind == Kind.SPAR else dragon
    _fighter(pen, left, campaign, encounter.attacker, [encounter.visitor])
    _fighter(
        pen, right, campaign, encounter.defender, [encounter.rival] if encounter.rival else own
    )


def _fighter(
    pen: Pen, box: Box, campaign: Campaign, fighter: Fighter, side: list[Faction | None]
) -> None:
    """`side` is empty for an independent."""
    pen.panel(box, colours.INK)
    top, box = box.inset(6, 4).top(56, gap=0)
    mark, name = top.left(28, gap=5)
    if side:
        symbols.crest(pen, mark.centre, 14, side[0])
    else:
        pen.disc(mark.centre, 14, colours.LINE)
        pen.glyph("独", mark.centre, 16, colours.PAPER)
    pen.text(characters.name(campaign, fighter.character), name, 17, align="left")
    settings = characters.settings(fighter)
    grade, *rows = box.rows(len(settings) + 1, gap=0)
    tag = _("Tag pair") if fighter.tag else ""
    pen.text(
        f"{characters.grade(campaign, fighter)} {tag}".strip(), grade, 14, colours.GOLD, "left"
    )
    for (label, value, unusual), row in zip(settings, rows, strict=True):
        pen.text(label, row, 14, colours.DIM, "left", bold=False)
        pen.text(value, row, 16, colours.PAPER if unusual else colours.DIM, "right", unusual)


def _winners(
    pen: Pen, context: Context, box: Box, campaign: Campaign, encounter: Encounter
) -> None:
    sides: list[tuple[fight_entry.Winner, Fighter, str]] = [
        ("attacker", encounter.attacker, _("Attacker won")),
        ("defender", encounter.defender, _("Defender won")),
    ]
    for (winner, fighter, label), cell, key in zip(sides, box.columns(2), "12", strict=True):
        ask = partial(
            fight_entry.ask_life,
            context,
            winner,
            characters.name(campaign, fighter.character),
            fighter.starts_with,
        )
        button(pen, cell, label, ask, "main", keys=[key], name=winner)


def _playback(
    pen: Pen, context: Context, box: Box, playing: bool, toggle: Callable[[], None]
) -> None:
    step, play, skip = box.columns(3)
    button(pen, step, _("Step"), context.sends(do.Advance()), keys=["spacebar"])
    button(pen, play, _("Pause") if playing else _("Play"), toggle, "main", keys=["enter"])
    options = [
        Option(_("The end of this turn"), context.sends(do.Advance("turn"))),
        Option(_("The end of the campaign"), context.sends(do.Advance("end"))),
    ]
    button(
        pen,
        skip,
        _("Skip to…"),
        partial(context.navigation.open, Choice(context.navigation, _("Skip to…"), options)),
    )
