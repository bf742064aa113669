"""The tables' news: found by comparing each match with how it was, and dropped once untrue."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kaitenban_ui.state.bulletin import Headline, Live, LiveSeat

HEADLINES = 12

News = tuple[Headline, ...]


class _Item(NamedTuple):
    headline: Headline
    match: int
    entry: int
    """The entry of its table's journal at which it was first seen."""


class HeadlineFinder:
    """Follows the tables, and keeps their latest news."""

    def __init__(self) -> None:
        self.news: News = ()
        self._items: list[_Item] = []
        self._last: dict[int, Live] = {}

    def clear(self) -> None:
        self.news, self._items = (), []

    def follow(self, table: int, now: Live, entry: int) -> None:
        before, self._last[table] = self._last.get(table), now
        if before is None or before == now:
            return
        items = [each for each in self._items if each.headline.table != table or _holds(each, now)]
        if (before.match, len(before.seats)) == (now.match, len(now.seats)) and not now.undone:
            # After an undo that was not seen, piles may have moved back rather than on.
            found = [*_turns(table, before, now)] if before.undos == now.undos else []
            found += _places(table, before, now)
            items = [_Item(each, now.match, entry) for each in reversed(found)] + items
        self._items = items[:HEADLINES]
        self.news = tuple(each.headline for each in self._items)


def _holds(item: _Item, now: Live) -> bool:
    if any(back_to < item.entry < undo for back_to, undo in now.undos):
        return False
    return item.match != now.match or agrees(item.headline, now.seats, placed=True)


def agrees(news: Headline, seats: Sequence[LiveSeat], placed: bool) -> bool:
    """Whether a headline is true of these seats. Their places count only if they are `placed`."""
    places = [seat.place for seat in seats if seat.name == news.who]
    if placed and news.kind in ("won", "out"):
        return any(place and (place == 1) == (news.kind == "won") for place in places)
    return bool(places)


def _turns(table: int, before: Live, now: Live) -> Iterator[Headline]:
    pairs = zip(before.seats, now.seats, strict=True)
    if any(was.pile != seat.pile for was, seat in pairs if not seat.place):
        yield Headline(table, "rotation", before.seats[before.turn_seat].name)
        for card in now.cards:
            if card.controller != card.owner and card not in before.cards:
                thief, victim = now.seats[card.controller], now.seats[card.owner]
                yield Headline(table, "steal", thief.name, victim.name, card.name)


def _places(table: int, before: Live, now: Live) -> Iterator[Headline]:
    pairs = zip(before.seats, now.seats, strict=True)
    for was, seat in sorted(pairs, key=lambda pair: -(pair[1].place or 0)):
        if seat.place and not was.place:
            yield Headline(table, "won" if seat.place == 1 else "out", seat.name)
