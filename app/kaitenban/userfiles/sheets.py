"""Rows of cells out of a CSV, TSV or xlsx file, however it was saved."""

import csv
import io
import logging
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import Any

from msgspec import Struct

from kaitenban.userfiles.text import Decoded, Unreadable, check_size, decode, first_few
from kaitenban_ui.language import _

MAX_BYTES = 5_000_000
SEPARATORS = ",\t;|，、"
MAX_UNPACKED_BYTES = 50_000_000
MAX_TAGS = 1_200_000
STYLE_WEIGHT = 8  # openpyxl keeps a large object for each tag of the styles
SHEET_WEIGHT = 2000  # and opens each sheet that is listed, though all may name one small part
MAX_COLUMNS = 200
MAX_CELL_LENGTH = 1000
# A few bytes can name a far row or column, and the gap is then filled with empty cells.
MAX_CELLS = 3_200_000  # three sheets that are formatted to their last row
# Excel's hint of the separator, and the fence around text that was copied from a chat.
_NOT_A_ROW = re.compile(r'("?sep=.?"?|```\w*)\s*', re.IGNORECASE)
# Excel's "Strict Open XML" differs from its usual workbook in these.
STRICT_NAMESPACES = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": (
        b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    ),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": (
        b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    ),
}
SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(VALUE|REF|NUM|NULL|DIV/0|SPILL|CALC|ERROR)!)")

log = logging.getLogger(__name__)

Rows = Iterator[tuple[int, list[str]]]
"""Each row with its number, from 1. Empty ones may be left out."""
Filled = list[tuple[int, list[str]]]
"""The rows that are not empty, each with its number."""


class Date(str):
    """A cell that a spreadsheet took for a date, so that what was typed in it is lost."""


class _Allowance(Struct):
    """What is left for all the sheets of one workbook."""

    cells: int = MAX_CELLS


def check_as_typed(name: str) -> None:
    """Refuse a name that a spreadsheet replaced: it takes 1-2 for a date, and -Ren- for a sum."""
    if isinstance(name, Date):
        raise Unreadable(_("the name has been turned into a date; format its cell as text"))
    if SPREADSHEET_ERROR.fullmatch(name):
        raise Unreadable(
            _("the name has been turned into {error}; format its cell as text", error=name)
        )


def unescape(cell: str) -> str:
    """A cell without the apostrophe by which an export stops it from running as a formula."""
    return cell[1:] if re.match(r"'\s*[-=+@]", unicodedata.normalize("NFKC", cell[:100])) else cell


class Spreadsheet:
    """A workbook, a text file or pasted text, to be read as a table."""

    def __init__(self, content: bytes | str, limit: int = MAX_BYTES) -> None:
        check_size(content, limit)
        self._workbook, self._decoded = b"", Decoded("")
        self._filled_sheets: dict[str, None] = {}
        if isinstance(content, str):
            self._decoded = Decoded(content)
        elif content.startswith(b"PK") and b"application/vnd.oasis.opendocument" in content[:200]:
            raise Unreadable(_("it is an .ods file. Save it as .xlsx or CSV"))
        elif content.startswith(b"PK\x03\x04"):
            self._workbook = content
        elif content.startswith(b"\xd0\xcf\x11\xe0"):
            raise Unreadable(
                _("it is an old .xls file, or has a password. Save it as .xlsx or CSV")
            )
        else:
            self._decoded = decode(content)

    def readings(self) -> Iterator[tuple[str, Rows]]:
        """Each way to take it as a table: a workbook's sheets by name, or text by separator."""
        if not self._workbook:
            yield from (("", _text_rows(self._decoded.text, each)) for each in SEPARATORS)
            return
        for sheet, rows in _sheets(self._workbook):
            if first := next(rows, None):
                self._filled_sheets[sheet] = None
                yield sheet, chain([first], rows)

    def notes(self, used_sheet: str, names: Iterable[str]) -> Iterator[str]:
        """What a person should know once a reading is chosen, and `names` were found in it."""
        yield from self._decoded.notes(names)
        if unused := [sheet for sheet in self._filled_sheets if sheet != used_sheet]:
            yield _("These sheets are not used: {names}", names=first_few(unused))


