import pytest

from kaitenban.scoreboard import feeds
from kaitenban.system.http_client import Address
from kaitenban.web.organiser.organiser_pin import OrganiserPin
from kaitenban_engine import commands as do
from kaitenban_engine.event.scoring import Standing
from kaitenban_engine.match.state import Face
from kaitenban_ui.state.bulletin import Bulletin, Edition
from kaitenban_ui.views.event import bulletin_text, kiosk_pages
from kaitenban_ui.views.words import what_it_is
from tests.app.event.shop import Shop
from tests.rig import BOOK


def crowd(players):
    return ["寿限無" * 13, "W" * 40, *(f"Player {number}" for number in range(players - 2))]


@pytest.mark.parametrize(("language", "players"), [("ja", 15), ("en", 5), ("en", 36)])
def test_it_cycles_through_everything_and_clips_only_long_names(table, screen, language, players):
    from tests.ui.television import each_page, television

    with television(screen, table, language) as (hub, kiosk):
        seen = {}
        for stop in each_page(hub, kiosk, table, crowd(players)):
            seen[stop] = screen.text
            cut = [text for text in screen.stage.pen.cut_texts if "寿限無" not in text]
            assert [text for text in cut if "WWW" not in text] == [], stop
    kinds = {stop.split("-")[1] for stop in seen if stop.startswith("playing")}
    assert kinds == {"feature", "tables", "story", "board", "leaders", "chart", "about"} | (
        {"players"} if players > 16 else set()
    )
    listed = "".join(text for stop, text in seen.items() if stop.startswith("over-players"))
    assert all(name in listed for name in crowd(players)[2:]) == (players > 16)
    assert ("seated-seating-0" in seen) == (players > 24)
    if players == 36:
        for words in ("Next roll: 1", "No signal", "Finished", "Round 2 of 2", "192.168.10.20"):
            assert words in seen["playing-tables-0"]


def test_taps_change_nothing_without_the_pin(table, screen):
    from tests.ui.television import television

    pin = OrganiserPin(table.folder).reset()
    with television(screen, table) as (hub, kiosk):
        screen.tap("anywhere", *pin[:5], "Done")
        assert "not the PIN" in screen.text
        assert screen.stage.find("Quit") is None
        screen.tap(*pin, "Done", "日本語", "アプリを終了")
        assert (kiosk.language, screen.stop.is_set()) == ("ja", True)
        table.wait(seconds=21, frame=1)
        assert [each.name for each in screen.stage.pen.targets] == ["anywhere"]
        screen.tap("anywhere", *["1", "決定"] * 4, *pin, "決定")
        assert ("5分お待ち" in screen.text, hub.game.event) == (True, None)


def test_a_second_display_follows_a_table_and_marks_it_when_it_goes_quiet(table, monkeypatch):
    feed = feeds.folder_feed(table.folder)
    assert feed() is None
    table.sit()
    table.send(do.Pin("Bolshack", owner=2))
    feed()
    table.press_roll(lands_on=Face.P)
    assert bulletin_text.table_state(feed().bulletin.tables[0]) == "Turning"
    table.turn_and_rest(degrees=90)
    news = ["Ren steals Mika's 《Bolshack》.", "Aoi turns the table."]
    assert bulletin_text.ticker(feed().bulletin) == news
    table.send(do.Undo())
    assert bulletin_text.ticker(feed().bulletin) == [what_it_is()]
    monkeypatch.setattr(feeds, "QUIET_SECONDS", 0)
    assert feed().bulletin.tables[0].state == "stale"


def test_a_kiosk_whose_hub_dies_keeps_the_scores_and_marks_the_tables(tmp_path):
    with Shop(tmp_path / "hub") as shop:
        shop.seat()
        feed = feeds.Remote(Address("127.0.0.1", shop.port))
        before = feed().bulletin
        shop.kill()
        after = feed().bulletin
    assert after.campaign == before.campaign
    assert [card.state for card in (*before.tables, *after.tables)] == [
        *["seated"] * 2,
        *["stale"] * 2,
    ]


def test_an_event_with_no_sugoroku_shows_players_and_its_final(table, screen):
    from tests.ui.television import each_page, television

    with television(screen, table) as (hub, kiosk):
        stops = each_page(hub, kiosk, table, [*"ABCDEFGH"], sugoroku=False)
        kinds = {stop.split("-")[1] for stop in stops}
        assert kinds == {"about", "tables", "feature", "leaders", "winner"}
        hub.do(do.SeatRound(final=True))
        table.wait(seconds=0.1, frame=0.1)
        assert "Final table" in screen.text


def test_players_are_paged_in_kana_order():
    names = ["ミカ", "あおい", "ﾊﾙ", "そら", "カイ"]
    rows = tuple(Standing(1, name, "genbu", 0, 0, 0, False) for name in names)
    ordered = kiosk_pages.by_name(Bulletin("event", standings=rows))
    assert [each.name for each in ordered] == ["あおい", "カイ", "そら", "ﾊﾙ", "ミカ"]


def test_the_featured_table_shows_a_roll_its_rotation_and_the_theft(table, screen):
    from tests.ui.television import kiosk_on

    table.sit()
    table.send(do.Pin("Bolshack", owner=2))
    kiosk = kiosk_on(screen, table, feeds.folder_feed(table.folder))
    table.send(do.Roll(Face.P))
    table.wait(seconds=1.5, frame=0.5)
    assert (kiosk.page.kind, "Aoi turns the table." in screen.text) == ("feature", True)
    table.send(do.Confirm())
    table.wait(seconds=0.2, frame=0.1)
    assert "Aoi rolled: P" in screen.text
    assert "Ren has Mika's 《Bolshack》" in screen.text


@pytest.mark.parametrize("kind", ["demo", "event"])
def test_a_new_pin_never_covers_the_demo(table, screen, kind):
    from tests.ui.television import kiosk_on

    kiosk = kiosk_on(screen, table, lambda: Edition(Bulletin(kind), 0), new_pin="123456")
    table.wait(seconds=0.1, frame=0.1)
    assert "123456" in (kiosk.ticker_line() if kind == "demo" else screen.text)
    assert (screen.stage.find("I have noted it") is None) == (kind == "demo")


def test_the_demo_is_labelled():
    from kaitenban.demo.run import demo_feed

    with demo_feed(BOOK, "en") as feed:
        assert bulletin_text.title(feed().bulletin).startswith("Demo")


def test_a_lost_pin_is_got_round_only_just_after_switching_on(table, screen):
    from tests.ui.television import kiosk_on

    chosen, began = [], table.now
    kiosk_on(
        screen,
        table,
        lambda: Edition(Bulletin("idle"), 0),
        be_a_table=lambda: chosen.append("table"),
        was_just_switched_on=lambda: table.now < began + 5,
    )
    screen.tap("anywhere", "Be a table")
    assert chosen == ["table"]
    table.wait(seconds=6, frame=1)
    screen.tap("1")
    assert "Be a table" not in screen.text
    assert "PIN" in screen.text
