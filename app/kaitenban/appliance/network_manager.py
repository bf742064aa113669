"""NetworkManager, over D-Bus: no password ever stands in a command line or in our log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import DBusConnection, open_dbus_connection
from jeepney.wrappers import unwrap_msg

from kaitenban_ui.state.appliance import Security, WifiFailure, WifiNetwork

SERVICE = "org.freedesktop.NetworkManager"
MANAGER = "/org/freedesktop/NetworkManager"
WIRELESS, SECURITY = "802-11-wireless", "802-11-wireless-security"
ERRORS = (OSError, DBusErrorResponse)
CALL_SECONDS, SCAN_SECONDS, JOIN_SECONDS = 10, 15, 90
# NetworkManager's numbers, from its nm-dbus-interface.h.
WIFI_DEVICE, ACCESS_POINT_MODE = 2, 3
DISCONNECTED, ACTIVATED, FAILED = 30, 100, 120
PRIVACY, PSK, SAE = 0x1, 0x100, 0x400
FAILURES: dict[int, WifiFailure] = {
    7: "password",
    53: "not_found",
    **dict.fromkeys((5, 6, 15, 16, 17), "no_address"),
}

Settings = dict[str, dict[str, tuple[str, Any]]]
"""A profile's sections. Each value comes with its D-Bus signature."""


class Profile(NamedTuple):
    """A saved Wi-Fi connection."""

    path: str
    uuid: str
    name: str
    ssid: bytes


class Radio:
    """The machine's first Wi-Fi device."""

    def __init__(self, bus: DBusConnection) -> None:
        self._bus = bus
        devices = self._call(MANAGER, "", "GetDevices")
        wifi = (each for each in devices if self._get(each, ".Device", "DeviceType") == WIFI_DEVICE)
        self.device: str | None = next(wifi, None)

    @property
    def is_enabled(self) -> bool:
        return bool(self._get(MANAGER, "", "WirelessEnabled"))

    @property
    def state(self) -> int:
        return int(self._get(self.device, ".Device", "State"))

    def active(self) -> Profile | None:
        """The profile that is in use, or is being tried."""
        with suppress(DBusErrorResponse):  # it may end between two calls
            if (active := self._get(self.device, ".Device", "ActiveConnection")) != "/":
                return self._profile(self._get(active, ".Connection.Active", "Connection"))
        return None

    def profiles(self) -> list[Profile]:
        paths = self._call(f"{MANAGER}/Settings", ".Settings", "ListConnections")
        return [*filter(None, map(self._profile, paths))]

    def password(self, profile: Profile) -> str:
        secrets = self._call(profile.path, ".Settings.Connection", "GetSecrets", "s", SECURITY)
        return str(secrets[SECURITY]["psk"][1])

    def in_reach(self) -> list[WifiNetwork]:
        """The networks that the latest scan saw, once for each of their access points."""
        found = []
        for path in self._call(self.device, ".Device.Wireless", "GetAccessPoints"):
            with suppress(DBusErrorResponse):  # it has gone since it was listed
                point = self._all(path, ".AccessPoint")
                if point["Ssid"].strip(b"\0") and point["Mode"] != ACCESS_POINT_MODE:
                    kind = security(point["Flags"], point["WpaFlags"] | point["RsnFlags"])
                    found.append(WifiNetwork(point["Ssid"], kind, point["Strength"]))
        return found

    def scan(self) -> None:
        def scanned_at() -> int:
            return int(self._get(self.device, ".Device.Wireless", "LastScan"))

        before, deadline = scanned_at(), time.monotonic() + SCAN_SECONDS
        while scanned_at() == before and time.monotonic() < deadline:
            with suppress(DBusErrorResponse):  # refused until the radio is ready
                self._call(self.device, ".Device.Wireless", "RequestScan", "a{sv}", {})
            time.sleep(1)

    def add(self, settings: Settings) -> str:
        path = f"{MANAGER}/Settings"
        return str(self._call(path, ".Settings", "AddConnection", "a{sa{sv}}", settings))

    def change(self, path: str, settings: Settings) -> None:
        self._call(path, ".Settings.Connection", "Update", "a{sa{sv}}", settings)

    def delete(self, path: str) -> None:
        self._call(path, ".Settings.Connection", "Delete")

    def disconnect(self) -> None:
        if (active := self._get(self.device, ".Device", "ActiveConnection")) != "/":
            self._call(MANAGER, "", "DeactivateConnection", "o", active)

    def activate(self, path: str) -> WifiFailure | None:
        """Use a profile, and wait until it works or has failed."""
        changes = MatchRule(type="signal", interface=f"{SERVICE}.Device", member="StateChanged")
        self._bus.send_and_get_reply(message_bus.AddMatch(changes), timeout=CALL_SECONDS)
        with self._bus.filter(changes, bufsize=100) as queue, suppress(TimeoutError):
            self._call(MANAGER, "", "ActivateConnection", "ooo", path, self.device, "/")
            deadline = time.monotonic() + JOIN_SECONDS
            while True:
                signal = self._bus.recv_until_filtered(queue, timeout=deadline - time.monotonic())
                state, _before, reason = signal.body
                if state in (ACTIVATED, FAILED) and self.device in signal.header.fields.values():
                    return None if state == ACTIVATED else FAILURES.get(reason, "no_answer")
        return "no_answer"

    def _profile(self, path: str) -> Profile | None:
        settings = self._call(path, ".Settings.Connection", "GetSettings")
        if WIRELESS not in settings:
            return None
        uuid, name = (settings["connection"][key][1] for key in ("uuid", "id"))
        return Profile(path, uuid, name, settings[WIRELESS]["ssid"][1])

    def _get(self, path: str | None, interface: str, name: str) -> Any:
        return self._all(path, interface)[name]

    def _all(self, path: str | None, interface: str) -> dict[str, Any]:
        found = self._send(
            path, "org.freedesktop.DBus.Properties", "GetAll", "s", SERVICE + interface
        )
        return {name: value for name, (_signature, value) in found.items()}

    def _call(self, path: str | None, interface: str, method: str, *arguments: Any) -> Any:
        return self._send(path, SERVICE + interface, method, *arguments)

    def _send(
        self, path: str | None, interface: str, method: str, signature: str = "", *values: Any
    ) -> Any:
        call = new_method_call(DBusAddress(path, SERVICE, interface), method, signature, values)
        answer = unwrap_msg(self._bus.send_and_get_reply(call, timeout=CALL_SECONDS))
        return answer[0] if answer else None


@contextmanager
def open_radio() -> Iterator[Radio]:
    with open_dbus_connection("SYSTEM", auth_timeout=CALL_SECONDS) as bus:
        yield Radio(bus)


def security(flags: int, key_flags: int) -> Security:
    """What joining takes. WEP, and networks that ask for a user's name, are not supported."""
    if key_flags & (PSK | SAE):
        return "password" if key_flags & PSK else "wpa3"
    return "unsupported" if flags & PRIVACY or key_flags else "open"
