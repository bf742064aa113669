"""Phones and events: serving the web pages, and joining an event as one of its tables."""

from functools import partial

from kaitenban_ui.language import _
from kaitenban_ui.state.network import Network, NetworkState, Phones
from kaitenban_ui.touch.pictures import symbols
from kaitenban_ui.touch.table.context import Desk
from kaitenban_ui.touch.table.dialogs.frame import Choice, Option, frame, marked
from kaitenban_ui.touch.toolkit import colours, qr
from kaitenban_ui.touch.toolkit.box import TOUCH, Box
from kaitenban_ui.touch.toolkit.buttons import button
from kaitenban_ui.touch.toolkit.keypad import Keypad
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import booking


def open_network(desk: Desk, network: Network) -> None:
    desk.open(partial(_network, desk, network))


def _network(desk: Desk, network: Network, pen: Pen, screen: Box) -> None:
    state = desk.scene.network or NetworkState()
    box = frame(pen, desk, screen, _("Phones and events"), 740, 370)
    event, phones = box.right(290, gap=16)
    _phones(pen, desk, network, phones, state.phones)
    pen.panel(event, colours.INK)
    _event(pen, desk, network, event.inset(10), state)


def _phones(pen: Pen, desk: Desk, network: Network, box: Box, phones: Phones) -> None:
    bar, box = box.top(64)
    switch, pin = bar.columns(2)
    on = desk.scene.preferences.phones
    toggle = None if phones.lan and not on else partial(desk.prefer, phones=not on)
    state = _("On") if on or phones.lan else _("Off")
    button(pen, switch, _("Phones"), toggle, marked(on), detail=state)
    reset = Option(_("Make a new PIN"), network.reset_pin, style="danger")
    warning = _("The old PIN will stop working, and the organiser must log in again.")
    ask = partial(desk.open, Choice(desk, _("The organiser's PIN"), [reset], warning))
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
        text = _("Switch Phones on, and any phone on this network can watch, or type kanji names.")
        pen.text(text, box.inset(16), 18, colours.DIM, bold=False)
    if phones.new_pin:
        noted, note = note.right(140)
        pen.text(f"PIN {phones.new_pin}", note, 30, colours.GOLD)
        button(pen, noted, _("I have noted it"), network.hide_pin, "main", size=15)
    elif phones.address:
        pen.text(phones.address, note, 17, colours.DIM, bold=False)


def _event(pen: Pen, desk: Desk, network: Network, box: Box, state: NetworkState) -> None:
    member = state.membership
    second, box = box.bottom(56)
    first, box = box.bottom(56)
    status, failure = box.top(110)
    pen.text(
        booking.contact(member),
        status,
        19,
        colours.GOOD if member.contact == "connected" else colours.PAPER,
    )
    pen.text(booking.failure(member), failure, 16, colours.ALERT, bold=False)
    ask = partial(_ask_address, desk, network, desk.event_address or state.neighbourhood)
    if member.table:
        if member.contact == "replaced":
            button(pen, first, _("Join again"), ask, "main")
        else:
            seating = partial(open_seating, desk) if member.assignment else None
            button(pen, first, _("Seating"), seating, "main")
        button(pen, second, _("Leave the event"), partial(_ask_leave, desk, network))
    elif member.contact != "joining":
        button(pen, first, _("Join an event"), ask, "main")
        here = partial(_ask_code, desk, network, _own_address(state.phones))
        button(pen, second, _("Join the event on this machine"), here, size=15)


def _own_address(phones: Phones) -> str:
    port = (phones.address or "").rstrip("/").rpartition(":")[2]
    return f"127.0.0.1:{port}"


def _ask_address(desk: Desk, network: Network, start: str) -> None:
    def done(address: str) -> None:
        desk.close()
        desk.event_address = address
        _ask_code(desk, network, address)

    desk.open(
        Keypad(_("The address on the organiser's Tables page"), done, desk.close, start, ".:")
    )


def _ask_code(desk: Desk, network: Network, address: str) -> None:
    def done(code: str) -> None:
        desk.close()
        network.join(address, code)

    desk.open(Keypad(_("This table's code"), done, desk.close))


def _ask_leave(desk: Desk, network: Network) -> None:
    text = _("A result that has not been sent yet will be sent if this table joins again.")
    leave = Option(_("Leave"), network.leave, style="danger")
    desk.open(Choice(desk, _("Leave the event"), [leave], text))


def open_seating(desk: Desk) -> None:
    desk.open(partial(_seating, desk))


def _seating(desk: Desk, pen: Pen, screen: Box) -> None:
    """It follows the organiser's changes for as long as it is open."""
    if (given := booking.assignment(desk.scene)) is None:
        pen.text(_("Nothing yet."), frame(pen, desk, screen, _("Seating"), 620, 100), 17)
        return
    title = _("Round {n}, table {table}", n=given.booking.round, table=given.booking.table)
    box = frame(pen, desk, screen, title, 620, 360)
    bar, box = box.bottom(64)
    note, box = box.top(TOUCH - 8)
    text, ink = _("Sit in this order, clockwise."), colours.PAPER
    if desk.scene.game.in_play and booking.is_due(desk.scene):
        text = _("The unfinished match will be put in the archive, and cannot be played on.")
        ink = colours.ALERT
    pen.text(text, note.inset(4, 0), 17, ink, "left", bold=False)
    cells = box.grid(len(given.seats), 1 if len(given.seats) <= 4 else 2, 4)
    for number, (seat, cell) in enumerate(zip(given.seats, cells, strict=True), start=1):
        pen.panel(cell, colours.RAISED)
        order, cell = cell.inset(10, 2).left(24)
        mark, name = cell.left(40)
        pen.text(str(number), order, 20, colours.DIM)
        symbols.crest(pen, mark.centre, 17, seat.faction)
        pen.text(seat.name, name, 24, align="left")
    start = desk.sends(booking.start(desk.scene, given)) if booking.is_due(desk.scene) else None
    button(pen, bar, _("Start"), start, "main", size=24, keys=["enter"])
