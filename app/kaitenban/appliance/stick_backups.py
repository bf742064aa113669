"""Copying the automatic backups to the stick, since a dead card takes its own with it."""

import filecmp
from contextlib import suppress
from datetime import date
from hashlib import sha256
from pathlib import Path

from kaitenban.appliance.stick import Stick, StickProblem
from kaitenban.system.files import automatic_backups, event_folder
from kaitenban_ui.state.appliance import StickTrouble

KEPT = 10
MACHINE_ID = Path("/etc/machine-id")


class StickBackups:
    """Keeps one file for each run and day: each game's backup replaces the one before it.

    The files are named for the machine, so that a new card never deletes the dead one's.
    """

    def __init__(self, data: Path, stick: Stick) -> None:
        self._data, self._stick = data, stick
        machine = MACHINE_ID.read_bytes() if MACHINE_ID.exists() else b""
        self._prefix = f"automatic-{sha256(machine).hexdigest()[:4]}-"
        self._copied: Path | None = None
        self._evening: tuple[date, int] | None = None
        self.trouble: StickTrouble | None = None

    def follow(self) -> None:
        """Copy the latest automatic backup, if there is a stick and it has not been tried."""
        if not self._stick.is_in:
            self._copied = self._evening = None
            self.trouble = self.trouble if self.trouble == "pulled" else None
            return
        with suppress(FileNotFoundError):  # an old one was deleted meanwhile
            if (latest := self._latest()) != self._copied and latest:
                self._copy(latest, latest.read_bytes())

    def _latest(self) -> Path | None:
        """The table's and the hub's each hold everything, so the newer serves."""
        folders = (self._data, event_folder(self._data))
        found = (path for folder in folders for _number, path in automatic_backups(folder)[-1:])
        return max(found, key=lambda each: each.stat().st_mtime, default=None)

    def _copy(self, backup: Path, content: bytes) -> None:
        self._copied, self.trouble = backup, None
        try:
            with self._stick.in_use():
                earlier = self._numbers()
                if earlier and filecmp.cmp(self._path(earlier[-1]), backup, shallow=False):
                    return
                if self._evening is None or self._evening[0] != date.today():
                    self._evening = date.today(), max(earlier, default=0) + 1
                self._stick.write(self._path(self._evening[1]), content)
                self._delete_old_ones()
        except StickProblem as problem:
            self.trouble = problem.trouble

    def _delete_old_ones(self) -> None:
        """Keep the latest, and the last of each of the latest days: one may have many restarts."""
        paths = [*map(self._path, self._numbers())]
        last_of_day = {date.fromtimestamp(each.stat().st_mtime): each for each in paths}
        for path in set(paths[:-KEPT]) - set([*last_of_day.values()][-KEPT:]):
            path.unlink()

    def _numbers(self) -> list[int]:
        found = self._path(0).parent.glob(f"{self._prefix}*.sqlite3")
        endings = (each.stem.removeprefix(self._prefix) for each in found)
        return sorted(int(each) for each in endings if each.isdecimal())

    def _path(self, number: int) -> Path:
        return self._stick.folder / "backups" / f"{self._prefix}{number}.sqlite3"
