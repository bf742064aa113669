"""The appliance's own screens. The Wi-Fi meets a real NetworkManager in scripts/emulate."""

import json
import os
import subprocess
from contextlib import nullcontext
from unittest.mock import Mock

import pytest

from kaitenban.appliance import network_manager, wifi
from kaitenban.system import kanji
from kaitenban.userfiles.config import load_config
from kaitenban_ui.state.appliance import WifiNetwork
from kaitenban_ui.views.table import kana
from tests.appliance.rig import Machine
from tests.appliance.scratch import TEMPLATES, program


@pytest.fixture
def machine(screen):
    return Machine(screen)


def test_the_first_start_asks_four_things_once_and_the_buttons_play_nothing(machine, table, screen):
    machine.places.first_start.parent.mkdir(parents=True)
    machine.places.first_start.touch()
    machine.restart()
    table.press("roll")
    screen.context.display = screen.context.display._replace(rotation=lambda: 90)
    screen.tap("日本語", "上下を逆にする", "上を向いている", "センサーなし", "最初から始める")
    config = load_config(table.config_file)
    assert (config.screen.rotation, config.encoder.enabled, config.buttons.enabled) == (270, 0, 1)
    machine.restart()
    assert (screen.context.navigation.dialog, table.match) == (None, None)
    assert table.scene.preferences.language == "ja"


def test_the_check_is_in_japanese_and_a_button_only_lights_its_lamp(machine, table, screen):
    table.sit()
    machine.open("Check this table")
    table.hardware.hold("roll", True)
    table.wait(seconds=0.1)
    assert machine.controls.pins().levels["R"] == 0
    table.hardware.hold("roll", False)
    table.wait(seconds=2, frame=0.2)
    assert table.match.rolls == ()
    screen.context.use_language("ja")
    screen.tap("close", "menu", "この卓", "卓の点検")
    assert "保存された記録は、すべて読めます。" in screen.text
    assert str(table.folder) not in screen.text
    screen.tap("close")
    table.press("roll")
    assert len(table.match.rolls) == 1


def test_the_report_is_saved_on_the_stick(machine, screen):
    machine.insert()
    machine.open("Check this table", "Save a report")
    assert "Saved on the stick as Kaitenban/report-1.txt." in screen.text
    assert "\nok    Storage" in (machine.stick / "Kaitenban/report-1.txt").read_text()


def test_only_a_real_date_reaches_the_system(machine, screen, tmp_path, monkeypatch):
    program(tmp_path / "bin/systemctl", f'echo "$*" >>"{tmp_path}/asked"')
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    machine.open("Date", *["Delete"] * 4, *"202702301830", "Done")
    assert "Type twelve figures" in screen.text
    screen.tap(*["Delete"] * 6, *"281830", "Done")
    assert "The date is set" in screen.text
    unit = (tmp_path / "asked").read_text().split()[-1]
    assert may("systemd1.manage-units", verb="start", unit=unit)


def may(action, user="_kaitenban", **details):
    """Whether our polkit rule allows this, as JavaScript runs it."""
    rules = (TEMPLATES / "50-kaitenban.rules").read_text(encoding="utf-8")
    asked = f"{{id: 'org.freedesktop.{action}', lookup: key => ({json.dumps(details)})[key]}}"
    ask = f"rule => console.log(rule({asked}, {{user: '{user}'}}))"
    script = f"const polkit = {{Result: {{YES: 'yes'}}, addRule: {ask}}};\n{rules}"
    return subprocess.check_output(["node", "-e", script], text=True) == "yes\n"


def test_the_game_may_start_its_two_units_and_no_other():
    assert may("systemd1.manage-units", verb="start", unit="kaitenban-country@JP.service")
    assert not may("systemd1.manage-units", verb="start", unit="ssh.service")
    assert not may("systemd1.manage-units", verb="start", unit="kaitenban-country@JP-x.service")
    assert not may("NetworkManager.network-control", user="pi")


