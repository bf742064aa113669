"""The dialogs for house rules: shields, the die, place points, and those who are out."""

from collections.abc import Callable
from functools import partial

from kaitenban_ui.controls import house_rules
from kaitenban_ui.controls.house_rules import HouseNumber
from kaitenban_ui.language import _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import empty_seats
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option, frame, width_in
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pager, Pen, colours
from kaitenban_ui.screens.toolkit.buttons import stepper
from kaitenban_ui.state.scene import Scene

ROW = TOUCH + 6
Numbers = Callable[[Scene], list[HouseNumber]]


def entry(context: Context) -> Option:
    """The button that leads here, from Set-up and from Settings."""
    state = _("Changed") if house_rules.are_changed(context.scene) else _("Standard rules")
    return Option(
        _("House rules"), partial(context.navigation.open, partial(_draw, context)), state
    )


def _draw(context: Context, pen: Pen, screen: Box) -> None:
    def numbers(title: str, found: Numbers, now: str, when: str) -> Option:
        dialog = NumbersDialog(context, title, found, when)
        return Option(title, partial(navigation.open, dialog), now)

    scene, navigation, chosen = context.scene, context.navigation, context.scene.preferences
    next_game, die = _("These apply from the next game."), scene.rules.die
    shields = " · ".join(f"{each.title} {each.value}" for each in house_rules.shields(scene))
    faces = _("{faces} faces, +{n} mana a roll", faces=die.blank_faces + 2, n=die.cost_step)
    points = " · ".join(str(each.value) for each in house_rules.place_points(scene))
    counted = (
        _("Counted on the screen") if chosen.count_shields else _("Hidden, from the next game")
    )
    removes = scene.rules.remove_owned_cards
    removes = removes if chosen.remove_owned_cards is None else chosen.remove_owned_cards
    is_changed = house_rules.are_changed(scene)
    options = [
        numbers(_("Shields"), house_rules.shields, shields, next_game),
        Option(_("Shield counters"), partial(context.toggle, "count_shields"), counted),
        numbers(_("Dimension die"), house_rules.die, faces, next_game),
        numbers(
            _("Points for places"),
            house_rules.place_points,
            points,
            _("These apply from the next campaign."),
        ),
        Option(
            _("Empty seats"),
            partial(empty_seats.ask, context),
            empty_seats.name(chosen.empty_seat or scene.rules.empty_seat),
        ),
        Option(
            _("Cards a fallen player owns"),
            partial(context.prefer, remove_owned_cards=not removes),
            _("Leave the game") if removes else _("Stay in play"),
        ),
        Option(
            _("Reset"),
            partial(context.table.revise, house_rules.reset) if is_changed else None,
            _("Back to the standard rules"),
        ),
    ]
    Choice(navigation, _("House rules"), options, stays_open=True)(pen, screen)


class NumbersDialog:
    """A few numbers, each between a minus and a plus. Each tap is remembered at once."""

    def __init__(self, context: Context, title: str, numbers: Numbers, note: str) -> None:
        self._context, self._title, self._numbers, self._note = context, title, numbers, note
        self._pager = Pager()

    def __call__(self, pen: Pen, screen: Box) -> None:
        context, numbers = self._context, self._numbers(self._context.scene)
        width, height = width_in(screen, 620), ROW * len(numbers) + 28
        note, box = frame(pen, context.navigation, screen, self._title, width, height).bottom(22)
        pen.text(self._note, note, 15, colours.DIM, "left", bold=False)
        for number, row in self._pager.show(pen, box, numbers, ROW):
            count, title = row.inset(4, 0).right(170)
            pen.text(number.title, title, 19, align="left")
            allowed = range(min(number.least, number.value), max(number.most, number.value) + 1)
            step = partial(self._step, number.path)
            stepper(pen, count, number.value, step, number.title, allowed)

    def _step(self, path: str, step: int) -> None:
        self._context.table.update(partial(house_rules.stepped, path=path, step=step))
