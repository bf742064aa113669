import io
import json
import struct
import subprocess
import sys
import tracemalloc
import zipfile
from collections import Counter
from datetime import date

import openpyxl
import pytest

from kaitenban.system.problem import Problem
from kaitenban.userfiles.roster import read_roster
from kaitenban.userfiles.rulebook import load_rulebook
from kaitenban_ui.language import language
from tests.rig import BOOK, run

ROWS = [
    ["名前", "ランク", "役職"],
    ["髙橋①, Jr.", "Ｂ＋", ""],
    ["ｿﾗ", "a", "キーパー"],
    ["007", "D", "Guest"],
]
READ = [("髙橋①, Jr.", "B+", "independent"), ("ｿﾗ", "A", "keeper"), ("007", "D", "guest")]


def text(separator=",", rows=ROWS):
    quoted = ([f'"{cell}"' if separator in cell else cell for cell in row] for row in rows)
    return "".join(separator.join(row) + "\r\n" for row in quoted)


def workbook(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def padded(before, xml, compression=zipfile.ZIP_DEFLATED):
    """A good workbook with more XML in it."""
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(ROWS))) as good,
        zipfile.ZipFile(saved, "w", compression) as archive,
    ):
        for name in good.namelist():
            archive.writestr(name, good.read(name).replace(before, xml + before))
    return saved.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "roster"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [(each.name, each.rank, each.role) for each in read_roster(path)]

    return read


