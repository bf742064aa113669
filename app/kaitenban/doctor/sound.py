"""The check of the sound: the outputs that there are, and a chime on the chosen one."""

import subprocess
from collections.abc import Iterator

import msgspec

from kaitenban.doctor.machine import Finding, Machine
from kaitenban_ui.language import _
from kaitenban_ui.state.sound_outputs import SoundOutput, sound_outputs
from kaitenban_ui.views.machine import sound_text as words

CHOOSE = "Choose another under Menu > Sound output, or set `output` under [sound]."


def sound(machine: Machine, chosen: str | None = None) -> Iterator[Finding]:
    devices = [] if machine.has_desktop else machine.files("dev/snd/pcm*p")
    if devices and (denied := machine.denied(devices[0], "audio")):
        yield denied
        return
    outputs = sound_outputs(machine.root / "proc/asound")
    if outputs:
        yield list_outputs(machine)
    try:
        played_on = _chime(machine, chosen)
    except (subprocess.SubprocessError, msgspec.DecodeError):
        yield _no_sound()
        return
    if played_on is None:
        yield Finding("ok", "A chime was played. If you heard nothing, see the system's settings.")
        return
    if chosen not in (None, played_on.card):
        listed = any(output.card == chosen for output in outputs)
        trouble = "cannot be opened: it is off, or in use" if listed else "is not plugged in"
        yield Finding("note", f'The chosen output, "{chosen}", {trouble}.', CHOOSE)
    text = f"A chime was played on {_output_name(played_on)}."
    yield Finding("ok", text, "If you heard nothing, turn it up or choose another Sound output.")


def list_outputs(machine: Machine) -> Finding:
    if outputs := sound_outputs(machine.root / "proc/asound"):
        return Finding("ok", _("Outputs: {names}.", names=", ".join(map(_output_name, outputs))))
    return _no_sound()


def _no_sound() -> Finding:
    fix = _("For sound, use a screen with speakers or a USB speaker. A Pi 5 has no audio jack.")
    return Finding("note", _("No sound device can be opened."), fix)


def _output_name(output: SoundOutput) -> str:
    return f'{words.name(output)} ("{output.card}")' if output.card else "the default output"


def _chime(machine: Machine, chosen: str | None) -> SoundOutput | None:
    """Play a chime, and return the output that played it, unless the system chose that."""
    asound = str(machine.root / "proc/asound")
    done = machine.probe("sound", asound, msgspec.json.encode(chosen).decode())
    done.check_returncode()
    played_on: SoundOutput | None = msgspec.json.decode(done.stdout, type=SoundOutput | None)
    return played_on
