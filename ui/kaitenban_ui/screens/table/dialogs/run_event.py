"""Running an event from a laptop: the organiser's page, and the scoreboard on a second screen."""

from functools import partial

from kaitenban_ui.language import _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option
from kaitenban_ui.screens.toolkit import Box, Pen
from kaitenban_ui.state.network import Network, Phones


def entry(context: Context) -> Option:
    """Offered where there is a desktop on which to open a browser."""
    can = context.network and context.display.other_screen and not context.demo
    return Option(_("Run an event"), partial(_begin, context) if can else None, _("Many tables"))


def _begin(context: Context) -> None:
    assert context.network is not None
    context.network.open_organiser()
    context.navigation.open(partial(_draw, context, context.network))


def _draw(context: Context, network: Network, pen: Pen, screen: Box) -> None:
    def show_kiosk() -> None:
        other_screen = context.display.other_screen
        network.open_kiosk(context.language, other_screen() if other_screen else None)

    phones = context.scene.network.phones if context.scene.network else Phones()
    text = phones.problem or _(
        "The organiser's page opens in your browser. Leave this window open during the event. "
        "If the firewall asks, allow it, or phones cannot connect."
    )
    options = [
        Option(_("The organiser's page"), network.open_organiser, _("Open it again")),
        Option(_("Scoreboard"), show_kiosk, _("On a second screen, or in a window")),
    ]
    if phones.new_pin:
        pin = _("To log in from a phone, the PIN is {pin}. Note it down.", pin=phones.new_pin)
        text += "\n" + pin
    Choice(context.navigation, _("Run an event"), options, text, stays_open=True)(pen, screen)
