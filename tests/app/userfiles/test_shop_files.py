"""The lists, workbooks and decks that shops really have."""

import io
import zipfile

import openpyxl
import pytest

from kaitenban.club.reader import read_club
from kaitenban.userfiles.planes import PictureFiles, parse_deck
from kaitenban.userfiles.players import parse_players, preview_players
from kaitenban.userfiles.sheets import STRICT_NAMESPACES
from kaitenban.userfiles.text import Unreadable
from tests.rig import play, run


@pytest.mark.parametrize(
    ("text", "players"),
    [
        (
            "名前,状態\nゆい,参加\nれん,キャンセル\nそら,キャンセル待ち\nれん,参加\n",
            ["ゆい", "れん"],
        ),
        ("Name,Status\nYui,Attending\nRen,Not Attending\nSora,Waitlisted\n", ["Yui"]),
        ("Order,First name,Last name\n1,Yui,Mori\n2,Yui,Hara\n", ["Yui Mori", "Yui Hara"]),
        ("姓,名,ニックネーム\n森,ゆい,ゆいぴ\n", ["ゆいぴ"]),
        ("姓,名\n森,ゆい\n", ["森 ゆい"]),
        ("Username,Name\nyui@example.org,Yui\n", ["Yui"]),
        ("name,faction\nYui,Any\nRen,おまかせ\nSora,青龍（せいりゅう）\n", ["Yui", "Ren", "Sora"]),
        ("Yui Any\nY@kuza.z\n", ["Yui Any", "Y@kuza.z"]),
    ],
)
def test_who_is_on_a_list(text, players):
    assert [each.name for each in parse_players(text.encode("utf-8-sig"))] == players


def test_an_address_is_never_a_name_and_each_skipped_row_says_why():
    rows = preview_players("name,status\nyui@example.org,\nRen,補欠\nSora,cancelled\n").rows[1:]
    assert [each.status for each in rows] == ["skipped"] * 3
    assert [each.reason[:11] for each in rows] == ["that is an ", "they are on", "they have c"]


def test_a_forms_answer_number_is_no_members_id():
    assert [each.id for each in parse_players("ID,Name\n1,Yui\n2,Ren\n")] == [None, None]
    assert [each.id for each in parse_players("会員番号,名前\n1,ゆい\n００２,ゆい\n")] == [
        "1",
        "002",
    ]
    with pytest.raises(Unreadable, match="already in row 2"):
        parse_players("会員番号,名前\n1,ゆい\n1,れん\n")


def test_an_id_finds_the_person_under_a_new_name_and_returns_in_the_export(tmp_path):
    def week(*members):
        report = {"do": "report", "round": 1, "table": 1, "places": [1, 2]}
        arrivals = [{"name": name, "id": member} for name, member in members]
        steps = ({"do": "enter", "players": arrivals}, {"do": "seat"}, report, {"do": "close"})
        play({"do": "event", "rounds": 1}, *steps, options=["--data", tmp_path / "event"])

    week(("ゆい", "A-1"), ("ゆい", "A-2"))
    week(("Yui the Bold", "A-2"), ("ゆい", "=A-3"))
    games = {each.name: each.score.games for each in read_club(tmp_path).people}
    assert games == {"ゆい": 1, "Yui the Bold": 2, "ゆい (3)": 1}
    assert run("export", tmp_path / "out", "--data", tmp_path, "--event").returncode == 0
    again = parse_players((tmp_path / "out/players.csv").read_bytes())
    assert [each.id for each in again] == ["A-2", "=A-3"]


def workbook(change):
    book, saved, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in (["name"], ["Yui"]):
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return changed.getvalue()


def test_a_strict_workbook_opens_and_others_say_how_to_save_them():
    def strict(_name, content):
        for theirs, usual in STRICT_NAMESPACES.items():
            content = content.replace(usual, theirs)
        return content

    assert [each.name for each in parse_players(workbook(strict))] == ["Yui"]
    with zipfile.ZipFile(ods := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    broken = workbook(lambda name, content: content[:40] if "styles" in name else content)
    for content in (ods.getvalue(), broken):
        with pytest.raises(Unreadable, match=r"as \.xlsx or CSV$"):
            parse_players(content)


def deck(text):
    return parse_deck(text, "Deck", PictureFiles({}, bool))


def test_a_public_card_list_gives_kinds_texts_and_chaos():
    text = 'name,type_line,oracle_text\nReef,Plane — Sea,"Draw.\nWhenever chaos ensues, dig."\n'
    reef, squall = deck(text + "Squall,Phenomenon,Discard.\n").rows
    assert (reef.text, reef.chaos, reef.phenomenon) == ("Draw.", "Whenever chaos ensues, dig.", 0)
    assert (squall.phenomenon, squall.problem) == (True, "")


def test_a_title_above_a_list_of_names_is_no_card_and_that_is_said():
    read = deck("My worlds\n\nReef\nDune\nPeak\n")
    assert ([each.name for each in read.rows], "My worlds" in read.notes[-1]) == (
        ["Reef", "Dune", "Peak"],
        True,
    )
    assert len(deck("Reef\n\nDune\n\nPeak\n").rows) == 3


def test_a_game_draws_forty_from_a_large_deck_with_no_more_phenomena_than_a_deck_may_have(game):
    cards = [{"name": f"Card {n}", "phenomenon": n < 20} for n in range(100)]
    seen = set()
    for shuffle in (False, True, True):
        game.sit(planes={"deck": cards, "shuffle": shuffle})
        drawn = game.session.game.match.planes.deck
        assert len(drawn) == 40
        assert sum(each.phenomenon for each in drawn) <= 8
        seen.update(drawn)
    assert len(seen) > 50
