"""Reading a roster that someone has made. Anything ambiguous stops the whole import."""

from collections import Counter
from pathlib import Path

from kaitenban.userfiles.columns import Header, as_header, find_header, key, spellings
from kaitenban.userfiles.sheets import MAX_BYTES, Rows, check_as_typed, readings
from kaitenban.userfiles.text import Unreadable, naming, read
from kaitenban_engine.names import check_name
from kaitenban_engine.refusal import Refusal
from kaitenban_engine.sugoroku.roster import FIXED_ROLES, Character, Rank, Role, Roster
from kaitenban_ui.language import _
from kaitenban_ui.views.refusals import explain_in_detail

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
    data = read(path, MAX_BYTES)
    with naming(path):
        return parse_roster(data)


def parse_roster(content: bytes | str) -> Roster:
    """The characters in a file's bytes, or in text."""
    found: dict[str, Roster] = {}
    for sheet, rows in readings(content):
        if sheet not in found and (header := find_header(rows, HEADERS, ("name", "rank"))):
            found[sheet] = _characters(rows, header)
    filled = {sheet: roster for sheet, roster in found.items() if roster}
    if len(filled) > 1:
        raise Unreadable(
            _("the sheets {names} each hold a roster; keep one", names=_(", ").join(filled))
        )
    if filled:
        return next(iter(filled.values()))
    if found:
        raise Unreadable(_("there are no characters under the header"))
    raise Unreadable(_("there is no header row with both name (名前) and rank (ランク)"))


def _characters(rows: Rows, header: Header) -> Roster:
    characters: list[Character] = []
    first_seen: dict[str, int] = {}
    roles: Counter[Role] = Counter()
    for number, cells in rows:
        if not any(cells) or as_header(cells, HEADERS) == header:
            continue
        try:
            if len(characters) == MAX_CHARACTERS:
                raise Unreadable(
                    _("that is over the limit of {most:,} characters", most=MAX_CHARACTERS)
                )
            character = _character(cells, header)
            if (earlier := first_seen.setdefault(character.name, number)) != number:
                raise Unreadable(
                    _("{name!r} is already in row {n}", name=character.name, n=earlier)
                )
            roles[character.role] += 1
            if roles[character.role] > (room := FIXED_ROLES.get(character.role, MAX_CHARACTERS)):
                raise Unreadable(
                    _("there is room for only {n} in the role {role}", n=room, role=character.role)
                )
        except Unreadable as error:
            raise Unreadable(error.reason, number) from None
        except Refusal as refusal:
            raise Unreadable(explain_in_detail(refusal), number) from None
        characters.append(character)
    return tuple(characters)


def _character(cells: list[str], header: Header) -> Character:
    if any(cells[len(header) :]):
        raise Unreadable(_("it has too many cells: look for a stray comma or quotation mark"))
    row = dict(zip(header, cells, strict=False))
    name, rank, role, english = (row.get(each, "") for each in ("name", "rank", "role", "english"))
    check_as_typed(name)
    for each in (name, english or name):
        check_name(each)
    meant = ROLES.get(key(role) or Role.INDEPENDENT)
    if meant is None:
        raise Unreadable(
            _("the role {role!r} is not one of {roles}", role=role[:40], roles=", ".join(Role))
        )
    # Players and bosses need no rank, and guests have often not been measured.
    graded = key(rank).upper() or Rank.UNKNOWN
    needs_rank = meant in (Role.INDEPENDENT, Role.KEEPER)
    if graded not in tuple(Rank) or (graded == Rank.UNKNOWN and needs_rank):
        raise Unreadable(
            _(
                "the rank {rank!r} of {name!r} is not one of A, B+, B, C, D",
                rank=rank[:40],
                name=name,
            )
        )
    return Character(name, Rank(graded), Role(meant), english)
