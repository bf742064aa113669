"""The appliance's own dialogs, in each state that a radio and a stick can put them in."""

from typing import get_args

from kaitenban.appliance import update
from kaitenban_ui.language import _
from kaitenban_ui.state.appliance import OwnNetwork, Wifi, WifiFailure, WifiNetwork
from kaitenban_ui.state.network import Phones
from tests.appliance.rig import Machine, update_file

NETWORKS = (
    WifiNetwork("たなか家".encode(), strength=90, is_saved=True),
    WifiNetwork(b"Buffalo-G-1234-ABCDEFGHIJKLMNOPQ", strength=40),
    WifiNetwork(b"Cafe", "open", 30),
    WifiNetwork(b"Office", "unsupported", 20),
    *(WifiNetwork(b"aterm-%d" % number, is_saved=True) for number in range(5)),
)


def appliance_tour(screen, table, network):
    def shows(**changes):
        table.host.update(lambda scene: scene.with_appliance(**changes))
        table.wait(seconds=0.8, frame=0.4)

    def opens(*names):
        screen.context.navigation.close_all()
        shows()
        screen.tap("menu", _("This table"), *names)

    machine = Machine(screen)
    machine.restart(network)
    machine.controls.wifi.scan = machine.controls.wifi.use_own = lambda *_asked: None
    network.shows(phones=Phones("http://10.42.0.1:8340/", lan=True))
    yield from _first_start(screen, shows)
    opens()
    yield "this-table"
    screen.tap("Wi-Fi")
    yield from _wifi(screen, shows)
    opens(_("USB stick"))
    yield "no-stick"
    machine.insert()
    update_file(machine.stick / f"kaitenban-v3{update.SUFFIX}", "v3")
    yield "stick"
    screen.tap(_("Back up"))
    yield "stick-saved"
    screen.tap(_("OK"), _("Back up to a phone"))
    yield "backup-code"
    screen.tap("close", _("Restore"))
    machine.pick(next(machine.stick.rglob("kaitenban-*.sqlite3")).name)
    yield "ask-restore"
    opens(_("Update"))
    machine.pick(update.SUFFIX)
    yield "ask-update"
    for name, label in (("check", "Check this table"), ("date", "Date"), ("kiosk", "Be a kiosk")):
        opens(_(label))
        yield f"appliance-{name}"
    screen.restart(network)


def _first_start(screen, shows):
    language = screen.context.language
    shows(is_first_start=True)
    yield "first-language"
    screen.tap("日本語" if language == "ja" else "English")
    yield "first-upright"
    screen.tap(_("It points up"))
    yield "first-sensor"
    screen.context.navigation.dialog.step += 1
    shows()
    yield "first-restore"
    screen.tap(_("Start afresh"))


def _wifi(screen, shows):
    shows(wifi=Wifi("no_country"))
    yield "wifi-country"
    shows(wifi=Wifi("joined", NETWORKS[0], networks=NETWORKS))
    yield "wifi"
    shows(wifi=Wifi("joined", NETWORKS[0], networks=NETWORKS, is_searching=True))
    yield "wifi-searching"
    screen.tap(f"network {NETWORKS[0].ssid!r}")
    yield "wifi-saved"
    screen.tap(_("New password"), "#+=", "!", _("Done"))
    yield "wifi-password"
    screen.tap(_("Cancel"))
    for failure in get_args(WifiFailure):
        shows(wifi=Wifi("idle", networks=NETWORKS, failure=failure))
        yield f"wifi-{failure}-failed"
    shows(wifi=Wifi("idle"))
    screen.tap(_("Make its own network"))
    shows(wifi=Wifi("own", own=OwnNetwork("Kaitenban-3F2A", "mmmmwwww2345")))
    yield "wifi-own"
