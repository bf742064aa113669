"""Players check in and look after themselves, on phones in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from kaitenban.web.server.rate_limit import MOST_REQUESTS, WINDOW_SECONDS, RateLimit
from tests.app.event.shop import Shop, form_in, places
from tests.app.web.test_afternoon import choose_places, look


def phone_at(browse, url, locale="en-GB"):
    phone = browse(url, locale=locale)
    phone.on("dialog", lambda question: question.accept())
    return phone


@pytest.mark.long
def test_from_check_in_to_a_disputed_result_and_a_drop(tmp_path, browse):
    with Shop(tmp_path / "hub", "--name", "冬の回転盤杯", "--pairing", "swiss") as shop:
        shop.submit("players", "enter", names="ミカ\nあおい\nKen Ito\nそら")
        mika = phone_at(browse, f"{shop.url}/checkin", "ja")
        expect(mika.get_by_text("受付はしていません")).to_be_visible()
        desk = phone_at(browse, f"{shop.url}/organiser")
        desk.get_by_label("PIN").fill(shop.pin)
        desk.get_by_role("button", name="Log in").click()
        desk.get_by_role("link", name="Check-in by QR code").click()
        desk.get_by_role("button", name="Open check-in").click()
        expect(mika.locator(".picks button")).to_have_text(["Ken Ito", "あおい", "そら", "ミカ"])
        look(mika, "checkin")
        mika.get_by_label("あなたの名前").fill("み か")
        expect(mika.locator(".picks button:visible")).to_have_text(["ミカ"])
        mika.get_by_role("button", name="ミカ").click()
        expect(mika.get_by_text("受付が済みました")).to_be_visible()

        ren = phone_at(browse, f"{shop.url}/me")
        ren.get_by_label("Your name").fill("ﾐｶ")
        ren.get_by_role("button", name="typed name").click()
        ren.get_by_role("button", name="Enter as a new player").click()
        expect(ren.get_by_role("alert")).to_contain_text("ミカ has checked in already")
        ren.get_by_role("link", name="Back").click()
        ren.get_by_label("Your name").fill("<b>Ren")
        ren.get_by_role("button", name="typed name").click()
        ren.get_by_label("Faction").select_option("byakko")
        ren.get_by_role("button", name="Enter as a new player").click()
        expect(ren.locator("#stakes")).to_contain_text("Byakko")
        expect(desk.locator("#missing .name")).to_have_text(["Ken Ito", "あおい", "そら"])
        look(desk, "checkin-desk")
        for left in (2, 1):
            desk.get_by_role("button", name="Mark as here").first.click()
            expect(desk.locator("#missing .name")).to_have_count(left)
        desk.get_by_role("button", name="Drop all who are missing").click()
        expect(desk.get_by_text("Missing: 0")).to_be_visible()

        shop.submit("round", "seat")
        shop.submit("round", "clock", running="true")
        expect(ren.locator("#now")).to_contain_text(re.compile("Round 1.*Table 1.*ミカ", re.S))
        expect(ren.locator("#clock")).to_contain_text("39:")
        expect(mika.locator("#stakes")).to_contain_text("勝負どころ")
        expect(ren.locator("#stakes")).to_contain_text("ranked by the mean")
        look(mika, "me-seated")
        ren.get_by_text("Report the result").click()
        choose_places(ren, (1, 2, 3, 4))
        look(ren, "me-report")
        ren.get_by_role("button", name="Send the result").click()
        mika.get_by_role("button", name="違います").click()
        expect(ren.get_by_text("This result is disputed")).to_be_visible()
        look(mika, "me-disputed")
        desk.get_by_role("link", name="Round", exact=True).click()
        expect(desk.get_by_text("the result is disputed by ミカ")).to_be_visible()
        look(desk, "dispute")
        ren.get_by_text("Correct it").click()
        choose_places(ren, (4, 3, 2, 1))
        ren.get_by_role("button", name="Send the result").click()
        expect(mika.locator("#now li b").first).to_have_text("4位")
        expect(desk.get_by_text("the result is disputed by ミカ")).to_be_visible()
        mika.get_by_role("button", name="合っています").click()
        expect(mika.get_by_text("結果を受け付けました")).to_be_visible()
        expect(ren.get_by_text("Confirmed")).to_be_visible()
        expect(desk.get_by_text("is disputed")).to_be_hidden()
        place = shop.pod().places[shop.pod().players.index(4)]
        assert shop.pod().places == (4, 3, 2, 1)
        expect(ren.locator("#place .big")).to_have_text(f"{place} of 5")

        shop.close_round()
        ren.get_by_text("Drop from the event").click()
        ren.get_by_role("button", name="Drop me").click()
        expect(ren.get_by_text("You have dropped")).to_be_visible()
        expect(ren.locator("#now h2")).to_have_text("Round 1: finished")
        look(ren, "me-dropped")
        assert shop.game.event.playing == [0, 1, 2]


def test_enter_only_searches_and_a_wrong_check_in_can_be_taken_back(shop, browse):
    def entered():
        return [each.name for each in shop.game.event.entrants if not each.removed]

    def search(text):
        phone.get_by_label("あなたの名前").fill(text)
        phone.keyboard.press("Enter")

    shop.submit("players", "enter", names="サクラ\nさくや\nそら")
    oversee(shop, "open")
    phone = phone_at(browse, f"{shop.url}/checkin", "ja")
    phone.set_viewport_size({"width": 360, "height": 640})
    search("さく")
    expect(phone.locator("#alike button")).to_have_text(["さくや", "サクラ"])
    look(phone, "checkin-question")
    assert entered() == ["サクラ", "さくや", "そら"]
    phone.locator("#new button").click()
    expect(phone.locator("h1")).to_have_text("さく")
    look(phone, "me-checked-in")
    phone.locator("#not-me button").click()
    search("そら")
    expect(phone.locator("main button")).to_have_text(["そら"])
    assert "Missing: 3" in shop.organiser.get("/organiser/checkin").text
    phone.get_by_role("button", name="そら").click()
    phone.locator("#not-me button").click()
    expect(phone.locator("#listed button")).to_have_text(["さくや", "サクラ", "そら"])
    assert entered() == ["サクラ", "さくや", "そら"]

    sora, _ = arrive(shop, "そら")
    not_me = form_in(sora.get("/me").text, "not_me")
    shop.submit("round", "seat")
    shop.submit("round", "report", **places(1, 2, 3))
    assert sora.post("/me", data=not_me).status_code == 409


def oversee(shop, action, matching=None, **fields):
    return shop.submit("checkin", action, matching, **fields)


def arrive(shop, name, phone=None):
    phone = phone or shop.client()
    phone.get("/checkin")
    return phone, phone.post("/checkin", data={"name": name})


def test_check_in_is_guarded_and_outlasts_a_crash(shop):
    shop.submit("players", "enter", names="Aoi\nRen\nMika")
    assert arrive(shop, "Aoi")[1].status_code == 409
    assert shop.spectator.post("/organiser/checkin", data={"do": "open"}).status_code == 403
    assert shop.organiser.post("/organiser/checkin", data={"do": "open"}).status_code == 403
    oversee(shop, "open")
    (impostor, _), (joker, _) = arrive(shop, "aoi"), arrive(shop, "Rude name")
    oversee(shop, "refuse", {"player": 0})
    oversee(shop, "refuse", {"player": 3})
    assert shop.game.event.playing == [0, 1, 2]
    assert "cannot check in" in arrive(shop, "Again", joker)[1].text
    assert impostor.post("/me", data={"do": "drop"}).headers["location"] == "/checkin"
    (aoi, _), (ren, _) = arrive(shop, "Aoi"), arrive(shop, "Ren")
    shop.submit("round", "seat")
    old_form = form_in(aoi.get("/me").text, "report")
    shop.kill()
    shop.start()
    assert "checked in already" in arrive(shop, "ＡＯＩ")[1].text
    assert aoi.post("/me", data=old_form | places(1, 2, 9)).status_code == 409
    assert aoi.post("/me", data=old_form | places(1, 2, 3)).status_code == 303
    dispute = form_in(ren.get("/me").text, "dispute")
    overwrite = dispute | {"do": "report"} | places(3, 2, 1)
    assert ren.post("/me", data=overwrite).status_code == 409
    ren.post("/me", data=dispute)
    keep = form_in(shop.organiser.get("/organiser/round").text, "keep")
    shop.organiser.post("/organiser/checkin", data=keep)
    page = ren.get("/me").text
    assert "has kept this result" in page
    version = {"x-version": re.search('data-version="(.*?)"', page)[1]}
    assert ren.get("/me", headers=version).status_code == 204
    shop.close_round()
    shop.submit("round", "seat")
    assert ren.get("/me", headers=version).status_code == 200
    assert "out of date" in aoi.post("/me", data=old_form | places(1, 2, 3)).text
    answers = [arrive(shop, "Ren", joker)[1].status_code for _ in range(MOST_REQUESTS)]
    assert (answers[0], answers[-1]) == (409, 429)


def test_the_limit_is_for_each_sender_and_passes():
    now = [0]
    limit = RateLimit(lambda: now[0])
    assert [limit.allows("a") for _ in range(MOST_REQUESTS + 1)][-2:] == [True, False]
    assert limit.allows("b")
    now[0] = WINDOW_SECONDS
    assert limit.allows("a")
