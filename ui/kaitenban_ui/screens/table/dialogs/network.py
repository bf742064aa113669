"""Phones and events: serving the web pages, and joining an event as one of its tables."""

from collections.abc import Callable
from functools import partial

from kaitenban_ui.controls import seat_keys
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option, frame, marked
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pen, button, colours, qr
from kaitenban_ui.screens.toolkit.keypad import Keypad
from kaitenban_ui.state.appliance import Wifi
from kaitenban_ui.state.network import Network, NetworkState, Phones
from kaitenban_ui.views import words
from kaitenban_ui.views.event import booking
from kaitenban_ui.views.machine import appliance_text
from kaitenban_ui.views.match import planes
from kaitenban_ui.views.seat import at_seats


def open_network(context: Context, network: Network) -> None:
    context.navigation.open(NetworkDialog(context, network))


class NetworkDialog:
    """The phones' switch and QR codes, beside this table's part in an event."""

    def __init__(self, context: Context, network: Network) -> None:
        self._context, self._network = context, network
        self._typed_address = ""  # kept, so that a wrong code does not cost the address too

    def __call__(self, pen: Pen, screen: Box) -> None:
        context, network = self._context, self._network
        state = context.scene.network or NetworkState()
        box = frame(pen, context.navigation, screen, _("Phones and events"), 740, 360)
        event, phones = box.right_or_bottom(290, gap=16)
        _phones(pen, context, network, phones, state.phones)
        pen.panel(event, colours.INK)
        ask = partial(self._ask_address, self._typed_address or state.neighbourhood)
        _event(pen, context, network, event.inset(10), state, ask)

    def _ask_address(self, start: str) -> None:
        def done(address: str) -> None:
            navigation.close()
            self._typed_address = address
            _ask_code(self._context, self._network, address)

        navigation = self._context.navigation
        prompt = _("The address on the organiser's Tables page")
        navigation.open(Keypad(prompt, done, navigation.close, start, ".:"))


def open_seats(context: Context) -> None:
    context.navigation.open(partial(_seats, context))


def _seats(context: Context, pen: Pen, screen: Box) -> None:
    """Draw the QR code by which phones take seats, beside the seats and who has a phone."""
    scene = context.scene
    phones = scene.network.phones if scene.network else Phones()
    box = frame(pen, context.navigation, screen, _("Phones at seats"), 740, 360)
    wifi = scene.appliance.wifi if scene.appliance else Wifi()
    code, box = box.left_or_top(460 if wifi.own and not box.is_tall else 300, gap=14)
    caption, code = code.bottom(62)
    if wifi.own:
        (joining, code), (how, caption) = code.columns(2, gap=24), caption.columns(2, gap=24)
        qr.draw(pen, joining, appliance_text.wifi_code(*wifi.own))
        said = _("1. Join {name}", name=wifi.own.name)
        pen.text(said + "\n" + _("Password: {password}", password=wifi.own.password), how, 16)
    if wifi.state == "busy" or wifi.failure == "own":
        said = appliance_text.wifi_failure("own") if wifi.failure else _("Wait a moment…")
        pen.text(said, code, 20)
    elif scene.appliance and scene.network and not scene.network.neighbourhood and not wifi.own:
        pen.text(_("This table is on no network. It can make its own."), code, 19, bold=False)
        button(pen, caption, "Wi-Fi", partial(_open_wifi, context), "main")
    elif phones.problem:
        pen.text(_("Phones cannot connect."), code, 20, colours.ALERT)
        pen.text(phones.problem, caption, 16, colours.DIM, bold=False)
    elif phones.lan and (address := at_seats.address(scene)):
        qr.draw(pen, code, address)
        said = _("Join this table's Wi-Fi, scan, and choose your seat.")
        pen.text(_("2. Choose your seat") if wifi.own else said, caption, 17)
    else:
        text = _("Each player can roll, count shields and end their turn on their own phone.")
        pen.text(text, code.inset(8), 19, bold=False)
        switch = None if scene.preferences.phones else partial(context.prefer, phones=True)
        button(pen, caption, _("Switch Phones on"), switch, "main", keys=["enter"])
    sitters = at_seats.at_table(scene)
    cells = box.grid(len(sitters), 1 if len(sitters) <= 6 else 2, 4, most=92)
    for seat, (sitter, cell) in enumerate(zip(sitters, cells, strict=True)):
        held = at_seats.has_phone(scene, sitter.id)
        free = partial(_ask_free, context, sitter) if held else None
        pen.panel(cell, colours.INK, colours.GOOD if held else None)
        if held:
            spot, cell = cell.inset(4).right(80, gap=2)
            button(pen, spot, _("Unlink"), free, size=15, name=f"free {seat}")
        name, state = Box.around(cell.centre, cell.w - 16, 48).top(26, gap=0)
        pen.text(f"{seat + 1}  {sitter.name}", name, 20, align="left")
        said = _("Has a phone") if held else _("No phone")
        pen.text(said, state, 15, colours.GOOD if held else colours.DIM, "left", bold=False)


