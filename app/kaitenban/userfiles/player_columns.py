"""Finding a players' list's header, and which columns hold the names and the factions."""

import re
import unicodedata
from typing import NamedTuple

from kaitenban.userfiles.columns import MAX_TITLE_ROWS, key, spellings, two_columns
from kaitenban.userfiles.player_status import is_plain_absence
from kaitenban.userfiles.sheets import Filled
from kaitenban_ui.language import _

HEADERS = spellings(
    name="name names fullname player players playername nickname participant participants entrant "
    "entrants displayname username handle yourname 名前 なまえ お名前 氏名 プレイヤー プレイヤー名 "
    "プレーヤー プレーヤー名 参加者 参加者名 選手 選手名 ニックネーム ハンドルネーム ハンドル名 "
    "表示名 エントリー名 ユーザー名 登録名",
    faction="faction factions team 勢力 陣営 チーム",
    family="lastname familyname surname 姓 名字 苗字 せい セイ",
    given="firstname givenname forename 名 下の名前 めい メイ",
    member_id="id memberid membernumber memberno membershipid membershipnumber playerid userid "
    "dmpid 会員id 会員番号 会員no メンバーid プレイヤーid ユーザーid",
    status="status attendeestatus registrationstatus orderstatus attending rsvp "
    "ステータス 参加ステータス 状態 出欠 状況 参加状況 申込状況 受付状況 抽選結果 当落",
)
NO_FACTION = spellings(
    none="any anyfaction either none nopreference random n/a - ー − おまかせ お任せ どこでも "
    "どこでもいい どこでも可 どれでも どちらでも なんでも なんでもいい "
    "なし 希望なし 特になし 指定なし 未定 ランダム"
)
_NO_ID = re.compile(
    r"[-ー−—―?*/x×0]*|n/?a|none|no|guest|unknown|なし|無し?|不明|未(定|登録|取得|発行)|非会員|ゲスト|新規"
)
_ADDRESS = re.compile(r"[\w.+-]@[\w-]+(\.[\w-]+)*\.[a-z]{2,}", re.ASCII)
FACTIONS = spellings(
    genbu="genbu 玄武 玄 げんぶ ゲンブ",
    seiryu="seiryu seiryuu seiryū 青龍 青竜 青 せいりゅう セイリュウ",
    suzaku="suzaku 朱雀 朱 すざく スザク",
    byakko="byakko 白虎 白 びゃっこ ビャッコ",
)
ALSO_NICKNAMES = ("player", "プレイヤー", "プレーヤー")
"""Headings that someone in the middle of a plain list may well be called."""

# A form's questions, such as 希望する勢力 or "What is your name?".
_QUESTIONS = {
    "name": re.compile(r"(名前|氏名|ネーム|プレイヤー名|yourname|playername)($|[をは?*])"),
    "faction": re.compile("勢力|陣営|faction"),
}
_SERIAL = re.compile(r"[1-9]\d{0,3}")
_REMARK = re.compile(r"\([^)]*\)|【[^】]*】")


class Layout(NamedTuple):
    """Where a list keeps what. Columns count from 0, and rows from 1 as in a spreadsheet."""

    header_row: int | None
    name: int
    faction: int | None
    rest_of_name: int | None = None
    member_id: int | None = None
    status: int | None = None


class Guess(NamedTuple):
    """The likeliest layout, and the reason if it may be wrong."""

    layout: Layout
    doubt: str = ""


def guess_layout(rows: Filled) -> Guess:
    """Guess by the first header with both columns, else with a name column, else by the cells."""
    headers = [
        found for index in range(len(rows[:MAX_TITLE_ROWS])) if (found := _header(rows, index))
    ]
    if headers:
        return max(headers, key=lambda each: each.layout.faction is not None)
    number, first = rows[0]
    if any(HEADERS.get(key(cell)) == "faction" for cell in first):
        return Guess(Layout(number, 0, None), _("no column is headed name (名前)"))
    if all(may_be_faction(cells[0]) for _number, cells in rows) and not all(
        may_be_faction(cell) for _number, cells in rows for cell in cells[1:2]
    ):
        return Guess(Layout(None, 1, 0))
    return Guess(Layout(None, 0, 1 if any(any(cells[1:]) for _number, cells in rows) else None))


