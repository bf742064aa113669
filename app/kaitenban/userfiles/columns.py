"""Finding the header of a table that someone has made, and what each column holds."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from itertools import islice

from kaitenban.userfiles.sheets import Rows
from kaitenban.userfiles.text import Unreadable
from kaitenban_ui.language import _

MAX_TITLE_ROWS = 100
MAX_KEY_LENGTH = 60
_TOTAL = re.compile(r"totals?|subtotal|(合計|小計|総計)\d*[名人枚]?")
_RULED_LINE = re.compile(r"[-=_*~+|:ー―—─━－＝＿＊～〜\s]{3,}")

Header = list[str | None]


def spellings(**meanings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


def key(cell: str) -> str:
    """A header or a keyword, whatever its width, case and spacing."""
    plain = unicodedata.normalize("NFKC", cell[:MAX_KEY_LENGTH]).casefold()
    return "".join(each for each in plain if each not in " _.:" and each.isprintable())


def is_ruled_line(cells: list[str]) -> bool:
    return all(_RULED_LINE.fullmatch(cell) for cell in cells if cell)


def is_total(cells: list[str], name: str) -> bool:
    """Whether a row only counts the others. `name` is its cell in the names' column."""
    has_figure = re.search(r"\d", "".join(cells))
    return bool(has_figure) and any(_TOTAL.fullmatch(key(cell)) for cell in (name, cells[0]))


def as_header(cells: list[str], known: Mapping[str, str]) -> Header:
    return [known.get(key(cell)) if cell else None for cell in cells]


def find_header(rows: Rows, known: Mapping[str, str], needed: Collection[str]) -> Header | None:
    """Reads the rows as far as the header. A title may stand above it."""
    for number, cells in islice(rows, MAX_TITLE_ROWS):
        header = as_header(cells, known)
        if all(column in header for column in needed):
            for column in filter(None, header):
                if header.count(column) > 1:
                    raise Unreadable(two_columns(column), number)
            return header
    return None


def two_columns(column: str) -> str:
    """The complaint that a header has this column twice."""
    called = {"name": _("name"), "faction": _("faction")}.get(column, column)
    return _("two columns are headed as the {column}", column=called)
