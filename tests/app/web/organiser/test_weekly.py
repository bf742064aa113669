"""A shop's week: paper, the venue's Wi-Fi, the final, late arrivals, and the next event."""

import html
import io
import re
from types import SimpleNamespace
from unittest.mock import patch

import pypdfium2
import pytest
import zxingcpp
from playwright.sync_api import expect

from kaitenban.web.settings import lan_address
from tests.app.event.shop import Shop, form_in, places

LINE = {"user-agent": "Mozilla/5.0 (iPhone) Mobile/15E148 Safari Line/14.1.0"}


def text(response):
    return html.unescape(response.text)


def checked_in(shop, name, **fields):
    phone = shop.client()
    phone.get("/checkin")
    assert phone.post("/checkin", data={"name": name, **fields}).status_code == 303
    return phone


def report_all(shop, number=1):
    for table, pod in enumerate(shop.game.event.rounds[number - 1], start=1):
        order = [sorted(pod.players).index(each) + 1 for each in pod.players]
        shop.submit("round", "report", {"table": table}, **places(*order))
    shop.close_round()


@pytest.mark.parametrize(
    "others",
    [{"Ethernet": "169.254.7.7"}, {"eth0": "192.168.1.30"}, {"wg0": "10.9.0.2"},
     {"Radmin VPN": "26.1.2.3"}, {"Hyper-V Virtual Ethernet Adapter": "172.20.0.1"}],
)  # fmt: skip
@pytest.mark.parametrize("wifi", ["wlan0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_the_codes_carry_the_wifis_address(others, wifi):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in (others | {wifi: "192.168.8.20"}).items()
    ]
    with patch("ifaddr.get_adapters", return_value=adapters):
        assert lan_address() == "192.168.8.20"


def printed(page, path):
    page.goto(page.url.partition("/organiser")[0] + path)
    return pypdfium2.PdfDocument(io.BytesIO(page.pdf(format="A4")))


def test_round_shows_the_time_of_a_table_that_was_given_more(shop, browse):
    shop.submit("players", "enter", names="\n".join(f"P{n}" for n in range(8)))
    shop.submit("round", "seat")
    page = browse(f"{shop.url}/organiser")
    page.fill("[name=pin]", shop.pin)
    page.click("button.main")
    page.click("#time-2 button")
    expect(page.locator("#clock-2")).to_have_text(f"{shop.game.event.minutes + 5}:00")
    expect(page.locator("time")).to_have_count(2)
    expect(page.locator("#clock")).to_have_text(f"{shop.game.event.minutes}:00")


@pytest.mark.long
def test_all_of_a_hundred_print_with_no_button_and_each_card_has_the_wifi_first(shop, browse):
    shop.submit("players", "enter", names="\n".join(f"P{n:02}" for n in range(100)))
    shop.submit("round", "seat")
    shop.submit("tables", "venue", wifi_name="店;Wi-Fi", wifi_password="pass word")
    page = browse(f"{shop.url}/organiser")
    page.fill("[name=pin]", shop.pin)
    page.click("button.main")
    page.wait_for_url("**/round")
    for path in ("round", "print?sheet=seating", "print?sheet=slips", "print?sheet=standings"):
        sheets = printed(page, f"/organiser/{path}")
        words = " ".join(each.get_textpage().get_text_bounded() for each in sheets)
        assert sorted(map(int, re.findall(r"P(\d\d)", words))) == [*range(100)], path
        assert not re.search("Undo|Close the round|Search|Print|Log out", words), path
    assert (
        "only page 1 of 2"
        in printed(page, "/organiser/tables")[0].get_textpage().get_text_bounded()
    )
    cards = printed(page, "/organiser/tables?all=1")
    poster = printed(page, "/organiser/checkin")
    for sheet in (cards[0], poster[0]):
        assert not re.search(
            "the address in the QR|Close check-in", sheet.get_textpage().get_text_bounded()
        )
    codes = [
        code.text for each in cards for code in zxingcpp.read_barcodes(each.render(2).to_pil())
    ]
    assert codes.count(r"WIFI:T:WPA;S:店\;Wi-Fi;P:pass word;;") == 27
    assert len({each for each in codes if "/report/" in each}) == 27
    assert "pass word" not in shop.spectator.get("/").text + shop.spectator.get("/checkin").text


def test_everyone_at_a_table_sees_who_is_first_its_time_and_a_correction(shop):
    shop.submit("checkin", "open")
    phones = [checked_in(shop, f"P{n}") for n in range(8)]
    shop.submit("round", "seat")
    shop.submit("round", "clock", {"table": 2}, add=300)
    at_two, at_one = (phones[shop.pod(table).players[-1]] for table in (2, 1))
    assert re.findall(r'data-left="(\d+)', at_two.get("/me").text + at_one.get("/me").text) == [
        "2700",
        "2400",
    ]
    assert re.search(rf"P{shop.pod(2).first}</span><small>Goes first", at_two.get("/me").text)
    assert "+5 min" in shop.spectator.get("/").text
    assert "You are in." in checked_in(shop, "Late").get("/me").text
    report_all(shop)
    shop.submit("results", "report", {"table": 2}, **places(4, 4, 4, 4))
    assert "has been corrected" in at_two.get("/me").text
    assert "has been corrected" in shop.spectator.get(shop.form_path(2)).text
    assert "orrected" not in at_one.get("/me").text
    shop.submit("round", "seat")
    assert "Corrected" in at_two.get("/me").text


def test_a_listed_players_choice_of_faction_counts_and_lines_browser_is_left(shop):
    shop.submit("players", "enter", names="Yui, Genbu")
    shop.submit("checkin", "open")
    moved = shop.client().get("/checkin", headers=LINE).headers["location"]
    assert moved == "/checkin?openExternalBrowser=1"
    assert "Open in browser" in shop.client().get(moved, headers=LINE).text
    checked_in(shop, "Yui", faction="byakko")
    assert [each.faction for each in shop.game.event.entrants] == ["byakko"]


def test_a_late_result_says_who_should_have_been_in_the_final(tmp_path):
    with Shop(tmp_path / "hub", "--rounds", 1, "--final") as shop:
        shop.seat(players=12)
        report_all(shop)
        assert "The lot fell to" in text(shop.organiser.get("/organiser/round"))
        assert "Next: the final table" in shop.spectator.get("/").text
        shop.submit("round", "seat")
        assert "The lot fell to" in shop.spectator.get("/").text
        assert "would be in the final" not in shop.organiser.get("/organiser/round").text
        players = shop.pod().players
        backwards = [4 - sorted(players).index(each) for each in players]
        shop.submit("results?round=1", "report", {"table": 1}, **places(*backwards))
        assert re.search(
            rf"P{max(players)}\b.* would be in the final, and not .*P{min(players)}\b",
            text(shop.organiser.get("/organiser/round")),
        )


def test_next_week_begins_from_last_week_whose_results_stay_in_reach(tmp_path):
    options = ("--rounds", 1, "--pairing", "swiss", "--minutes", 25, "--name", "Friday")
    with Shop(tmp_path / "hub", *options) as shop:
        shop.submit("players", "enter", names="会員ID,name\n900123,Yui\n900124,Ren\n900125,Cheat")
        shop.submit("checkin", "open")
        phone = checked_in(shop, "Yui")
        shop.submit("round", "seat")
        report_all(shop)
        shop.submit("players", "player", {"player": 2}, expelled=1)
        assert shop.spectator.get("/results").status_code == 404
        shop.submit("settings", "share_club", shared="true")
        shop.submit("settings", "event_settings", ended=1)
        for page in (phone.get("/me").text, shop.spectator.get("/").text):
            assert 'href="/results"' in page
            assert 'href="/club"' in page
        public = "".join(
            shop.spectator.get(each).text for each in ("/results", "/club", "/api/state")
        )
        assert "Top player: Yui" in public or "Champion" in public
        assert "90012" not in public

        begin = shop.organiser.get("/organiser/round").text
        assert re.search(r'value="Friday".*value="25".*value="swiss" selected', begin, re.S)
        decks = re.search(r'href="(/decks/\w+)"', begin)[1]
        assert shop.spectator.get(decks).status_code == 200
        fields = form_in(begin, "event") | {"regulars": "on"}
        assert shop.organiser.post("/organiser/round", data=fields).status_code == 303
        assert [each.id for each in shop.game.event.entrants] == ["900123", "900124"]
        assert re.search(r"<time>20\d\d-", shop.organiser.get("/organiser/events").text)
        assert shop.spectator.get("/results").status_code == 404


def uploaded(shop, names):
    """The preview of this list, and a function that accepts it."""
    path = shop.submit("players", "preview", names=names).headers["location"]
    page = shop.organiser.get(path)
    return text(page), lambda: shop.organiser.post(path, data=form_in(page.text, "accept"))


def test_someone_who_checked_in_before_the_list_is_one_member_of_it(shop):
    shop.submit("players", "enter", names="あおい\nRen")
    said, accept = uploaded(shop, "会員ID,name\n900001,あおい\n900002,Ren\n900003,あおい")
    assert "あおい is in already with no ID, and is taken to be this member" in said
    assert (accept().status_code, accept().status_code) == (303, 409)
    assert [(each.name, each.id) for each in shop.game.event.entrants] == [
        ("あおい", "900001"),
        ("Ren", "900002"),
        ("あおい (2)", "900003"),
    ]


def test_a_list_that_adds_only_ids_can_be_accepted_and_tells_who_has_cancelled_since(shop):
    shop.submit("players", "enter", names="Yui\nRen\nKen")
    rows = "900001,Yui,Cancelled\n900001,Yui,Confirmed\n900002,Ren,Cancelled\n,Ken,"
    said, accept = uploaded(shop, f"会員ID,name,status\n{rows}")
    assert said.count("they have cancelled, but are still entered") == 1
    assert "Add their members' IDs" in said
    accept()
    assert [each.id for each in shop.game.event.entrants] == ["900001", None, None]


def test_an_expelled_winner_of_the_final_gives_way_and_a_late_arrival_is_promised_nothing(tmp_path):
    with Shop(tmp_path / "hub", "--rounds", 1, "--final") as shop:
        shop.submit("checkin", "open")
        phones = [checked_in(shop, f"P{n}") for n in range(8)]
        shop.submit("round", "seat")
        assert "This is the last round" in checked_in(shop, "Late").get("/me").text
        form = form_in(phones[7].get("/me").text, "report") | places(1, 2, 3, 4)
        shop.submit("players", "player", {"player": 7}, expelled=1)
        assert phones[7].post("/me", data=form).status_code != 303
        assert not any(pod.places for pod in shop.game.event.rounds[0])
        assert "Sit in this order" not in phones[7].get("/me").text
        assert re.search(
            r"P7</span><small[^>]*>Expelled", text(shop.organiser.get("/organiser/round"))
        )
        report_all(shop)
        shop.submit("round", "seat")
        report_all(shop, 2)
        winner, second, *_rest = sorted(shop.pod(number=2).players)
        shop.submit("players", "player", {"player": winner}, expelled=1)
        assert "1st in the final" in phones[second].get("/me").text
        assert "would be in the final" not in shop.organiser.get("/organiser/round").text
        shop.submit("settings", "event_settings", ended=1)
        results = text(shop.spectator.get("/results"))
        assert re.search(
            rf"Champion: .*P{second}<small[^>]*>1st in the final.*P{winner}<small[^>]*>Expelled",
            results,
            re.S,
        )


def test_a_restart_after_the_end_and_an_event_never_played_leave_next_weeks_defaults(tmp_path):
    with Shop(tmp_path / "hub", "--rounds", 3, "--final", "--minutes", 25) as shop:
        shop.seat()
        report_all(shop)
        shop.submit("settings", "event_settings", ended=1)
        shop.kill()
        shop.start()
        assert shop.spectator.get("/results").status_code == 200
        begin = shop.organiser.get("/organiser/round").text
        shop.organiser.post("/organiser/round", data=form_in(begin, "event") | {"minutes": 9})
        assert shop.game.event.minutes == 9
        shop.submit("settings", "event_settings", ended=1)
        begin = shop.organiser.get("/organiser/round").text
        assert re.search(r'value="3".*value="25".*name="regulars"', begin, re.S)


@pytest.mark.parametrize("take_back", ["undo", "unseat"])
def test_a_seating_that_was_taken_back_does_not_decide_next_week(tmp_path, take_back):
    def end():
        shop.submit("settings", "event_settings", ended=1)
        return shop.organiser.get("/organiser/round").text

    with Shop(tmp_path / "hub", "--rounds", 3, "--minutes", 35) as shop:
        shop.seat()
        shop.submit("round", take_back)
        shop.submit("settings", "event_settings", minutes=20)
        shop.submit("round", "seat")
        report_all(shop)
        begin = end()
        assert re.search(r'"minutes"[^>]*value="20"', begin)

        fields = form_in(begin, "event") | {"minutes": 9, "regulars": "on"}
        shop.organiser.post("/organiser/round", data=fields)
        shop.submit("round", "seat")
        shop.submit("round", take_back)
        assert re.search(r'"minutes"[^>]*value="20".*name="regulars"', end(), re.S)
        assert shop.organiser.get("/organiser/events").text.count("<time>") == 1
