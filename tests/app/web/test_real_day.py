"""An untidy day at the organiser's pages, in Chromium."""

import csv
import io
import re
import signal

import pytest
from playwright.sync_api import expect

from tests.app.event.shop import Shop, form_in, places, until
from tests.app.web.test_afternoon import choose_places, look
from tests.rig import run

PHONE, LAPTOP = (390, 844), (1280, 800)


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    with Shop(tmp_path_factory.mktemp("day") / "hub") as opened:
        yield opened


@pytest.fixture
def shop(hub):
    """One hub serves every test, each with a new event."""
    begin(hub)
    return hub


def begin(shop, **settings):
    shop.submit("settings", "event_settings", ended="1")
    shop.submit("settings", "event", **{"rounds": 3, "ties": "shared", **settings})


@pytest.fixture(scope="module")
def tabs(hub, chromium):
    """Two tabs for every test, logged in as the organiser. They poll twice as often as usual."""
    with chromium.new_context(locale="en-GB") as context:
        cookie = {"name": "organiser", "value": hub.organiser.cookies["organiser"]}
        context.add_cookies([cookie | {"url": hub.url}])
        context.add_init_script(
            "const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms == 2000 ? 1000 : ms)"
        )
        faults = []
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda said: "Security Policy" in said.text and faults.append(said))
        yield context.new_page(), context.new_page()
    assert faults == []


@pytest.fixture
def desk_at(shop, tabs):
    free = list(tabs)

    def open_page(path, size=PHONE):
        page = free.pop(0)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto(shop.url + (path if path.startswith("/") else f"/organiser/{path}"))
        return page

    yield open_page
    for page in tabs[: len(tabs) - len(free)]:
        page.goto(f"{shop.url}/static/clock.js")  # it stops polling, and keeps its process


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def answer(page, yes):
    """Answers the next question, and gives the list that will hold its words."""
    asked = []
    page.once(
        "dialog", lambda box: (asked.append(box.message), box.accept() if yes else box.dismiss())
    )
    return asked


def report(shop, *tables):
    for table in tables:
        seats = len(shop.game.event.rounds[-1][table - 1].players)
        shop.submit("round", "report", {"table": table}, **places(*range(1, seats + 1)))


def fill_in(desk, table, order, number=1):
    card = desk.locator(f"#pod-{number}-{table}")
    card.locator("summary").click()
    choose_places(card, order)
    return card


def ticked(form):
    return form.locator(":checked").evaluate_all("all => all.map(each => Number(each.value))")


def names(shop):
    return [each.name for each in shop.game.event.entrants if not each.removed]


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


def test_a_list_is_previewed_and_its_columns_can_be_changed(shop, desk_at):
    shop.submit("players", "enter", names="あお")
    shop.submit("players", "player", {"player": 0}, name="Aoi")
    rows = ["氏名,呼び名,所属", "山田 葵,あお,玄武", "佐藤 蓮,れん,白虎", "-----,,", "合計,2,"]
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": "\n".join(rows).encode()}
    desk = desk_at("players")
    desk.get_by_text("Paste or upload a list").click()
    desk.locator("[type=file]").set_input_files(file)
    tap(desk, "Preview")
    expect(desk.locator("#new")).to_contain_text("山田 葵")
    expect(desk.locator("#skipped")).to_contain_text(re.compile("ruled line.*a total", re.S))
    desk.get_by_label("Names' column").select_option("2")
    expect(desk.locator("#entered")).to_contain_text("now called Aoi")
    desk.get_by_label("Factions' column").select_option("3")
    expect(desk.locator("#new")).to_contain_text(re.compile("れん.*Byakko", re.S))
    look(desk, "preview")
    assert names(shop) == ["Aoi"]
    tap(desk, "Enter the new players")
    expect(desk.get_by_text("2 players are here")).to_be_visible()
    assert (names(shop), shop.game.event.entrants[1].faction) == (["Aoi", "れん"], "byakko")


def accept(shop, content, **fields):
    form = form_in(shop.organiser.get("/organiser/players").text, "preview")
    sent = shop.organiser.post("/organiser/players", data=form, files={"file": ("a", content)})
    form = form_in(shop.organiser.get(sent.headers["location"]).text, "accept")
    return shop.organiser.post(sent.headers["location"], data=form | fields)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_exported_players_are_the_same_people_next_week(shop, lang):
    accept(shop, "Entries\n\n-Ren-\n=1+1\n'Tis\n髙橋".encode(), **{"skip-1": "on"})
    people = shop.game.event.entrants
    assert names(shop) == ["-Ren-", "=1+1", "'Tis", "髙橋"]
    file = shop.organiser.get("/organiser/export/players.csv", headers={"accept-language": lang})
    begin(shop)
    accept(shop, file.content)
    assert shop.game.event.entrants == people


def test_the_same_command_does_not_enter_a_renamed_player_again(tmp_path):
    (tmp_path / "list.txt").write_text("Aoi\nRem\nTypo\n")
    options = ("--players", tmp_path / "list.txt", "--pairing", "swiss", "--no-sugoroku")
    with Shop(tmp_path / "hub", *options) as shop:
        for name in ("Rne", "Ren"):
            shop.submit("players", "player", {"player": 1}, name=name)
        shop.submit("players", "remove_player", {"player": 2})
        shop.kill()
        shop.start()
        event = shop.game.event
        assert names(shop) == ["Aoi", "Ren"]
        assert (event.pairing, event.ties, event.sugoroku) == ("swiss", "shared", False)
    assert run("export", tmp_path / "out", "--event", "--data", shop.data).returncode == 0
    assert sorted(each.name for each in (tmp_path / "out").iterdir()) == [
        "players.csv",
        "results.csv",
    ]


