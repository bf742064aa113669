"""A group's own plane deck as a CSV file or a workbook: reading one, and writing one."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice, pairwise
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from kaitenban.userfiles import pictures, sheets, workbook_pictures
from kaitenban.userfiles.columns import (
    MAX_TITLE_ROWS,
    Header,
    is_ruled_line,
    is_total,
    key,
    spellings,
    title_rows,
    unused_rows,
)
from kaitenban.userfiles.deck_draft import CardRow, Draft, as_name, as_text, too_many_cards
from kaitenban.userfiles.sheets import Filled, Spreadsheet
from kaitenban.userfiles.text import Unreadable, naming, read
from kaitenban.userfiles.workbook_pictures import Pasted
from kaitenban_engine.match.deck import MAX_CARDS
from kaitenban_engine.names import MAX_NAME_LENGTH
from kaitenban_ui.language import _
from kaitenban_ui.state.decks import Deck
from kaitenban_ui.views.sugoroku.csv_export import csv_bytes

MAX_ROWS = 500  # a template may have many that hold only a number
MAX_PICTURED_BYTES = 39_000_000  # a workbook with pictures in it, within one upload

COLUMNS = spellings(
    name="name names card cards cardname title planename "
    "名前 なまえ 名称 カード カード名 次元名 タイトル カードの名前 次元の名前",
    text="text cardtext oracletext oracle rules rulestext effect effects ability description "
    "テキスト カードテキスト 効果 効果テキスト 能力 本文 説明 常在効果 常在能力 "
    "常時効果 常時能力 次元効果 カードの効果 ルール",
    chaos="c chaos chaostext chaosability chaoseffect "
    "カオス カオステキスト カオス能力 カオス効果 c能力 c効果 カオス時 カオス時の効果 カオス時効果",
    kind="kind type typeline cardtype 種類 種別 タイプ カードタイプ 区分 分類 カードの種類",
    phenomenon="phenomenon isphenomenon 現象",
    picture="picture image art photo picturefile imagefile filename "
    "画像 画像ファイル 画像ファイル名 ファイル名 イラスト 写真 絵",
)
KINDS = spellings(
    plane="plane planes field d2field 次元 じげん 次元カード プレーン フィールド d2フィールド",
    phenomenon="phenomenon phenomena 現象 げんしょう 現象カード フェノメノン",
)
SECTIONS = ("planes", "phenomena", "次元", "次元カード", "現象", "現象カード")
TICKS = spellings(plane="false no n 0 いいえ ×", phenomenon="true yes y 1 はい ○ 〇 ◯ ✓") | KINDS
_NOTHING = re.compile(r"[-‐–—―−ー]*|none|n/a|なし")
_REMARK = re.compile(r"[(（].*[)）]|[-*＊※]")  # as in "Picture (optional)"
# A public card list has the chaos ability as the last paragraph of a card's text.
_CHAOS_ABILITY = re.compile(
    r"^(?=whenever (chaos ensues|you roll \{?chaos)|カオスが起こるたび|あなたがカオス.?を出すたび)",
    re.IGNORECASE | re.MULTILINE,
)
_AROUND_A_WORD = re.compile(r"[(（]\d+[^)）]*[)）]|\W")  # as in "【現象】" or "Planes (16):"


class _Table(NamedTuple):
    """One way to take a file as a table. With no `headings`, it is a list of names."""

    headings: list[str]
    header: Header
    rows: Filled
    header_row: int = 0
    titles: tuple[tuple[int, list[str]], ...] = ()
    pasted: tuple[Pasted, ...] = ()

    @property
    def is_even(self) -> bool:
        return len({len(cells) for _number, cells in self.rows}) == 1

    @property
    def merit(self) -> tuple[int, int, bool, int]:
        """More known columns; fewer rows that overrun them; even rows; fewer stray separators."""
        width = len(self.header)
        overrun = sum(any(cells[width:]) for _number, cells in self.rows)
        length = sum(len(cell) for _number, cells in self.rows for cell in cells)
        known = sum(map(bool, self.header)) - (not self.headings)
        return known, -overrun, self.is_even, -length


class PictureFiles:
    """The pictures that came with a sheet, found by name whatever its case, width or folder."""

    def __init__(
        self,
        files: Mapping[str, Callable[[], bytes]],
        is_kept: Callable[[str], bool],
        prepare: Callable[[bytes], pictures.Picture] = pictures.prepare,
    ) -> None:
        """`is_kept` says whether the club has a picture id already, as an exported sheet names."""
        self._files = {_file_key(name): content for name, content in files.items()}
        self._is_kept, self._prepare = is_kept, prepare
        self._ids: dict[str, str] = {}
        self.prepared: dict[str, bytes] = {}
        """By id, those that rows have asked for."""

    def named(self, cell: str) -> str:
        """The id of the picture whose file a cell names, or else an `Unreadable`."""
        name = _file_key(cell)
        names = (name, *(name + suffix for suffix in pictures.SUFFIXES))
        if (found := next((each for each in names if each in self._files), None)) is None:
            if re.fullmatch(r"[0-9a-f]{32}\.jpg", name) and self._is_kept(name[:32]):
                return name[:32]
            raise Unreadable(_("no such file came with the sheet"))
        if found not in self._ids:
            self._ids[found] = self.add(self._files[found]())
        return self._ids[found]

    def add(self, content: bytes) -> str:
        """Prepare a picture, and return its id."""
        picture = self._prepare(content)
        self.prepared[picture.id] = picture.jpeg
        return picture.id


def read_deck(
    path: Path,
    is_kept: Callable[[str], bool],
    prepare: Callable[[bytes], pictures.Picture] = pictures.prepare,
) -> tuple[Draft, dict[str, bytes]]:
    """The deck in a file, named after it, and its pictures from the same folder."""

    def content(file: Path) -> bytes:
        try:
            with file.open("rb") as stream:
                return stream.read(pictures.MAX_BYTES + 1)
        except OSError as error:
            raise Unreadable(str(error.strerror)) from None

    data = read(path, MAX_PICTURED_BYTES)
    beside = {each.name: partial(content, each) for each in path.parent.glob("*") if each.is_file()}
    files = PictureFiles(beside, is_kept, prepare)
    with naming(path):
        return parse_deck(data, name_from(path.name), files), files.prepared


def name_from(file: str) -> str:
    """What to call a deck that was given no name."""
    stem = unicodedata.normalize("NFC", PureWindowsPath(file).stem)
    return as_name(stem)[:MAX_NAME_LENGTH].strip()


def parse_deck(content: bytes | str, name: str, files: PictureFiles) -> Draft:
    """Read a draft from a file's bytes or pasted text. `Unreadable` means no deck to show."""
    pasted, limit = {}, sheets.MAX_BYTES
    if isinstance(content, bytes) and content.startswith(b"PK") and b"xl/media/" in content:
        pasted, limit = workbook_pictures.by_sheet(content), MAX_PICTURED_BYTES
    file = Spreadsheet(content, limit)
    sheet, table = _the_one_table(file, pasted)
    filled = [*_cards(table)]
    if not filled:
        raise Unreadable(_("there are no cards"))
    if len(filled) > MAX_CARDS:
        raise too_many_cards(filled[MAX_CARDS][0])
    rows = tuple(_row(table, *each, files) for each in filled)
    notes = (*file.notes(sheet, (row.name for row in rows)), *_notes(table, rows))
    return Draft(name, rows, notes=notes)


