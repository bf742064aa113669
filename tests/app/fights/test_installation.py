"""Reading an installation as people keep them, and matching a roster to it."""

import io
import zipfile

import pytest

from kaitenban.doctor.fighting_game import fighting_game
from kaitenban.doctor.machine import Machine
from kaitenban.fights import characters, def_files
from kaitenban.fights.catalogue import Catalogue
from kaitenban.fights.settings import Settings, load_settings
from kaitenban.system.problem import Problem
from kaitenban.userfiles.roster import read_roster
from kaitenban.userfiles.rulebook import load_rulebook
from kaitenban_engine.sugoroku.roster import Character, Rank
from tests.docs.test_docs import example
from tests.fighting_game.install import NAMES, SCRIPTS, install
from tests.rig import BOOK

DEFINITION = '[Info]\nname = "{}"\n[Files]\ncns = data.cns\n'


def read(game, roster=BOOK.roster, **settings):
    return Catalogue(game.use(game.home, **settings), game.home, roster)


def names(game):
    return {each.entry: each.name for each in read(game).state().characters}


def entries(catalogue):
    return {name: [each.entry for each in to] for name, to in catalogue.matched.items()}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("version", "files", "told", "limits"),
    [
        ("0.99", {}, "Ikemen GO 0.99", ()),
        ("1.0", {}, "Ikemen GO 1.0", ("attack",)),
        ("1.0", {"external/script/main.lua": "".join(SCRIPTS.values())}, "Ikemen GO nightly", ()),
        ("mugen1.0", {}, "MUGEN 1.0", ("attack", "clock", "tag")),
        ("mugen1.1", {}, "MUGEN 1.1", ("attack", "clock", "tag", "result")),
        ("mugen1.1", {"mugen.log": "M.U.G.E.N ver 1.0.0 (2011.01.18)"}, "MUGEN 1.0", None),
        (
            "mugen1.0",
            {"readme.txt": "A pack of 2011.01.18"},
            "unknown",
            ("attack", "clock", "tag", "result"),
        ),
    ],
)
def test_the_version_is_told_without_running_it(tmp_path, version, files, told, limits):
    game = install(tmp_path, version, names=["Aoi"])
    for name, content in files.items():
        game.write(name, content)
    state = read(game).state()
    assert (state.version, game.calls) == (told, [])
    assert limits in (None, state.limits)


@pytest.mark.parametrize(
    ("version", "name", "settings"),
    [
        ("0.99", "save/config.json", '\ufeff{"Motif": "data\\\\Big\\\\system.def"}'),
        ("1.0", "save/config.ini", "[Config]\nMotif = data/big/system.def\n"),
        (
            "mugen1.0",
            "data/mugen.cfg",
            "[options]\n;motif = old.def\nMotif = data\\BIG\\system.def",
        ),
    ],
)
def test_the_settings_lead_to_the_motif_and_it_to_the_list(tmp_path, version, name, settings):
    game = install(tmp_path, version, names=["Aoi", "Beni"])
    game.write(name, settings)
    game.write("data/big/system.def", "[Files]\nselect = mine.def ;beside it\n")
    game.write("data/big/Mine.def", "[Characters]\nc1\n")
    game.write("data/mine.def", "[Characters]\nc0\n")
    assert names(game) == {"c1": "Beni"}


def test_an_untidy_select_def(tmp_path):
    game = install(tmp_path, "1.0", names=["Aoi", "Beni", "Chiyo"])
    game.write("chars/表/ソ.def", DEFINITION.format("表のソラ").encode("cp932"))
    game.write("chars/Two Words/ALT.DEF", "\ufeff" + DEFINITION.format("Dai"))
    game.write("chars/表/data.cns", "")
    game.write("chars/Two Words/data.cns", "")
    game.write("stages/dojo.def", "[Info]\nname = Dojo\n")
    select = (
        b"\xef\xbb\xbf[ characters ] ;Caf\xe9\r\n;c2\r\n  c0 , stages/dojo.def, order=2\r\n"
        b"RandomSelect\rskipslot\ndummyslot\nslot = {\nC1;alone\n}\nc0/c0.def\nchars/c0/c0.def\n"
        + "表\\ソ.def ;表示\n\u3000\n".encode("cp932")
        + b"two words\\alt\ngone\nstages/dojo.def\n, x\nempty\n-\n== gap ==\n"
        + b"[ExtraStages]\nc2\n"
    )
    game.write("data/select.def", select)
    expected = {"c0": "Aoi", "C1": "Beni", "表/ソ.def": "表のソラ", "two words/alt": "Dai"}
    assert names(game) == expected
    assert read(game).state().skipped == ("gone", "stages/dojo.def")


