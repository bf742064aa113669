"""The plane decks that Set-up offers: the starter deck, and the club's own."""

from collections.abc import Sequence
from functools import cache

from kaitenban_engine.match.deck import CARDS_IN_PLAY, PlaneCard
from kaitenban_ui.language import ASSETS, Language, _, language, ngettext
from kaitenban_ui.state.decks import STARTER, Deck


def offered(kept: Sequence[Deck]) -> tuple[Deck, ...]:
    """The starter deck in the present language, and then the club's."""
    return (starter(language.get()), *kept)


def chosen(kept: Sequence[Deck], deck_id: str | None) -> Deck:
    """The deck with this id, or the starter deck if it has been deleted."""
    return next((deck for deck in kept if deck.id == deck_id), None) or starter(language.get())


@cache
def starter(written_in: Language) -> Deck:
    import tomllib

    table = tomllib.loads((ASSETS / "starter_deck.toml").read_text(encoding="utf-8"))
    cards = (
        PlaneCard(**card[written_in], phenomenon=card.get("phenomenon", False))
        for card in table["card"]
    )
    return Deck(STARTER, table["name"][written_in], tuple(cards))


def make_up(planes: int, phenomena: int) -> str:
    """What a deck holds, such as "16 planes, 4 phenomena"."""
    counts = (
        ngettext("{n} plane", "{n} planes", planes),
        ngettext("{n} phenomenon", "{n} phenomena", phenomena),
    )
    if planes + phenomena > CARDS_IN_PLAY:
        return _("{cards} (a game draws {n})", cards=_(", ").join(counts), n=CARDS_IN_PLAY)
    return _(", ").join(counts)
