"""The question of what a rotation does at an empty seat, with a picture of each way."""

from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.rules import EmptySeat
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import teaching
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.frame import frame, marked
from kaitenban_ui.screens.toolkit import Box, Pen, button, colours
from kaitenban_ui.state.scene import Scene


def name(rule: EmptySeat) -> str:
    return _("Skip them") if rule == "skip" else _("Park piles there")


def is_due(scene: Scene) -> bool:
    """Whether a seat has been emptied, and this game skips it though nobody has said so."""
    match = scene.game.in_play
    if match is None or scene.preferences.empty_seat == "skip" or match.pending or match.carrying:
        return False
    return match.turns_table and match.empty_seat == "skip" and len(match.living) < match.seats


def ask(context: Context) -> None:
    context.navigation.open(partial(_draw, context, False))


class Question:
    """The dialog that asks in the middle of a game: once for each elimination, until answered."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._asked: object = None

    def __call__(self, pen: Pen, screen: Box) -> None:
        _draw(self._context, True, pen, screen)

    def catch_up(self, was_in_view: bool) -> None:
        """Ask, if it is due. One that a roll took off the screen has not been asked yet."""
        scene, navigation = self._context.scene, self._context.navigation
        moment = scene.match_id, scene.game.match and scene.game.match.living
        if moment != self._asked or (was_in_view and navigation.dialog is not self):
            self._asked = None
        if not (self._asked or navigation.dialog) and navigation.shows_the_seats and is_due(scene):
            self._asked = moment
            navigation.open(self)


def _draw(context: Context, for_this_game: bool, pen: Pen, screen: Box) -> None:
    def choose(rule: EmptySeat) -> None:
        context.navigation.close()
        context.prefer(empty_seat=rule)
        if for_this_game and rule == "park":
            context.send(do.Park())

    title = _("A seat is empty. What happens when the table turns?")
    box = frame(
        pen, context.navigation, screen, title if for_this_game else _("Empty seats"), 700, 340
    )
    note, box = box.bottom(22)
    text = _("It is remembered. House rules can change it.") if for_this_game else ""
    pen.text(text or _("These apply from the next game."), note, 15, colours.DIM, bold=False)
    ways: dict[EmptySeat, str] = {
        "skip": _("Everyone always has a pile. One is carried past the empty seat by hand."),
        "park": _("Nothing is carried. A pile that stops at the empty seat is nobody's."),
    }
    for (rule, text), cell in zip(ways.items(), box.grid(2, 1 if box.is_tall else 2), strict=True):
        is_chosen = rule == context.scene.preferences.empty_seat
        button(
            pen, cell, "", partial(choose, rule), marked(is_chosen), name=rule, spoken=name(rule)
        )
        label, inside = cell.inset(10, 6).top(28, gap=0)
        sentence, picture = inside.bottom(46, gap=2)
        pen.text(name(rule), label, 21, colours.GOLD)
        teaching.turntable(pen, picture, turns=True, empty=1, skips=rule == "skip")
        pen.text(text, sentence, 16, bold=False)
