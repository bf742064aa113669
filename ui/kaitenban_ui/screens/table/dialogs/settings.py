"""The menu's Settings: the language, the display, the die and the sensor."""

from functools import partial

from kaitenban_ui.language import _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import browser, hardware, house_rules, sound
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option, marked
from kaitenban_ui.state.preferences import Switch
from kaitenban_ui.state.scene import Sensing
from kaitenban_ui.views import words
from kaitenban_ui.views.match import planes
from kaitenban_ui.views.table import setup


def open_settings(context: Context) -> None:
    def switch(label: str, preference: Switch, on: str, off: str) -> Option:
        state = on if getattr(scene.preferences, preference) else off
        return Option(label, partial(context.toggle, preference), state)

    scene = context.scene
    other, has_parts = "English" if context.language == "ja" else "日本語", scene.hardware.settings
    options = [
        Option(other, context.switch_language, "言語 · Language"),
        switch(_("Sound"), "muted", _("Muted"), _("On"))._replace(keys=["s"]),
        switch(_("Motion"), "reduce_motion", _("Reduced"), _("In full")),
        switch(_("Screen"), "flat", _("Laid flat"), _("Standing")),
        Option(
            _("Nearest seat"), partial(_ask_nearest, context), _("Match the picture to the room")
        ),
        switch(_("Dimension die"), "real_die", _("A real die"), _("On the screen")),
        house_rules.entry(context),
        *_sensor(context),
    ]
    if has_parts and not context.browser:
        options += [
            Option(_("Sound output"), partial(sound.open_sound, context), _("USB, HDMI or jack")),
            Option(
                _("Hardware"),
                partial(hardware.open_hardware, context),
                _("Calibration, pins, display"),
            ),
        ]
    Choice(context.navigation, _("Settings"), options, across=3).open()


def _sensor(context: Context) -> list[Option]:
    """The sensor's entry, if there is one to choose or to line up."""
    match, sensing = context.scene.game.in_play, context.scene.hardware.sensing
    state = {
        Sensing.NONE: _("None: use Confirm"),
        Sensing.FAILED: _("Failed: use Confirm"),
        Sensing.UNZEROED: _("Not lined up"),
    }.get(sensing, _("Tracking"))
    if context.browser and planes.needs_turntable(context.scene):
        return [
            Option(_("Sensor"), partial(browser.open_gyroscope, context, context.browser), state)
        ]
    if match and match.turns_table and sensing != Sensing.NONE:
        return [Option(_("Sensor"), partial(ask_line_up, context), state)]
    return []


def ask_line_up(context: Context) -> None:
    match = context.scene.game.match
    assert match is not None
    piles = words.listed(
        _(
            "{pile} in front of {name}",
            pile=words.pile(match.players[pile].name),
            name=words.who(match, seat),
        )
        for seat, pile in enumerate(match.piles)
        if pile is not None and seat in match.living[:2]
    )
    text = _("Turn the table until it has {piles}. The sensor will count from there.", piles=piles)
    options = [Option(_("Lined up"), context.table.line_up, style="main", keys=["enter"])]
    Choice(context.navigation, _("Line the table up"), options, text).open()


def _ask_nearest(context: Context) -> None:
    names = setup.seated(context.scene)
    nearest = context.scene.preferences.nearest_seat % len(names)
    options = [
        Option(name, partial(context.prefer, nearest_seat=seat), style=marked(seat == nearest))
        for seat, name in enumerate(names)
    ]
    Choice(context.navigation, _("Who sits nearest the screen?"), options).open()
