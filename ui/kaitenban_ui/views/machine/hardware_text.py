"""The words for whoever builds a table: its parts, and a calibration's steps and findings."""

from kaitenban_ui.language import _, ngettext
from kaitenban_ui.state.hardware import Calibrating, Part, SourceName
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views import words
from kaitenban_ui.views.table import notices


def source(name: SourceName) -> str:
    names = {"auto": _("Automatic"), "pins": _("Pi's pins"), "pico": "Pico", "none": _("None")}
    return names[name]


def part(name: Part) -> str:
    return {
        "a": _("Encoder A"),
        "b": _("Encoder B"),
        "index": _("Index"),
        "roll": _("Roll"),
        "end_turn": _("End turn"),
        "led_p": "LED P",
        "led_c": "LED C",
        "led_blank": _("LED blank"),
        "buzzer": _("Buzzer"),
    }[name]


def connection(scene: Scene) -> str:
    if scene.hardware.fault:
        return notices.fault_text(scene, scene.hardware.fault)
    return {
        None: _("Nothing is connected."),
        "pins": _("In use: the Pi's pins."),
        "encoder": _("In use: a Pico with an encoder."),
        "as5600": _("In use: a Pico with an AS5600."),
    }[scene.hardware.sensor]


def instruction(calibrating: Calibrating) -> str:
    return {
        "line_up": _("Line the table up, with a mark on its rim pointing at you."),
        "turn": _("Turn it once counter-clockwise, until the mark points at you again."),
        "roll": _("Press the Roll button."),
        "end_turn": _("Press the End turn button."),
        "done": _("Who sits nearest the screen?"),
    }[calibrating.step]


def trouble(calibrating: Calibrating) -> str:
    dead = _("Channel {name} is dead: only the other one changed. Check its wire.", name="{name}")
    return {
        None: "",
        "still": _("Nothing moved. Check the sensor's power, its wires and its coupling."),
        "dead_a": dead.format(name="A"),
        "dead_b": dead.format(name="B"),
        "coarse": ngettext(
            "The sensor is too coarse: {n} count a revolution, and these seats need {needed}.",
            "The sensor is too coarse: {n} counts a revolution, and these seats need {needed}.",
            calibrating.travel,
            needed=calibrating.needed,
        ),
        "not_one_turn": _("That was not one whole turn in one direction. Try again."),
        "no_magnet": _("The AS5600 cannot see its magnet. Check the gap and the wires."),
        "lost": _("Nothing is connected. Check the cable, and Source."),
        "same_button": _("That was the same button twice. Check that each has its own pin."),
    }[calibrating.trouble]


def findings(calibrating: Calibrating, absolute: bool) -> list[str]:
    found = [_("No sensor: rotations are confirmed by touch.")]
    if calibrating.counts:
        found = [_("{n} counts a revolution.", n=calibrating.counts)]
        if calibrating.reverse and absolute:
            found.append(_("The sensor counts backwards. That is allowed for."))
        elif calibrating.reverse:
            found.append(_("Wires A and B are swapped. That is allowed for."))
        if calibrating.magnets:
            angles = words.listed(f"{angle:.0f}°" for angle in calibrating.magnets)
            found.append(_("Index at {angles}.", angles=angles))
    if calibrating.buttons_swapped:
        found.append(_("The two buttons are swapped. That is allowed for."))
    return found
