"""The Wi-Fi dialog: the country, the networks in reach, and the table's own."""

from collections.abc import Callable, Sequence
from functools import partial

from kaitenban_ui.language import _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import network as network_dialogs
from kaitenban_ui.screens.table.dialogs.appliance.outcome import parts
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option, frame, marked
from kaitenban_ui.screens.table.dialogs.keyboard import Keyboard, Typing
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pager, Pen, button, colours
from kaitenban_ui.state.appliance import Country, Wifi, WifiNetwork
from kaitenban_ui.views.machine import appliance_text
from kaitenban_ui.views.table import kana

JAPAN = Country("JP", "Japan", ("Asia/Tokyo",))


def open_wifi(context: Context) -> None:
    controls, state = parts(context)
    if state.wifi.state in ("idle", "joined"):
        controls.wifi.scan()
    context.navigation.dialogs_outlast_play = True
    context.navigation.open(partial(_wifi, context, Pager()))


def _wifi(context: Context, pager: Pager, pen: Pen, screen: Box) -> None:
    controls, wifi = parts(context)[0].wifi, parts(context)[1].wifi
    box = frame(pen, context.navigation, screen, "Wi-Fi", 740, 360)
    status, box = box.top(TOUCH if box.is_tall else 30)
    said = appliance_text.wifi_state(wifi)
    if wifi.failure:
        said = appliance_text.wifi_failure(wifi.failure)
    pen.text(said, status.inset(4, 0), 18, colours.ALERT if wifi.failure else colours.PAPER, "left")
    if wifi.state == "no_country":
        _countries(pen, context, box, lambda: None)
    if wifi.state in ("no_radio", "no_country"):
        return
    side, box = box.right_or_bottom(2 * 62 if box.is_tall else 240, gap=12)
    for network, cell in pager.show(pen, box, wifi.networks, 58) if wifi.networks else ():
        is_joined = bool(wifi.joined and wifi.joined.ssid == network.ssid)
        usable = wifi.state != "busy" and network.security != "unsupported"
        tap = partial(_choose, context, network, is_joined) if usable else None
        detail, name = appliance_text.network_detail(network, wifi), f"network {network.ssid!r}"
        button(pen, cell, network.name, tap, marked(is_joined), detail=detail, name=name)
    search = None if wifi.is_searching else controls.scan
    options = [
        _own_network(context, wifi),
        Option(_("Search again"), search, _("Phones drop for a moment") if wifi.own else ""),
        Option(_("A hidden network"), partial(_ask_hidden, context)),
        Option(_("Country"), partial(context.navigation.open, partial(_country, context))),
    ]
    for option, cell in zip(options, side.grid(4, 1 if side.is_tall else 2), strict=True):
        tap_it = None if wifi.state == "busy" else option.tap
        button(pen, cell, option.label, tap_it, option.style, detail=option.detail)


def _own_network(context: Context, wifi: Wifi) -> Option:
    def make() -> None:
        parts(context)[0].wifi.use_own(True)
        context.prefer(phones=True)
        network_dialogs.open_seats(context)

    if wifi.own:
        stop = partial(parts(context)[0].wifi.use_own, False)
        return Option(_("Stop its own network"), stop, wifi.own.name)
    return Option(_("Make its own network"), make, _("Needs no router"), "main")


def _choose(context: Context, network: WifiNetwork, is_joined: bool) -> None:
    controls = parts(context)[0].wifi
    join, ask = partial(controls.join, network, None), partial(_ask_password, context, network)
    if network.is_saved:
        options = [
            Option(_("Connect"), None if is_joined else join, style="main"),
            Option(_("New password"), None if network.security == "open" else ask),
            Option(_("Forget it"), partial(controls.forget, network), style="danger"),
        ]
        Choice(context.navigation, network.name, options, across=3).open()
    elif network.security == "open":
        join()
    else:
        ask()


def _ask_password(context: Context, network: WifiNetwork) -> None:
    def too_short(typed: str) -> str | None:
        is_open = not typed and network.strength is None  # a hidden one may have none
        enough = is_open or len(typed) >= appliance_text.SHORTEST_PASSWORD
        return None if enough else _("A Wi-Fi password has at least 8 characters.")

    typing = Typing(kana.ASCII_LAYOUTS, appliance_text.LONGEST_PASSWORD, too_short)
    prompt, join = _("The password of {name}", name=network.name), parts(context)[0].wifi.join
    Keyboard(context, prompt, partial(join, network), typing=typing).open()


def _ask_hidden(context: Context) -> None:
    def done(name: str) -> None:
        _ask_password(context, WifiNetwork(name.encode()))

    typing = Typing(kana.ASCII_LAYOUTS, appliance_text.LONGEST_NETWORK_NAME, lambda _typed: None)
    Keyboard(context, _("The network's name"), done, typing=typing, required=True).open()


def _country(context: Context, pen: Pen, screen: Box) -> None:
    box = frame(pen, context.navigation, screen, _("Country"), 620, 200)
    _countries(pen, context, box, context.navigation.close)


def _countries(pen: Pen, context: Context, box: Box, then: Callable[[], None]) -> None:
    """Ask for the country, whose law says which channels the radio may use."""

    def choose(country: Country) -> None:
        if len(country.zones) == 1:
            settle(country.code, country.zones[0])
            return
        zones = sorted((each.rpartition("/")[2].replace("_", " "), each) for each in country.zones)
        picks = [(city, partial(settle, country.code, zone)) for city, zone in zones]
        _pick(context, _("Time zone"), picks)

    def settle(code: str, zone: str) -> None:
        controls.set_country(code, zone)
        then()

    def others() -> None:
        every = [(each.name, partial(choose, each)) for each in controls.countries()]
        _pick(context, _("Country"), every)

    controls = parts(context)[0].wifi
    text, box = box.top(76)
    said = _("In which country is this table? That sets the radio's channels and the time zone.")
    pen.text(said, text.inset(4, 0), 17, align="left", bold=False)
    japan, other = box.top(96)[0].columns(2)
    button(pen, japan, _("Japan"), partial(choose, JAPAN), "main", size=22)
    button(pen, other, _("Another country"), others)


def _pick(context: Context, title: str, picks: Sequence[tuple[str, Callable[[], None]]]) -> None:
    def draw(pen: Pen, screen: Box) -> None:
        box = frame(pen, context.navigation, screen, title, 740, 360)
        for (label, tap), cell in pager.show(pen, box, picks, 52, 2 if box.is_tall else 4):
            button(pen, cell, label, partial(take, tap), size=15)

    def take(tap: Callable[[], None]) -> None:
        context.navigation.close()
        tap()

    pager = Pager()
    context.navigation.open(draw)