def _open_wifi(context: Context) -> None:
    from kaitenban_ui.screens.table.dialogs.appliance.wifi import open_wifi

    open_wifi(context)


def _ask_free(context: Context, sitter: at_seats.Sitter) -> None:
    title = _("Unlink {name}'s phone?", name=words.short(sitter.name))
    text = _("That phone can do no more, and the QR code changes. The other phones stay seated.")
    unlink = partial(context.table.update, partial(seat_keys.revoked, person=sitter.id))
    free = Option(_("Unlink the phone"), unlink, style="danger")
    Choice(context.navigation, title, [free], text).open()


def _switch_phones(context: Context, phones: Phones) -> None:
    """Switch the web server on or off. It asks first if that would stop an event's hub."""
    on = context.scene.preferences.phones
    if not (on and phones.runs_event):
        context.toggle("phones")
        return
    text = _("This table runs the event. Phones and the other tables would lose touch with it.")
    off = Option(_("Switch off anyway"), partial(context.prefer, phones=False), style="danger")
    Choice(context.navigation, _("Switch Phones off?"), [off], text).open()


def _phones(pen: Pen, context: Context, network: Network, box: Box, phones: Phones) -> None:
    bar, box = box.top(64)
    switch, seats, pin = bar.columns(3)
    button(pen, seats, _("Phones at seats"), partial(open_seats, context), size=15)
    on = context.scene.preferences.phones
    toggle = None if phones.lan and not on else partial(_switch_phones, context, phones)
    state = _("On") if on or phones.lan else _("Off")
    button(pen, switch, _("Phones"), toggle, marked(on), detail=state)
    reset = Option(_("Make a new PIN"), network.reset_pin, style="danger")
    warning = _("The old PIN will stop working, and the organiser must log in again.")
    ask = Choice(context.navigation, _("The organiser's PIN"), [reset], warning).open
    button(pen, pin, _("New PIN"), ask if phones.address else None, detail=_("For the organiser"))
    note, box = box.bottom(56)
    if phones.problem:
        headline, cause = box.inset(8).rows(2)
        pen.text(_("Phones cannot connect."), headline.bottom(40)[0], 20, colours.ALERT)
        pen.text(phones.problem, cause, 16, colours.DIM, bold=False, from_top=True)
    elif phones.lan and phones.address and phones.names_address:
        codes = {_("Scoreboard"): phones.address, _("Type names"): phones.names_address}
        for (label, address), cell in zip(codes.items(), box.columns(2, gap=24), strict=True):
            caption, cell = cell.bottom(26, gap=2)
            qr.draw(pen, cell, address)
            pen.text(label, caption, 17)
    else:
        text = _("Switch Phones on, and any phone on this network can watch, or take a seat.")
        pen.text(text, box.inset(16), 18, colours.DIM, bold=False)
    if phones.new_pin:
        noted, note = note.right(140)
        pen.text(f"PIN {phones.new_pin}", note, 30, colours.GOLD)
        button(pen, noted, _("I have noted it"), network.hide_pin, "main", size=15)
    elif phones.address:
        pen.text(phones.address, note, 17, colours.DIM, bold=False)


