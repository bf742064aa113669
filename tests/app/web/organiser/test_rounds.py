"""Running an event's rounds at the organiser's pages, with slips and second thoughts."""

import csv
import io
import re

from playwright.sync_api import expect

from tests.app.event.shop import form_in, places
from tests.app.web.organiser.desk import (
    LAPTOP,
    answer,
    begin,
    fill_in,
    follow,
    names,
    report,
    tap,
)
from tests.app.web.test_afternoon import look


def exported(shop, path):
    return [*csv.reader(io.StringIO(shop.organiser.get(path).content.decode("utf-8-sig")))]


def test_plain_swiss_from_the_first_page_to_the_archive(shop, desk_at):
    shop.submit("settings", "event_settings", ended="1")
    desk = desk_at("settings", LAPTOP)
    desk.get_by_label("The event's name").fill("Plain cup")
    desk.get_by_label("Pairing").select_option("swiss")
    desk.get_by_label("No sugoroku").check()
    tap(desk, "Begin the event")
    desk.locator("textarea").fill("\n".join(f"P{n}" for n in range(7)))
    tap(desk, "Preview")
    tap(desk, "Enter the new players")
    desk.locator("#player-6 summary").click()
    desk.locator("#player-6").get_by_label("Fixed table").fill("1")
    desk.locator("#player-6").get_by_role("button", name="Save").click()
    expect(desk.get_by_text("Always at table 1")).to_be_visible()
    follow(desk, "Round")
    tap(desk, "Seat round 1")
    expect(desk.locator("#pod-1-1")).to_contain_text("P6")
    event = shop.game.event
    assert (event.pairing, event.ties, event.sugoroku) == ("swiss", "shared", False)

    follow(desk, "Results")
    report(shop, 1, 2)
    second = desk.locator("#players .reason").first
    expect(second).to_contain_text("Same points and wins, lower opponents' mean")
    expect(desk.locator("main .crest")).to_have_count(0)
    shop.close_round()
    follow(desk, "Round")
    desk.get_by_text("Finish with a final").click()
    tap(desk, "Seat the final")
    fill_in(desk, 1, (4, 3, 2, 1), number=2).get_by_role("button", name="Save").click()
    expect(desk.get_by_text("Every table has reported")).to_be_visible()
    tap(desk, "Close the round")
    winner = names(shop)[shop.pod(1, 2).players[3]]
    expect(desk.get_by_text(f"Top player: {winner}")).to_be_visible()
    expect(desk.get_by_text("Champion")).to_have_count(0)

    begin(shop, name="Next week")
    follow(desk, "Settings")
    follow(desk, "All events")
    follow(desk, "Plain cup")
    expect(desk.locator("#players tr").nth(1)).to_contain_text(winner)
    expect(desk.locator("#players tr").nth(2)).to_contain_text("1st in the final")
    look(desk, "earlier")
    files = [each.get_attribute("href") for each in desk.locator("a[download]").all()]
    assert [each.rpartition("/")[2] for each in files] == ["players.csv", "results.csv"]
    header, first, *_ = exported(shop, files[0])
    assert (header[:3], header[-1]) == (["Place", "Name", "Points"], "Final table")
    assert (first[1], first[-1], shop.game.campaign.name) == (winner, "1", "Next week")


def test_everything_can_be_taken_back(shop, desk_at):
    shop.seat(8)
    shop.submit("players", "enter", names="Typo")
    desk = desk_at("players")
    desk.locator("#player-8 summary").click()
    tap(desk, "Delete this entry")
    tap(desk, "Undo deleting Typo")
    tap(desk, "Redo deleting Typo")
    expect(desk.get_by_text("8 players are here")).to_be_visible()

    follow(desk, "Round")
    late = shop.pod(2).players
    desk.locator("#pod-1-2").get_by_role("link", name="Change players").click()
    tap(desk, "Dissolve the table")
    expect(desk.get_by_text("These players have no table")).to_be_visible()
    follow(desk, "Add a table")
    tap(desk, "Save")
    expect(desk.get_by_role("button", name="Undo adding a table to round 1")).to_be_visible()
    assert sorted(shop.pod(2).players) == sorted(late)

    report(shop, 1, 2)
    shop.close_round()
    tap(desk, "Seat round 2")
    desk.get_by_text("Change the seating").click()
    answer(desk, yes=True)
    tap(desk, "Unseat this round")
    desk.get_by_text("Finish with a final").click()
    tap(desk, "Reopen round 1")
    expect(desk.get_by_text("Every table has reported")).to_be_visible()
    tap(desk, "Undo reopening round 1")
    expect(desk.get_by_text("Next: round 2")).to_be_visible()

    one, other = shop.pod(1).players[0], shop.pod(2).players[3]  # they sat in each other's seats
    follow(desk, "Results")
    desk.locator("#pod-1-1").get_by_role("link", name="Change players").click()
    desk.get_by_label("Name of player 1").select_option(str(other))
    look(desk, "table")
    tap(desk, "Save")
    expect(desk.locator("#pod-1-2 li").last).to_contain_text(f"P{one}4th")
    expect(desk.locator("#pod-1-1 li").first).to_contain_text(f"P{other}1st")


