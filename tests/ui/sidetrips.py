"""The stops that an ordinary evening never reaches: events, the appliance and mishaps."""

import sys
from typing import get_args
from unittest.mock import patch

import msgspec
from msgspec.structs import replace

from kaitenban_device.source import PinCause, PinsUnavailable
from kaitenban_engine import commands as do
from kaitenban_engine.event.state import Clock
from kaitenban_engine.match.state import Booking
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_ui.language import _, language
from kaitenban_ui.screens.rescue import Damage, RescueScreen
from kaitenban_ui.state.bulletin import LiveSeat
from kaitenban_ui.state.hardware import Mounting
from kaitenban_ui.state.network import Assignment, JoinFailure, Membership, NetworkState, Phones
from kaitenban_ui.state.stakes import Stake
from tests.sound_cards import in_this_process
from tests.ui.appliance_tour import appliance_tour
from tests.ui.club_tour import club_tour

ADDRESS = "http://192.168.100.120:8340/"


class Unplugged:
    """A network that serves nothing and dials nobody."""

    def __init__(self, table):
        self.table, self.joined = table, []
        self.state = NetworkState(neighbourhood="192.168.100.")

    def shows(self, **changes):
        self.state = replace(self.state, **changes)
        self.table.host.update(lambda scene: scene._replace(network=self.state))
        self.table.wait(seconds=0.8, frame=0.4)

    def join(self, address, code):
        self.joined.append((address, code))

    def leave(self):
        pass

    reset_pin = hide_pin = open_organiser = leave


def sidetrips(screen, table, language, names):
    table.appliance = True
    screen.restart(network := Unplugged(table))
    network.shows()
    yield from _phones(screen, network)
    yield from _joining(screen, network)
    yield from _booked(screen, table, network, names)
    if sys.platform == "linux":
        yield from _sound_outputs(screen, table)
    yield from _pin_faults(screen, table)
    yield from _mishaps(screen, table)
    if len(names) in (4, 8):  # its screens do not depend on the number of seats
        yield from club_tour(screen, table, network, names)
    if len(names) == 4 and sys.platform == "linux":
        yield from appliance_tour(screen, table, network)
    yield from _troubles(screen, table, language)


def _phones(screen, network):
    screen.tap("menu", _("Phones and events"))
    yield "phones-off"
    screen.tap(_("Phones"))
    network.shows(phones=Phones(problem="Cannot serve on port 8340: Address already in use."))
    yield "phones-problem"
    serving = Phones(ADDRESS, lan=True, names_address=f"{ADDRESS}names?key=0123456789abcdef")
    network.shows(phones=replace(serving, new_pin="804613"))
    yield "phones-new-pin"
    network.shows(phones=serving)
    screen.tap(_("New PIN"))
    yield "ask-new-pin"
    screen.tap("close", "close")
    plain, screen.context.display = (
        screen.context.display,
        screen.context.display._replace(other_screen=tuple),
    )
    network.shows(phones=replace(serving, new_pin="804613"))
    screen.tap("menu", _("Run an event"))
    yield "run-an-event"
    screen.context.display = plain
    network.shows(phones=serving)
    screen.tap("close", "menu", _("Phones and events"))


def _joining(screen, network):
    screen.tap(_("Join an event"), "7")
    yield "keypad-address"
    screen.tap(_("Done"), "4", "2")
    yield "keypad-code"
    screen.tap(_("Done"))
    assert network.joined == [("192.168.100.7", "42")]
    network.shows(membership=Membership(contact="joining"))
    yield "joining"
    for failure in get_args(JoinFailure):
        network.shows(membership=Membership(failure=failure))
        yield f"join-failed-{failure}"
    screen.tap(_("Join an event"), _("Done"), "5", _("Done"))
    assert network.joined[-1] == ("192.168.100.7", "5")
    for contact in ("replaced", "offline", "connected"):
        network.shows(membership=Membership(12, contact))
        yield contact
    screen.tap(_("Leave the event"))
    yield "ask-leave"
    screen.tap("close", "close")


def _booked(screen, table, network, names):
    def hear(contact="connected", number=1, heard=None):
        booking = Booking("cup", number, 12, tuple(range(len(names))))
        seats = tuple(LiveSeat(name, FACTIONS[seat % 4]) for seat, name in enumerate(names))
        given = Assignment(booking, seats, 50, Clock(3000), True, heard is not None, heard)
        given = msgspec.structs.replace(given, **at_stake)
        network.shows(membership=Membership(12, contact, assignment=given))

    parts = dict.fromkeys(("piece", "square", "order", "payment"), _("a keeper's gate"))
    reason = _("{piece} will stop on {square}; with {order}, {payment}.", **parts)
    at_stake = {
        "stakes": {each: Stake("gain", None, 1, None, 2, True) for each in FACTIONS},
        "reasons": {language.get(): dict.fromkeys(FACTIONS, (reason, reason))},
    }
    hear()
    yield "seated-notice"
    screen.tap(_("Seating"))
    yield "seating"
    screen.tap(_("Start"))
    assert _("Friendly: not scored") not in screen.text
    yield "table-booked"
    screen.tap("seat 0", _("Why?"))
    assert reason in screen.text
    yield "why-at-an-event"
    screen.tap("close", "close")
    hear(number=2)
    screen.tap(_("Seating"))
    yield "seating-unfinished"
    screen.tap("close")
    hear("offline")
    table.send(do.Eliminate(tuple(range(1, len(names)))))
    yield "result-waiting"
    hear(heard=tuple(player.place for player in table.match.players))
    yield "result-delivered"
    hear(number=2)
    screen.tap(_("Next round"), _("Start"))


def _sound_outputs(screen, table):
    with in_this_process(table.folder / "cards") as cards:
        screen.tap("menu", _("Sound output"), "output Device")
        yield "sound-output"
        cards.unplug("Device")
        screen.tap("close", "menu", _("Sound"), "menu", _("Sound output"))
        yield "sound-output-unplugged"
        screen.tap("output default", "close", "menu", _("Sound"))


def _pin_faults(screen, table):
    detail = "/dev/gpiochip13: No such device."
    errors = {cause: PinsUnavailable(cause, detail, 17) for cause in get_args(PinCause)}
    errors["driver"] = PinsUnavailable("busy", detail, 17, "spi1 CS1")
    for name, error in errors.items():
        with patch.object(table.electronics.source, "read", side_effect=error):
            table.wait(seconds=0.8, frame=0.4)
            yield f"pins-{name}"
    table.wait(seconds=0.8, frame=0.4)


def _mishaps(screen, table):
    table.failures.add("backup")
    table.wait(seconds=0.8, frame=0.4)
    yield "backup-failed"
    screen.tap(_("OK"))
    table.journal.connection.execute("PRAGMA query_only = ON")
    screen.tap(_("End turn"))
    yield "not-saved"
    table.journal.connection.execute("PRAGMA query_only = OFF")
    table.wait(seconds=10, frame=5)
    screen.tap("menu", _("More"))
    with screen.holding(_("Power")):
        yield "pressed"
    yield "power"


def _troubles(screen, table, language):
    damaged = "/var/lib/kaitenban: database disk image is malformed"
    for stop, cause, damage in (
        ("damaged", damaged, Damage(128)),
        ("damaged-no-backup", damaged, Damage(None)),
        ("cannot-start", "/etc/kaitenban/config.toml: pin 17 is used twice.", None),
    ):
        screen.close()
        screen.put_up(RescueScreen(cause, damage, language, Mounting(), lambda: table.now))
        yield stop