def _text_rows(text: str, separator: str) -> Rows:
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while (done := reader.line_num) < len(lines):
        try:
            cells = next(reader)
        except csv.Error:  # quotation marks that are part of a name, as in "Iron" Mike
            plain = "".join(lines[done : reader.line_num]).split(separator)
            cells = [re.sub(r'^\s*"([^"]*)"\s*$', r"\1", cell) for cell in plain]
        if not (cells and _NOT_A_ROW.fullmatch(lines[done])):
            yield done + 1, [cell.strip() for cell in cells]


def _sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # of features that only Excel knows
            book = openpyxl.load_workbook(unpack(data), read_only=True, data_only=True)
    except Unreadable:
        raise
    except Exception as error:  # a broken workbook raises whatever its parser met
        raise damaged_workbook(error) from None
    with closing(book):
        allowance = _Allowance()
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                yield sheet.title, _sheet_rows(sheet, allowance)


def damaged_workbook(error: Exception) -> Unreadable:
    log.debug("The workbook's parser said: %r", error)
    return Unreadable(
        _("it cannot be read as a workbook. Open it, and save it again as .xlsx or CSV")
    )


def unpack(data: bytes) -> io.BytesIO:
    """Copy a workbook uncompressed, within limits: a part may unpack past its stated size."""
    import zipfile  # it would slow every start, and few files are workbooks

    copy, tags = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as plain:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Unreadable(_("it unpacks to over the limit of 50 MB"))
        for member in archive.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Unreadable(_("it is not compressed as a workbook is"))
            with archive.open(member) as part:
                content = part.read(member.file_size)
            tags += content.count(b"<") * (STYLE_WEIGHT if "styles" in member.filename else 1)
            tags += len(re.findall(rb"[<:]sheet\s", content)) * SHEET_WEIGHT
            if tags > MAX_TAGS:
                raise Unreadable(_("it holds too much; copy the list to a new workbook"))
            if member.filename.endswith((".xml", ".rels")):
                for strict, usual in STRICT_NAMESPACES.items():
                    content = content.replace(strict, usual)
            plain.writestr(member.filename, content)
    return copy


def _sheet_rows(sheet: Any, allowance: _Allowance) -> Rows:
    sheet.reset_dimensions()  # some programs state a sheet's size wrongly
    try:
        merges, above = _merged_downward(sheet), list[str]()
        merged_until: dict[int, int] = {}
        for number, cells in enumerate(sheet.iter_rows(), start=1):
            allowance.cells -= min(len(cells), MAX_COLUMNS) or 1
            if allowance.cells < 0:
                break
            if cells and any(row := [_text(cell) for cell in cells[:MAX_COLUMNS]]):
                for column, last in merged_until.items():
                    if number <= last and column < len(above):
                        row += [""] * (column + 1 - len(row))
                        row[column] = above[column]
                above = row
                yield number, row
            merged_until.update(merges.get(number, ()))
    except Exception as error:
        raise damaged_workbook(error) from None
    if allowance.cells < 0:
        raise Unreadable(
            _("the sheet {name!r} is too large; copy the list to a new workbook", name=sheet.title)
        )


def _merged_downward(sheet: Any) -> dict[int, dict[int, int]]:
    """The last row of each merge, by first row and column. openpyxl's quick reader has none."""
    from openpyxl.utils import column_index_from_string

    with sheet._get_source() as source:
        found = re.findall(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"', source.read())
    merges: dict[int, dict[int, int]] = {}
    for letters, first, last in found:
        if (column := column_index_from_string(letters.decode()) - 1) < MAX_COLUMNS:
            merges.setdefault(int(first), {})[column] = int(last)
    return merges


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    if cell.is_date:
        return Date(cell.value)
    if isinstance(cell.value, int) and re.fullmatch("0{1,40}", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))  # shown as 007
    return str(cell.value)[:MAX_CELL_LENGTH].strip()
