"""The words for the appliance's Wi-Fi and its USB stick."""

from kaitenban_ui.language import _
from kaitenban_ui.state.appliance import Purpose, StickTrouble, Wifi, WifiFailure, WifiNetwork

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 63
LONGEST_NETWORK_NAME = 32


def wifi_state(wifi: Wifi) -> str:
    if wifi.is_searching:
        return _("Searching…")
    return {
        "no_radio": _("This machine has no Wi-Fi."),
        "no_country": _("Choose the country first."),
        "idle": _("Not connected."),
        "busy": _("Wait a moment…"),
        "joined": _("Connected to {name}.", name=wifi.joined.name if wifi.joined else ""),
        "own": _("This table makes its own network."),
    }[wifi.state]


def wifi_failure(failure: WifiFailure) -> str:
    return {
        "password": _("The password is wrong."),
        "not_found": _("That network is out of reach, or switched off."),
        "no_address": _(
            "That network let the table in, but gave it no address. Restart its router."
        ),
        "no_answer": _("That network did not answer. Move closer to its router."),
        "own": _("The table could not make its network. Check the country."),
        "country": _("The country could not be set. See “Check this table”."),
        "system": _("The system's Wi-Fi service refused. Switch the table off and on."),
    }[failure]


def network_detail(network: WifiNetwork, wifi: Wifi) -> str:
    if wifi.joined and wifi.joined.ssid == network.ssid:
        return _("Connected")
    if network.security == "unsupported":
        return _("Not supported")
    if network.strength is None:
        return _("Saved")
    marks = [_("Strong") if network.strength >= 50 else _("Weak")]
    marks += [_("Saved")] * network.is_saved + [_("No password")] * (network.security == "open")
    return " · ".join(marks)


def stick_trouble(trouble: StickTrouble) -> str:
    return {
        "pulled": _("The USB stick is not in, or was pulled out. Plug it in, and try again."),
        "read_only": _("The USB stick is locked against writing. Unlock it, or use another."),
        "full": _("The USB stick is full. Make room on it, or use another."),
        "failed": _("The USB stick cannot be used. Plug it in again, or use another."),
    }[trouble]


def no_stick() -> str:
    return _("Plug in a USB stick. It must be FAT32, exFAT or NTFS, as they are sold.")


def nothing_found(purpose: Purpose, has_stick: bool) -> str:
    if not has_stick:
        return no_stick()
    return {
        "restore": _("The stick has no backup."),
        "update": _("The stick has no update. Its name ends in .kaitenban-update."),
    }.get(purpose, _("The stick has no CSV file or workbook."))


def wifi_code(name: str, password: str) -> str:
    """The text of a QR code that a phone's camera takes for a network to join."""
    from segno.helpers import make_wifi_data

    return make_wifi_data(name, password or None, "WPA" if password else None)
