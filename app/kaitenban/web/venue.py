"""What the organiser has said of the venue's network: the address to print, and its Wi-Fi."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from kaitenban.system.files import replace_file
from kaitenban.web.settings import lan_addresses

FILE_NAME = "venue.json"


class Venue(Struct, frozen=True):
    """It belongs to the place and not to the games, so it is in no backup."""

    address: str = ""
    wifi_name: str = ""
    wifi_password: str = ""


def load(data: Path) -> Venue:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((data / FILE_NAME).read_bytes(), type=Venue)
    return Venue()


def save(data: Path, venue: Venue) -> None:
    replace_file(data / FILE_NAME, msgspec.json.encode(venue), private=True)


def chosen_address(data: Path) -> str | None:
    """The address that was chosen, for as long as this machine has it."""
    chosen = load(data).address
    return chosen if chosen and chosen in lan_addresses() else None
