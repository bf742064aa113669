"""Fifteen players, one Pi and three phones, in real Chromium and Mosquitto.

With KAITENBAN_PICTURES set to a folder, it leaves a picture of each page there.
"""

import csv
import io
import os
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from kaitenban.scoreboard import feeds
from kaitenban.system.files import event_folder
from kaitenban.system.http_client import Address
from kaitenban_engine.link import rounds
from kaitenban_engine.match.state import Face
from tests.app.event.shop import Pi, Shop, needs_mosquitto, places, until
from tests.rig import play, run

PLAYERS = "あおい 蓮 ミカ ソラ 髙橋 Ken Yui はる なお 悠真 結衣 Maximiliana 陸 ひなた 大翔".split()  # noqa: SIM905
TELEVISION = (1920, 1080)
expect.set_options(timeout=20_000)


@pytest.fixture
def table(tmp_path):
    pi = Pi(tmp_path / "pi")
    yield pi
    pi.close()


def look(page, name):
    """Nothing may run off the side, and on a phone nothing to tap may be tiny."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    for button in page.locator("button:visible, .choices label:visible").all():
        assert min(button.bounding_box()[side] for side in ("width", "height")) >= 44, name
    if folder := os.environ.get("KAITENBAN_PICTURES"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)


def choose_places(form, order):
    for seat, place in enumerate(order):
        form.locator(f'[name="place-{seat}"][value="{place}"]').check()


def send_by_phone(phone, shop, table, number, order=None):
    seats = len(shop.pod(table, number).players)
    if number > 1:
        phone.get_by_role("button", name=f"{number}回戦も{table}番卓です").click()
    expect(phone.locator("h2")).to_contain_text(f"{number}回戦")
    choose_places(phone, order or range(1, seats + 1))
    look(phone, "report")
    phone.get_by_role("button", name="結果を送る").click()
    expect(phone.get_by_text("結果を受け付けました")).to_be_visible()


def play_at_the_pi(table, screen, shop, number):
    table.until(lambda: "has seated this table" in screen.text)
    table.wait(seconds=1, frame=0.5)  # a button that has just replaced another takes no tap
    screen.tap("Seating", "Start")
    table.until(lambda: shop.card()["state"] == "playing")
    table.press_roll(lands_on=Face.P)
    table.turn_and_rest(degrees=90)
    table.wait(seconds=3, frame=0.5)
    screen.knock_out(0, 1)
    yield
    screen.knock_out(2)
    table.until(lambda: "has reached the organiser" in screen.text)
    assert shop.pod(1, number).places == (4, 3, 2, 1)


@needs_mosquitto
@pytest.mark.long
def test_an_afternoon_for_fifteen(tmp_path, table, screen, browse):
    (tmp_path / "list.csv").write_bytes("\r\n".join(["名前", *PLAYERS[:14]]).encode("cp932"))
    options = ("--name", "冬の回転盤杯", "--rounds", 2, "--players", tmp_path / "list.csv")
    with Shop(tmp_path / "hub", "--broker", "start", *options) as shop:
        desk = browse(f"{shop.url}/organiser")
        television = browse(shop.url, TELEVISION, "ja")
        spectator = browse(shop.url, locale="ja")
        desk.get_by_label("PIN").fill(shop.pin)
        desk.get_by_role("button", name="Log in").click()
        desk.get_by_role("link", name="Entrants").click()
        desk.get_by_label("New player").fill(PLAYERS[14])  # a late arrival
        desk.get_by_role("button", name="Add", exact=True).click()
        expect(desk.get_by_text("15 players are here")).to_be_visible()
        look(desk, "players")

        desk.get_by_role("link", name="Tables").click()
        look(desk, "tables")
        links = {n: desk.locator(f"#form-{n}").get_attribute("href") for n in (2, 3, 4)}
        phones = {n: browse(shop.url + link, locale="ja") for n, link in links.items()}
        screen.tap("menu", "Phones and events", "Join an event", *["Delete"] * 12)
        screen.tap(*f"127.0.0.1:{shop.port}", "Done", *desk.inner_text("#code-1").strip(), "Done")
        table.until(lambda: "Table 1: connected" in screen.text)
        screen.tap("close")

        for number in (1, 2):
            desk.get_by_role("link", name="Round", exact=True).click()
            desk.get_by_role("button", name=f"Seat round {number}", exact=True).click()
            desk.get_by_role("button", name="Start the clock", exact=True).click()
            expect(spectator.locator("#clock")).to_contain_text("39:")
            for _midway in play_at_the_pi(table, screen, shop, number):
                expect(television.locator("#news")).to_contain_text("テーブルを回した")
                send_by_phone(phones[2], shop, 2, number)
                send_by_phone(phones[3], shop, 3, number)
                expect(desk.get_by_text("have not reported: 1, 4")).to_be_visible()
                for page, name in ((desk, "round"), (television, "tv"), (spectator, "phone")):
                    look(page, name)
            send_by_phone(phones[4], shop, 4, number)
            expect(desk.get_by_text("Every table has reported")).to_be_visible()
            desk.get_by_role("button", name="Close the round").click()
            until(lambda number=number: shop.game.campaign.settled == number)
            if number == 1:
                desk.get_by_role("link", name="Entrants").click()
                leaver = desk.locator("details", has_text="ひなた")
                leaver.locator("summary").click()
                leaver.get_by_role("button", name="Drop").click()
                until(lambda: shop.game.event.entrants[13].dropped)

        sizes = [[len(pod.players) for pod in pods] for pods in shop.game.event.rounds]
        assert sizes == [[4, 4, 4, 3], [4, 4, 3, 3]]
        assert 13 not in [player for pod in shop.game.event.rounds[1] for player in pod.players]
        for pods in shop.game.event.rounds:
            assert all(len(set(pod.factions)) == len(pod.factions) for pod in pods)

        # Table 2 had sent its first round upside down.
        wrong = shop.game.campaign
        desk.get_by_role("link", name="Results", exact=True).click()
        desk.get_by_role("link", name="Round 1").click()
        card = desk.locator("#pod-1-2")
        card.locator("summary").click()
        choose_places(card, (4, 3, 2, 1))
        look(desk, "results")
        card.get_by_role("button", name="Save").click()
        expect(card).to_contain_text("Entered by you")
        right = shop.game.campaign
        first = shop.pod(2).factions[0]
        assert wrong.rounds[0].places[first] <= right.rounds[0].places[first]
        assert right == rounds.correct(wrong, 1, right.rounds[0].places)
        assert [each.pips for each in right.rounds] == [each.pips for each in wrong.rounds]
        best = max(right.position.points.values())
        expect(television.locator(".champion b").first).to_have_text(str(best))
        kiosk = feeds.remote_edition(Address("127.0.0.1", shop.port))
        assert kiosk.bulletin.campaign.position == right.position

        desk.get_by_role("link", name="Settings").click()
        look(desk, "settings")
        with desk.expect_download() as download:
            desk.get_by_role("link", name="Every table's places").click()
        rows = [*csv.reader(io.StringIO(Path(download.value.path()).read_text("utf-8-sig")))]
        assert len(rows) == 1 + 15 + 14
        assert [row[4] for row in rows if row[:2] == ["1", "2"]] == ["4", "3", "2", "1"]
    done = run("export", tmp_path / "out", "--event", "--data", tmp_path / "hub")
    assert (done.stderr, (tmp_path / "out/results.csv").exists()) == (b"", True)
    (answer,) = play({"do": "state"}, options=["--data", event_folder(tmp_path / "hub")])
    assert answer["campaign"]["champions"] == right.champions


def test_pages_reconnect_by_themselves_and_the_overlay_is_clear(shop, browse, tmp_path):
    shop.seat()
    overlay = browse(f"{shop.url}/overlay?table=2", TELEVISION)
    form = browse(shop.url + shop.form_path(2))
    expect(overlay.locator("#table-2")).to_contain_text("Table 2")
    shop.kill()
    expect(form.get_by_text("No connection")).to_be_visible()
    shop.start()
    shop.submit("round", "report", {"table": 2}, **{f"place-{n}": n + 1 for n in range(4)})
    expect(overlay.locator("#table-2")).to_contain_text("Finished")
    expect(form.get_by_text("has been received")).to_be_visible()
    expect(form.get_by_text("No connection")).to_be_hidden()
    look(overlay, "overlay")
    with Image.open(io.BytesIO(overlay.screenshot(omit_background=True))) as picture:
        assert (picture.getpixel((960, 540))[3], picture.getextrema()[3][1]) == (0, 255)


def desk_at(shop, browse, page, size=(390, 844)):
    desk = browse(f"{shop.url}/organiser", size)
    desk.get_by_label("PIN").fill(shop.pin)
    desk.get_by_role("button", name="Log in").click()
    desk.get_by_role("link", name=page, exact=True).click()
    return desk


def test_a_late_arrival_is_pointed_out_until_they_have_a_table(shop, browse):
    shop.seat(7)
    desk = desk_at(shop, browse, "Round")
    shop.submit("players", "enter", names="蓮")
    desk.get_by_role("link", name="These players have no table: 蓮").click()
    look(desk, "late")
    desk.get_by_label("Table", exact=True).select_option("2")
    desk.get_by_role("button", name="Move the player").click()
    expect(desk.locator("#pod-1-2")).to_contain_text("蓮")
    expect(desk.get_by_text("have no table")).to_be_hidden()


def test_one_stray_tap_does_not_seat_everyone_again(shop, browse):
    shop.seat()
    desk, entries = desk_at(shop, browse, "Round"), shop.journal_entries
    desk.get_by_text("Change the seating").click()
    desk.get_by_role("button", name="Seat everyone again").click()
    desk.get_by_label("Discard this seating").check()
    assert shop.journal_entries == entries
    desk.get_by_role("button", name="Seat everyone again").click()
    until(lambda: shop.journal_entries == entries + 1)


def test_the_clock_and_its_buttons_share_a_line(shop, browse):
    shop.seat()
    desk = desk_at(shop, browse, "Round", (1280, 800))
    start, more = (
        desk.locator("#timer").get_by_text(name) for name in ("Start the clock", "+5 min")
    )
    assert start.bounding_box()["y"] == more.bounding_box()["y"]


def test_a_result_shows_the_faction_that_was_played_for(shop, browse):
    shop.seat(4)
    shop.submit("round", "report", **places(1, 2, 3, 4))
    shop.submit("players", "player", {"player": 0}, faction="byakko")
    crests = desk_at(shop, browse, "Results").locator("#pod-1-1 li .crest")
    expect(crests).to_have_count(4)
    names = [each.get_attribute("aria-label") for each in crests.all()]
    assert names == ["Genbu", "Seiryu", "Suzaku", "Byakko"]


def test_a_printed_card_names_its_event_and_address_and_no_join_code(tmp_path, browse):
    with Shop(tmp_path / "hub", "--name", "Winter cup") as shop:
        desk = desk_at(shop, browse, "Tables", (794, 1123))
        desk.emulate_media(media="print")
        expect(desk.locator(".ticket").first).to_contain_text(f"Winter cup {shop.url}")
        expect(desk.locator("#code-1")).to_be_hidden()
        look(desk, "cards")


def test_open_pages_notice_that_the_event_has_ended_or_the_pin_has_changed(shop, browse):
    shop.seat()
    desk, form = desk_at(shop, browse, "Round"), browse(shop.url + shop.form_path(1))
    shop.submit("settings", "event_settings", ended="1")
    expect(form.get_by_text("not for the present event")).to_be_visible()
    expect(desk.get_by_role("heading", name="A new event")).to_be_visible()
    desk.get_by_role("button", name="Reopen the last event").click()
    expect(desk.get_by_text("Round 1 of 3")).to_be_visible()
    run("pin", "--data", shop.data)
    expect(desk.get_by_role("button", name="Log in")).to_be_visible()


def test_kanji_names_are_typed_on_a_phone(table, screen, browse, monkeypatch):
    monkeypatch.setattr("kaitenban.web.settings.EVERY_INTERFACE", "127.0.0.1")
    monkeypatch.setattr("kaitenban.web.server.startup.lan_address", lambda: "127.0.0.1")
    screen.tap("menu", "Phones and events", "Phones")
    phones = table.until(lambda: table.scene.network.phones.lan and table.scene.network.phones)
    assert f"PIN {phones.new_pin}" in screen.text
    page = browse(phones.names_address, locale="ja")
    page.locator('[name="name-1"]').fill("髙橋 <b>")
    page.get_by_role("button", name="保存").click(no_wait_after=True)
    table.until(lambda: table.scene.preferences.seats[1].name)
    expect(page.get_by_text("保存しました")).to_be_visible()
    look(page, "names")
    screen.tap("Phones", "close")
    assert "髙橋 <b>" in screen.text
    assert table.scene.network.phones.address is None


def test_a_player_finds_their_table_among_many(shop, browse):
    shop.seat(players=40)
    phone = browse(shop.url)
    phone.get_by_label("Find your name").fill("ｐ27")
    expect(phone.locator("#tables article:visible")).to_have_count(1)
    expect(phone.locator("#tables article:visible")).to_contain_text("P27")
    expect(phone.locator("#players td.name:visible")).to_have_count(1)
    look(phone, "find")