def file_name(deck: Deck) -> str:
    """What to call its CSV file, on any system."""
    return re.sub(r'[\\/:*?"<>|]|^\.', "_", deck.name) + ".csv"


def deck_csv(deck: Deck) -> bytes:
    """The deck as a sheet that `parse_deck` reads back."""
    header = (_("Name"), _("Text"), _("Chaos text"), _("Kind"), _("Picture"))
    rows = (
        (
            card.name,
            card.text,
            card.chaos,
            _("Phenomenon") if card.phenomenon else _("Plane"),
            f"{card.picture}.jpg" if card.picture else "",
        )
        for card in deck.cards
    )
    return csv_bytes((header, *rows))


def _the_one_table(file: Spreadsheet, pasted: dict[str, list[Pasted]]) -> tuple[str, _Table]:
    """The sheet, and the separator, whose header is fullest."""
    by_sheet: dict[str, list[_Table]] = {}
    for sheet, rows in file.readings():
        # A cell of text may have several lines, so rows are counted as a spreadsheet shows them.
        numbered = rows if sheet else enumerate((cells for _line, cells in rows), start=1)
        if filled := list(islice((row for row in numbered if any(row[1])), MAX_ROWS + 1)):
            here = tuple(pasted.get(sheet, ()))
            table = _as_table(_without_picture_cells(filled, here))
            by_sheet.setdefault(sheet, []).append(table._replace(pasted=here))
    best = {sheet: max(each, key=lambda table: table.merit) for sheet, each in by_sheet.items()}
    best = {sheet: table for sheet, table in best.items() if table.rows}
    if not best:
        raise Unreadable(_("there are no cards"))
    fullest = max(table.merit[0] for table in best.values())
    sheet, *others = (sheet for sheet, table in best.items() if table.merit[0] == fullest)
    if others:
        names = _(", ").join((sheet, *others))
        raise Unreadable(_("the sheets {names} each hold cards; keep one", names=names))
    table = best[sheet]
    if not table.headings and "kind" not in table.header:
        _check_names_only(by_sheet[sheet])
    if len(table.rows) + len(table.titles) >= MAX_ROWS:
        raise Unreadable(_("there are too many rows; copy the deck to a new file"))
    return sheet, table


