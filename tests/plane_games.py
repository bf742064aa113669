"""Plane decks in a known order, for tests of what people see."""

import io

from PIL import Image

from kaitenban_engine.match.deck import PlaneCard, PlaneChoice

PLANES = tuple(
    PlaneCard(f"Plane {each}", f"Rule of {each}.", f"Chaos of {each}.") for each in "ABCDEFGHIJ"
)
STORM = PlaneCard("Storm", "Everyone discards.", phenomenon=True)
FLOOD = PlaneCard("Flood", "Everyone draws.", phenomenon=True)


def stacked(*top, rotate=False):
    """These cards, and then Plane A to Plane J."""
    return PlaneChoice((*top, *PLANES), shuffle=False, rotate=rotate)


def jpeg(colour):
    file = io.BytesIO()
    Image.new("RGB", (320, 200), colour).save(file, "JPEG")
    return file.getvalue()