def test_a_machine_with_no_network_manager_says_that_it_has_no_wifi(machine, screen):
    machine.controls.wifi.poller.step()
    machine.open("Wi-Fi")
    assert "This machine has no Wi-Fi." in screen.text


def test_a_network_chosen_during_a_search_is_joined_after_it_and_only_once(monkeypatch):
    radio, shown, home = Mock(device=None), [], WifiNetwork(b"home")
    radio.configure_mock(**{"active.return_value": None, "profiles.return_value": []})
    radio.in_reach.return_value = [home]
    monkeypatch.setattr(wifi, "open_radio", lambda: nullcontext(radio))
    controls = wifi.TableWifi(shown.append)
    for _tap in range(2):
        controls.scan()
    assert (shown[-1].is_searching, shown[-1].state == "busy") == (True, False)
    for _tap in range(2):
        controls.join(home, "sugoroku")
    controls.poller.step()
    assert shown[-1].state == "busy"
    for _work in range(3):
        controls.poller.step()
    asked = [name for name, *_arguments in radio.method_calls if name in ("scan", "activate")]
    assert asked == ["scan", "activate"]
    assert (shown[-1].is_searching, shown[-1].state == "busy") == (False, False)


def test_each_network_is_listed_once_and_its_name_is_only_text():
    seen = [WifiNetwork(b"a", strength=20), WifiNetwork(b"b", strength=50)]
    found = wifi.listed([*seen, WifiNetwork(b"a", strength=90)], saved=[b"far", b"b"])
    assert [(each.ssid, each.strength, each.is_saved) for each in found] == [
        (b"a", 90, False),
        (b"b", 50, True),
        (b"far", None, True),
    ]
    assert WifiNetwork(b"a\nb\xff{0}").name == "a b\ufffd{0}"


@pytest.mark.parametrize(
    ("flags", "keys", "kind"),
    [(0, 0, "open"), (1, 0, "unsupported"), (1, 0x288, "unsupported"), (1, 0x588, "password"),
     (1, 0x488, "wpa3")],
)  # fmt: skip
def test_what_a_network_asks_for(flags, keys, kind):
    assert network_manager.security(flags, keys) == kind


@pytest.mark.skipif(not (kanji.is_installed() or os.environ.get("CI")), reason="needs skkdic-extra")
def test_kana_become_kanji_with_names_first_and_a_part_at_a_time(table, screen):
    assert kanji.spellings("さとう").index("佐藤") < kanji.spellings("さとう").index("砂糖")
    assert kanji.spellings("ゔ.*") == []
    assert kana.conversions("Team たかはし", kanji.spellings)[0] == "Team 高橋"
    screen.tap("name 0", "かな", *"たなかはなこ", "変換", "田中はなこ", "変換", "田中花子", "Done")
    assert table.scene.preferences.seats[0].name == "田中花子"


def test_a_roll_leaves_the_machines_dialogs_open_but_not_the_games(machine, table, screen):
    table.sit()
    machine.open("Date")
    keypad = screen.context.navigation.dialog
    table.press_roll(lands_on="P")
    table.wait(seconds=4, frame=0.5)
    assert screen.context.navigation.dialog is keypad
    screen.context.navigation.close_all()
    table.turn_and_rest(degrees=90)
    table.wait(seconds=6, frame=0.5)
    screen.tap("menu")
    table.press("end_turn")
    table.wait(seconds=1)
    assert screen.context.navigation.dialog is None


@pytest.mark.parametrize("has_buttons", [True, False])
def test_the_table_can_be_shut_down_during_its_first_start(machine, table, screen, has_buttons):
    machine.places.first_start.parent.mkdir(parents=True, exist_ok=True)
    machine.places.first_start.touch()
    machine.restart()
    if has_buttons:
        table.hardware.hold("end_turn", True)
        table.hardware.hold("roll", True)
        table.wait(seconds=4, frame=0.1)
    else:
        screen.tap("Shut down")
    assert table.scene.power == "off"
