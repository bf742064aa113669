"""The demo's guided game, as the screen reaches it."""

from typing import Protocol


class Guide(Protocol):
    """Plays the other seats of the guided game. Nothing here blocks."""

    active: bool
    watched: bool
    """Whether the game is in view. The other seats wait while it is not."""

    def begin(self) -> None:
        """Start the guided game, or start it again."""

    def leave(self) -> None:
        """Go on with the same game as free play."""
