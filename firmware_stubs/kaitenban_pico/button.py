"""Counting a push button's presses."""

from machine import Pin

# Low for less than this is bounce, or interference on a long wire.
HOLD_MS = 5
# High for less than this is bounce, or a finger that slackens without letting go.
RELEASE_MS = 40
# A switch can close again by itself soon after it is let go, but more briefly than a finger does.
REBOUND_MS = 250
REBOUND_HOLD_MS = 30


class Button:
    """Wired from its pin to ground. One press counts once, however it bounces or is held."""

    def __init__(self, number: int) -> None:
        self._pin = Pin(number, Pin.IN, Pin.PULL_UP)
        self._raw = self.level = 1
        self._since = 0
        self._released_at = -REBOUND_MS
        self.presses = 0

    def start(self) -> None:
        """A button that is down already is not a press."""
        self._raw = self.level = self._pin.value()

    def update(self, now: int) -> None:
        raw = self._pin.value()
        hold = REBOUND_HOLD_MS if self._since - self._released_at < REBOUND_MS else HOLD_MS
        if raw != self._raw:
            self._raw, self._since = raw, now
        elif raw != self.level and now - self._since >= (RELEASE_MS if raw else hold):
            self.level = raw
            if raw:
                self._released_at = self._since
            else:
                self.presses += 1
