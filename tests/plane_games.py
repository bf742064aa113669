"""Plane decks in a known order, for tests of what people see."""

from functools import partial

from kaitenban.club import decks
from kaitenban_engine.match.deck import PlaneCard, PlaneChoice
from kaitenban_ui.state.decks import Deck
from tests.decks import picture

PLANES = tuple(
    PlaneCard(f"Plane {each}", f"Rule of {each}.", f"Chaos of {each}.") for each in "ABCDEFGHIJ"
)
STORM = PlaneCard("Storm", "Everyone discards.", phenomenon=True)
FLOOD = PlaneCard("Flood", "Everyone draws.", phenomenon=True)
PICTURED = PlaneCard("Pictured", "Rule of the picture.", picture="0" * 32)
RED = (200, 0, 0)


def stacked(*top, rotate=False):
    """These cards, and then Plane A to Plane J."""
    return PlaneChoice((*top, *PLANES), shuffle=False, rotate=rotate)


def keep_deck(table):
    """Give the club a deck called Ours, in which `PICTURED` has a red picture."""
    deck, red = Deck("", "Ours", (PICTURED, *PLANES)), picture(colour=RED, kind="JPEG")
    keep = partial(decks.keep, deck=deck, pictures={PICTURED.picture: red}, as_seen=lambda _: True)
    table.host.records.change_decks(keep)
    table.wait(seconds=0.1)
    return table.scene.decks[0]
