"""The plane decks that a club keeps."""

from msgspec import Struct

from kaitenban_engine.match.deck import PlaneCard, PlaneChoice

STARTER = "starter"
"""The id of the deck that comes with the product."""


class Deck(Struct, frozen=True):
    """A named plane deck. Its id stays the same when it is edited or renamed."""

    id: str
    name: str
    cards: tuple[PlaneCard, ...]

    def choice(self, rotate: bool) -> PlaneChoice:
        """What `Start.planes` needs to play with it."""
        return PlaneChoice(self.cards, rotate=rotate, name=self.name)
