"""What a phone does besides a turn, in Chromium at the smallest size."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from kaitenban_engine import commands as do
from kaitenban_ui.views.table import setup
from tests.app.web.table.test_seat_pages import PATIENCE, fits_a_thumb
from tests.phones import SIZES, BrowserPhone, ServedTable
from tests.rig import NAMES


@pytest.fixture
def table(tmp_path):
    served = ServedTable(tmp_path / "data")
    yield served
    served.close()


def test_a_regular_picks_themselves_pins_a_card_undoes_it_and_enters_a_real_die(table, browse):
    table.send(do.Start(NAMES[:4]), do.Eliminate((1, 2, 3)))
    phone = BrowserPhone(browse(table.address, SIZES[0]))
    phone.open("name", needs="sit_0")
    phone.press(phone.page.locator("#people").get_by_role("button", name="Mika"))
    expect(phone.page.locator("#who")).to_contain_text("Mika", **PATIENCE)
    table.host.revise(lambda chosen: replace(chosen, real_die=True))
    table.send(replace(setup.start(table.scene), first=0))
    expect(phone.page.locator("#status .mine")).to_be_visible(**PATIENCE)

    phone.open("more")
    fits_a_thumb(phone.page)
    phone.open("pin")
    phone.type("ボルシャック")
    phone.does("pin_2")
    assert (table.match.cards[-1].name, table.match.cards[-1].owner) == ("ボルシャック", 2)
    expect(phone.page.locator("#rows")).to_contain_text("ボルシャック", **PATIENCE)
    phone.does("undo")
    expect(phone.page.locator("#rows")).not_to_contain_text("ボルシャック", **PATIENCE)

    phone.does("rolled_blank")
    expect(phone.page.locator("#status .cost b")).to_have_text("1", **PATIENCE)
    phone.open("more")
    phone.does("free_blank")
    assert [each.free for each in table.match.rolls] == [False, True]