@pytest.mark.parametrize("encoding", ["cp932", "utf-8", "utf-8-sig"])
def test_a_lone_japanese_name_in_an_ascii_file_is_read_whole(encoding):
    for name in (*NAMES, "表", "ソ", "ｶﾝﾌｰﾏﾝ", "★☆神★☆", "ＫＦＭ"):
        data = f"\n{DEFINITION.format(name)}".encode(encoding)
        assert def_files.value(data, "info", "name") == name


@pytest.mark.parametrize(
    ("info", "name"),
    [
        (b'NAME="inner"\nDisplayName = "Aoi" ;shown\ndisplayname = "second"', "Aoi"),
        (b'name = "Aoi"\ndisplayname = ""\nauthor = "Jos\xe9"', "Aoi"),
        (b'name = "Jos\xe9"', "c0"),
        ('name = Aoi\n[ja.Info]\ndisplayname = "葵"'.encode(), "葵"),
        (b'name = "A\x07\to' + b"i" * 99 + b'"', "A o" + "i" * 37),
    ],
)
def test_a_character_is_named_as_its_def_says(tmp_path, info, name):
    game = install(tmp_path, "1.0", names=["x"])
    game.write("chars/c0/c0.def", b"[INFO]\n" + info + b"\n[files]\ncns=data.cns")
    assert names(game) == {"c0": name}


@pytest.mark.parametrize(
    ("version", "usable"),
    [("0.99", []), ("1.0", ["aoi.zip"]), ("mugen1.1", ["aoi.zip", "aoi.zip:alt.def"])],
)
def test_zips_are_read_where_the_version_takes_them(tmp_path, version, usable):
    game = install(tmp_path, version, names=["Beni"])
    files = {"Aoi/AOI.def": DEFINITION.format("Aoi"), "Aoi/alt.def": DEFINITION.format("Alt")}
    game.write("chars/aoi.zip", zipped(files | {"Aoi/data.cns": "[Data]\nlife = 850.5 ;low"}))
    game.write("chars/huge.zip", zipped({"huge.def": DEFINITION + " " * def_files.MAX_BYTES}))
    game.write("chars/cut.zip", zipped(files)[:-30])
    game.list(b"aoi.zip\naoi.zip:alt.def\nhuge.zip\ncut.zip")
    assert list(names(game)) == ["c0", *usable]
    assert all(characters.load(read(game).installation, each).life == 850 for each in usable)


@pytest.mark.parametrize(
    ("removed", "settings", "cause"),
    [
        ("external/script/main.lua", {}, "neither Ikemen GO nor MUGEN"),
        ("data/system.def", {}, "data/system.def is missing"),
        ("data/select.def", {}, "select.def is missing"),
        ("chars/c0/c0.def", {}, "lists no character"),
        ("Ikemen_GO_Linux", {}, "--program"),
        (None, {"program": "data/system.def"}, "not allowed to run"),
        (None, {"program": "play.bat"}, "batch file"),
        (None, {"program": "game.exe"}, "--run-with wine"),
        (None, {"retries": -1}, r"fights\.toml.*retries"),
    ],
)
def test_what_cannot_be_used_is_named_and_doctor_agrees(tmp_path, removed, settings, cause):
    game = install(tmp_path, "1.0", names=["Aoi"])
    game.write("play.bat", "")
    game.write("game.exe", "")
    if removed:
        (game.folder / removed).unlink()
    with pytest.raises(Problem, match=cause) as raised:
        read(game, **settings)
    (finding,) = fighting_game(Machine(), tmp_path / "config.toml")
    assert finding[:2] == ("FAULT", str(raised.value))


def test_doctor_names_broken_characters_but_its_report_does_not(tmp_path):
    desktop, config = Machine(environment={"DISPLAY": ":0"}), tmp_path / "config.toml"
    assert list(fighting_game(desktop, config)) == []
    game = install(tmp_path, "0.99", names=["Aoi", "Beni"])
    game.use(tmp_path, matches={"Mika": ("left",)})
    game.list(b"gone")
    (game.folder / "chars/c1/data.cns").unlink()
    found, broken, lost = fighting_game(desktop, config)
    assert found.public == "Ikemen GO 0.99, with 1 character(s)."
    assert broken.text.endswith("cannot be used: c1, gone.")
    assert "Mika" in lost.text and "Mika" not in lost.public


