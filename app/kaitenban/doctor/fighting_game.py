"""The check of the fighting game: its version, its program and its characters. It is not run."""

from collections.abc import Iterator
from pathlib import Path

from kaitenban.doctor.machine import Finding, Machine
from kaitenban.fights import characters
from kaitenban.fights.installation import read_installation
from kaitenban.fights.settings import is_set_up, load_settings
from kaitenban.system.problem import Problem
from kaitenban.userfiles.config import fights_file
from kaitenban_ui.views.fights import fighting_game_text as words

MOST_NAMED = 5


def fighting_game(machine: Machine, config_file: Path | None) -> Iterator[Finding]:
    file = fights_file(config_file)
    if not is_set_up(file):
        return
    try:
        settings = load_settings(file)
        installation = read_installation(settings)
        listed, skipped = characters.read_characters(installation)
    except Problem as problem:
        fix = f"Run `kaitenban fights use FOLDER` again, or correct {file}."
        yield Finding("FAULT", str(problem), fix, "The fighting game cannot be used.")
        return
    entries = [each.installed.entry for each in listed]
    version = installation.version.replace("unknown", "An unknown version")
    found = f"{version}, with {len(entries)} character(s)"
    yield Finding("ok", f"{found}, in {installation.folder}.", public=f"{found}.")
    yield from (Finding("note", words.limit(each)) for each in installation.limits)
    if skipped:
        text = f"{len(skipped)} of select.def's entries cannot be used"
        fix = "Their .def or .cns is missing or damaged, or this version cannot load them."
        yield Finding("note", f"{text}: {_some(skipped)}.", fix, f"{text}.")
    lost = [name for name, chosen in settings.matches.items() if not {*chosen} <= {*entries}]
    if lost:
        text = f"{len(lost)} match(es) name an entry that is not there"
        fix = "Choose again with `kaitenban fights match`."
        yield Finding("note", f"{text}: {_some(lost)}.", fix, f"{text}.")
    if not machine.has_desktop:
        yield Finding("note", "The fighting game needs a desktop, and there is none here.")


def _some(names: list[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + ", …" * (len(names) > MOST_NAMED)
