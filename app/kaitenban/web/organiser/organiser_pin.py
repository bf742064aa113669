"""The organiser's PIN, which is kept only as a hash, and the limit on guessing."""

import hashlib
import hmac
import secrets
import time
import unicodedata
from pathlib import Path

from kaitenban.system.files import replace_file
from kaitenban.web.organiser.login_store import Logins
from kaitenban.web.server.rate_limit import RateLimit

DIGITS = 6
SALT_BYTES = 16
TICKET_SECONDS = 60
TRIES_EACH, TRIES_IN_ALL, WAIT_SECONDS = 5, 50, 300
THIS_MACHINE = "127.0.0.1"


class OrganiserPin:
    """The organiser's PIN in a data folder. It is read at each use, so a new one acts at once."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "pin"
        self.logins = Logins(folder / "logins")
        self._tickets: dict[str, float] = {}

    def new_ticket(self) -> str:
        """What stands for the PIN once, and only for a minute."""
        self._tickets[ticket := secrets.token_hex(16)] = time.monotonic() + TICKET_SECONDS
        return ticket

    def takes_ticket(self, ticket: str) -> bool:
        return time.monotonic() < self._tickets.pop(ticket, 0)

    def stored(self) -> bytes:
        try:
            return self._path.read_bytes()
        except OSError:
            return b""

    def reset(self) -> str:
        pin, salt = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}", secrets.token_bytes(SALT_BYTES)
        replace_file(self._path, salt + _hash(pin, salt), private=True)
        return pin

    def make_if_missing(self) -> str | None:
        return None if self.stored() else self.reset()

    def matches(self, guess: str) -> bool:
        stored, guess = self.stored(), unicodedata.normalize("NFKC", guess).strip()
        return hmac.compare_digest(stored[SALT_BYTES:], _hash(guess, stored[:SALT_BYTES]))


def _hash(pin: str, salt: bytes) -> bytes:
    return hashlib.scrypt(pin.encode(errors="replace"), salt=salt, n=2**14, r=8, p=1)


class Limiter(RateLimit):
    """Limits wrong guesses, by sender and in all.

    Many phones together cannot guess faster, nor lock out whoever is at the machine itself.
    """

    most, seconds = TRIES_EACH, WAIT_SECONDS

    def _has_room(self, who: str) -> bool:
        shared_room = len(self._requests) < TRIES_IN_ALL or who == THIS_MACHINE
        return shared_room and super()._has_room(who)
