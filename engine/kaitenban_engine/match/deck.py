"""A plane deck: its cards, the limits on them, and the deck as it lies in a match."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from kaitenban_engine.names import check_stored_name, is_control
from kaitenban_engine.refusal import BadCommand

MIN_CARDS = 10
MAX_CARDS = 250
CARDS_IN_PLAY = 40
"""A game draws this many from a larger deck."""
PLANES_PER_PHENOMENON = 4
MAX_PLANE_SEATS = 6
MAX_TEXT_LENGTH = 500

PictureId = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]


class PlaneCard(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A plane or a phenomenon. Groups who play with real cards give only its name."""

    name: str
    text: str = ""
    chaos: str = ""
    """What happens when C is rolled."""
    phenomenon: bool = False
    picture: PictureId | None = None
    """The digest under which the club keeps its picture."""

    def __post_init__(self) -> None:
        check_stored_name(self.name)
        check_card_text(self.text)
        check_card_text(self.chaos)


class PlaneChoice(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The deck that a new match is to be played with, and how."""

    deck: tuple[PlaneCard, ...]
    shuffle: bool = True
    """Unshuffled, the first card is the top."""
    rotate: bool = False
    """The die turns the table too."""
    name: str = ""

    def __post_init__(self) -> None:
        check_deck(self.deck)
        if self.name:
            check_stored_name(self.name)


class Planes(Struct, frozen=True):
    """The deck in a match. Cards only go from top to bottom, so a count says which one is up."""

    deck: tuple[PlaneCard, ...]
    """As it lay when the match began. The cards to come are secret from the players."""
    rotate: bool
    name: str = ""
    walks: int = 0
    rolled_chaos: bool = False
    """The latest roll was C, and the card has not changed since. Screens read `Match.chaos`."""

    @property
    def face_up(self) -> PlaneCard:
        return self.deck[self.walks % len(self.deck)]

    @property
    def earlier(self) -> tuple[PlaneCard, ...]:
        """The cards that were face up before this one, in the order seen."""
        return tuple(self.deck[walk % len(self.deck)] for walk in range(self.walks))


def check_card_text(text: str) -> None:
    """Refuse a text that is too long or has control characters. It may be empty, or have lines."""
    if len(text) > MAX_TEXT_LENGTH:
        raise BadCommand(
            f"A card's text can have at most {MAX_TEXT_LENGTH} characters; "
            f"the one starting {text[:12]!r} has {len(text)}.",
            "long_card_text",
            text[:12],
        )
    for each in text:
        if each != "\n" and is_control(each):
            problem = f"The text starting {text[:12]!r} has a control character, U+{ord(each):04X}."
            raise BadCommand(problem, "control_in_card_text")


def most_phenomena(cards: Sequence[PlaneCard]) -> int:
    """How many phenomena a deck with these planes may have."""
    return sum(not card.phenomenon for card in cards) // PLANES_PER_PHENOMENON


def check_deck(cards: Sequence[PlaneCard]) -> None:
    if not MIN_CARDS <= len(cards) <= MAX_CARDS:
        problem = f"A plane deck has {MIN_CARDS} to {MAX_CARDS} cards, not {len(cards)}."
        raise BadCommand(problem, "deck_size", str(len(cards)))
    phenomena = sum(card.phenomenon for card in cards)
    if phenomena > most_phenomena(cards):
        raise BadCommand(
            f"A deck can have one phenomenon for every {PLANES_PER_PHENOMENON} planes; "
            f"this one has {phenomena} for {len(cards) - phenomena}.",
            "too_many_phenomena",
        )
