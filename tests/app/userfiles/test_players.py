import io

import openpyxl
import pytest

from kaitenban.userfiles.players import parse_players
from kaitenban.userfiles.sheets import Unreadable

THREE = [("髙橋", "genbu"), ("Aoi", None), ("007", "suzaku")]


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "名前,勢力\r\n髙橋,玄武\r\nAoi,\r\n007,朱雀\r\n".encode("cp932"),
        "Player\n\nNo.;Name;Faction\n1;髙橋;GENBU\n;;\n2;Aoi\n3;007;Suzaku".encode("utf-8-sig"),
        "髙橋\tげんぶ\nAoi\n007\t朱".encode("utf-16"),
        "髙橋、玄武\n\nAoi\n007、朱雀".encode(),
        "sep=;\n髙橋;玄武\nAoi;\n007;朱雀".encode(),
        "```csv\n髙橋,玄武\nAoi\n007,朱雀\n```\n".encode(),
        "玄武,髙橋\n,Aoi\n朱雀,007".encode(),
        "参加者,勢力\n髙橋,玄武\nAoi\n007,朱雀".encode(),
        workbook(
            ["冬の大会"], ["陣営", "ニックネーム"], ["玄武", "髙橋"], [None, "Aoi"], ["朱雀", "007"]
        ),
    ],
    ids=["cp932", "title", "tabs", "typed", "hint", "chat", "swapped", "参加者", "xlsx"],
)
def test_lists_as_people_save_them(data):
    assert [(each.name, each.faction) for each in parse_players(data)] == THREE


@pytest.mark.parametrize(
    "text", ["Aoi\n\n#1\n\n白", "Players\nAoi\n#1\n白", "Cup\n\nname\nAoi\n#1\n白"]
)
def test_names_alone(text):
    assert [each.name for each in parse_players(text.encode())] == ["Aoi", "#1", "白"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no players"),
        ("Aoi\nRen\nＡｏｉ", "row 3: 'Ａｏｉ' is already in row 1"),
        ("Smith, John", "row 1: 'John' is not a faction"),
        ("Aoi, Ren, Mika", "row 1: it has too many cells"),
        ("冬の大会\n\nAoi\nRen", "row 1: '冬の大会' may be a title"),
        ("# Exported today\nAoi", "row 1: '# Exported today' may be a title"),
        ("勢力\n玄武\n朱雀", "row 1: no column is headed name"),
        ("name\n" + "x" * 41, "row 2: A name can have at most 40"),
        ("\n".join(map(str, range(401))), "over the limit of 400"),
    ],
    ids=range(9),
)
def test_anything_ambiguous_is_refused_with_its_row(text, cause):
    with pytest.raises(Unreadable, match=cause):
        parse_players(text.encode())


def test_a_row_with_another_separator_is_not_taken_for_one_name():
    with pytest.raises(Unreadable, match=r"row 2.*separator"):
        parse_players("Aoi, Genbu\n蓮、玄武\nMika, Suzaku".encode())