def test_a_phone_left_open_since_round_1_cannot_touch_round_2(shop, desk_at):
    shop.seat()
    begun, idle = desk_at(shop.form_path(1)), desk_at(shop.form_path(1))
    choose_places(begun, (4, 3, 2, 1))
    report(shop, 2)
    shop.close_round()
    shop.submit("round", "seat")
    expect(begun.get_by_text("opened in an earlier round")).to_be_visible()
    tap(begun, "Send the result")
    expect(begun.get_by_role("alert")).to_contain_text("out of date")
    assert (shop.pod(1, 1).places, shop.pod(1, 2).places) == (None, None)
    idle.reload()
    expect(idle.get_by_text("opened in an earlier round")).to_be_visible()
    expect(idle.get_by_role("button", name="Send the result")).to_be_hidden()
    tap(idle, "I am at table 1 in round 2")
    expect(idle.get_by_role("button", name="Send the result")).to_be_visible()


def test_what_is_typed_outlives_other_saves_and_its_own_refusal(shop, desk_at):
    shop.seat(12)
    desk = desk_at("round", LAPTOP)
    first, second = fill_in(desk, 1, (1, 2, 3, 4)), fill_in(desk, 2, (4, 2, 3, 1))
    first.get_by_role("button", name="Save").click()
    expect(first).to_contain_text("Entered by you")
    report(shop, 3)
    expect(desk.locator("#control")).to_contain_text(re.compile(r"have not reported: 2\s"))
    assert ticked(second) == [4, 2, 3, 1]

    report(shop, 2)
    expect(second).to_contain_text("This has changed since")
    look(desk, "outdated")
    second.get_by_role("button", name="Save").click()
    expect(second.get_by_role("alert")).to_contain_text("out of date")
    assert (ticked(second), shop.pod(2).places) == ([4, 2, 3, 1], (1, 2, 3, 4))
    second.get_by_role("button", name="Save").click()
    until(lambda: shop.pod(2).places == (4, 2, 3, 1))

    follow(desk, "Entrants")
    card = desk.locator("#player-0")
    card.locator("summary").click()
    card.get_by_label("Name").fill("p1")
    card.get_by_role("button", name="Save").click()
    expect(card.get_by_role("alert")).to_contain_text("Two players would be called")
    expect(card.get_by_label("Name")).to_have_value("p1")


def test_a_retry_of_type_names_keeps_both_phones_names(shop, desk_at):
    path = re.search(r'href="(/names/\w+)', shop.organiser.get("/organiser/settings").text)[1]
    one, other = desk_at(path), desk_at(path)
    one.get_by_label("Name of player 1").fill("髙橋")
    other.get_by_label("Name of player 2").fill("蓮")
    tap(one, "Save")
    expect(one.get_by_text("Saved.")).to_be_visible()
    tap(other, "Save")
    expect(other.get_by_role("alert")).to_contain_text("out of date")
    tap(other, "Save")
    expect(other.get_by_text("Saved.")).to_be_visible()
    saved = shop.spectator.get(path).text
    assert ('value="髙橋"' in saved, 'value="蓮"' in saved) == (True, True)


def test_open_pages_come_to_read_as_fresh_ones(shop, desk_at):
    shop.seat()
    desks = [desk_at(name) for name in ("round", "results")]
    report(shop, 1)
    shop.submit("players", "player", {"player": 0}, name="Renamed")
    shop.close_round()
    shop.submit("round", "seat")
    shop.submit("settings", "event_settings", rounds=5)
    report(shop, 2)
    for desk in desks:
        expect(desk.locator("#pod-2-2")).to_contain_text("Entered by you")
        patched = desk.inner_text("body")
        desk.reload()
        assert desk.inner_text("body") == patched


def test_a_hub_that_falls_silent_is_noticed_and_nothing_typed_is_lost(shop, desk_at):
    shop.seat()
    desk = desk_at("round")
    card = fill_in(desk, 1, (2, 1, 3, 4))
    shop.process.send_signal(signal.SIGSTOP)
    try:
        expect(desk.locator("#offline")).to_be_visible()
    finally:
        shop.process.send_signal(signal.SIGCONT)
    expect(desk.locator("#offline")).to_be_hidden()
    assert ticked(card) == [2, 1, 3, 4]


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


def test_a_cookie_is_refused_once_it_has_logged_out(shop):
    browser = shop.client()
    browser.post("/organiser/login", data={"pin": shop.pin})
    old = {"cookie": f"organiser={browser.cookies['organiser']}"}
    form = form_in(browser.get("/organiser/players").text, "enter") | {"names": "Eve"}
    browser.post("/organiser/logout")
    assert shop.spectator.post("/organiser/players", data=form, headers=old).status_code == 403
    assert "Log in" in shop.spectator.get("/organiser/round", headers=old).text
    assert "Seat round 1" in shop.organiser.get("/organiser/round").text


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
