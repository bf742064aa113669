"""An installation of Ikemen GO or MUGEN: its version, its program and its `select.def`."""

import os
import platform
import re
import shutil
import sys
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from kaitenban.fights.def_files import find, number, on_disk, read, value
from kaitenban.fights.settings import Settings
from kaitenban.system.problem import Problem
from kaitenban_ui.language import _
from kaitenban_ui.state.fighting_game import Limit, Version

TICKS_A_SECOND = 60
NEW_MOTIF = "data/ikemen1/system.def"  # Ikemen GO 1.0's, until its settings name another
MAC_BUNDLE = "I.K.E.M.E.N-Go.app/Contents/MacOS/"
LIMITS: dict[Version, tuple[Limit, ...]] = {
    "Ikemen GO 0.99": (),
    "Ikemen GO 1.0": ("attack",),
    "MUGEN 1.0": ("attack", "clock", "tag"),
    "MUGEN 1.1": ("attack", "clock", "tag", "result"),
    "unknown": ("attack", "clock", "tag", "result"),
}


class Installation(NamedTuple):
    """What a folder holds, and what that version can do."""

    folder: Path
    version: Version
    limits: tuple[Limit, ...]
    command: tuple[str, ...]
    select: Path
    config: Path
    """Its own settings, which Ikemen GO has only once it has been run."""
    ticks_a_count: int
    """How fast the fight's clock counts down."""

    @property
    def is_mugen(self) -> bool:
        return not self.version.startswith("Ikemen GO")


def read_installation(settings: Settings) -> Installation:
    """Tell the version from its files. Asking the program would wait for a person."""
    folder = Path(os.path.expanduser(on_disk(settings.folder)))  # noqa: PTH111 (it never raises)
    if not (folder.is_absolute() and folder.is_dir()):
        raise Problem(_("There is no folder {folder}. Give its whole path.", folder=folder))
    if script := find("external/script/main.lua", folder):
        version, limits, config = _ikemen(folder, read(script))
        names = _ikemen_programs()
    elif mugen_cfg := find("data/mugen.cfg", folder):
        version, config, names = _mugen(folder), mugen_cfg, ["mugen.exe"]
        limits = LIMITS[version]
    else:
        raise Problem(
            _(
                "{folder} holds neither Ikemen GO nor MUGEN. Name the folder that has chars and "
                "data in it.",
                folder=folder,
            )
        )
    usual = NEW_MOTIF if config.suffix == ".ini" and find(NEW_MOTIF, folder) else "data/system.def"
    motif = _require(_motif(config) or usual, folder)
    files, places = read(motif), (motif.parent, folder, folder / "data")
    select = _require(value(files, "files", "select") or "select.def", *places)
    lifebar = find(value(files, "files", "fight"), *places)
    ticks = number(read(lifebar) if lifebar else b"", "time", "framespercount", TICKS_A_SECOND)
    command = _command(folder, settings, names)
    return Installation(folder, version, limits, command, select, config, ticks)


def read_json(path: Path) -> dict[str, Any]:
    try:
        return msgspec.json.decode(read(path), type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Problem(_("Cannot read {file}: {reason}.", file=path, reason=error)) from None


def _ikemen(folder: Path, script: bytes) -> tuple[Version, tuple[Limit, ...], Path]:
    """Ikemen GO's version, limits and config. Nightlies mix releases, so each is looked for."""
    new_log, new_config = b"GameStats().Matches" in script, b"gameOption(" in script
    no_ratios = b"attackRatio" not in script
    version: Version = "Ikemen GO nightly"
    if new_log and new_config and no_ratios:
        version = "Ikemen GO 1.0"
    elif not (new_log or new_config or no_ratios):
        version = "Ikemen GO 0.99"
    name = "save/config.ini" if new_config else "save/config.json"
    return version, ("attack",) if no_ratios else (), find(name, folder) or folder / name


def _mugen(folder: Path) -> Version:
    """MUGEN's version, from its log or readme. One that is unsaid is run as 1.1 is."""
    for name, pattern in (("mugen.log", rb"M\.U\.G\.E\.N ver\D*"), ("readme.txt", rb"(?<![\d.])")):
        file = find(name, folder)
        if found := file and re.search(pattern + rb"1\.([01])(?!\d)", read(file)[:2000]):
            return "MUGEN 1.0" if found[1] == b"0" else "MUGEN 1.1"
    return "unknown"


def _motif(config: Path) -> str:
    if not config.is_file():
        return ""
    if config.suffix.lower() == ".json":
        return str(read_json(config).get("Motif") or "")
    return value(read(config), "config", "motif") or value(read(config), "options", "motif")


def _require(name: str, *folders: Path) -> Path:
    if file := find(name, *folders):
        return file
    raise Problem(_("{name} is missing from {folder}.", name=name, folder=folders[0]))


def _ikemen_programs() -> list[str]:
    """The releases' own names, the likeliest for this machine first."""
    windows = ["Ikemen_GO.exe", "Ikemen_GO_x86.exe"]
    if platform.system() == "Windows":
        return windows
    name = "Ikemen_GO_MacOS" if platform.system() == "Darwin" else "Ikemen_GO_Linux"
    names = [f"{name}ARM", name] if platform.machine() in ("arm64", "aarch64") else [name]
    return [*names, *(MAC_BUNDLE + each for each in names), *windows]


def _command(folder: Path, settings: Settings, usual: list[str]) -> tuple[str, ...]:
    names = [settings.program] if settings.program else usual
    found = (file for name in names if (file := find(name, folder)))
    if (program := next(found, None)) is None:
        raise Problem(
            _(
                "{name} is missing from {folder}. Name the program with --program.",
                name=names[0],
                folder=folder,
            )
        )
    first, *rest = *map(on_disk, settings.run_with), str(program)
    runnable = shutil.which(first)
    if Path(runnable or first).suffix.lower() in (".bat", ".cmd"):  # Windows gives them to a shell
        raise Problem(_("{file} is a batch file. Name the program itself.", file=first))
    if program.suffix.lower() == ".exe" and sys.platform != "win32" and not settings.run_with:
        raise Problem(_("{file} is a Windows program. Add --run-with wine.", file=program))
    if runnable is None:
        raise Problem(_("{file} is missing, or is not allowed to run.", file=first))
    return str(Path(runnable).absolute()), *rest
