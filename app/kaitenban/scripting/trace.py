"""`kaitenban trace`: read a recorded CSV, and print what the sensor makes of it."""

import csv
import io
import json
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

from kaitenban.system.problem import Problem
from kaitenban.userfiles.text import encoding_of
from kaitenban_device.replay import Edge, replay
from kaitenban_device.source import Press

COLUMNS = ("t_us", "pin", "level")
LINES = ("A", "B", "Z", "R", "E")
SEPARATORS = ",;\t|"
MAX_LINE_LENGTH = 1000
MAX_TITLE_LINES = 20
MAX_MICROSECONDS = 10**16


def trace(path: Path, counts: int, seats: int, reverse: bool) -> Iterator[str]:
    for at, event in replay(read_trace(path), counts, seats, reverse):
        what = {"press": event.button} if isinstance(event, Press) else {"rest": event.offset}
        yield json.dumps({"t": round(at, 3), **what})


def read_trace(path: Path) -> Iterator[Edge]:
    try:
        with path.open("rb") as raw:
            encoding = encoding_of(raw.peek(2))
            # Only a title or a note can hold anything but ASCII, so a wrong guess loses nothing.
            yield from _edges(io.TextIOWrapper(raw, encoding=encoding, errors="replace"))
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, csv.Error) as error:
        raise Problem(f"{path}: {error}") from None


def _edges(file: TextIO) -> Iterator[Edge]:
    lines = _lines(file)
    separator, columns = _header(lines)
    latest = 0.0
    for number, line in lines:
        cells = _cells(line, separator)
        if not any(cells):
            continue
        cells += [""] * (max(columns) + 1 - len(cells))
        time, name, level = (cells[column] for column in columns)
        microseconds = _number(time)
        if not 0 <= microseconds <= MAX_MICROSECONDS:
            raise ValueError(f"line {number}: t_us must be a number of microseconds, not {time!r}.")
        if microseconds < latest:
            raise ValueError(f"line {number}: t_us goes back in time, to {time}.")
        if name.upper() not in LINES:
            raise ValueError(f"line {number}: pin must be A, B, Z, R or E, not {name!r}.")
        if _number(level) not in (0, 1):
            raise ValueError(f"line {number}: level must be 0 or 1, not {level!r}.")
        latest = microseconds
        yield Edge(microseconds / 1e6, name.upper(), int(_number(level)))


def _lines(file: TextIO) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(partial(file.readline, MAX_LINE_LENGTH + 1), ""), start=1):
        if len(line) > MAX_LINE_LENGTH:
            raise ValueError(f"line {number} is over the limit of {MAX_LINE_LENGTH} characters.")
        if not line.startswith("#"):
            yield number, line


def _header(lines: Iterator[tuple[int, str]]) -> tuple[str, list[int]]:
    """The separator, and where each column is. A title may stand above the header."""
    for number, line in lines:
        for separator in SEPARATORS:
            cells = [cell.lower() for cell in _cells(line, separator)]
            if set(COLUMNS) <= set(cells):
                return separator, [cells.index(column) for column in COLUMNS]
        if number > MAX_TITLE_LINES:
            break
    raise ValueError(f"there is no header line {','.join(COLUMNS)}.")


def _cells(line: str, separator: str) -> list[str]:
    line = unicodedata.normalize("NFKC", line)
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in row]


def _number(text: str) -> float:
    try:
        return float(re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", text))  # 1,013,860
    except ValueError:
        return math.nan
