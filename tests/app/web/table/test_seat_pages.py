"""Phones in Chromium, beside the table's own screens."""

import signal
from collections import Counter
from itertools import cycle
from random import Random

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from kaitenban_engine import commands as do
from kaitenban_engine.match.rotation import carry_list
from kaitenban_engine.match.state import Face
from kaitenban_ui.views.table import setup
from kaitenban_ui.views.table.screens import Screen
from tests.phones import SIZES, BrowserPhone, ServedTable
from tests.rig import WIRING

PEOPLE = ("髙橋 蒼依", "Ren", "みか", "Sora <i>")
PATIENCE = {"timeout": 20_000}
COUNT_BUZZES = "() => { window.buzzes = 0; navigator.vibrate = () => window.buzzes++; }"
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def table(tmp_path, request):
    served = ServedTable(tmp_path / "data", getattr(request, "param", None))
    yield served
    served.close()


def fits_a_thumb(page):
    """Every button is 48 px or more, and those of a turn need no scrolling."""
    assert (
        page.evaluate("""() => [...document.querySelectorAll("button")].filter(each => {
        const box = each.getBoundingClientRect();
        const below = !each.closest("#middle, .sheet, #join") && box.bottom > innerHeight;
        const small = Math.min(box.width, box.height) < 48;
        return box.width && (small || below || box.right > innerWidth);
    }).map(each => each.outerHTML)""")
        == []
    )


@pytest.mark.parametrize("table", [None, WIRING], ids=["by hand", "sensor"], indirect=True)
def test_four_phones_play_a_whole_game_in_three_taps_a_turn(table, screen, browse, size):
    if table.wiring and size(quick=True, full=False):
        pytest.skip("runs with --full")
    screen.tap("Phones at seats", "Switch Phones on")
    table.until(lambda: "scan" in screen.text)
    phones = [
        BrowserPhone(browse(table.address, SIZES[seat % 2], ("ja", "en")[seat // 2]))
        for seat in range(4)
    ]
    for seat, phone in enumerate(phones):
        phone.sit(seat, PEOPLE[seat])
    table.until(lambda: screen.text.count("Has a phone") == 4)
    screen.context.prefer(first=0)
    screen.tap("close", "Start", "Start game 1")
    expect(phones[3].page.locator("#stake")).to_contain_text("Finish", **PATIENCE)
    table.send(*(do.SetShields(seat, size(quick=1, full=5)) for seat in range(4)))

    faces, whims = cycle((Face.P, Face.BLANK, Face.C)), Random(1)
    for _turn in range(size(quick=2, full=100)):
        match, before = table.match, [phone.taps for phone in phones]
        attacker, defender = (
            match.turn_seat,
            whims.choice([s for s in match.living if s != match.turn_seat]),
        )
        table.die.next_face = next(faces)
        phones[attacker].does("roll")
        table.wait(seconds=1.6, frame=0.8)
        if table.wiring and table.match.pending:
            table.turn_and_rest(90 * table.match.to_turn)
        must_carry = bool(table.match.carrying or carry_list(table.match))
        is_last_attack = not match.players[defender].shields
        if table.match.pending and (must_carry or is_last_attack):
            phones[attacker].does("confirm")
        if must_carry:
            phones[attacker].does("carried")
        if is_last_attack:
            phones[defender].open("defeated")
            phones[defender].does("defeated")
            if table.match.over:
                break
            phones[attacker].does("end_turn")
            continue
        phones[defender].does("break_shield")
        fits_a_thumb(phones[attacker].page)
        phones[attacker].does("confirm_and_end" if table.match.pending else "end_turn")
        taps = Counter({seat: phone.taps - before[seat] for seat, phone in enumerate(phones)})
        assert must_carry or +taps == {attacker: 2, defender: 1}
        assert table.match.players[defender].shields == match.players[defender].shields - 1
        table.wait(seconds=3, frame=1.5)
        assert f"{PEOPLE[match.next_seat]}'s turn" in screen.text

    for seat in table.match.living[1:]:
        phones[seat].open("more")
        phones[seat].open("concede")
        phones[seat].does("concede")
    table.wait(seconds=1.5, frame=0.5)
    assert (screen.showing, table.scene.game.campaign.settled) == (Screen.RESULT, 1)
    for phone, player in zip(phones, table.match.players, strict=True):
        expect(phone.page.locator("#status .over h1")).to_contain_text(str(player.place))

    screen.tap("menu", "Phones at seats", "free 3", "Unlink the phone")
    expect(phones[3].page.get_by_text("This phone has no seat")).to_be_visible()


def test_a_phone_comes_back_to_its_seat_and_is_dead_while_it_is_away(table, browse):
    phone = BrowserPhone(browse(table.address))
    page, offline = phone.page, phone.page.locator("#offline")
    phone.sit(1, "Ren")
    table.send(replace(setup.start(table.scene), first=0))
    page.reload()
    page.evaluate(COUNT_BUZZES)
    expect(page.get_by_text("You are next")).to_be_visible()
    for leave, come_back in (
        (lambda: page.context.set_offline(True), lambda: page.context.set_offline(False)),
        (lambda: page.evaluate(SET_HIDDEN, True), lambda: page.evaluate(SET_HIDDEN, False)),
        (table.close, table.power_on),
    ):
        leave()
        expect(offline).to_be_visible()
        expect(page.locator("[data-act]:enabled")).to_have_count(0)
        come_back()
        expect(offline).to_be_hidden(**PATIENCE)
    table.send(do.EndTurn())
    expect(page.locator("#status .mine")).to_be_visible()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/act?*", lose_the_answer)
    phone.press(phone.button("break_shield"))
    expect(page.get_by_text("did not answer")).to_be_visible()
    expect(page.locator("#shields")).to_have_text("6")
    assert (table.match.players[1].shields, page.evaluate("buzzes")) == (6, 1)


@pytest.mark.long
def test_twelve_tabs_stay_live_and_leave_the_browser_free_to_act(table, browse):
    phone = BrowserPhone(browse(table.address))
    phone.sit(0, "Aoi")
    tabs = [phone.page.context.new_page() for _ in range(11)]
    for tab, url in zip(tabs, cycle((table.scene.network.phones.address, table.address))):
        tab.goto(url)
    table.send(replace(setup.start(table.scene), first=0))
    phone.does("break_shield")
    for tab in (phone.page, *tabs):
        expect(tab.locator("#shields, #tables .shields").first).to_have_text("6", **PATIENCE)


@pytest.mark.long
def test_a_spectator_is_told_of_a_hub_that_has_fallen_silent(shop, browse):
    """A stopped process, like a hub that has lost its Wi-Fi, closes no connection."""
    shop.seat()
    page = browse(shop.url)
    offline = page.locator("#offline")
    with page.expect_response("**/api/stream?*"):
        page.reload()
    shop.process.send_signal(signal.SIGSTOP)
    try:
        expect(offline).to_be_visible(**PATIENCE)
    finally:
        shop.process.send_signal(signal.SIGCONT)
    expect(offline).to_be_hidden(**PATIENCE)
