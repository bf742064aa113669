"""The menu: what this moment needs, then Settings, and More for all the rest."""

from collections.abc import Mapping
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Match
from kaitenban_ui.language import _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import (
    between_games,
    browser,
    ending,
    network,
    rolls,
    run_event,
    settings,
)
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option
from kaitenban_ui.views import words
from kaitenban_ui.views.table.screens import Screen

MOST_FOR_NOW = 6


def open_menu(context: Context, screens: Mapping[Screen, Option]) -> None:
    """Open the menu. `screens` has each screen's own entry. What cannot be used is left out."""

    def usable(*entries: Option | Screen) -> list[Option]:
        elsewhere = (each for each in entries if each not in in_view)
        options = (screens.get(each) if isinstance(each, Screen) else each for each in elsewhere)
        return [each for each in options if each and each.tap]

    navigation, match = context.navigation, context.scene.game.in_play
    in_view = [] if navigation.screen == Screen.TABLE else [navigation.screen]
    moment = _in_a_game(context, match) if match else between_games.menu_entries(context)
    phones = partial(network.open_seats, context) if context.network else None
    now = usable(
        Screen.TABLE,
        Screen.BOARD,
        Screen.LEAGUE,
        *moment,
        *([] if match else [Screen.SETUP]),
        Screen.HELP,
        Option(_("Phones at seats"), phones),
    )
    log = partial(rolls.show_log, context) if context.scene.game.match else None
    rest = now[MOST_FOR_NOW:] + usable(
        *([Screen.SETUP] if match else []),
        Screen.CLUB,
        Option(_("Log of rolls"), log),
        Option(_("Guided game"), context.begin_guided_game, _("About 3 minutes")),
        Screen.FIGHTING_GAME,
        *_machine(context),
    )
    options = [
        *now[:MOST_FOR_NOW],
        Option(_("Settings"), partial(settings.open_settings, context), "言語 · Language"),
        Option(
            _("More"),
            Choice(navigation, _("More"), rest, across=3).open,
            words.listed(each.label for each in rest[:2]) + "…",
        ),
    ]
    Choice(navigation, _("Menu"), options).open()


def _in_a_game(context: Context, match: Match) -> list[Option]:
    paused = match.paused_at is not None
    endings = [
        Option(_("Time is up"), partial(ending.ask_shields, context), _("Rank by shields")),
        Option(_("A draw"), partial(ending.ask_draw, context, match)),
        between_games.order_entry(context),
    ]
    end = Choice(context.navigation, _("End the game"), endings, across=3)
    return [
        Option(_("Play on") if paused else _("Pause"), context.sends(do.Pause(not paused))),
        Option(_("End the game"), None if match.pending else end.open, _("Time, a draw, a result")),
    ]


def _machine(context: Context) -> list[Option]:
    """The entries for the machine itself: a browser, or a computer with its network."""
    if context.browser:
        device = partial(browser.open_device, context, context.browser)
        return [Option(_("This device"), device, _("Backups, Home Screen"))]

    def this_table() -> None:
        from kaitenban_ui.screens.table.dialogs.appliance.menu import open_this_table

        open_this_table(context)

    events = partial(network.open_network, context, context.network) if context.network else None
    return [
        run_event.entry(context),
        Option(_("Phones and events"), events),
        Option(
            _("This table"),
            this_table if context.appliance else None,
            _("Wi-Fi, USB stick, update"),
        ),
        Option(_("Power"), partial(_ask_power, context), _("Everything is saved"))
        if context.scene.power
        else Option(_("Quit"), context.quit, "" if context.demo else _("Everything is saved")),
    ]


def _ask_power(context: Context) -> None:
    shut_down = partial(context.table.update, lambda scene: scene._replace(power="off"))
    options = [
        Option(_("Shut down"), shut_down, style="danger"),
        Option(_("Restart the program"), context.quit),
    ]
    text = _("Unplug the Pi once the screen is dark and its green light has stopped blinking.")
    Choice(context.navigation, _("Power"), options, text).open()
