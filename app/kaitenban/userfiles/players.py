"""Reading a list of players, from a file or as typed.

`preview_players` says what would become of each row, for a person to check. `parse_players` and
`read_players` have nobody to ask, so they refuse a list of which anything is in doubt.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from kaitenban.userfiles import sheets
from kaitenban.userfiles.columns import is_ruled_line, is_total, key, title_rows, unused_rows
from kaitenban.userfiles.player_columns import (
    ALSO_NICKNAMES,
    FACTIONS,
    Guess,
    Layout,
    faction_in,
    guess_layout,
    holds_an_address,
    is_name_heading,
    is_no_id,
    may_be_faction,
)
from kaitenban.userfiles.player_status import absence, status_doubt
from kaitenban.userfiles.text import Unreadable, naming, read, warn
from kaitenban_engine import commands as do
from kaitenban_engine.event.state import MAX_ID_LENGTH, MAX_PLAYERS
from kaitenban_engine.names import check_name, same_name
from kaitenban_engine.refusal import Refusal
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.language import _
from kaitenban_ui.views.refusals import explain_in_detail

MAX_ROWS = 2000
_UNUSED_CELL = re.compile(r"[\d.,#-]*|false", re.IGNORECASE)  # a number, or an unticked box
_HEADING = re.compile(r"# .*|.{2,}(名|名簿|一覧|リスト)")

Arrivals = tuple[do.Arrival, ...]


class PlayerRow(NamedTuple):
    """What would become of one row of a list."""

    number: int
    cells: list[str]
    status: Literal["new", "already_in", "skipped"]
    arrival: do.Arrival | None = None
    """`None` if it is skipped."""
    reason: str = ""
    """Why it is skipped or doubtful, in the reader's language."""
    doubtful: bool = False
    """Whether a person should look at it."""
    absentee: do.Arrival | None = None
    """Who it is, if only their status leaves them out."""

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))


class Preview(NamedTuple):
    """A list as it was read. Nobody has been entered yet."""

    columns: tuple[str, ...]
    """Each column's heading, or with no header its first value."""
    layout: Layout
    rows: tuple[PlayerRow, ...]
    """Every row that is not empty."""
    notes: tuple[str, ...] = ()
    """What a person should know of how its file was read."""
    new_ids: Arrivals = ()
    """Those who are in already, and whose member's ID the list adds."""

    @property
    def arrivals(self) -> Arrivals:
        """The new players."""
        return tuple(row.arrival for row in self.rows_of("new") if row.arrival)

    @property
    def doubts(self) -> int:
        return sum(row.doubtful for row in self.rows)

    @property
    def possible_headers(self) -> list[PlayerRow]:
        """The rows that a person may choose as the header: the first ten, and the present one."""
        chosen = self.layout.header_row
        return [row for at, row in enumerate(self.rows) if at < 10 or row.number == chosen]

    def rows_of(self, status: str) -> list[PlayerRow]:
        return [row for row in self.rows if row.status == status]


def read_players(path: Path) -> Arrivals:
    """Everyone in a file. The terminal is told of any row that holds nobody."""
    data = read(path, sheets.MAX_BYTES)
    with naming(path):
        arrivals = _certain_arrivals(preview := preview_players(data))
    skipped = (
        (row.number, row.cells)
        for row in preview.rows
        if not row.arrival and row.number != preview.layout.header_row
    )
    warn(path, (*preview.notes, *unused_rows(skipped)))
    return arrivals


def parse_players(content: bytes | str) -> Arrivals:
    """Everyone on a list: a file's bytes, or typed text."""
    return _certain_arrivals(preview_players(content))


def _certain_arrivals(preview: Preview) -> Arrivals:
    """The list's players, unless a row is in doubt."""
    header = preview.layout.header_row or 0
    for row in preview.rows:
        if row.doubtful and row.status == "new" and 0 < header < row.number:
            raise Unreadable(
                _("{doubt}. Delete the row, or empty that cell", doubt=row.reason), row.number
            )
        if row.doubtful and row.status == "new" and header:
            advice = _(
                "{doubt}. Delete it if it is a title, or else move the header to the top",
                doubt=row.reason,
            )
            raise Unreadable(advice, row.number)
        if row.doubtful and row.status == "new":  # a preview offers to leave it out instead
            advice = _(
                "{doubt}. Put a row that says name (名前) above the first player", doubt=row.reason
            )
            raise Unreadable(advice, row.number)
        if row.doubtful:
            raise Unreadable(row.reason, row.number)
    if not preview.arrivals:
        raise Unreadable(_("there are no players"))
    return preview.arrivals


