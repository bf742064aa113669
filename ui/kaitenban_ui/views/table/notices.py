"""The notices and warnings in a table's header."""

from typing import Literal, NamedTuple

from kaitenban_engine.match.state import Departure, Match
from kaitenban_ui.language import _
from kaitenban_ui.state.hardware import PinFault
from kaitenban_ui.state.scene import Fault, Job, Scene, Sensing
from kaitenban_ui.views import words
from kaitenban_ui.views.event import booking
from kaitenban_ui.views.machine import appliance_text
from kaitenban_ui.views.match import planes, rotation
from kaitenban_ui.views.refusals import explain
from kaitenban_ui.views.table import screens

Remedy = Literal[
    "line_up",
    "ask_line_up",
    "confirm",
    "finish",
    "dismiss",
    "departures",
    "seating",
    "resume",
    "back_up",
]


class Notice(NamedTuple):
    """A line in the header, with the one button that deals with it."""

    text: str
    button: str
    remedy: Remedy
    everywhere: bool = False
    """Shown also on screens other than the match's."""


def notices(scene: Scene, now: float) -> list[Notice]:
    """The notices for the header, the most pressing first."""
    match, found = scene.game.in_play, []
    if scene.hardware.fault and planes.needs_turntable(scene):
        text = fault_text(scene, scene.hardware.fault)
        found.append(Notice(text, _("OK"), "dismiss", everywhere=True))
    campaign, records = scene.game.campaign, scene.records
    if records.store == "failing":
        found.append(Notice(_("Nothing is being saved"), _("OK"), "dismiss", everywhere=True))
    if (
        records.store != "safe"
        and campaign
        and campaign.champions
        and not (match or records.written)
    ):
        text = _("This browser may delete your games. Keep a backup.")
        found.append(Notice(text, _("Back up"), "back_up", everywhere=True))
    for job in scene.failed_jobs:
        text = failure_text(job, has_terminal=scene.appliance is None)
        found.append(Notice(text, _("OK"), "dismiss", everywhere=True))
    if scene.appliance and scene.appliance.stick_trouble:
        text = appliance_text.stick_trouble(scene.appliance.stick_trouble)
        found.append(Notice(text, _("OK"), "dismiss", everywhere=True))
    if booking.is_due(scene) and (match is None or match.booking):
        text = _("The organiser has seated this table.")
        found.append(Notice(text, _("Seating"), "seating", everywhere=True))
    elif delivery := booking.delivery(scene):
        found.append(Notice(delivery, _("OK"), "dismiss", everywhere=True))
    if match is None:
        return found
    if match.paused_at is not None:
        text = _("Paused. The clocks stand still.")
        if match.booking:
            text = _("Paused. Only the organiser can stop the round's clock.")
        found.append(Notice(text, _("Play on"), "resume"))
    sensing = scene.hardware.sensing if match.turns_table else Sensing.NONE
    if sensing == Sensing.UNZEROED:
        text = _("The sensor needs its zero. Line the table up as drawn below, then tap.")
        if scene.hardware.sensor == "phone":
            text = _("Lay the phone so that each seat faces its player and pile. Then tap.")
        found.append(Notice(text, _("Lined up"), "line_up"))
    elif sensing == Sensing.DISAGREES:
        text = _("The sensor sees the table elsewhere. Finish turning it, or tap if it is right.")
        found.append(Notice(text, _("It is right"), "line_up"))
    elif not match.pending and not match.carrying and (match.to_turn or match.adrift):
        found.append(_turn_back(scene, match))
    if match.departures:
        first, *others = departure_texts(match)
        if others:
            text = _("{n} pinned cards leave the table.", n=len(others) + 1)
            found.append(Notice(text, _("Where to?"), "departures"))
        else:
            found.append(Notice(first, _("OK"), "dismiss"))
    if time_is_up(scene, now) and not match.pending:
        found.append(Notice(_("Time is up. Shields decide."), _("Count shields"), "finish"))
    return found


def time_is_up(scene: Scene, now: float) -> bool:
    left = booking.seconds_left(scene, now)
    return left is not None and left <= 0


