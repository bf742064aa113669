"""Putting files in folders."""

import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from kaitenban.system.problem import Problem

MEMBERSHIP_NAME = "membership.json"


def automatic_backups(data: Path) -> list[tuple[int, Path]]:
    """Oldest first. They are numbered, since a Pi that is offline has no date to trust."""
    found = (data / "backups").glob("automatic-*.sqlite3")
    numbered = ((path.stem.removeprefix("automatic-"), path) for path in found)
    return sorted((int(number), path) for number, path in numbered if number.isdecimal())


def event_folder(data: Path) -> Path:
    """An event has a database of its own, so that one machine can be its hub and a table too."""
    return data / "event"


def unused(folder: Path, pattern: str) -> Path:
    """The first name, numbering from 1, that is not taken."""
    names = (folder / pattern.format(number) for number in count(1))
    return next(name for name in names if not name.exists())


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise Problem(f"Cannot write {error.filename or folder}: {error.strerror}.") from None


def rename(old: Path, new: Path) -> None:
    """A new name can be lost in a power cut until its folder has been synced."""
    old.replace(new)
    with suppress(OSError):  # Windows, and some file systems, cannot sync a folder
        descriptor = os.open(new.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace_file(path: Path, content: bytes, private: bool = False) -> None:
    """A power cut leaves the old file or the new, never half of one."""
    path = path.resolve()
    draft = path.with_name(f"{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        rename(draft, path)
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}.") from None