def preview_players(
    content: bytes | str, entered: Iterable[str] = (), layout: Layout | None = None
) -> Preview:
    """Read a list beside the names that are `entered` already. `layout` overrides our guess.

    It raises `Unreadable` only if there is no one list to show.
    """
    file = sheets.Spreadsheet(content)
    sheet, rows, guess = _the_one_list(file)
    chosen = layout or guess.layout
    header = dict(rows).get(chosen.header_row or 0)
    width = min(max(len(cells) for _number, cells in rows), sheets.MAX_COLUMNS)
    if not all(0 <= column < width for column in chosen[1:] if column):
        raise Unreadable(_("there is no such column"))
    columns = tuple(_cell(header or rows[0][1], column) for column in range(width))
    judged = tuple(_beside_others(_judge(rows, chosen, None if layout else guess), entered))
    notes = file.notes(sheet, (row.arrival.name for row in judged if row.arrival))
    return Preview(columns, chosen, judged, tuple(notes))


def _the_one_list(file: sheets.Spreadsheet) -> tuple[str, sheets.Filled, Guess]:
    """The sheet, or the choice of separator, that has the fullest header or else most cells."""
    best: dict[str, tuple[tuple[int, int], sheets.Filled, Guess]] = {}
    for sheet, all_rows in file.readings():
        if rows := list(islice((row for row in all_rows if any(row[1])), MAX_ROWS + 1)):
            guess = guess_layout(rows)
            if guess.layout.header_row:
                merit = (1 + (guess.layout.faction is not None), 0)
            else:
                merit = (0, sum(len(cells) for _number, cells in rows))
            if sheet not in best or merit > best[sheet][0]:
                best[sheet] = merit, rows, guess
    if not best:
        raise Unreadable(_("there are no players"))
    fullest = max(merit[0] for merit, _rows, _guess in best.values())
    lists = {sheet: each[1:] for sheet, each in best.items() if each[0][0] == fullest}
    filled = [
        sheet for sheet, (rows, guess) in lists.items() if rows[-1][0] != guess.layout.header_row
    ]
    if len(filled) > 1:
        raise Unreadable(
            _("the sheets {names} each hold players; keep one", names=_(", ").join(filled))
        )
    rows, guess = lists[sheet := next(iter(filled or lists))]
    if len(rows) > MAX_ROWS:
        raise Unreadable(_too_many(), rows[-1][0])
    return sheet, rows, guess


def _judge(rows: sheets.Filled, layout: Layout, guess: Guess | None) -> Iterator[PlayerRow]:
    """Judge each row by itself. With no `guess`, a person chose the layout: it is not doubted."""
    header = dict(rows).get(layout.header_row or 0)
    titles = title_rows(rows, layout.header_row or 0)
    for number, cells in rows:
        if number < (layout.header_row or 0):
            yield _above_header(number, cells, layout, is_title=not guess or number in titles)
        elif header and list(map(key, filter(None, cells))) == list(map(key, filter(None, header))):
            doubt = guess.doubt if guess else ""
            yield PlayerRow(
                number, cells, "skipped", None, doubt or _("it is the header"), bool(doubt)
            )
        elif header and is_name_heading(cells) and key("".join(cells)) not in ALSO_NICKNAMES:
            yield PlayerRow(number, cells, "skipped", reason=_("it is the header"))
        elif reason := _not_a_player(cells, layout):
            yield PlayerRow(number, cells, "skipped", reason=reason)
        elif reason := absence(status := _cell(cells, layout.status)):
            yield PlayerRow(number, cells, "skipped", None, reason, False, _absentee(cells, layout))
        else:
            try:
                if guess and any(cells[len(header) if header else 2 :]):
                    raise Unreadable(
                        _("it has too many cells. Head the columns name (名前) and faction (勢力)")
                    )
                arrival = _arrival(cells, layout)
            except Unreadable as error:
                yield PlayerRow(number, cells, "skipped", reason=error.reason, doubtful=True)
            else:
                doubt = _may_be_heading(rows, number, cells) if guess and not header else ""
                doubt = doubt or status_doubt(status)
                yield PlayerRow(number, cells, "new", arrival, doubt, bool(doubt))


def _absentee(cells: list[str], layout: Layout) -> do.Arrival | None:
    with suppress(Unreadable):
        return _arrival(cells, layout)
    return None


