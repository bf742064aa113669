"""No screen keeps English words once the language is Japanese."""

import re
from functools import cache

import polib

from kaitenban_engine import commands as do
from kaitenban_ui.language import ASSETS, language
from tests.classic import advance_to, begin
from tests.rig import BOOK, NAMES


@cache
def english_wording():
    """Matches a text that is a message in English, or a default character's English name."""
    messages = [each.msgid for each in polib.pofile(ASSETS / "ja.po") if each.msgid != each.msgstr]
    literals = (
        re.split(r"\{.*?\}", each) for each in [*messages, *(c.english for c in BOOK.roster)]
    )
    worded = (each for each in literals if re.search("[a-z]{3}", "".join(each)))
    return re.compile("|".join("[ -~]*".join(map(re.escape, each)) for each in worded))


def english_in(pen):
    return [text for text in pen.texts if english_wording().fullmatch(text)]


def drawn_in(chosen, screen):
    """With no tap and no time passing, so that a tour can go on afterwards."""
    from tests.ui.sideways import drawn_for

    screen.context.prefer(language=chosen)
    screen.table.host.step()
    language.set(chosen)
    screen.screens.catch_up()
    return drawn_for(screen.screens, side=0)


def test_every_screen_is_worded_afresh_when_the_language_changes(table, screen):
    """A dialog is left out, as it covers the language button."""
    from tests.ui.tour import tour

    left = {}
    for stop in tour(screen, table, "en", NAMES[:4]):
        if not screen.context.navigation.dialog:
            left[stop] = english_in(drawn_in("ja", screen))
            drawn_in("en", screen)
    assert "siege" in left
    assert {stop: texts for stop, texts in left.items() if texts} == {}


def test_a_window_that_opens_on_a_fight_is_all_in_the_chosen_language(table, screen):
    screen.context.prefer(language="ja")
    begin(table, "simulated")
    advance_to(table, lambda encounter: encounter.kind == "siege")
    table.send(do.Advance())
    screen.close()
    language.set("en")  # the system's, until the first frame
    screen.open()
    assert ("籠城" in screen.text, english_in(screen.stage.pen)) == (True, [])


def test_a_dismissed_notice_stays_away_when_the_language_changes(table, screen):
    table.sit()
    table.send(do.Pin("Mist Rias", 1), do.Eliminate((1,)))
    screen.tap("OK")
    assert screen.context.navigation.notice is None
    screen.tap("menu", "日本語")
    assert (screen.context.language, screen.context.navigation.notice) == ("ja", None)
