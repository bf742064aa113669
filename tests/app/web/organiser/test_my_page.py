"""What a player reads on My page when a game is drawn, and when the day is over."""

from playwright.sync_api import expect

from tests.app.event.shop import places
from tests.app.web.test_afternoon import look


def checked_in(shop, browse, seat, locale="en-GB"):
    """The phone of whoever has this seat at table 1."""
    shop.submit("checkin", "open")
    phone = browse(f"{shop.url}/checkin", locale=locale)
    phone.on("dialog", lambda question: question.accept())
    phone.get_by_role("button", name=f"P{shop.pod(1).players[seat]}").click()
    expect(phone.locator("#played")).to_be_visible()
    return phone


def test_my_results_and_place_stay_from_the_end_until_the_next_event(shop, browse):
    shop.seat()
    shop.submit("round", "report", {"table": 1}, **places(1, 2, 3, 4))
    phone = checked_in(shop, browse, seat=1)
    shop.submit("settings", "event_settings", ended="1")
    expect(phone.locator("#now")).to_contain_text("The event has ended")
    phone.goto(f"{shop.url}/checkin")
    expect(phone.locator("#place")).to_contain_text("2 of 8")
    expect(phone.locator("#played")).to_contain_text("2nd")
    expect(phone.locator("form, #clock")).to_have_count(0)
    look(phone, "me-ended")
    assert "No event is on" in shop.client().get("/me", follow_redirects=True).text
    shop.submit("settings", "event", rounds=3)
    expect(phone).to_have_url(f"{shop.url}/checkin")


def test_a_drawn_table_reads_as_a_draw_on_every_page(shop, browse, desk_at):
    shop.seat()
    shop.submit("round", "report", {"table": 1}, **places(1, 1, 1, 1))
    shop.submit("round", "report", {"table": 2}, **places(1, 1, 3, 4))
    phone = checked_in(shop, browse, seat=0, locale="ja")
    expect(phone.locator("#now b, #played b")).to_have_text(["引き分け"] * 5)
    look(phone, "me-drawn")
    results = ["Draw"] * 6 + ["3rd", "4th"]
    expect(desk_at("round").locator("[id^=pod-] li b")).to_have_text(results)
    expect(desk_at("/").locator("[id^=table-] li b")).to_have_text(results)
