"""Laying out an installation of each version, with the stand-in as its program."""

import json
import sys
from pathlib import Path

import psutil

from kaitenban.fights.settings import change_settings
from tests.rig import BOOK

VERSIONS = ("0.99", "1.0", "mugen1.0", "mugen1.1")
PROGRAM = Path(__file__).with_name("program.py")
SCRIPTS = {
    "0.99": "override['attackRatio'] = ratio\nprint(t_gameStats)\n",
    "1.0": "gameOption('Options.Time')\nprint(getGameStats().Matches[1])\n",
}
NAMES = tuple(each.name for each in BOOK.roster)


class StandIn:
    """An installation in `home / "game"`. What steers and watches it is beside that, in `home`."""

    def __init__(self, home, version):
        self.home, self.folder, self.version = home, home / "game", version
        self.is_mugen = version.startswith("mugen")

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def add(self, folder, name, life=1000, attack=100, encoding="utf-8", entry=None):
        definition = f'[Info]\r\nname = "{name}"\r\n[Files]\r\ncns = data.cns ;constants\r\n'
        self.write(f"chars/{folder}/{folder}.def", definition.encode(encoding))
        self.write(f"chars/{folder}/data.cns", f"[Data]\nlife = {life}\nattack = {attack}\n")
        self.list((entry or folder).encode(encoding))

    def list(self, line):
        with (self.folder / "data/select.def").open("ab") as select:
            select.write(line + b"\r\n")

    def use(self, config_folder, **settings):
        """Write `fights.toml`, as `kaitenban fights use` does."""
        run_with = [sys.executable, "-IS"] if self.is_mugen else []  # as Wine would
        file = config_folder / "fights.toml"
        settings = {"pause_seconds": 0, **settings}
        change_settings(file, folder=str(self.folder), run_with=run_with, **settings)
        return file

    def next(self, *endings):
        """How the coming fights end: see `program.py`. After them, each is played out."""
        (self.home / "script").write_text("".join(f"{each}\n" for each in endings))

    def release(self):
        """Let a fight that hangs go on to its end."""
        (self.home / "go").touch()

    @property
    def calls(self):
        return [json.loads(line) for line in (self.home / "calls").read_bytes().splitlines()]

    @property
    def hanging(self):
        """The ids of the processes that wait for a person, and are still there."""
        waiting = map(int, (self.home / "waiting").read_text().split())
        return [each for each in waiting if _exists(each)]

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}


def _exists(process):
    try:
        return psutil.Process(process).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def install(home, version="1.0", names=NAMES):
    game = StandIn(home, version)
    game.write("data/system.def", "[Files]\nselect = select.def\n")
    game.write("data/select.def", "[Characters]\r\n")
    if game.is_mugen:
        game.write("data/mugen.cfg", "[Options]\nmotif = data/system.def\n")
        game.write("readme.txt", f"M.U.G.E.N\n\nVersion {version.removeprefix('mugen')}\n")
        game.write("mugen.exe", PROGRAM.read_bytes())
    else:
        game.write("external/script/main.lua", SCRIPTS[version])
        program = game.write(
            "Ikemen_GO_Linux", f"#!{sys.executable} -IS\n".encode() + PROGRAM.read_bytes()
        )
        program.chmod(0o755)
    for name, content in (("version", version), ("script", ""), ("calls", ""), ("waiting", "")):
        (home / name).write_text(content)
    for number, name in enumerate(names):
        game.add(f"c{number}", name)
    return game
