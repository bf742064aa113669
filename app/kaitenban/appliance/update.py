"""Updating from a release file, with no root: a new version is a folder on Python's path.

Links say which folder is which, and each step renames one link, so a power cut leaves a whole
version. We make `trial`. The start script renames it `tried` and runs it; if it then finds `tried`
still there, it renames that `failed`. A version that comes up renames `tried` to `current`.
"""

import errno
import os
import platform
import secrets
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

import msgspec
from msgspec import Struct

from kaitenban.system.files import rename
from kaitenban.system.problem import Problem
from kaitenban_ui.language import _

SUFFIX = ".kaitenban-update"
MANIFEST = "kaitenban-update.json"
SYSTEM = 1
"""Raise it when a release needs other packages or units, which only a new card can bring."""
MAX_BYTES = 1_000_000_000
MAX_MANIFEST_BYTES = 10_000
SPARE_BYTES = 200_000_000
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)


class Manifest(Struct, frozen=True):
    """What an update file is, and which machines it suits."""

    version: str
    python: str
    machine: str
    files: int = 0
    """How many there are besides. Each has a checksum, but a zip's list of them has none."""
    system: int = SYSTEM


def this_machine(version: str, files: int) -> Manifest:
    return Manifest(version, "{}.{}".format(*sys.version_info), platform.machine(), files)


def read_manifest(file: Path) -> Manifest:
    """The manifest of an update that this machine can use."""
    with _opened(file) as archive, archive.open(MANIFEST) as part:
        manifest = msgspec.json.decode(part.read(MAX_MANIFEST_BYTES), type=Manifest)
        if len(archive.namelist()) != manifest.files + 1:
            raise zipfile.BadZipFile
    if manifest != this_machine(manifest.version, manifest.files):
        raise Problem(
            _(
                "This update needs a newer card, or another kind of machine. Back up to the "
                "stick, write the new image to the card, and restore."
            )
        )
    return manifest


class Updates:
    """The folder of versions."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @property
    def is_on_trial(self) -> bool:
        return (self._folder / "tried").is_symlink()

    @property
    def has_failed(self) -> bool:
        return (self._folder / "failed").is_symlink()

    @property
    def version(self) -> str:
        """The version that is running."""
        for link in ("tried", "current"):
            if (manifest := self._folder / link / MANIFEST).exists():
                return msgspec.json.decode(manifest.read_bytes(), type=Manifest).version
        image = self._folder.with_name("version")
        return image.read_text().strip() if image.exists() else metadata.version("kaitenban")

    def unpack(self, file: Path) -> None:
        """Check every byte of an update as it is unpacked, and have the next start try it."""
        read_manifest(file)
        self._folder.mkdir(exist_ok=True)
        new = self._folder / secrets.token_hex(6)
        try:
            with _opened(file) as archive:
                size = sum(each.file_size for each in archive.infolist())
                if size > min(MAX_BYTES, shutil.disk_usage(self._folder).free - SPARE_BYTES):
                    raise Problem(_("The card has no room for this update."))
                archive.extractall(new)
            os.sync()
            (link := self._folder / "next").unlink(missing_ok=True)
            link.symlink_to(new.name)
            rename(link, self._folder / "trial")
        finally:
            self._delete_unused()

    def keep(self) -> None:
        """The version on trial has come up, and replaces the one before it."""
        rename(self._folder / "tried", self._folder / "current")
        self._delete_unused()

    def discard_failed(self) -> None:
        (self._folder / "failed").unlink()
        self._delete_unused()

    def _delete_unused(self) -> None:
        linked = {each.resolve() for each in self._folder.iterdir() if each.is_symlink()}
        for each in self._folder.iterdir():
            if each.resolve() not in linked:
                shutil.rmtree(each, ignore_errors=True)


@contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except (*DAMAGE, OSError) as error:
        if isinstance(error, OSError) and error.errno != errno.EINVAL:  # which is a wrong offset
            raise
        problem = _("This update file is damaged. Download it again. Nothing was changed.")
        raise Problem(problem) from None