def is_name_heading(cells: list[str]) -> bool:
    """Whether a row holds only a word such as Name or 名前."""
    filled = [*filter(None, cells)]
    return len(filled) == 1 and HEADERS.get(key(filled[0])) == "name"


def may_be_faction(cell: str) -> bool:
    return not cell or key(cell) in NO_FACTION or faction_in(cell) is not None


def faction_in(cell: str) -> str | None:
    """The faction that a cell names, with or without a remark, as in 玄武 (Genbu)."""
    return FACTIONS.get(_REMARK.sub("", key(cell)))


def holds_an_address(cell: str) -> bool:
    """Whether there is an e-mail address in a cell, whatever its width."""
    return bool(_ADDRESS.search(unicodedata.normalize("NFKC", cell[:200]).lower()))


def is_no_id(cell: str) -> bool:
    """Whether a cell of the members' IDs is empty, or only says that there is none."""
    return bool(_NO_ID.fullmatch(key(cell)))


def _values(rows: Filled, column: int) -> list[str]:
    return [cell for _number, cells in rows for cell in cells[column : column + 1] if cell]


def _holds_a_faction(rows: Filled, column: int) -> bool:
    """Whether a column names any faction, as a column such as 勢力ポイント does not."""
    return any(faction_in(cell) or key(cell) in NO_FACTION for cell in _values(rows, column))


def _heading(cell: str) -> str:
    """A heading without its remark, unless that names a part of a name, as in 氏名（姓）."""
    plain = _REMARK.sub("", key(cell))
    remark = "".join(_REMARK.findall(key(cell)))[1:-1]
    is_part = HEADERS.get(plain) == "name" and HEADERS.get(remark) in ("family", "given")
    return remark if is_part else plain


def _header(rows: Filled, index: int) -> Guess | None:
    number, cells = rows[index]
    keys = [_heading(cell) if cell else "" for cell in cells]
    filled = list(filter(None, keys))
    if any(each in FACTIONS for each in filled):
        return None
    follows_a_row = index > 0 and rows[index - 1][0] == number - 1
    if len(filled) == 1 and filled[0] in ALSO_NICKNAMES and follows_a_row:
        return None
    found: dict[str, list[int]] = {}
    for meaning, question in _QUESTIONS.items():
        found[meaning] = [n for n, each in enumerate(keys) if HEADERS.get(each) == meaning]
        if not found[meaning] and len(filled) > 1:  # a lone cell may be a title or a name
            found[meaning] = [n for n, each in enumerate(keys) if question.search(each)]
    headed = {HEADERS.get(each): n for n, each in reversed([*enumerate(keys)])}
    below = rows[index + 1 : index + 1 + MAX_TITLE_ROWS]
    names, factions = found["name"], [n for n in found["faction"] if n not in found["name"]]
    names = [n for n in names if not any(map(holds_an_address, _values(below, n)))] or names
    parts = sorted(n for kind, n in headed.items() if kind in ("family", "given"))
    if [keys[n] for n in names] == ["name"] and "family" in headed and "given" not in headed:
        names, parts = [], sorted([*parts, *names])  # Name, Surname
    rest = None
    if len(parts) == 2 and not any(keys[n] in HEADERS for n in names):
        names, rest = parts[:1], parts[1]
    elif len(filled) > 1 and not names:
        names = parts
    if not names:
        return None
    factions = [n for n in factions if keys[n] in HEADERS or _holds_a_faction(below, n)]
    if len(names) > 1:  # the plain heading before one with a remark, such as 氏名（ふりがな）
        names = [n for n in names if key(cells[n]) == keys[n]] or names
    # A form numbers its answers under "ID", and next week's first answer is someone else's.
    ids = [n for n, each in enumerate(keys) if HEADERS.get(each) == "member_id"]
    ids = [n for n in ids if keys[n] != "id" or not all(map(_SERIAL.fullmatch, _values(below, n)))]
    member_id = max(ids, key=lambda n: keys[n] != "id", default=None)
    others = (n for n in range(len(keys)) if keys[n] and keys[n] not in HEADERS and n not in names)
    telling = (n for n in others if any(map(is_plain_absence, _values(rows[index + 1 :], n))))
    status = headed["status"] if "status" in headed else next(telling, None)
    layout = Layout(number, names[0], next(iter(factions), None), rest, member_id, status)
    if len(names) > 1 or len(factions) > 1:
        return Guess(layout, two_columns("name" if len(names) > 1 else "faction"))
    return Guess(layout)
