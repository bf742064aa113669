import re
import string
import tomllib

import polib
import pytest
from fontTools.ttLib import TTFont

from kaitenban.userfiles.players import parse_players
from kaitenban.userfiles.text import Unreadable
from kaitenban_ui.language import ASSETS, language, ngettext, system_language
from kaitenban_ui.screens.toolkit.wrapping import shorten, wrap
from kaitenban_ui.views.table import kana
from tests.catalogue import messages_in_use

CATALOGUE = polib.pofile(str(ASSETS / "ja.po"))
JAPANESE = {entry.msgid: entry.msgstr_plural.get(0, entry.msgstr) for entry in CATALOGUE}
NEVER_ONE = {
    "a member's ID is one line of at most {n} characters",
    "Cut out the {n} pieces along their outlines.",
    "A name can have at most {n} characters.",
    "A deck can have one phenomenon for every {n} planes.",
    "JPEG, PNG or WebP, up to {mb} MB and {n} pixels a side.",
    "Roll at least {n} times",
    "it is over the limit of {n} pixels a side",
    "it is over the limit of {n} megapixels for its format; make it smaller",
    "that is over the limit of {n} cards",
    "{least} to {most} cards, with at most one phenomenon for every {n} planes. "
    "A card needs only a name.",
    "The request is over the limit of {n} bytes.",
    "that is over the limit of {n} players",
    "{n} counts a revolution.",
    "{n} pinned cards leave the table.",
    "{n} players out",
}


def fields(message):
    return {field for _, field, _, _ in string.Formatter().parse(message) if field}


def test_every_message_has_its_japanese():
    assert set(JAPANESE) == messages_in_use()
    for entry in CATALOGUE:
        english, japanese = entry.msgid_plural or entry.msgid, JAPANESE[entry.msgid]
        assert japanese
        assert fields(japanese) == fields(english) >= fields(entry.msgid), english


def test_a_message_with_a_count_has_a_singular():
    counted = re.compile(r"\(s\)|\{(n|count)\} (?!(is|has|was)\b)([a-z]+ )?[a-z]+s\b")
    with_plural = {entry.msgid for entry in CATALOGUE if entry.msgid_plural}
    assert set(filter(counted.search, messages_in_use())) - with_plural - NEVER_ONE == set()


@pytest.mark.parametrize(
    ("code", "expected"),
    [("en", ["0 shields", "1 shield", "2 shields"]), ("ja", [f"シールド{n}枚" for n in range(3)])],
)
def test_plurals(code, expected):
    language.set(code)
    assert [ngettext("{n} shield", "{n} shields", n) for n in range(3)] == expected


def test_both_languages_have_the_same_help_pages():
    english, japanese = (
        tomllib.loads((ASSETS / f"help.{code}.toml").read_text(encoding="utf-8"))["page"]
        for code in ("en", "ja")
    )
    assert [page["text"].count("[H]") for page in english] == [
        page["text"].count("[H]") for page in japanese
    ]


@pytest.mark.parametrize("font", sorted(ASSETS.glob("*.ttf")), ids=lambda path: path.stem)
def test_the_font_has_every_character_that_we_write(font):
    files = [path for kind in ("py", "po", "toml") for path in ASSETS.parent.rglob(f"*.{kind}")]
    written = {each for path in files for each in path.read_text(encoding="utf-8")} - {"\n"}
    with TTFont(font) as face:
        assert written - set(map(chr, face.getBestCmap())) == set()


def test_the_language_follows_the_locale(monkeypatch):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    assert system_language() == "ja"


@pytest.mark.parametrize(
    ("text", "modifier", "expected"),
    [
        ("か", "゛", "が"),
        ("が", "゛", "か"),
        ("バ", "゜", "パ"),
        ("あ", "゛", "あ"),
        ("ッ", "小", "ツ"),
    ],
)
def test_kana_marks(text, modifier, expected):
    assert kana.modify(text, modifier) == expected


def test_no_line_starts_with_closing_punctuation():
    assert wrap("回します。「次」へ", lambda line: len(line) <= 4) == ["回しま", "す。", "「次」へ"]


@pytest.mark.parametrize(
    ("width", "lines"),
    [
        (18, ["続けて間違えたため、", "5分お待ちください。"]),
        (12, ["カードは場から", "取り除きます[H]。"]),
        (30, ["Genbu beats the keeper.", "Genbu earns 5."]),
        (8, ["そのとき", "S・トリガーを"]),
        (13, ["Maximiliana", "→ Aoi"]),
    ],
)
def test_lines_break_between_phrases(width, lines):
    text = (" " if lines[0].isascii() else "").join(lines)
    assert wrap(text, lambda line: len(line) <= width) == lines


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("蓮\n蓮", "2行目：「蓮」は1行目にもあります。"),
        ("名前,氏名\n蓮,蓮", "1行目：「名前」にあたる見出しの列が2つあります。"),
        ("名前\n" + "あ" * 41, "2行目：.*40文字"),
    ],
)
def test_a_players_list_is_refused_in_the_readers_language(text, reason):
    language.set("ja")
    with pytest.raises(Unreadable, match=reason):
        parse_players(text.encode())


def test_a_name_loses_the_marks_that_the_font_would_draw_as_boxes():
    from kaitenban_ui.display.kivy.pen import KivyPen
    from kaitenban_ui.screens.toolkit.text import fit

    name = "\U00020bb7田 葛\U000e0100西 ♥\ufe0f"
    assert fit(KivyPen.measure, name, (400, 20), 20, 20, True).lines == ("吉田 葛西 ♥",)


def test_a_name_that_is_cut_keeps_what_fits_of_its_second_word():
    name, fits = "Aoi Takahashi", lambda line: len(line) <= 10
    assert shorten(name, wrap(name, fits), 1, fits) == ["Aoi Takah…"]
