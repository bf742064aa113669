"""A phone at a seat tells the whole of a rotation and a result, in Chromium at 360 px."""

import time
from contextlib import ExitStack, closing

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from kaitenban.web.table import seat_stream
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_ui.controls import seats
from kaitenban_ui.language import language
from kaitenban_ui.state.club import Club, ForgetPerson, name_id
from kaitenban_ui.views.story import story_facts, story_reasons
from kaitenban_ui.views.story.story_lineup import Lineup
from kaitenban_ui.views.table import setup
from tests.phones import SIZES, BrowserPhone, HttpPhone, ServedTable
from tests.rig import NAMES

PEOPLE = ("山田太郎", "佐々木花子", "みか", "ソラ")
CUT = """() => [...document.querySelectorAll("#play *")].filter(each =>
    each.clientWidth && each.scrollWidth > each.clientWidth + 1).map(each => each.outerHTML)"""


@pytest.fixture
def table(tmp_path):
    with closing(ServedTable(tmp_path / "data")) as served:
        yield served


@pytest.fixture
def phones(table):
    with ExitStack() as stack:
        seated = [HttpPhone(stack, table.address) for _ in PEOPLE]
        for seat, phone in enumerate(seated):
            phone.does(f"sit_{seat}", NAMES[seat])
        begin(table)
        yield seated


def begin(table):
    table.send(do.NewCampaign(turns=4, turns_per_game=4, scoring="crown", seed=5), do.OpenRound())
    table.send(replace(setup.start(table.scene), first=0, commanders=("ドギラゴン", "", "", "")))


def roll(table, phone, face):
    phone.does(f"rolled_{face}")
    table.wait(seconds=2, frame=1)


def test_each_rotation_says_where_my_cards_go_and_whose_come(table, phones):
    aoi, ren = phones[:2]
    roll(table, aoi, Face.P)
    aoi.does("confirm")
    roll(table, aoi, Face.C)
    for said in ("Aoi goes first", "in front of you</b><small>Goes to Sora", "in front of Sora"):
        assert said in ren.text()
    assert "<b>2</b>" in ren.look()["parts"]["status"]
    aoi.does("confirm")
    roll(table, aoi, Face.BLANK)
    assert "Blank: nothing happens." in ren.text()


def test_both_are_told_of_cards_that_leave_and_the_carry_stays_until_it_is_done(table, phones):
    aoi, ren, mika, _sora = phones
    roll(table, aoi, Face.P)
    aoi.does("confirm")
    ren.does("concede")
    assert "Left the game when Ren went out" in mika.text()
    assert "leaves the game, whoever owns it (Mika&#39;s cards)" in ren.text()
    roll(table, aoi, Face.P)
    assert "confirm_and_end" not in aoi.look()["offers"]
    aoi.does("confirm")
    assert "Carry the cards at Ren" in aoi.text()
    assert "end_turn" not in aoi.look()["parts"]["buttons"]
    mika.does("carried")
    assert "Carry" not in aoi.text()


@pytest.mark.long
def test_a_thumb_and_the_back_button_do_what_they_are_expected_to(table, browse):
    table.host.revise(lambda now: seats.with_names(now, PEOPLE, Club()))
    table.wait(seconds=0.1)
    begin(table)
    page = browse(table.address + "?lang=ja", size=SIZES[0])
    phone = BrowserPhone(page)
    phone.does(f"take_{name_id(PEOPLE[0])}")
    for action in ("cast", "confirm"):
        if action == "confirm":
            table.send(do.Roll(Face.P))
            table.wait(seconds=2, frame=1)
        box = phone.button(action).bounding_box()
        phone.does(action)
        time.sleep(0.5)
        done = table.scene.acted
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        time.sleep(0.2)
        assert table.scene.acted == done
    phone.does("break_shield")
    expect(page.locator("#undo")).to_contain_text(PEOPLE[0])
    assert page.evaluate(CUT) == []
    phone.open("more")
    phone.open("unlink")
    page.go_back()
    expect(page.locator(".sheet:visible")).to_have_count(0)
    phone.open("more")
    page.get_by_text("スコアボード").click()
    page.get_by_text("自分の席に戻る").click()
    expect(page.locator("#who")).to_contain_text(PEOPLE[0])

    table.send(do.Confirm(), do.Order((0, 1, 2, 3)))
    expect(page.locator("#result")).to_contain_text("優勝：山田太郎")
    expect(page.locator("#result img")).to_have_js_property("naturalWidth", 1600, timeout=20_000)
    page.locator("#result .term").nth(1).click()
    expect(page.locator(".why:target svg").first).to_be_visible()
    played = table.scene.game.campaign.rounds[0]
    term = story_facts.terms(played.events, "genbu")[1]
    language.set("ja")
    why = story_reasons.of_term(
        table.scene.game.campaign, played, "genbu", term, Lineup.in_round(played)
    )
    expect(page.locator(".why:target")).to_contain_text(why.reasons[0].text)
    page.get_by_text("戻る").first.click()
    expect(page.locator("#result")).to_be_visible()


def test_a_forgotten_person_is_on_no_phone(table, phones):
    table.send(do.Order((0, 1, 2, 3)))
    assert NAMES[0] in phones[1].text()
    table.host.records.decide(ForgetPerson(name_id(NAMES[0]))).result()
    assert NAMES[0] not in phones[1].text()


def test_a_seat_is_free_for_its_phone_once_the_table_has_another_address(
    table, phones, monkeypatch
):
    def move(scene):
        keys = (replace(each, address="http://10.42.0.1:8340/") for each in scene.seat_keys.keys)
        return scene._replace(seat_keys=replace(scene.seat_keys, keys=tuple(keys)))

    with ExitStack() as stack:
        same_phone, take = HttpPhone(stack, table.address), f"take_{name_id(NAMES[0])}"
        monkeypatch.setattr(seat_stream, "LATE_SECONDS", 0)
        assert take not in same_phone.look()["offers"]
        table.host.update(move).result()
        assert take in same_phone.look()["offers"]
