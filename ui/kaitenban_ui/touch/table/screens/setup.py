"""The Set-up screen. Its choices are remembered, so a rematch needs only Start."""

from functools import partial

from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import MAX_SEATS, MIN_SEATS
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_ui.language import _
from kaitenban_ui.state.preferences import Preferences
from kaitenban_ui.touch.pictures import symbols
from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs.frame import Choice, Option, marked
from kaitenban_ui.touch.table.dialogs.keyboard import Keyboard
from kaitenban_ui.touch.table.screens.base import BaseScreen
from kaitenban_ui.touch.table.screens.setup_options import SetupOptions
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import TOUCH, Box
from kaitenban_ui.touch.toolkit.buttons import button
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import setup, words
from kaitenban_ui.views.screens import Screen

NEW_CAMPAIGN = "new campaign"
"""The purpose with which to come here to begin anew, although the present campaign could go on."""


class SetupScreen(BaseScreen):
    """The players and the settings of the next game."""

    name = Screen.SETUP

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._options = SetupOptions(context)

    def title(self) -> str:
        return _("Set-up")

    def menu_entry(self) -> Option:
        return self._leads_here(_("New game"), _("Players and campaign"))

    def enter(self, purpose: str) -> None:
        self._options.anew = purpose == NEW_CAMPAIGN

    def draw(self, pen: Pen, box: Box) -> None:
        context = self.context
        side, players = box.right(box.w * 0.38, gap=12)
        _players(pen, context, players)
        bar, side = side.bottom(76)
        game = context.scene.game
        if game.match or game.campaign:
            back, bar = bar.left(88)
            button(pen, back, _("Back"), partial(context.navigation.go, None), keys=["escape"])
        button(
            pen,
            bar,
            _("Start"),
            partial(_start, context, self._options),
            "main",
            size=28,
            keys=["enter"],
        )
        settings = self._options.settings()
        for (title, options), row in zip(settings, side.rows(len(settings)), strict=True):
            chosen = next((option.label for option in options if option.style == "chosen"), "")
            button(
                pen,
                row,
                "",
                partial(context.navigation.open, Choice(context.navigation, title, options)),
                name=title,
            )
            upper, lower = row.inset(12, 7).top(16, gap=0)
            pen.text(title, upper, 13, colours.DIM, "left", bold=False)
            pen.text(chosen, lower.right(16)[1], 18, align="left")
            pen.text("›", row.inset(12), 20, colours.DIM, "right")


def _players(pen: Pen, context: Context, box: Box) -> None:
    chosen = context.scene.preferences
    count = len(chosen.seats)
    rows = box.rows(max(min(count + 1, MAX_SEATS), 7), gap=4)
    for seat, seating in enumerate(chosen.seats):
        change = partial(_change, context, seat)
        crest, rest = rows[seat].left(TOUCH + 8, gap=4)
        remove, rest = rest.right(TOUCH, gap=4)
        deck, name = rest.right(128, gap=4)

        following = FACTIONS[(FACTIONS.index(seating.faction) + 1) % len(FACTIONS)]
        button(pen, crest, "", partial(change, faction=following), name=f"faction {seat}")
        symbols.crest(pen, crest.centre, 18, seating.faction)
        rename = partial(_ask_name, context, seat)
        label = setup.name_at(chosen, seat)
        button(pen, name, label, rename, size=20, keys=[str(seat + 1)], name=f"name {seat}")
        key = setup.format_at(context.scene, seat)
        shields = _("{n} shields", n=context.scene.rules.formats[key].shields)
        pick = partial(_ask_format, context, seat)
        label = words.format_name(key)
        button(pen, deck, label, pick, detail=shields, size=15, name=f"format {seat}")
        fewer = partial(context.table.revise, partial(setup.without_seat, seat=seat))
        button(pen, remove, "×", fewer if count > MIN_SEATS else None, name=f"remove {seat}")
    if count < MAX_SEATS:
        more = partial(context.table.revise, setup.with_another_seat)
        button(pen, rows[count], _("+ Add a player"), more, keys=["a"])
    if count <= 4:
        advice = _(
            "List the players clockwise; tap a name or a crest to change it. "
            "Mark the turntable with a cross of tape, and give each owner different sleeves."
        )
        pen.text(advice, box.bottom(108)[0].inset(8), 16, colours.DIM, "left", bold=False)


def _change(context: Context, seat: int, **changes: object) -> None:
    def change(chosen: Preferences) -> Preferences:
        if seat >= len(chosen.seats):  # it was removed meanwhile
            return chosen
        return setup.with_seat(chosen, seat, replace(chosen.seats[seat], **changes))

    context.table.revise(change)


def _ask_name(context: Context, seat: int) -> None:
    chosen = context.scene.preferences
    seated = {seating.name for seating in chosen.seats}
    known = sorted(chosen.known_names, key=seated.__contains__)
    prompt, name = _("Name of player {n}", n=seat + 1), chosen.seats[seat].name
    context.navigation.open(
        Keyboard(context, prompt, lambda text: _change(context, seat, name=text), name, known)
    )


def _ask_format(context: Context, seat: int) -> None:
    options = [
        Option(
            words.format_name(key),
            partial(_change, context, seat, format=key),
            _("{n} shields", n=each.shields),
            marked(key == setup.format_at(context.scene, seat)),
        )
        for key, each in context.scene.rules.formats.items()
    ]
    context.navigation.open(Choice(context.navigation, _("Format"), options, across=3))


def _start(context: Context, options: SetupOptions) -> None:
    commands, game = options.beginning(), context.scene.game
    if not commands:
        context.put_in_view(sugoroku=True)
        return
    # A match in progress is kept with its campaign, if it has one and another is begun.
    kept = game.campaign and isinstance(commands[0], do.NewCampaign)
    if game.in_play and not kept:
        text = _("The unfinished match will be put in the archive, and cannot be played on.")
        option = Option(_("Start anyway"), context.sends(*commands), style="danger", keys=["enter"])
        context.navigation.open(
            Choice(context.navigation, _("Leave the present game?"), [option], text)
        )
    else:
        context.send(*commands)
