"""Kanji for a reading, from the SKK dictionaries of Debian's skkdic and skkdic-extra."""

import re
from functools import cache
from pathlib import Path

FOLDER = Path("/usr/share/skk")
DICTIONARIES = ("SKK-JISYO.jinmei", "SKK-JISYO.fullname", "SKK-JISYO.L")  # people's names first
ENCODING = "euc_jp"


def is_installed() -> bool:
    return any((FOLDER / name).exists() for name in DICTIONARIES)


def spellings(reading: str) -> list[str]:
    """The ways to write this hiragana. A line is `reading /first;remark/second/`."""
    line = re.compile(b"\n" + re.escape(reading.encode(ENCODING, "replace")) + b" /(.*)/")
    lines = (found[1] for name in DICTIONARIES if (found := line.search(_content(name))))
    entries = (each for found in lines for each in found.decode(ENCODING, "replace").split("/"))
    words = (each.partition(";")[0] for each in entries)
    return [*dict.fromkeys(each for each in words if not each.startswith("("))]  # those are Lisp


@cache
def _content(name: str) -> bytes:
    return (FOLDER / name).read_bytes() if (FOLDER / name).exists() else b""
