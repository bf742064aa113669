"""Where the index magnets are."""


class Index:
    """Takes the middle of each pass, which is the same place from either side."""

    def __init__(self) -> None:
        self.passes = 0
        self.position = 0
        self._level = 1
        self._seen_at = self._direction = 0
        self._entry = 0
        self._entry_direction = 0  # stays 0 over a magnet that was there from the start

    def update(self, level: int, position: int) -> None:
        if position != self._seen_at:
            self._direction = 1 if position > self._seen_at else -1
            self._seen_at = position
        if level == self._level:
            return
        self._level = level
        if not level:
            self._entry, self._entry_direction = position, self._direction
            return
        onward = (position - self._entry) * self._entry_direction > 0
        if onward and self._direction == self._entry_direction:
            self.passes += 1
            self.position = (self._entry + position) // 2
