"""The USB stick, which udev mounts for the game's user. It may be pulled out at any moment."""

import os
import shutil
import subprocess
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from kaitenban.system.files import replace_file
from kaitenban.system.problem import Problem
from kaitenban_ui.state.appliance import StickTrouble
from kaitenban_ui.views.machine import appliance_text

OUR_FOLDER = "Kaitenban"
MOST_DEPTH, MOST_FOLDERS = 3, 500
SPARE_BYTES = 200_000


class StickProblem(Problem):
    """The stick cannot be used, for a reason that the screen can put in either language."""

    def __init__(self, trouble: StickTrouble) -> None:
        super().__init__(appliance_text.stick_trouble(trouble))
        self.trouble = trouble


class Stick:
    """The folder at which a stick is mounted."""

    def __init__(self, root: Path) -> None:
        self.root, self.folder = root, root / OUR_FOLDER

    @property
    def is_in(self) -> bool:
        """With no stick, the folder is missing or is root's."""
        with suppress(OSError):
            return self.root.stat().st_uid == os.getuid()
        return False

    def find(self, suffixes: Container[str]) -> list[Path]:
        """The files with these suffixes, newest first. What a Mac or Windows hides is left out."""
        found: list[Path] = []
        with self.in_use():
            for folder, inside, names in islice(os.walk(self.root), MOST_FOLDERS):
                is_deep = len(Path(folder).relative_to(self.root).parts) >= MOST_DEPTH
                inside[:] = [] if is_deep else sorted(filter(_is_shown, inside))
                inside.sort(key=lambda name: name != OUR_FOLDER)
                files = (Path(folder, name) for name in filter(_is_shown, names))
                found += (each for each in files if each.suffix.lower() in suffixes)
            return sorted(found, key=lambda each: (each.stat().st_mtime, each.name), reverse=True)

    def write(self, path: Path, content: bytes) -> None:
        """Write a whole file or none. It is on the stick, and not in a cache, when this returns."""
        with self.writing(len(content)):
            replace_file(path, content)

    @contextmanager
    def writing(self, size: int) -> Iterator[None]:
        with self.in_use():
            if not os.access(self.root, os.W_OK):
                raise StickProblem("read_only")
            if shutil.disk_usage(self.root).free < size + SPARE_BYTES:
                raise StickProblem("full")
            yield
            # On FAT a new name can stay in the cache, though its folder has been synced.
            if subprocess.run(["sync", "--file-system", self.root], check=False).returncode:
                raise OSError("The stick was not synced.")

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """A failure of the stick in this block becomes a `StickProblem`."""
        if not self.is_in:
            raise StickProblem("pulled")
        try:
            yield
        except (OSError, Problem) as error:
            if not self.is_in:
                raise StickProblem("pulled") from None
            if isinstance(error, OSError) or isinstance(error.__context__, OSError):
                raise StickProblem("failed") from None
            raise


def _is_shown(name: str) -> bool:
    return not name.startswith((".", "$", "~$", "System Volume Information"))
