"""All the Japanese keeps to the words of its glossary."""

import re

import polib
import pytest

from kaitenban_ui.language import ASSETS

ROOT = ASSETS.parents[2]
GLOSSARY = ROOT / "docs/ja/glossary.md"
PAGES = sorted(set(GLOSSARY.parent.glob("*.md")) - {GLOSSARY})
FILES = [ASSETS / "ja.po", ASSETS / "help.ja.toml", ROOT / "README.ja.md", *PAGES]
NUMBER = r"(?:\d+|[一二三四五六七八九十]+|\{\w+\}|[nN])"


def column(heading):
    """The words under this heading, in every table of the glossary that has it."""
    words = []
    for table in re.findall(r"(?:^\|.*\n)+", GLOSSARY.read_text(encoding="utf-8"), re.MULTILINE):
        header, _rule, *rows = (
            [cell.strip() for cell in row.split("|")] for row in table.splitlines()
        )
        if heading in header:
            words += [word for row in rows for word in row[header.index(heading)].split("、")]
    return list(filter(None, words))


NOT_TO_USE = re.compile(
    "|".join(re.escape(word).replace("n", NUMBER) for word in column("使わない語"))
)
EXCEPTIONS = re.compile("|".join(map(re.escape, column("語"))))


def wrong_words(text):
    return NOT_TO_USE.findall(EXCEPTIONS.sub(" ", text))


def japanese_lines(path):
    if path.suffix == ".po":
        return [entry.msgstr_plural.get(0, entry.msgstr) for entry in polib.pofile(str(path))]
    return path.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_no_word_is_one_that_the_glossary_replaces(path):
    assert [(found, line) for line in japanese_lines(path) if (found := wrong_words(line))] == []


def test_the_glossary_forbids_none_of_its_own_words():
    assert wrong_words(" ".join(column("日本語"))) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("第{n}戦のポイントを台帳に残す", ["第{n}戦", "ポイント", "台帳"]),
        ("第12戦は無料（実物）", ["第12戦", "無料（実物）"]),
        ("親善試合のあとの試合", ["試合"]),
        ("アクセスポイントにつないで1回戦を始める", []),
    ],
)
def test_wrong_words_are_found_outside_the_exceptions(text, expected):
    assert wrong_words(text) == expected
