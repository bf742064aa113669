"""This table: the appliance's own menu, with its date and its choice of table or kiosk."""

from datetime import datetime
from functools import partial

from kaitenban_ui.language import _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.appliance import check, stick, wifi
from kaitenban_ui.screens.table.dialogs.appliance.outcome import awaiting, parts
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option
from kaitenban_ui.screens.toolkit.keypad import Keypad
from kaitenban_ui.views.machine import appliance_text


def open_this_table(context: Context) -> None:
    controls, state = parts(context)
    date = f"{datetime.now():%Y-%m-%d %H:%M}" if state.knows_the_date else _("Not set")
    options = [
        Option("Wi-Fi", partial(wifi.open_wifi, context), appliance_text.wifi_state(state.wifi)),
        Option(_("USB stick"), partial(stick.open_stick, context), _("Backups, decks, lists")),
        Option(_("Check this table"), partial(check.open_check, context), _("Faults, live pins")),
        Option(_("Date"), partial(_ask_date, context), date),
        Option(
            _("Update"),
            awaiting(context, _("Update"), partial(controls.list_files, "update")),
            _("Now {version}", version=state.version),
        ),
        Option(_("Be a kiosk"), partial(_ask_kiosk, context), _("A television at an event")),
    ]
    context.navigation.dialogs_outlast_play = True
    Choice(context.navigation, _("This table"), options).open()


def _ask_date(context: Context) -> None:
    def done(typed: str) -> None:
        try:
            when = datetime.strptime(typed, "%Y%m%d%H%M")
        except ValueError:
            when = None
        if when is None or len(typed) != len("202601311830") or not 2025 <= when.year < 2100:
            keypad.problem = _("Type twelve figures, such as 202701311830.")
            return
        context.navigation.close()
        awaiting(context, _("Date"), partial(parts(context)[0].set_date, when))()

    prompt = _("Year, month, day, hour and minute, such as 202701311830")
    keypad = Keypad(prompt, done, context.navigation.close, f"{datetime.now():%Y}")
    context.navigation.open(keypad)


def _ask_kiosk(context: Context) -> None:
    def become(hub: str | None) -> None:
        awaiting(context, _("Be a kiosk"), partial(parts(context)[0].become_kiosk, hub))()

    navigation, network = context.navigation, context.scene.network
    start = network.neighbourhood if network else ""
    address = Keypad(_("The address of the machine to show"), become, navigation.close, start, ".:")
    options = [
        Option(_("Run the event here"), partial(become, None), _("Phones connect to this machine")),
        Option(_("Show another machine"), partial(navigation.open, address), _("By its address")),
    ]
    text = _("Set up Wi-Fi first. To be a table again, tap the kiosk and give the organiser's PIN.")
    text += "\n" + _("Just after it is switched on, that needs no PIN.")
    Choice(navigation, _("Be a kiosk"), options, text).open()
