"""Finding the header of a table that someone has made, and what each column holds."""

import unicodedata
from collections.abc import Collection, Mapping
from itertools import islice
from pathlib import Path

from kaitenban.system.problem import Problem
from kaitenban.userfiles.sheets import Rows, Unreadable, in_row
from kaitenban_ui.language import _

MAX_BYTES = 5_000_000
MAX_TITLE_ROWS = 100
MAX_KEY_LENGTH = 60

Header = list[str | None]


def read_sheet_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise Unreadable(_("it is over the limit of 5 MB"))
    return data


def spellings(**meanings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


def key(cell: str) -> str:
    """A header or a keyword, whatever its width, case and spacing."""
    plain = unicodedata.normalize("NFKC", cell[:MAX_KEY_LENGTH]).casefold()
    return "".join(each for each in plain if each not in " _.:" and each.isprintable())


def as_header(cells: list[str], known: Mapping[str, str]) -> Header:
    return [known.get(key(cell)) if cell else None for cell in cells]


def find_header(rows: Rows, known: Mapping[str, str], needed: Collection[str]) -> Header | None:
    """Reads the rows as far as the header. A title may stand above it."""
    for number, cells in islice(rows, MAX_TITLE_ROWS):
        header = as_header(cells, known)
        if all(column in header for column in needed):
            for column in filter(None, header):
                if header.count(column) > 1:
                    twice = _("two columns are headed as the {column}", column=_called(column))
                    raise in_row(number, twice)
            return header
    return None


def _called(column: str) -> str:
    return {"name": _("name"), "faction": _("faction")}.get(column, column)
