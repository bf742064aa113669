"""Takes the manual's pictures that need a browser, a hub or some taps.

`scripts/illustrate` names this file to pytest, for the fixtures. An ordinary run leaves it out.
"""

from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from kaitenban_ui.language import _
from kaitenban_ui.state.appliance import Wifi, WifiNetwork
from tests.app.event.shop import Shop, places
from tests.appliance.rig import Machine
from tests.phones import BrowserPhone, ServedTable
from tests.ui.illustrate import SUFFIXES, take

IMAGES = Path(__file__).parents[2] / "docs/images"
NAMES = {
    "en": ("Aoi", "Ren", "Mika", "Sora", "Ken", "Yui", "Haru", "Nao"),
    "ja": ("あおい", "蓮", "ミカ", "ソラ", "健", "結衣", "はる", "なお"),
}
EVENTS = {"en": "Winter cup", "ja": "冬の回転盤杯"}
PHONE, DESK = (360, 640), (900, 640)

pytestmark = pytest.mark.parametrize("language", SUFFIXES)


def keep(save, name, language):
    """Have `save` write the picture, then cut it to 256 colours."""
    path = IMAGES / f"{name}{SUFFIXES[language]}"
    save(path)
    with Image.open(path) as taken:
        small = taken.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.save(path, optimize=True)


def keep_page(page, name, language):
    keep(lambda path: page.screenshot(path=path), name, language)


@pytest.mark.parametrize("name", ["setup", "league", "fighting_game", "kiosk"])
def test_a_demo_screen(name, language):
    take(name, language, IMAGES / f"{name}{SUFFIXES[language]}")


def test_the_hardware_screen(window, table, screen, language):
    screen.context.prefer(language=language)
    table.wait(seconds=0.1)
    screen.tap("menu", _("Hardware"))
    keep(screen.save, "hardware", language)


def test_the_appliances_menu(window, table, screen, language):
    Machine(screen)
    screen.context.use_language(language)
    joined = Wifi("joined", WifiNetwork(b"Home-2G"))
    table.host.update(lambda scene: scene.with_appliance(wifi=joined))
    table.wait(seconds=0.1)
    screen.tap("menu", _("This table"))
    keep(screen.save, "this-table", language)


class TestPhones:
    @pytest.fixture
    def table(self, tmp_path):
        served = ServedTable(tmp_path / "data")
        yield served
        served.close()

    def test_a_seat(self, table, screen, browse, language):
        screen.tap("Phones at seats", "Switch Phones on")
        table.until(lambda: "scan" in screen.text)
        phones = [BrowserPhone(browse(table.address, PHONE, language)) for _seat in range(4)]
        for seat, phone in enumerate(phones):
            phone.sit(seat, NAMES[language][seat])
        table.until(lambda: screen.text.count("Has a phone") == 4)
        screen.context.prefer(first=0)
        screen.tap("close", "Start", "Start game 1")
        phones[0].button("roll").wait_for()
        expect(phones[0].page.locator("#stake")).not_to_be_empty()
        keep_page(phones[0].page, "seat", language)


def test_an_event(tmp_path, browse, language):
    names = NAMES[language]
    with Shop(tmp_path / "hub", "--name", EVENTS[language]) as shop:
        shop.submit("players", "enter", names="\n".join(names))
        desk = browse(f"{shop.url}/organiser?lang=en", DESK)
        desk.get_by_label("PIN").fill(shop.pin)
        desk.get_by_role("button", name="Log in").click()
        desk.get_by_role("link", name="Entrants").wait_for()
        shop.submit("checkin", "open")
        player = browse(f"{shop.url}/checkin", PHONE, language)
        player.on("dialog", lambda question: question.accept())
        player.get_by_role("button", name=names[0]).click()
        player.locator("#now").wait_for(state="attached")
        for number in range(1, len(names)):
            shop.submit("checkin", "here", {"player": number})

        shop.submit("round", "seat")
        shop.submit("round", "clock", running="true")
        other = 2 if 0 in shop.pod(1).players else 1
        shop.submit("round", "report", {"table": other}, **places(2, 1, 4, 3))
        expect(player.locator("#clock")).to_contain_text("39:")
        keep_page(player, "my-page", language)
        desk.goto(f"{shop.url}/organiser/round?lang={language}")
        expect(desk.locator("#clock")).to_contain_text("39:")
        keep_page(desk, "round", language)
