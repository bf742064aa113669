"""The table's Wi-Fi: joining a network, or making its own. NetworkManager remembers the choice."""

import logging
import secrets
import time
import uuid
from collections.abc import Callable, Iterable
from functools import partial

from kaitenban.appliance import network_manager, system_settings
from kaitenban.appliance.network_manager import (
    ACTIVATED,
    DISCONNECTED,
    SECURITY,
    WIRELESS,
    Profile,
    Radio,
    Settings,
    open_radio,
)
from kaitenban.appliance.polling import Poller
from kaitenban.system.problem import Problem
from kaitenban_ui.state.appliance import Country, OwnNetwork, Wifi, WifiFailure, WifiNetwork

OWN_UUID = "5b1f6c0e-7a52-4c7d-9d3e-6b6169746e62"
"""By this the table's own network is known among the profiles."""
OWN_ADDRESS = "10.42.0.1"  # always the same, so that phones keep their seats
OWN_CHANNELS = (1, 6, 11)  # NetworkManager would also consider 13, which some phones lack
PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none looks like another
LOOK_SECONDS = 6.0
Work = Callable[[Radio], WifiFailure | None]

log = logging.getLogger(__name__)


class TableWifi:
    """Carries out the screen's requests on a thread, and publishes what the radio is doing."""

    def __init__(self, publish: Callable[[Wifi], object]) -> None:
        self._publish, self._wifi, self._looked_at = publish, Wifi(), -LOOK_SECONDS
        self._in_reach: list[WifiNetwork] = []
        """Kept, since a radio that makes a network sees no other."""
        self._failure: WifiFailure | None = None
        self._is_working = self._is_searching = False
        self.poller = Poller(self._look)

    def countries(self) -> list[Country]:
        return system_settings.countries()

    def set_country(self, code: str, zone: str) -> None:
        self._request(partial(self._set_country, code, zone))

    def scan(self) -> None:
        if not (self._is_working or self._is_searching):
            self._is_searching = True
            self._show(self._wifi._replace(is_searching=True, failure=None))
            self.poller.submit(partial(self._carry_out, self._scan, is_search=True))

    def join(self, network: WifiNetwork, password: str | None) -> None:
        self._request(partial(_join, network, password))

    def forget(self, network: WifiNetwork) -> None:
        self._request(partial(_forget, network))

    def use_own(self, on: bool) -> None:
        self._request(partial(_use_own, on))

    def _request(self, work: Work) -> None:
        """Queue work, unless more than a search is under way: a doubled tap would join twice."""
        if not self._is_working:
            self._is_working = True
            self._show(self._wifi._replace(state="busy", failure=None, is_searching=False))
            self.poller.submit(partial(self._carry_out, work, is_search=False))

    def _carry_out(self, work: Work, is_search: bool) -> None:
        try:
            with open_radio() as radio:
                self._failure = work(radio)
        except network_manager.ERRORS as error:
            # Only its name: the rest may quote what was typed.
            log.warning("NetworkManager refused: %s", getattr(error, "name", type(error)))
            self._failure = "system"
        finally:
            self._is_searching, self._looked_at = False, -LOOK_SECONDS
            if not is_search:
                self._is_working = False

    def _set_country(self, code: str, zone: str, radio: Radio) -> WifiFailure | None:
        try:
            system_settings.set_country(code, zone)
        except Problem as problem:
            log.warning("%s", problem)
            return "country"
        return self._scan(radio)

    def _scan(self, radio: Radio) -> WifiFailure | None:
        own = active if (active := radio.active()) and active.uuid == OWN_UUID else None
        if own:
            radio.disconnect()
        try:
            radio.scan()
            self._in_reach = radio.in_reach()
        finally:
            failed = own and radio.activate(own.path)
        return "own" if failed else None

    def _look(self) -> None:
        if time.monotonic() - self._looked_at < LOOK_SECONDS:
            return
        self._looked_at = time.monotonic()
        try:
            with open_radio() as radio:
                wifi = self._read(radio)
        except network_manager.ERRORS:
            wifi = Wifi()
        if not (self._is_working or self._is_searching):
            self._show(wifi._replace(failure=self._failure))

    def _read(self, radio: Radio) -> Wifi:
        if radio.device is None or not radio.is_enabled:
            return Wifi("no_country" if radio.device else "no_radio")
        state, active = radio.state, radio.active()
        saved = [each.ssid for each in radio.profiles() if each.uuid != OWN_UUID]
        networks = listed(self._in_reach, saved)
        if state != ACTIVATED or active is None:
            return Wifi("busy" if state > DISCONNECTED else "idle", networks=networks)
        if active.uuid == OWN_UUID:
            own = self._wifi.own or OwnNetwork(active.name, radio.password(active))
            return Wifi("own", own=own, networks=networks)
        return Wifi("joined", WifiNetwork(active.ssid, is_saved=True), networks=networks)

    def _show(self, wifi: Wifi) -> None:
        if wifi != self._wifi:
            self._wifi = wifi
            self._publish(wifi)


