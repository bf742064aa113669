"""The menu, and the settings of the display."""

from functools import partial

from kaitenban_ui.language import _
from kaitenban_ui.state.scene import Sensing
from kaitenban_ui.touch.table.context import Desk
from kaitenban_ui.touch.table.dialogs import ending, hardware, network, rolls, sound
from kaitenban_ui.touch.table.dialogs.frame import Choice, Option, marked
from kaitenban_ui.views import screens, setup, words
from kaitenban_ui.views.screens import Screen


def open_menu(desk: Desk) -> None:
    scene = desk.scene
    match, chosen = scene.game.match, scene.preferences
    playing = scene.game.in_play
    hidden_match = playing and screens.sugoroku_is_up(scene)
    can_finish = playing and not playing.pending
    has_sensor = playing and scene.sensing != Sensing.NONE
    options = [
        Option(_("Board"), partial(desk.go, Screen.BOARD) if scene.game.campaign else None),
        Option(
            _("Standings"),
            partial(desk.go, Screen.LEAGUE) if scene.game.campaign else None,
            _("Chart, ledger, campaigns"),
        ),
        Option(_("Log of rolls"), partial(rolls.show_log, desk) if match else None),
        Option(_("Help"), partial(desk.go, Screen.HELP), _("Rules and rulings"), keys=["h"]),
        Option(_("Time is up"), partial(ending.ask_shields, desk) if can_finish else None),
        Option(_("New game"), partial(desk.go, Screen.SETUP), _("Players and campaign")),
        Option(_("Sensor"), partial(ask_line_up, desk) if has_sensor else None, _sensor(desk)),
        Option(
            _("Sound"),
            partial(desk.prefer, muted=not chosen.muted),
            _("Muted") if chosen.muted else _("On"),
            keys=["s"],
        ),
        Option(
            _("Sound output"),
            partial(sound.open_sound, desk) if scene.hardware else None,
            _("USB, HDMI or jack"),
        ),
        Option(_("Nearest seat"), partial(_ask_nearest, desk), _("Match the picture to the room")),
        Option(
            _("Screen"),
            partial(desk.prefer, flat=not chosen.flat),
            _("Laid flat") if chosen.flat else _("Standing"),
        ),
        Option(
            _("Hardware"),
            partial(hardware.open_hardware, desk) if scene.hardware else None,
            _("Calibration, pins, display"),
        ),
        Option(
            _("Phones and events"),
            partial(network.open_network, desk, desk.network) if desk.network else None,
        ),
        Option(_("Power"), partial(_ask_power, desk), _("Everything is saved"))
        if scene.power
        else Option(_("Quit"), desk.quit, "" if desk.parts else _("Everything is saved")),
    ]
    if hidden_match:
        options.append(
            Option(_("Card game"), partial(desk.go, Screen.TABLE), _("Back to the table"))
        )
    desk.open(Choice(desk, _("Menu"), options, across=3))


def _ask_power(desk: Desk) -> None:
    options = [
        Option(_("Shut down"), desk.table.shut_down, style="danger"),
        Option(_("Restart the program"), desk.quit),
    ]
    text = _("Unplug the Pi once the screen is dark and its green light has stopped blinking.")
    desk.open(Choice(desk, _("Power"), options, text))


def _sensor(desk: Desk) -> str:
    return {
        Sensing.NONE: _("None: use Confirm"),
        Sensing.FAILED: _("Failed: use Confirm"),
        Sensing.UNZEROED: _("Not lined up"),
    }.get(desk.scene.sensing, _("Tracking"))


def ask_line_up(desk: Desk) -> None:
    match = desk.scene.game.match
    assert match is not None
    piles = words.listed(
        _("pile {pile} at {name}", pile=words.pile(pile), name=words.who(match, seat))
        for seat, pile in enumerate(match.piles)
        if pile is not None and seat in match.living[:2]
    )
    text = _("Turn the table until it has {piles}. The sensor will count from there.", piles=piles)
    options = [Option(_("Lined up"), desk.table.line_up, style="main", keys=["enter"])]
    desk.open(Choice(desk, _("Line the table up"), options, text))


def _ask_nearest(desk: Desk) -> None:
    names = setup.seated(desk.scene)
    nearest = desk.scene.preferences.nearest_seat % len(names)
    options = [
        Option(name, partial(desk.prefer, nearest_seat=seat), style=marked(seat == nearest))
        for seat, name in enumerate(names)
    ]
    desk.open(Choice(desk, _("Who sits nearest the screen?"), options))