def _without_picture_cells(rows: Filled, pasted: Iterable[Pasted]) -> Filled:
    taken = {(each.row, each.column) for each in pasted}
    return [
        (number, ["" if (number, column) in taken else cell for column, cell in enumerate(cells)])
        for number, cells in rows
    ]


def _as_table(rows: Filled) -> _Table:
    """Split rows at the header: the row with a name column and the most known columns."""
    headers = [
        [COLUMNS.get(key(_REMARK.sub("", cell[:100]))) for cell in cells]
        for _number, cells in rows[:MAX_TITLE_ROWS]
    ]
    known = [sum(map(bool, header)) if "name" in header else 0 for header in headers]
    at = known.index(max(known))
    number, headings = rows[at]
    titles = title_rows(rows, number)
    # In a list of names, a card that is called "Title" is no header.
    if not known[at] or (sum(map(bool, headings)) == 1 and len(titles) < at):
        title = rows[:1] if _opens_with_a_title(rows) else []
        return _Table([], _names_and_kinds(rows[len(title) :]), rows[len(title) :], 0, tuple(title))
    header = headers[at]
    for column in filter(None, header):
        if header.count(column) > 1:
            both = (cell for cell, each in zip(headings, header, strict=True) if each == column)
            problem = _("the columns {names} mean the same; keep one", names=_(", ").join(both))
            raise Unreadable(problem, number)
    cards = [row for row in rows if row[0] != number and row[0] not in titles]
    return _Table(headings, header, cards, number, tuple(row for row in rows if row[0] in titles))


def _opens_with_a_title(rows: Filled) -> bool:
    """Whether a list of names has one line set apart above it, and is not in groups itself."""
    gaps = [at for at, (one, other) in enumerate(pairwise(rows)) if other[0] > one[0] + 1]
    is_lone = bool(_lone_cell(rows[0][1])) and not _section(rows[0][1])
    return is_lone and gaps[:1] == [0] and all(_section(rows[at + 1][1]) for at in gaps[1:])


def _names_and_kinds(rows: Filled) -> Header:
    """The columns of a list that has no header: names, and perhaps each one's kind beside it."""
    first = min((i for _number, cells in rows for i, cell in enumerate(cells) if cell), default=0)
    beside = {key(cell) for _number, cells in rows for cell in cells[first + 1 :] if cell}
    return [*[None] * first, "name", *(["kind"] if beside and beside <= KINDS.keys() else [])]


def _check_names_only(tables: Iterable[_Table]) -> None:
    """Refuse a table of several columns that has no header, since we could only guess at them."""
    for table in tables:
        several = sum(sum(map(bool, cells)) > 1 for _number, cells in table.rows)
        if several > (0 if table.is_even else len(table.rows) / 2):
            problem = _(
                "there is no header. Head the columns name, text, chaos text, kind and picture"
            )
            raise Unreadable(problem, table.rows[0][0])


def _cards(table: _Table) -> Iterator[tuple[int, list[str], str]]:
    """Each card's row and cells, and the kind that a heading above it gives, as 【現象】 does."""
    section = ""
    for number, cells in table.rows:
        if word := _section(cells):
            section = word
        elif _is_a_card(table, cells) and not _lone_cell(cells).startswith("※"):
            yield number, cells, section


def _lone_cell(cells: list[str]) -> str:
    filled = [*filter(None, cells)]
    return filled[0] if len(filled) == 1 else ""


def _section(cells: list[str]) -> str:
    """The kind that a row announces, if it holds only a word such as 【現象】."""
    word = key(_AROUND_A_WORD.sub("", _lone_cell(cells)[:100]))
    return word if word in SECTIONS else ""


def _is_a_card(table: _Table, cells: list[str]) -> bool:
    given = _by_column(table.header, cells)
    if is_ruled_line(cells) or [*filter(None, cells)] == [*filter(None, table.headings)]:
        return False
    if is_total(cells, given["name"]) and not re.search(r"\w\w\w", given["text"] + given["chaos"]):
        return False
    written = any(given[each] for each in ("name", "text", "chaos", "picture"))
    return written or bool(_extra(table.header, cells))


