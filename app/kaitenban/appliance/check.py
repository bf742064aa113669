"""`doctor`'s checks, as far as they can be made while the game has the pins and the screen."""

from collections.abc import Iterator

from kaitenban.appliance.places import Places
from kaitenban.doctor import inputs, report, sound
from kaitenban.doctor.log import recent_errors
from kaitenban.doctor.machine import Finding, Machine
from kaitenban.table.host import Host
from kaitenban_ui.language import _
from kaitenban_ui.views.machine import appliance_text, hardware_text


def findings(host: Host, places: Places) -> Iterator[tuple[str, Finding]]:
    """Each finding with its topic. The pins are judged by what the game itself reads of them."""
    scene, machine = host.scene, Machine()
    connection = Finding("FAULT" if scene.hardware.fault else "ok", hardware_text.connection(scene))
    checks = {
        "System": report.system(machine),
        "GPIO": [connection, *(inputs.of_reading(host.reading) if host.reading else ())],
        "Sound": [sound.list_outputs(machine)],
        "Storage": report.storage(places.data, _("the microSD card")),
        "Log": recent_errors(places.data),
    }
    if scene.appliance and scene.appliance.stick_trouble:
        checks["Stick"] = [
            Finding("FAULT", appliance_text.stick_trouble(scene.appliance.stick_trouble))
        ]
    for topic, check in checks.items():
        yield from ((topic, finding) for finding in check)