def test_undo_never_silently_takes_back_a_tables_report(shop, desk_at):
    shop.seat()
    before = form_in(shop.organiser.get("/organiser/round").text, "undo")
    desk, card = desk_at("round"), shop.form_path(2)
    result = form_in(shop.spectator.get(card).text, "report") | places(1, 2, 3, 4)
    shop.spectator.post(card, data=result)
    assert "out of date" in shop.organiser.post("/organiser/round", data=before).text
    asked = answer(desk, yes=False)
    tap(desk, "Undo table 2's own report of round 1")
    assert ("sent this result themselves" in asked[0], shop.pod(2).reporter) == (True, "phone")
    answer(desk, yes=True)
    tap(desk, "Undo table 2's own report of round 1")
    expect(desk.get_by_role("button", name="Undo seating round 1")).to_be_visible()
    assert shop.pod(2).places is None


def test_naming_a_champion_warns_of_missing_results(shop, desk_at):
    shop.seat()
    report(shop, 1)
    shop.close_round()
    desk = desk_at("round")
    desk.get_by_text("Finish with a final").click()
    for button in ("Finish after round 1", "Seat the final", "Close the round"):
        if button == "Close the round":
            shop.submit("settings", "event_settings", rounds=2)
            shop.submit("round", "seat")
            report(shop, 1, 2)
            expect(desk.get_by_text("Every table has reported")).to_be_visible()
        asked, entries = answer(desk, yes=False), shop.journal_entries
        tap(desk, button)
        assert ("results are missing" in asked[0], shop.journal_entries) == (True, entries)
    answer(desk, yes=True)
    tap(desk, "Close the round")
    expect(desk.get_by_text("Champion:")).to_be_visible()
    expect(desk.get_by_text("Round 1 was closed with no result from: Table 2")).to_be_visible()


def test_a_large_event_is_searched_and_paged(shop, desk_at):
    shop.seat(80)
    shop.submit("players", "player", {"player": 0}, name="ミカ")
    desk = desk_at("round")
    follow(desk, "2")
    expect(desk.locator("#pods h3")).to_contain_text(["Table 19", "Table 20"])
    for wanted, found in (("み か", "ミカ"), ("１９", "Table 19")):
        desk.get_by_role("searchbox").fill(wanted)
        tap(desk, "Search")
        expect(desk.locator("#pods article")).to_have_count(1)
        expect(desk.locator("#pods article")).to_contain_text(found)


def test_mistakes_are_explained_in_japanese(shop):
    shop.seat()
    for name, action, fields in (
        ("settings", "event_settings", {"rounds": "99"}),
        ("settings", "event_settings", {"minutes": ""}),
        ("players", "enter", {"names": "蓮、麒麟"}),
        ("players", "enter", {"names": "あ" * 41}),
        ("players", "preview", {"names": " "}),
        ("players", "player", {"name": "\u200b"}),
        ("players", "player", {"table": "101"}),
        ("round", "reseat", {"player": "99", "table": "1"}),
        ("round", "reseat", {"player": "0", "table": "9"}),
        ("round", "report", places(1, 2, 9, 4)),
        ("round", "close", {}),
        ("table/1/1", "table_players", {"seat-0": "0", "seat-1": "0"}),
        ("table/1/new", "add_table", {"seat-0": "0"}),
    ):
        path = f"/organiser/{name}"
        form = form_in(shop.organiser.get(path).text, action) | fields
        refused = shop.organiser.post(path, data=form, headers={"accept-language": "ja"})
        (said,) = re.findall('role="alert">(.*?)<', refused.text)
        assert (refused.status_code, re.findall("[A-Za-z]{2,}", said)) == (409, []), fields