def _turn_back(scene: Scene, match: Match) -> Notice:
    how = rotation.instruction_at_rest(scene, match)
    if how is None:
        by_hand = _("The table is turning. Control stays as it is.")
        text = by_hand if scene.animations.misplaced_by == "hand" else _("The table is turning.")
    else:
        text = {
            "hand": _("Control stays. Turn the table back: {how}.", how=how),
            "undo": _("Control has gone back. Turn the table back: {how}.", how=how),
            "redo": _("Control has moved again. Turn the table: {how}.", how=how),
            None: _("Turn the table back: {how}.", how=how),
        }[scene.animations.misplaced_by]
    if scene.hardware.sensing == Sensing.TRACKING:
        return Notice(text, _("Sensor wrong?"), "ask_line_up")
    return Notice(text, _("Turned back"), "confirm")


def fault_text(scene: Scene, fault: Fault) -> str:
    if scene.hardware.pin_fault:
        return _pin_fault_text(scene.hardware.pin_fault)
    if fault == "firmware" and scene.appliance:
        return _("{what} See “Check this table”.", what=_("The Pico needs our firmware."))
    return {
        "pins": _("The pins cannot be read. Play on by touch, with Confirm."),
        "unplugged": _("The Pico is not connected. Play on with Confirm."),
        "firmware": _("The Pico has other firmware. Run: kaitenban firmware install"),
        "magnet": _("The sensor cannot see its magnet. Play on with Confirm."),
        "one_wire": _("One of the sensor's two wires is dead. Play on with Confirm."),
        "silent": _("The sensor has stopped seeing the table turn. Play on with Confirm."),
    }[fault]


def _pin_fault_text(fault: PinFault) -> str:
    busy = _("GPIO {pin} is in use by another program. Close that.", pin=fault.pin)
    if fault.driver:
        busy = _(
            "GPIO {pin} is in use by {driver}. Choose another pin.",
            pin=fault.pin,
            driver=fault.driver,
        )
    return {
        "no_gpio": _("This machine has no GPIO pins. Set Source to Automatic."),
        "no_chip": _("The kernel has no GPIO chip. Use Raspberry Pi OS's own kernel."),
        "no_library": _("The pins need a library. Install python3-lgpio."),
        "denied": _("This user may not use the pins. Add it to the group gpio."),
        "busy": busy,
        "error": _("The pins cannot be read: {reason}", reason=fault.detail),
    }[fault.cause]


def failure_text(job: Job, has_terminal: bool = True) -> str:
    what = {
        "backup": _("The automatic backup failed."),
        "event_backup": _("The event's automatic backup failed."),
        "network": _("This table's network had an error, so results may not be sent."),
        "web": _("The web server has stopped."),
        "hub": _("The event's hub had an error, so tables may not be heard."),
        "club": _("The club's records could not be read."),
        "feed": _("The scoreboard could not be fetched."),
        "stakes": _("The stakes could not be worked out."),
        "chances": _("The chances of the title could not be worked out."),
        "appliance": _("Wi-Fi or the USB stick could not be reached."),
    }[job]
    if not has_terminal:
        return _("{what} See “Check this table”.", what=what)
    return _("{what} To see why, run: kaitenban doctor", what=what)


def departure_texts(match: Match) -> list[str]:
    return [_departure(match, each) for each in match.departures]


def _departure(match: Match, departure: Departure) -> str:
    card, owner = words.card(match, departure.card), words.who(match, departure.card.owner)
    if departure.to == "command_zone":
        return _(
            "{card} returns to its {zone}.",
            card=card,
            zone=words.command_zone(match.players[departure.card.owner].format_name),
        )
    if departure.to == "owner":
        return _("{card} goes to {owner}'s zones.", card=card, owner=owner)
    return _("{card} leaves the game.", card=card)


def warning(scene: Scene, now: float) -> str | None:
    if scene.power == "held":
        return _("Keep holding both buttons to shut down.")
    return explain(scene.refused) if scene.refused and screens.refusal_shows(scene, now) else None
