"""The organiser's PIN, which is kept only as a hash, and the limit on guessing."""

import hashlib
import hmac
import secrets
import threading
import time
import unicodedata
from collections import deque
from collections.abc import Callable
from pathlib import Path

from kaitenban.system.files import replace_file
from kaitenban.web.logins import Logins

DIGITS = 6
SALT_BYTES = 16
TRIES_EACH, TRIES_IN_ALL, WAIT_SECONDS = 5, 50, 300
THIS_MACHINE = "127.0.0.1"


class OrganiserPin:
    """The organiser's PIN in a data folder. It is read at each use, so a new one acts at once."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "pin"
        self.logins = Logins(folder / "logins")

    def stored(self) -> bytes:
        try:
            return self._path.read_bytes()
        except OSError:
            return b""

    def reset(self) -> str:
        pin, salt = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}", secrets.token_bytes(SALT_BYTES)
        replace_file(self._path, salt + _hashed(pin, salt), private=True)
        return pin

    def make_if_missing(self) -> str | None:
        return None if self.stored() else self.reset()

    def matches(self, guess: str) -> bool:
        stored, guess = self.stored(), unicodedata.normalize("NFKC", guess).strip()
        return hmac.compare_digest(stored[SALT_BYTES:], _hashed(guess, stored[:SALT_BYTES]))


def _hashed(pin: str, salt: bytes) -> bytes:
    return hashlib.scrypt(pin.encode(errors="replace"), salt=salt, n=2**14, r=8, p=1)


class Limiter:
    """Limits wrong guesses, by sender and in all.

    Many phones together cannot guess faster, nor lock out whoever is at the machine itself.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._tries: deque[tuple[float, str]] = deque()

    def allows(self, who: str) -> bool:
        """Counts a try. It is counted before it is judged, so many at once gain nothing."""
        with self._lock:
            while self._tries and self._clock() - self._tries[0][0] >= WAIT_SECONDS:
                self._tries.popleft()
            theirs = sum(each == who for _at, each in self._tries)
            if theirs >= TRIES_EACH or (len(self._tries) >= TRIES_IN_ALL and who != THIS_MACHINE):
                return False
            self._tries.append((self._clock(), who))
            return True

    def forgive(self, who: str) -> None:
        """The latest try was right. The wrong ones before it still count."""
        with self._lock:
            if theirs := [each for each in self._tries if each[1] == who]:
                self._tries.remove(theirs[-1])
