"""Finding and reading the fighting game's `.def`, `.cns` and `.cfg` files, as it does itself."""

import codecs
import math
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from kaitenban.userfiles.text import MIB, Unreadable, check_size, decode

MAX_BYTES = 16 * MIB
MAX_LINE_BYTES = 4096
# Western code pages are left out: they fit a lone Japanese name as well as Shift JIS does.
ENCODINGS = ["utf_8", "cp932"]

File = TypeVar("File", Path, zipfile.Path)


def find(name: str, *folders: File) -> File | None:
    """The file of this name in the first folder that has it, whatever its case and slashes."""
    parts = Path(name.replace("\\", "/")).parts
    for folder in folders:
        try:
            for part in parts:
                folder = _child(folder, part)
            if folder.is_file():
                return folder
        except (OSError, ValueError):
            continue
    return None


def _child(folder: File, name: str) -> File:
    if (folder / name).exists():
        return folder / name
    wanted = _folded(name)
    return next((each for each in folder.iterdir() if _folded(each.name) == wanted), folder / name)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def content(file: Path | zipfile.Path) -> bytes:
    """No more than the limit is read, however large the file is or unpacks to be."""
    with file.open("rb") as opened:
        data = opened.read(MAX_BYTES + 1)
    check_size(data, MAX_BYTES)
    return data.removeprefix(codecs.BOM_UTF8)


def section(data: bytes, name: str) -> list[str]:
    """The lines of every section of this name, without comments.

    One file often mixes encodings, so each line is decoded alone. One that cannot be is left out.
    """
    return list(_decoded(_lines(data, name)))


def _lines(data: bytes, name: str) -> Iterator[bytes]:
    inside = False
    for whole in data.splitlines():
        line = whole.partition(b";")[0].strip()  # no Shift JIS character holds a semicolon's byte
        if line.startswith(b"[") and line.endswith(b"]"):
            inside = line[1:-1].strip().lower() == name.encode()
        elif inside and 0 < len(line) <= MAX_LINE_BYTES:
            yield line


def _decoded(lines: Iterable[bytes]) -> Iterator[str]:
    for line in lines:
        try:
            yield decode(line, ENCODINGS, mess=math.inf).strip()
        except Unreadable:
            continue


def value(data: bytes, name: str, key: str) -> str:
    """A key's first value in a section, without its quotes; or else the empty string."""
    start = re.compile(rb"%b\s*=" % re.escape(key.encode()), re.IGNORECASE)
    line = next(_decoded(filter(start.match, _lines(data, name))), "")
    return line.partition("=")[2].strip().removeprefix('"').removesuffix('"').strip()


def number(data: bytes, name: str, key: str, default: int) -> int:
    """The positive number with which a key's value begins."""
    found = re.match(r"\+?([0-9]{1,9})", value(data, name, key))
    return int(found[1]) if found and int(found[1]) else default