def _event(
    pen: Pen,
    context: Context,
    network: Network,
    box: Box,
    state: NetworkState,
    ask: Callable[[], None],
) -> None:
    member = state.membership
    second, box = box.bottom(56)
    first, box = box.bottom(56)
    status, failure = box.top(110)
    ink = colours.GOOD if member.contact == "connected" else colours.PAPER
    pen.text(booking.contact(member), status, 19, ink)
    pen.text(booking.failure(member), failure, 16, colours.ALERT, bold=False)
    if member.table:
        if member.contact == "replaced":
            button(pen, first, _("Join again"), ask, "main")
        else:
            seating = partial(open_seating, context) if member.assignment else None
            button(pen, first, _("Seating"), seating, "main")
        button(pen, second, _("Leave the event"), partial(_ask_leave, context, network))
    elif member.contact != "joining":
        button(pen, first, _("Join an event"), ask, "main")
        here = partial(_ask_code, context, network, _own_address(state.phones))
        button(pen, second, _("Join the event on this machine"), here, size=15)


def _own_address(phones: Phones) -> str:
    port = (phones.address or "").rstrip("/").rpartition(":")[2]
    return f"127.0.0.1:{port}"


def _ask_code(context: Context, network: Network, address: str) -> None:
    def done(code: str) -> None:
        context.navigation.close()
        network.join(address, code)

    context.navigation.open(Keypad(_("This table's code"), done, context.navigation.close))


def _ask_leave(context: Context, network: Network) -> None:
    text = _("A result that has not been sent yet will be sent if this table joins again.")
    leave = Option(_("Leave"), network.leave, style="danger")
    Choice(context.navigation, _("Leave the event"), [leave], text).open()


def open_seating(context: Context) -> None:
    context.navigation.open(partial(_seating, context))


def _seating(context: Context, pen: Pen, screen: Box) -> None:
    """Draw the dialog of this table's seating, which follows the organiser's changes."""
    if (given := booking.assignment(context.scene)) is None:
        box = frame(pen, context.navigation, screen, _("Seating"), 620, 100)
        pen.text(_("Nothing yet."), box, 17)
        return
    title = booking.table_name(context.scene, given.booking)
    box = frame(pen, context.navigation, screen, title, 620, 360)
    bar, box = box.bottom(64)
    note, box = box.top(TOUCH - 8)
    text, ink = _("Sit in this order, clockwise."), colours.PAPER
    if context.scene.preferences.variant != "turntable":
        text += "\n" + planes.summary(context.scene, len(given.seats))
    is_due = booking.is_due(context.scene)
    if context.scene.game.in_play and is_due:
        text = _("The unfinished game will be put in the archive, and cannot be played on.")
        ink = colours.ALERT
    pen.text(text, note.inset(4, 0), 17, ink, "left", bold=False)
    cells = box.grid(len(given.seats), 1 if len(given.seats) <= 4 else 2, 4)
    for number, (seat, cell) in enumerate(zip(given.seats, cells, strict=True), start=1):
        pen.panel(cell, colours.RAISED)
        order, cell = cell.inset(10, 2).left(24)
        mark, name = cell.left(40)
        pen.text(str(number), order, 20, colours.DIM)
        symbols.crest(pen, mark.centre, 17, seat.faction)
        if number - 1 == given.first:
            spot, name = name.right(110)
            pen.text(_("Goes first"), spot, 17, colours.GOLD, "right")
        pen.text(seat.name, name, 24, align="left")
    start = context.sends(booking.start(context.scene, given)) if is_due else None
    phones, bar = bar.left(190)
    button(pen, phones, _("Phones at seats"), partial(open_seats, context), size=17)
    button(pen, bar, _("Start"), start, "main", size=24, keys=["enter"])