def _by_column(header: Header, cells: list[str]) -> dict[str, str]:
    found = {column: cell for column, cell in zip(header, cells, strict=False) if column}
    return dict.fromkeys(COLUMNS.values(), "") | found


def _extra(header: Header, cells: list[str]) -> list[str]:
    return [cell for cell in cells[len(header) :] if cell]


def _row(
    table: _Table, number: int, cells: list[str], section: str, files: PictureFiles
) -> CardRow:
    given = _by_column(table.header, cells)
    name, text, chaos = (sheets.unescape(given[each]) for each in ("name", "text", "chaos"))
    if "chaos" not in table.header and (found := _CHAOS_ABILITY.search(text := as_text(text))):
        text, chaos = text[: found.start()], text[found.end() :]
    row = CardRow(
        number, as_name(name), as_text(text), "" if _is_nothing(chaos) else as_text(chaos)
    )
    try:
        pasted = [each for each in table.pasted if each.row == number]
        row = row._replace(picture=_picture(given["picture"], pasted, files))
    except Unreadable as error:
        row = row._replace(unread=error.reason)
    try:
        row = row._replace(phenomenon=_is_phenomenon(given["kind"], given["phenomenon"] or section))
        _check_as_typed(given)
        if extra := _extra(table.header, cells):
            raise Unreadable(_("{cell!r} is under no heading", cell=extra[0][:40]))
    except Unreadable as error:
        return row._replace(unread=error.reason)
    return row


def _picture(cell: str, pasted: list[Pasted], files: PictureFiles) -> str | None:
    """The id of the picture that is pasted on a row, or else of the file that its cell names."""
    if len(pasted) > 1:
        raise Unreadable(_("several pictures begin on this row; leave one"))
    try:
        if pasted:
            return files.add(pasted[0].content())
        return None if _is_nothing(cell) else files.named(cell)
    except Unreadable as error:
        if pasted:
            raise Unreadable(_("the pasted picture: {problem}", problem=error.reason)) from None
        raise picture_problem(cell, error) from None


def picture_problem(file: str, error: Unreadable) -> Unreadable:
    return Unreadable(_("the picture {file}: {problem}", file=file[-60:], problem=error.reason))


def _is_nothing(cell: str) -> bool:
    return len(cell) < 10 and bool(_NOTHING.fullmatch(key(cell)))


def _is_phenomenon(kind: str, tick: str) -> bool:
    cell, words = (tick, TICKS) if _is_nothing(kind) else (kind, KINDS)
    if _is_nothing(cell):
        return False
    cell = re.split("[—–―]| - ", cell)[0].strip() or cell  # as in "Plane — Dominaria"
    if key(cell) not in words:
        raise Unreadable(_("{cell!r} is not a kind: plane or phenomenon", cell=cell[:40]))
    return words[key(cell)] == "phenomenon"


def _check_as_typed(given: dict[str, str]) -> None:
    """Refuse a cell that a spreadsheet changed: it takes a text like "+2000 power" for a sum."""
    sheets.check_as_typed(given["name"])
    for cell in (given["text"], given["chaos"]):
        if isinstance(cell, sheets.Date) or sheets.SPREADSHEET_ERROR.fullmatch(cell):
            problem = _("a text has been turned into {cell}; format its cell as text", cell=cell)
            raise Unreadable(problem)


def _notes(table: _Table, cards: Iterable[CardRow]) -> Iterator[str]:
    if not table.headings:
        yield _("There is no header, so each row is taken as a card's name.")
    for place, (heading, column) in enumerate(zip(table.headings, table.header, strict=False)):
        if not column and any(any(cells[place : place + 1]) for _number, cells in table.rows):
            yield _("The column {heading!r} is not used.", heading=heading[:40] or place + 1)
    used = {card.number for card in cards}
    if any(number < table.header_row for number in used):
        yield _("Row {n} is the header. Rows above it are taken as cards too.", n=table.header_row)
    left_out = (row for row in table.rows if row[0] not in used and not _section(row[1]))
    yield from unused_rows(sorted(row for row in (*table.titles, *left_out) if any(row[1])))
    unused = {each.row for each in table.pasted} - used
    for row in sorted(unused)[:MAX_CARDS]:
        yield _("The picture at row {row} is on no card's row, and is not used.", row=row)


def _file_key(name: str) -> str:
    return unicodedata.normalize("NFKC", PureWindowsPath(name.strip('"')).name).casefold()
