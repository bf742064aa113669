"""The dialogs of a table that runs in a browser: its store and its gyroscope."""

from collections.abc import Callable
from functools import partial

from kaitenban_ui.language import _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option, ask_first, marked
from kaitenban_ui.state.browser import BrowserControls


def open_device(context: Context, browser: BrowserControls) -> None:
    options = [
        Option(_("Back up"), context.table.records.back_up, _("The same file as a Pi's")),
        Option(_("Restore"), partial(_ask_restore, context, browser), _("From a backup")),
        Option(_("Home Screen"), partial(_open_home_screen, context, browser, None)),
    ]
    if browser.can_undo_restore():
        options.append(Option(_("Undo the restore"), browser.undo_restore))
    text = _(
        "Phones as seats, events and Ikemen GO need Kaitenban on a laptop or a Pi. "
        "Whoever gave you this link has its manual."
    )
    context.navigation.open(Choice(context.navigation, _("This device"), options, text))


def _ask_restore(context: Context, browser: BrowserControls) -> None:
    text = _("The backup's games, club and decks replace those on this device. You can undo it.")
    ask_first(
        context.navigation, _("Restore"), text, Option(_("Choose a file"), browser.pick_backup)
    )


def open_gyroscope(context: Context, browser: BrowserControls) -> None:
    on = context.scene.preferences.gyroscope
    options = [
        Option(
            _("By hand"), partial(browser.use_gyroscope, False), _("Tap Confirm"), marked(not on)
        ),
        Option(
            _("This phone"), partial(browser.use_gyroscope, True), _("Its gyroscope"), marked(on)
        ),
    ]
    text = _(
        "Lay this phone in the middle of the turntable, its bottom edge towards the nearest seat. "
        "It then follows each turn by itself."
    )
    context.navigation.open(Choice(context.navigation, _("Sensor"), options, text))


def before_a_game(context: Context, is_first_campaign: bool, start: Callable[[], None]) -> None:
    """Call `start`, once the players have been told of anything that could lose their games."""
    store = context.scene.records.store
    if store == "failing":
        text = _(
            "This browser's storage is full or switched off, as in a private tab. "
            "Games are lost when this page closes, unless you back them up."
        )
        options = [
            Option(_("Cancel"), lambda: None),
            Option(_("Start anyway"), start, "", "danger"),
        ]
        context.navigation.open(
            Choice(context.navigation, _("Nothing is being saved"), options, text)
        )
    elif store == "at_risk" and is_first_campaign and context.browser:
        _open_home_screen(context, context.browser, start)
    else:
        start()


def _open_home_screen(
    context: Context, browser: BrowserControls, start: Callable[[], None] | None
) -> None:
    text = _("A browser may delete your games after a week. On the Home Screen they are kept.")
    options = [
        Option(_("Start here") if start else _("OK"), start or (lambda: None), keys=["enter"])
    ]
    if browser.can_install():
        options.append(Option(_("Add it"), browser.install, style="main"))
    else:
        text += "\n" + _("Choose Share, then Add to Home Screen, and play from that icon.")
    context.navigation.open(
        Choice(context.navigation, _("Add it to the Home Screen"), options, text)
    )
