"""Running every check, and printing the findings."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from kaitenban.backup.file import check_whole, has_room
from kaitenban.doctor import inputs, outputs
from kaitenban.doctor.fighting_game import fighting_game
from kaitenban.doctor.log import recent_errors
from kaitenban.doctor.machine import Finding, Machine
from kaitenban.doctor.report_file import write_report
from kaitenban.doctor.sound import sound
from kaitenban.doctor.touch import touch
from kaitenban.storage.database import FILE_NAME
from kaitenban.system.problem import Problem
from kaitenban.userfiles.config import Config, load_config
from kaitenban_ui.language import _

LOW_MEGABYTES = 100
COLOURS = {"ok": "green", "note": "yellow", "FAULT": "red"}


def report(data: Path, config_file: Path | None, file: Path | None = None) -> bool:
    """Print the findings, and write them to `file` if there is one. Returns whether all is well."""
    found = []
    for topic, finding in findings(Machine(), data, config_file):
        verdict = click.style(f"{finding.verdict:6}", fg=COLOURS[finding.verdict])
        click.echo(f"{verdict}{topic:9}{finding.text}")
        if finding.fix:
            click.echo(f"{'':15}{finding.fix}")
        found.append((topic, finding))
    faults = sum(finding.verdict == "FAULT" for _topic, finding in found)
    click.echo(f"\nFaults: {faults}. To watch the sensor and the buttons, add --live.")
    if file:
        write_report(file, found, data, config_file)
        click.echo(f"The report is in {file}. It holds no PIN, key or player's name.")
    return not faults


def findings(
    machine: Machine, data: Path, config_file: Path | None
) -> Iterator[tuple[str, Finding]]:
    try:
        config = load_config(config_file)
    except Problem as problem:
        config = Config()
        yield "Config", Finding("FAULT", str(problem), "Correct that, or delete the file.")
    checks = {
        "System": system(machine),
        "GPIO": inputs.gpio(config),
        "Serial": inputs.serial(machine, config),
        "Display": outputs.display(machine),
        "Touch": touch(machine, config.screen),
        "Sound": sound(machine, config.sound.output),
        "Fights": fighting_game(machine, config_file),
        "Storage": storage(data),
        "Log": recent_errors(data),
    }
    for topic, check in checks.items():
        yield from ((topic, finding) for finding in check)


def system(machine: Machine) -> Iterator[Finding]:
    if machine.bits == 32:
        fix = "Install the 64-bit Raspberry Pi OS, or on a PC a 64-bit Python."
        yield Finding("FAULT", "This is a 32-bit system, for which Kivy has no wheel.", fix)
    else:
        yield Finding("ok", _("{machine}, 64-bit.", machine=machine.pi or _("Not a Raspberry Pi")))


def storage(data: Path, label: str = "") -> Iterator[Finding]:
    """`label` stands for the folder, where its path would mean nothing to the reader."""
    name = label or data
    folder = next(each for each in (data.absolute(), *data.absolute().parents) if each.exists())
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"?")
    except OSError as error:
        fix = _("Make room or make it writable, or choose another folder with --data.")
        text = _("Games cannot be saved in {folder}: {reason}.", folder=name, reason=error.strerror)
        yield Finding("FAULT", text, fix)
        return
    free = shutil.disk_usage(folder).free // 10**6
    if free < LOW_MEGABYTES or not has_room(folder):
        text = _("Only {n} MB are free in {folder}.", n=free, folder=name)
        yield Finding("note", text, _("Delete something."))
    else:
        text = _(
            "Games are saved in {folder}, where {n} MB are free.", folder=name, n=format(free, ",")
        )
        yield Finding("ok", text)
    if (backups := data / "backups").exists() and not os.access(backups, os.W_OK | os.X_OK):
        text = _("Backups cannot be saved in {folder}.", folder=label or backups)
        yield Finding("FAULT", text, _("Make it writable."))
    if (data / FILE_NAME).exists():
        try:
            check_whole(data / FILE_NAME)
        except Problem as problem:
            public = f"The saved games cannot be read ({type(problem).__name__})."
            yield Finding(
                "FAULT",
                _("The saved games cannot be read.") if label else str(problem),
                public=public,
            )
        else:
            yield Finding("ok", _("Every saved record can be read."))