def listed(in_reach: Iterable[WifiNetwork], saved: list[bytes]) -> tuple[WifiNetwork, ...]:
    """Each network once: those in reach by their strength, and then the other saved ones."""
    found: dict[bytes, WifiNetwork] = {}
    for each in sorted(in_reach, key=lambda each: -(each.strength or 0)):
        found.setdefault(each.ssid, each._replace(is_saved=each.ssid in saved))
    for ssid in saved:
        found.setdefault(ssid, WifiNetwork(ssid, is_saved=True))
    return tuple(found.values())


def _join(network: WifiNetwork, password: str | None, radio: Radio) -> WifiFailure | None:
    """Join a network. If that fails, all is as it was: the saved passwords, and the connection."""
    before, saved = radio.active(), _saved(network, radio)
    is_new = password is not None or not saved
    path = radio.add(_joining(network, password)) if is_new else saved[0].path
    if failure := radio.activate(path):
        if is_new:
            radio.delete(path)
        if before and before.path != path:
            radio.activate(before.path)
        return failure
    for replaced in saved if is_new else ():
        radio.delete(replaced.path)
    _choose_own(False, radio)
    return None


def _forget(network: WifiNetwork, radio: Radio) -> None:
    for each in _saved(network, radio):
        radio.delete(each.path)


def _saved(network: WifiNetwork, radio: Radio) -> list[Profile]:
    others = (each for each in radio.profiles() if each.uuid != OWN_UUID)
    return [each for each in others if each.ssid == network.ssid]


def _use_own(on: bool, radio: Radio) -> WifiFailure | None:
    path = _choose_own(on, radio)
    if not on:
        radio.disconnect()
    elif path and radio.activate(path):
        _choose_own(False, radio)
        return "own"
    return None


def _choose_own(is_chosen: bool, radio: Radio) -> str | None:
    """Set whether the table's own network comes up at each start. It is made at its first use."""
    if old := next((each for each in radio.profiles() if each.uuid == OWN_UUID), None):
        radio.change(old.path, _own(OwnNetwork(old.name, radio.password(old)), is_chosen))
        return old.path
    password = "".join(secrets.choice(PASSWORD_LETTERS) for _letter in range(12))
    new = OwnNetwork(f"Kaitenban-{secrets.token_hex(2).upper()}", password)
    return radio.add(_own(new, is_chosen)) if is_chosen else None


def _joining(network: WifiNetwork, password: str | None) -> Settings:
    settings: Settings = {
        "connection": _connection(f"Wi-Fi {network.name}", str(uuid.uuid4())),
        # One that no scan has seen may be hidden, and must then be asked for by name.
        WIRELESS: {"ssid": ("ay", network.ssid), "hidden": ("b", network.strength is None)},
    }
    if password:
        kind = "sae" if network.security == "wpa3" else "wpa-psk"
        settings[SECURITY] = {"key-mgmt": ("s", kind), "psk": ("s", password)}
    return settings


def _own(own: OwnNetwork, is_chosen: bool) -> Settings:
    first = {
        "autoconnect": ("b", is_chosen),
        "autoconnect-priority": ("i", 100),
        "autoconnect-retries": ("i", 0),  # for ever, where it would rest 5 minutes after 4 tries
    }
    channel = OWN_CHANNELS[sum(own.name.encode()) % len(OWN_CHANNELS)]
    radio = {"mode": ("s", "ap"), "band": ("s", "bg"), "channel": ("u", channel)}
    address = {"address": ("s", OWN_ADDRESS), "prefix": ("u", 24)}
    return {
        "connection": _connection(own.name, OWN_UUID) | first,
        WIRELESS: {"ssid": ("ay", own.name.encode())} | radio,
        SECURITY: {
            "key-mgmt": ("s", "wpa-psk"),
            "psk": ("s", own.password),
            "proto": ("as", ["rsn"]),
            "pairwise": ("as", ["ccmp"]),
            "group": ("as", ["ccmp"]),
            "pmf": ("i", 1),  # off: the Pi's driver mishandles protected management frames
        },
        "ipv4": {"method": ("s", "shared"), "address-data": ("aa{sv}", [address])},
        "ipv6": {"method": ("s", "disabled")},
    }


def _connection(name: str, its_uuid: str) -> dict[str, tuple[str, object]]:
    return {"id": ("s", name), "uuid": ("s", its_uuid), "type": ("s", WIRELESS)}