SAVED = {
    **{name: text().encode(name) for name in ("utf-8", "utf-8-sig", "cp932", "utf-16")},
    "unicode text": text("\t").encode("utf-16"),
    "semicolons": text(";"),
    "bars": text("|"),
    "copied from a chat": f"```csv\n{text()}```\n",
    "last row formatted": padded(b"</sheetData>", b'<row r="1048576"><c r="XFD1048576"/></row>'),
    "old mac": text().replace("\r\n", "\r"),
    "title and gaps": "名簿, 2026\r\n,,\r\n" + text().replace("\r\n", "\r\n,,\r\n"),
    "english": text(rows=[["NAME", " Rank ", "Ｒｏｌｅ"], *ROWS[1:]]),
    "other columns": text(rows=[["x", role, rank, name] for name, rank, role in ROWS]),
    "xlsx": workbook([["メモ"]], [["名簿"], [], *([None, *row] for row in ROWS)]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_as_it_is_really_saved(read, way):
    assert read(SAVED[way]) == READ


def test_western_accents_are_not_taken_for_kanji(read):
    assert read("name,rank\nRenée,A\n".encode("cp1252"))[0][0] == "Renée"


REFUSED = {
    "no header row": "Aoi,A\n",
    "no characters": "name,rank\n",
    "row 3: the rank 'S'": "name,rank\nAoi,A\nRen,S\n",
    "row 2: the rank ''": "name,rank\nAoi\n",
    "row 2: A name cannot be empty": "name,rank\n,A\n",
    "row 2: the role 'cook'": "name,rank,role\nAoi,A,cook\n",
    "row 4: 'Aoi' is already in row 2": "name,rank\nAoi,A\n\nAoi,B\n",
    "row 2: it has too many cells": "name,rank\nAoi,A,B\n",
    "row 2: .* quotation mark": 'name,rank\n"Aoi,A\nRen,B\n',
    "row 1: two columns": "name,名前,rank\nAoi,葵,A\n",
    "row 4: there is room for only 2": "name,rank,role\na,A,boss\nb,A,boss\nc,A,boss\n",
    "this is not text": b"name,rank\n\x81\x20,A\n",
    "row 2: the name has been turned into a date": workbook([ROWS[0], [date(2020, 1, 2), "A"]]),
    "each hold a roster": workbook(ROWS, ROWS),
    "cannot be read as a workbook": workbook(ROWS)[:500],
    "'Sheet' is too large": padded(b"</sheetData>", b'<row r="999999999"/>'),
    "too large; copy": padded(b"</sheetData>", b'<row><c r="ZZZ9"/></row>' * 20_000),
    "holds too much": padded(b"</cellXfs>", b"<xf/>" * 200_000),
    "too much; copy": padded(b"</sheets>", b'<sheet name="a" sheetId="1" r:id="rId1"/>' * 5000),
    "not compressed as a workbook is": padded(b"</sheetData>", b"", zipfile.ZIP_BZIP2),
    "old .xls": b"\xd0\xcf\x11\xe0" + bytes(100),
    "5 MB": b"x" * 5_000_001,
    "10,000 characters": "name,rank\n" + "".join(f"n{n},A\n" for n in range(10_001)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_anything_doubtful_is_refused_with_its_row_and_cause(read, cause):
    with pytest.raises(Problem, match=cause):
        read(REFUSED[cause])


def test_a_part_is_not_unpacked_past_the_size_that_it_states(read):
    data = bytearray(padded(b"</Types>", b" " * 30_000_000))
    size_field = data.rindex(b"[Content_Types].xml") - 22  # in the zip's directory
    struct.pack_into("<I", data, size_field, 1000)
    tracemalloc.start()
    try:
        with pytest.raises(Problem, match="cannot be read"):
            read(bytes(data))
        assert tracemalloc.get_traced_memory()[1] < 15_000_000
    finally:
        tracemalloc.stop()


def test_roles_that_a_file_lacks_come_from_the_default_roster(tmp_path):
    (tmp_path / "own.csv").write_text(text(), encoding="utf-8")
    roster = load_rulebook(roster=tmp_path / "own.csv").roster
    roles = {"player": 4, "boss": 2, "keeper": 4, "guest": 1, "independent": 1}
    assert Counter(each.role for each in roster) == roles
    assert roster[6].name == "ｿﾗ"


def test_the_default_roster_is_complete_and_in_both_languages():
    roles = {"player": 4, "boss": 2, "keeper": 4, "guest": 11, "independent": 79}
    assert Counter(each.role for each in BOOK.roster) == roles
    assert len({each.english for each in BOOK.roster if each.english}) == 100


def test_the_command_prints_what_it_read(tmp_path):
    (tmp_path / "own.xlsx").write_bytes(workbook(ROWS))
    printed = json.loads(run("roster", tmp_path / "own.xlsx", "--json").stdout)
    assert [(each["name"], each["rank"], each["role"]) for each in printed] == READ


def test_quotes_and_apostrophes_in_a_name_are_kept(read):
    saved = 'name,rank\n"Iron" Mike,A\nO’Brien,B\n"Aoi" ,C\n'.encode("cp1252")
    assert [name for name, _, _ in read(saved)] == ['"Iron" Mike', "O’Brien", "Aoi"]


def test_a_workbook_is_read_as_it_looks(read):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["name", "rank", "role"], [7, "A", "boss"], ["Ren", "B"], ["Aoi", "C"]):
        book.active.append(row)
    book.active["A2"].number_format = "000"
    book.active.merge_cells("C2:C3")
    book.save(saved)
    expected = [("007", "A", "boss"), ("Ren", "B", "boss"), ("Aoi", "C", "independent")]
    assert read(saved.getvalue()) == expected


@pytest.mark.parametrize("header", ["name,rank", "名前,ランク"])
def test_one_short_name_in_shift_jis(read, header):
    language.set("ja")
    assert read(f"{header}\r\n翔,A\r\n".encode("cp932"))[0][0] == "翔"


@pytest.mark.parametrize("name", ["翔", "拓也", "美咲", "田中", "さくら"])
def test_one_name_in_shift_jis_among_english_ones(read, name):
    language.set("ja")
    saved = f"name,rank\r\nKen,B\r\nAlice,B\r\nBob Smith,B\r\nMax,B\r\n{name},B\r\n"
    assert read(saved.encode("cp932"))[4][0] == name


def test_the_default_roster_is_read_without_loading_the_detector():
    code = "import sys, kaitenban.userfiles.rulebook as it; it.load_rulebook(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert b"chardet" not in loaded


def test_the_command_refuses_in_the_systems_language(tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ja")
    (tmp_path / "own.csv").write_bytes("名前,ランク\n翔,S\n".encode("cp932"))
    assert "own.csv：2行目：「翔」のランク" in run("roster", tmp_path / "own.csv").stderr.decode()
