"""Statuses, IDs and names, as shops' own lists word them."""

import pytest

from kaitenban.userfiles.players import parse_players, preview_players
from kaitenban.userfiles.text import Unreadable

STATUSES = {
    ("skipped", False): "×|欠|いいえ|不可|参加しない|参加できません|Not coming|No show|Rejected|"
    "Can't go|Wait list|キャンセル待ち|補欠|落選",
    ("new", False): "|○|出席|参加|Confirmed|Checked in|支払い済み|キャンセル待ちから繰り上げ",
    ("new", True): "Awaiting payment|支払い待ち|入金待ち|Unpaid|未定|Maybe|△|未参加",
}


@pytest.mark.parametrize(
    ("status", "expected"), [(s, to) for to, each in STATUSES.items() for s in each.split("|")]
)
def test_a_status_is_followed_or_doubted(status, expected):
    row = preview_players(f"名前,出欠\nYui,{status}").rows[1]
    assert (row.status, row.doubtful) == expected


def test_with_nobody_to_ask_an_unknown_status_is_refused_by_name():
    with pytest.raises(Unreadable, match="'Maybe' does not say whether they are coming"):
        parse_players("name,status\nYui,Maybe")


@pytest.mark.parametrize("heading", ["状況", "参加区分", "キャンセル"])
def test_a_column_that_holds_a_cancellation_is_the_status(heading):
    assert [each.name for each in parse_players(f"名前,{heading}\nA,キャンセル\nB,")] == ["B"]


@pytest.mark.parametrize("none", ["なし", "-", "N/A", "0", "非会員"])
def test_a_word_for_no_id_is_no_id(none):
    found = parse_players(f"会員番号,名前\n{none},A\n{none},B")
    assert [(each.name, each.id) for each in found] == [("A", None), ("B", None)]


def test_a_repeated_id_is_named():
    with pytest.raises(Unreadable, match="the ID '900001' is already in row 2"):
        parse_players("会員番号,名前\n900001,A\n900001,B")


@pytest.mark.parametrize(
    "header", ["氏名（姓）,氏名（名）", "お名前（姓）,お名前（名）", "Name,Surname"]
)
def test_a_name_in_two_columns_is_joined(header):
    assert [each.name for each in parse_players(f"{header}\nA,B\nA,C")] == ["A B", "A C"]


@pytest.mark.parametrize("name", ["Aoi <a@example.org>", "Ren (b@example.org)", "ｃ＠example.org"])
def test_no_name_holds_an_e_mail_address(name):
    with pytest.raises(Unreadable, match="e-mail address"):
        parse_players(f"name\nあおい@東京\n{name}")
