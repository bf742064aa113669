"""Reading a roster that someone has made. Anything ambiguous stops the whole import."""

from collections import Counter
from pathlib import Path

from kaitenban.system.problem import Problem
from kaitenban.userfiles.columns import (
    Header,
    as_header,
    find_header,
    key,
    read_sheet_file,
    spellings,
)
from kaitenban.userfiles.sheets import Date, Rows, Unreadable, readings
from kaitenban_engine.names import check_name
from kaitenban_engine.refusal import Refusal
from kaitenban_engine.sugoroku.roster import FIXED_ROLES, Character, Rank, Role, Roster

MAX_CHARACTERS = 10_000


HEADERS = spellings(
    name="name character charactername 名前 なまえ 氏名 キャラ名 キャラクター キャラクター名",
    rank="rank ranks ランク",
    role="role roles 役職 役割 種別 区分",
    english="english englishname nameen 英語名 英名",
)
ROLES = spellings(
    player="player players プレイヤー プレーヤー",
    boss="boss bosses ボス",
    keeper="keeper keepers キーパー",
    guest="guest guests ゲスト",
    independent="independent independents 独立 独立勢力 一般 一般キャラ",
)


def read_roster(path: Path) -> Roster:
    """The characters in the file, in its order."""
    try:
        return _the_one_table(read_sheet_file(path))
    except Unreadable as error:
        raise Problem(f"{path}: {str(error).rstrip('.')}. Nothing was imported.") from None


def _the_one_table(data: bytes) -> Roster:
    found: dict[str, Roster] = {}
    for sheet, rows in readings(data):
        if sheet not in found and (header := find_header(rows, HEADERS, ("name", "rank"))):
            found[sheet] = _characters(rows, header)
    filled = {sheet: roster for sheet, roster in found.items() if roster}
    if len(filled) > 1:
        raise Unreadable(f"the sheets {', '.join(filled)} each hold a roster; keep one")
    if filled:
        return next(iter(filled.values()))
    if found:
        raise Unreadable("there are no characters under the header")
    raise Unreadable("there is no header row with both name (名前) and rank (ランク)")


def _characters(rows: Rows, header: Header) -> Roster:
    characters: list[Character] = []
    first_seen: dict[str, int] = {}
    roles: Counter[Role] = Counter()
    for number, cells in rows:
        if not any(cells) or as_header(cells, HEADERS) == header:
            continue
        try:
            if len(characters) == MAX_CHARACTERS:
                raise ValueError(f"that is over the limit of {MAX_CHARACTERS:,} characters")
            character = _character(cells, header)
            if (earlier := first_seen.setdefault(character.name, number)) != number:
                raise ValueError(f"{character.name!r} is already in row {earlier}")
            roles[character.role] += 1
            if roles[character.role] > (room := FIXED_ROLES.get(character.role, MAX_CHARACTERS)):
                raise ValueError(f"there is room for only {room} in the role {character.role}")
        except (ValueError, Refusal) as error:
            raise Unreadable(f"row {number}: {error}") from None
        characters.append(character)
    return tuple(characters)


def _character(cells: list[str], header: Header) -> Character:
    if any(cells[len(header) :]):
        raise ValueError("it has too many cells: look for a stray comma or quotation mark")
    row = dict(zip(header, cells, strict=False))
    name, rank, role, english = (row.get(each, "") for each in ("name", "rank", "role", "english"))
    if isinstance(name, Date):
        raise ValueError("the name has been turned into a date; format its cell as text")
    for each in (name, english or name):
        check_name(each)
    meant = ROLES.get(key(role) or Role.INDEPENDENT)
    if meant is None:
        raise ValueError(f"the role {role[:40]!r} is not one of {', '.join(Role)}")
    # Players and bosses need no rank, and guests have often not been measured.
    graded = key(rank).upper() or Rank.UNKNOWN
    needs_rank = meant in (Role.INDEPENDENT, Role.KEEPER)
    if graded not in tuple(Rank) or (graded == Rank.UNKNOWN and needs_rank):
        raise ValueError(f"the rank {rank[:40]!r} of {name!r} is not one of A, B+, B, C, D")
    return Character(name, Rank(graded), Role(meant), english)