def _above_header(number: int, cells: list[str], layout: Layout, is_title: bool) -> PlayerRow:
    """Judge a row above the header. With a faction it is a player; with only a name it may be."""
    with suppress(Unreadable):
        arrival = _arrival(cells, layout)
        if arrival.faction:
            return PlayerRow(number, cells, "new", arrival)
        if not (is_title or is_name_heading(cells) or _not_a_player(cells, layout)):
            doubt = _("{cell!r} is above the header, but may be a player", cell=arrival.name)
            return PlayerRow(number, cells, "new", arrival, doubt, doubtful=True)
    return PlayerRow(number, cells, "skipped", reason=_("it is above the header"))


def _not_a_player(cells: list[str], layout: Layout) -> str:
    """Why a row plainly holds no player, if that is so."""
    name = _cell(cells, layout.name)
    if is_ruled_line(cells):
        return _("it is a ruled line")
    if not same_name(name[:100]) and all(_UNUSED_CELL.fullmatch(key(cell)) for cell in cells):
        return _("it has no name")
    if is_total(cells, name):
        return _("it is a total")
    return ""


def _may_be_heading(rows: sheets.Filled, number: int, cells: list[str]) -> str:
    """In a list with no header, why this row may not be a player, if there is a reason."""
    following = [each for each, _cells in rows[1:3]]
    set_apart = len(following) == 2 and number + 1 < following[0] == following[1] - 1
    looks_like_one = set_apart or _HEADING.fullmatch(cells[0])
    opens_the_list = number == rows[0][0] and following and looks_like_one
    if (opens_the_list or is_name_heading(cells)) and not any(cells[1:]):
        return _("{cell!r} may be a title rather than a player", cell=cells[0][:40])
    return ""


def _arrival(cells: list[str], layout: Layout) -> do.Arrival:
    name, faction = _cell(cells, layout.name), _cell(cells, layout.faction)
    sheets.check_as_typed(name)
    name = " ".join(filter(None, (name, _cell(cells, layout.rest_of_name))))
    if holds_an_address(name):
        raise Unreadable(_("that is an e-mail address, and names are shown to everyone"))
    *before, last = re.split("[,、，;\t]", name)
    if before and not faction and key(last) in FACTIONS:
        raise Unreadable(
            _("{cell!r} holds a faction. Use the same separator in every row", cell=name[:40])
        )
    words = name.rsplit(maxsplit=1)
    # Typed as "たろう 白虎". One character, as in "山田 白", is more likely a given name.
    if (
        not (layout.header_row or faction)
        and len(words) == 2
        and len(words[1]) > 1
        and faction_in(words[1])
    ):
        name, faction = words
    if not may_be_faction(faction):
        raise Unreadable(
            _("{cell!r} is not a faction: Genbu, Seiryu, Suzaku or Byakko", cell=faction[:40])
        )
    name = sheets.unescape(name)
    try:
        check_name(name)
    except Refusal as refusal:
        raise Unreadable(explain_in_detail(refusal)) from None
    member = unicodedata.normalize("NFKC", sheets.unescape(_cell(cells, layout.member_id)))
    if len(member) > MAX_ID_LENGTH or not member.isprintable():
        raise Unreadable(_("a member's ID is one line of at most {n} characters", n=MAX_ID_LENGTH))
    side = faction_in(faction)
    return do.Arrival(name, Faction(side) if side else None, None if is_no_id(member) else member)


def _beside_others(rows: Iterable[PlayerRow], entered: Iterable[str]) -> Iterator[PlayerRow]:
    """Mark those who are in already, and skip a second mention and whoever has no room."""
    known = [same_name(name) for name in entered]
    room, by_name, by_id = MAX_PLAYERS - len(known), dict[str, PlayerRow](), dict[str, PlayerRow]()
    for row in rows:
        if row.arrival is None:
            yield row
            continue
        name, member = row.arrival.name, row.arrival.id
        earlier = by_name.setdefault(same_name(name), row)
        if member and earlier.arrival and earlier.arrival.id:  # two ids are two people
            earlier = by_id.setdefault(member, row)
        if earlier is not row:
            twice = _("{name!r} is already in row {n}", name=name, n=earlier.number)
            if earlier.arrival and same_name(earlier.arrival.name) != same_name(name):
                twice = _("the ID {id!r} is already in row {n}", id=member, n=earlier.number)
            yield PlayerRow(row.number, row.cells, "skipped", reason=twice, doubtful=True)
        elif same_name(name) in known and not member:
            yield PlayerRow(row.number, row.cells, "already_in", row.arrival)
        elif (room := room - 1) < 0:
            yield PlayerRow(row.number, row.cells, "skipped", reason=_too_many(), doubtful=True)
        else:
            yield row


def _cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _too_many() -> str:
    return _("that is over the limit of {n} players", n=MAX_PLAYERS)
