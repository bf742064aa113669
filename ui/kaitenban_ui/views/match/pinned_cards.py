"""Quick ways to pin a card: a numbered marker, or a name that was pinned before."""

import re
from itertools import count

from msgspec.structs import replace

from kaitenban_engine.match.state import Match
from kaitenban_ui.language import _
from kaitenban_ui.state.preferences import Preferences

MOST_REMEMBERED = 8


def marker(match: Match) -> str:
    """A name for a card that nobody wants to type: the first number that is free."""
    names = (_("Marker {n}", n=n) for n in count(1))
    return next(name for name in names if all(card.name != name for card in match.cards))


def remembering(preferences: Preferences, name: str) -> Preferences:
    if re.fullmatch(r"(Marker |目印)\d+", name):  # in either language, as a phone has its own
        return preferences
    known = dict.fromkeys((name, *preferences.known_cards))
    return replace(preferences, known_cards=tuple(known)[:MOST_REMEMBERED])