def test_names_match_whatever_their_width_or_kana_and_namesakes_wait_for_a_choice(tmp_path):
    game = install(tmp_path, "1.0", names=["ｱｵｲ", "BENI", "Ryu", "Ryu", "Cup", "Teapot"])
    rows = [("あおい", "B"), ("紅", "A", "Beni"), ("Ryu", "B"), ("Teapot＆Cup", "D"), ("Nao", "C")]
    roster = tuple(Character(row[0], Rank(row[1]), english="".join(row[2:])) for row in rows)
    catalogue = read(game, roster)
    by_name = {"あおい": ["c0"], "紅": ["c1"], "Teapot＆Cup": ["c5", "c4"], "": ["c0"]}
    assert entries(catalogue) == by_name
    catalogue.match("Ryu", ("Ryu (c3)",))
    catalogue.match("紅", ("c4",))
    catalogue.match("紅", ())
    catalogue.match_the_rest()
    assert entries(read(game, roster)) == by_name | {"Ryu": ["c3"], "Nao": ["c2"]}
    with pytest.raises(Problem, match="has no one character"):
        catalogue.match("Nao", (str(game.folder / "chars/c0/c0.def"),))
    (game.folder / "chars/c3/c3.def").unlink()
    assert "Ryu" not in read(game, roster).matched  # and not the other Ryu


@pytest.mark.parametrize("extra", [0, 40])
def test_a_roster_made_of_any_installation_loads_and_is_wholly_matched(tmp_path, extra):
    odd = ["=SUM(1)", "#NAME?", "Ryu", "Ryu", "Aoi, the First", "-"]
    game = install(tmp_path, "1.0", names=odd + [f"Fighter {n}" for n in range(extra)])
    file = read(game).save_roster()
    roster = load_rulebook(roster=file).roster
    assert roster == read_roster(file)  # so no role is filled from the default roster
    assert [each.name for each in roster[:5]] == ["SUM(1)", "NAME?", "Ryu (c2)", "Ryu (c3)", odd[4]]
    matched, count = entries(read(game, roster)), len(odd) + extra
    assert [matched[each.name] for each in roster] == [
        [f"c{n % count}"] for n in range(len(roster))
    ]
    with pytest.raises(Problem, match="already there"):
        read(game).save_roster(file)


@pytest.mark.parametrize("page", ["fights.md", "ja/fights.md"])
def test_the_settings_shown_are_the_defaults(tmp_path, page):
    assert load_settings(example(page, tmp_path)) == Settings("/games/Ikemen_GO")


def test_no_entry_is_lost_to_brackets_or_to_another_encoding(tmp_path):
    game = install(tmp_path, "1.0", names=["Aoi"])
    game.add("[KOF]Beni[AI]", "Beni")
    game.add("chiyo", "Chiyo", encoding="cp1252", entry="chiyo, stages/Café .def")
    game.list("José".encode("cp1252"))
    assert list(names(game).values()) == ["Aoi", "Beni", "Chiyo"]
    assert read(game).state().skipped == (r"Jos\xe9",)


def test_a_character_that_could_never_fight_is_kept_out_of_a_new_roster(tmp_path):
    game = install(tmp_path, "1.0", names=["Aoi", "Beni"])
    (game.folder / "chars/c0/data.cns").unlink()
    assert (names(game), read(game).state().skipped) == ({"c1": "Beni"}, ("c0",))


def test_ikemen_1_0_that_has_never_been_run_has_its_own_motif(tmp_path):
    game = install(tmp_path, "1.0", names=["Aoi", "Beni"])
    game.write("data/ikemen1/system.def", "[Files]\nselect = select.def\n")
    game.write("data/ikemen1/select.def", "[Characters]\nc1\n")
    assert names(game) == {"c1": "Beni"}


def test_a_setting_added_at_the_end_of_the_file_is_told_where_to_go(tmp_path):
    file = tmp_path / "fights.toml"
    file.write_text('folder = "/game"\n[matches]\nAoi = ["aoi"]\nretries = 5\n')
    with pytest.raises(Problem, match=r"retries above \[matches\]"):
        load_settings(file)
