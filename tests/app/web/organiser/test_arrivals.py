"""Entering one player by hand, and seating the first round before everyone has come."""

from playwright.sync_api import expect

from tests.app.web.organiser.desk import answer, names, tap


def test_one_players_name_is_taken_as_typed_and_not_read_as_a_list(shop, desk_at):
    desk, typed = desk_at("players"), ["Smith, Jr.", "Player", "たろう 白虎"]
    for count, name in enumerate(typed, start=1):
        desk.get_by_label("New player").fill(f" {name} ")
        desk.get_by_label("New player").press("Enter")
        expect(desk.locator("#entrants details")).to_have_count(count)
    assert names(shop) == typed
    desk.get_by_label("New player").fill("W" * 41)
    desk.get_by_label("New player").press("Enter")
    expect(desk.get_by_role("alert")).to_contain_text("40")
    expect(desk.get_by_role("alert")).not_to_contain_text("list")


def test_the_first_seating_asks_about_those_who_have_not_checked_in(shop, desk_at):
    shop.submit("players", "enter", names="Aoi\nRen\nMika\nSora")
    assert "not checked in" not in shop.organiser.get("/organiser/round").text
    shop.submit("checkin", "here", {"player": 0})
    desk = desk_at("round")
    asked = answer(desk, yes=False)
    tap(desk, "Seat round 1")
    assert asked == ["3 players have not checked in. Seat them too?"]
    assert not shop.game.event.rounds
