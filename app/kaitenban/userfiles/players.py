"""Reading a list of players, from a file or as typed. Anything ambiguous stops the whole import."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from kaitenban.system.problem import Problem
from kaitenban.userfiles import columns
from kaitenban.userfiles.columns import Header
from kaitenban.userfiles.sheets import Date, Rows, Unreadable, in_row, readings
from kaitenban_engine import commands as do
from kaitenban_engine.event.entry import same_name
from kaitenban_engine.event.state import MAX_PLAYERS, Event
from kaitenban_engine.refusal import Refusal
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.language import _, language
from kaitenban_ui.views.refusals import explain

HEADERS = columns.spellings(
    name="name names fullname player players playername nickname participant participants entrant "
    "entrants 名前 なまえ お名前 氏名 プレイヤー プレイヤー名 プレーヤー プレーヤー名 参加者 "
    "参加者名 選手名 ニックネーム ハンドルネーム",
    faction="faction factions team 勢力 陣営 チーム",
)
FACTIONS = columns.spellings(
    genbu="genbu 玄武 玄 げんぶ ゲンブ",
    seiryu="seiryu seiryuu seiryū 青龍 青竜 青 せいりゅう セイリュウ",
    suzaku="suzaku 朱雀 朱 すざく スザク",
    byakko="byakko 白虎 白 びゃっこ ビャッコ",
)

Arrivals = tuple[do.Arrival, ...]
Filled = list[tuple[int, list[str]]]


def read_players(path: Path) -> Arrivals:
    try:
        return parse_players(columns.read_sheet_file(path))
    except Unreadable as error:
        raise Problem(f"{path}: {str(error).rstrip('.')}. Nothing was imported.") from None


def newcomers(event: Event, arrivals: Arrivals) -> Arrivals:
    """So that a list can be imported again once it has grown."""
    known = {same_name(each.name) for each in event.entrants}
    return tuple(each for each in arrivals if same_name(each.name) not in known)


def parse_players(data: bytes) -> Arrivals:
    found: dict[str, Arrivals] = {}
    for sheet, rows, header in _tables(data):
        found[sheet] = found.get(sheet) or _arrivals(rows, header)
    filled = {sheet: arrivals for sheet, arrivals in found.items() if arrivals}
    if len(filled) > 1:
        raise Unreadable(
            _("the sheets {names} each hold players; keep one", names=_(", ").join(filled))
        )
    if not filled:
        raise Unreadable(_("there are no players"))
    return next(iter(filled.values()))


def _tables(data: bytes) -> Iterator[tuple[str, Rows, Header]]:
    """The readings with the fullest header. With none, a row is a name and perhaps a faction."""
    for needed in (("name", "faction"), ("name",)):
        headed = False
        for sheet, rows in readings(data):
            if header := columns.find_header(rows, HEADERS, needed):
                headed = True
                yield sheet, rows, header
        if headed:
            return
    widest: dict[str, Filled] = {}
    for sheet, rows in readings(data):
        filled = list(islice((row for row in rows if any(row[1])), MAX_PLAYERS + 1))
        widest[sheet] = max(widest.get(sheet, filled), filled, key=_cells)
    for sheet, filled in widest.items():
        yield sheet, iter(filled), _implied_header(filled)


def _cells(rows: Filled) -> int:
    return sum(len(cells) for _number, cells in rows)


def _implied_header(rows: Filled) -> Header:
    """With no header to mark where the list begins, a title would be entered as a player."""
    if not rows:
        return []
    (number, first), following = rows[0], [number for number, _row in rows[1:3]]
    if "faction" in columns.as_header(first, HEADERS):
        raise in_row(number, _("no column is headed name (名前)"))
    set_apart = len(following) == 2 and number + 1 < following[0] == following[1] - 1
    if first[0].startswith("# ") or (set_apart and not any(first[1:])):
        raise in_row(
            number,
            _(
                "{cell!r} may be a title. Put a row that says name (名前) above the first player",
                cell=first[0][:40],
            ),
        )
    if all(_may_be_faction(cells[0]) for _number, cells in rows) and not all(
        _may_be_faction(cell) for _number, cells in rows for cell in cells[1:2]
    ):
        return ["faction", "name"]
    return ["name", "faction"]


def _may_be_faction(cell: str) -> bool:
    return not cell or columns.key(cell) in FACTIONS


def _arrivals(rows: Rows, header: Header) -> Arrivals:
    arrivals: list[do.Arrival] = []
    first_seen: dict[str, int] = {}
    for number, cells in rows:
        if not any(cells) or columns.as_header(cells, HEADERS) == header:
            continue
        try:
            if len(arrivals) == MAX_PLAYERS:
                raise ValueError(_("that is over the limit of {n} players", n=MAX_PLAYERS))
            arrivals.append(_arrival(cells, header))
            name = arrivals[-1].name
            if (earlier := first_seen.setdefault(same_name(name), number)) != number:
                raise ValueError(_("{name!r} is already in row {n}", name=name, n=earlier))
        except ValueError as error:
            raise in_row(number, error) from None
        except Refusal as refusal:  # the engine speaks only English, but gives the most detail
            raise in_row(number, refusal if language.get() == "en" else explain(refusal)) from None
    return tuple(arrivals)


def _arrival(cells: list[str], header: Header) -> do.Arrival:
    if any(cells[len(header) :]):
        raise ValueError(
            _("it has too many cells. Head the columns name (名前) and faction (勢力)")
        )
    row = dict(zip(header, cells, strict=False))
    name, faction = row.get("name", ""), row.get("faction", "")
    if isinstance(name, Date):
        raise ValueError(_("the name has been turned into a date; format its cell as text"))
    *before, last = re.split("[,、，;\t]", name)
    if before and not faction and columns.key(last) in FACTIONS:
        raise ValueError(
            _("{cell!r} holds a faction. Use the same separator in every row", cell=name[:40])
        )
    if not _may_be_faction(faction):
        raise ValueError(
            _("{cell!r} is not a faction: Genbu, Seiryu, Suzaku or Byakko", cell=faction[:40])
        )
    return do.Arrival(name, Faction(FACTIONS[columns.key(faction)]) if faction else None)
