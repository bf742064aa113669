"""Reading the small text files that people write, however their editor saved them."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from kaitenban.system.problem import Problem

MAX_TOML_BYTES = 1024 * 1024
# tomllib's time and memory grow with the square of the number of parts in a dotted key.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")


def encoding_of(head: bytes) -> str:
    """Windows' Notepad and PowerShell mark UTF-8 and UTF-16 with a byte order mark."""
    utf16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return "utf-16" if utf16 else "utf-8-sig"


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if found := _LONG_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise Problem(f"{path}: line {line} has a key with too many dots.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Problem(f"{path} is not valid TOML: {error}.") from None


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_TOML_BYTES + 1)
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_TOML_BYTES:
        raise Problem(f"{path} is over the limit of 1 MiB.")
    try:
        return _decode(data)
    except UnicodeDecodeError:
        raise Problem(f"{path} is not text in UTF-8, UTF-16 or Shift JIS.") from None


def _decode(data: bytes) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError:
        return data.decode("cp932")
