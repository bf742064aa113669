"""How the web pages are to be served, and at what address phones will find them."""

import ipaddress
import re
from typing import Literal, NamedTuple

from kaitenban.system.http_client import DEFAULT_PORT, Address

EVERY_INTERFACE = "0.0.0.0"
# Bridges and tunnels have addresses too, but no phone can reach them.
VIRTUAL = re.compile("^(docker|br-|bridge|veth|virbr|u?tun|tailscale|vmnet|vbox)|virtual", re.I)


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


def lan_address() -> str | None:
    """This machine's address for phones, from its interfaces, since a venue may have no route."""
    import ifaddr

    found = [
        (bool(VIRTUAL.search(adapter.nice_name)), ipaddress.ip_address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [(virtual, ip.is_link_local, str(ip)) for virtual, ip in found if not ip.is_loopback]
    return min(usable, key=lambda each: each[:2])[2] if usable else None
