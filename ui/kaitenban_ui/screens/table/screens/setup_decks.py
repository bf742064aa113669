"""Set-up's dialogs for one player's deck: its format, and its commander's name."""

from functools import partial

from kaitenban_ui.language import _, ngettext
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option, marked
from kaitenban_ui.screens.table.dialogs.keyboard import Keyboard
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views import words
from kaitenban_ui.views.table import setup


def unusual(scene: Scene, seat: int) -> str:
    """What to say under a player's name: their format if formats differ, and their commander."""
    own = "" if setup.common_format(scene) else words.format_name(setup.format_at(scene, seat))
    return " · ".join(filter(None, (own, words.short_card(setup.commander_at(scene, seat)))))


def ask_whose(context: Context) -> None:
    scene = context.scene
    options = [
        Option(
            setup.name_at(scene.preferences, seat),
            partial(ask_deck, context, seat),
            unusual(scene, seat) or words.format_name(setup.format_at(scene, seat)),
        )
        for seat in range(len(scene.preferences.seats))
    ]
    Choice(context.navigation, _("Each player's deck"), options).open()


def ask_deck(context: Context, seat: int) -> None:
    scene, present = context.scene, setup.format_at(context.scene, seat)
    options = [
        Option(
            words.format_name(key),
            partial(context.change_seat, seat, format=key),
            ngettext("{n} shield", "{n} shields", each.shields),
            marked(key == present),
        )
        for key, each in scene.rules.formats.items()
    ]
    if scene.rules.formats[present].commander:
        name, known = setup.commander_at(scene, seat), setup.known_commanders(scene)
        prompt = words.commander_name(present)
        keyboard = Keyboard(
            context, prompt, lambda typed: context.change_seat(seat, commander=typed), name, known
        )
        options.append(Option(prompt, keyboard.open, name))
    Choice(context.navigation, setup.name_at(scene.preferences, seat), options, across=3).open()
