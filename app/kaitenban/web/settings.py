"""How the web pages are to be served, and at what address phones will find them."""

import ipaddress
import re
from typing import Literal, NamedTuple

from kaitenban.system.http_client import DEFAULT_PORT, Address

EVERY_INTERFACE = "0.0.0.0"
# Bridges and tunnels have addresses too, but no phone can reach them.
VIRTUAL = re.compile(
    "^(docker|br-|bridge|veth|virbr|u?tun|tap|wg|ppp|zt|vmnet|vbox)"
    "|(?<!direct )virtual|vpn|tunnel|wireguard|tailscale|zerotier|hamachi",
    re.I,
)
WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.I)


class WebSettings(NamedTuple):
    """The command line's choices for the web server and the broker."""

    web: bool = True
    """Whether to serve them from the start."""
    port: int = DEFAULT_PORT
    lan: bool = False
    address: str | None = None
    """For the QR codes, if the one that is found is not the right one."""
    broker: Literal["auto", "start", "none"] | Address = "auto"
    broker_port: int | None = None
    demo: bool = False
    """Whether the scoreboard says that its players are imaginary."""
    screenless: bool = False

    @property
    def host(self) -> str:
        return EVERY_INTERFACE if self.lan else "127.0.0.1"


def lan_addresses() -> dict[str, str]:
    """This machine's addresses and their adapters, the likeliest for phones first.

    They come from its interfaces, since a venue may have no route.
    """
    import ifaddr

    found = {
        each.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not ipaddress.ip_address(each.ip).is_loopback
    }

    def unlikeliness(ip: str) -> tuple[bool, ...]:
        name, address = found[ip], ipaddress.ip_address(ip)
        is_wifi = WIRELESS.search(name)
        return (
            bool(VIRTUAL.search(name)),
            address.is_link_local,
            not address.is_private,
            not is_wifi,
        )

    return {ip: found[ip] for ip in sorted(found, key=unlikeliness)}


def lan_address() -> str | None:
    return next(iter(lan_addresses()), None)
