"""Cutting the organiser's long lists down by a search and into pages.

A page that is polled must cost little more at 400 players than at 40.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup, escape

from kaitenban_engine.event.scoring import Standing
from kaitenban_engine.event.state import MAX_PLAYERS, Entrant, Event
from kaitenban_engine.names import MAX_NAME_LENGTH, sort_key

TABLES_A_PAGE, PLAYERS_A_PAGE = 18, 72
"""So that an event of 64 players, with its spare tables, needs no second page."""

_sort_key = lru_cache(maxsize=2 * MAX_PLAYERS)(sort_key)


class ListPage(NamedTuple):
    """The part of a list that is shown."""

    items: Sequence[object]
    number: int
    last: int
    """The number of the last page."""


class Browser:
    """What a page's address asks for: `find`, a name or a table's number; `page` or `all`."""

    def __init__(self, query: Mapping[str, str]) -> None:
        self._query = query
        self.find = query.get("find", "")[:MAX_NAME_LENGTH].strip()
        self._wanted = sort_key(self.find)
        self._table = number_in(self.find)

    def link(self, **changes: object) -> str:
        return f"?{urlencode({**self._query, **changes})}"

    def tables(self, event: Event, number: int) -> ListPage:
        """The numbers of a round's tables."""
        pods = enumerate(event.rounds[number - 1], start=1)
        found = [
            table
            for table, pod in pods
            if pod.players
            and (
                table == self._table
                if self._table
                else not self._wanted or any(self._finds(event.entrants[n]) for n in pod.players)
            )
        ]
        return self._page(found, TABLES_A_PAGE)

    def cards(self, count: int) -> ListPage:
        """The numbers of the tables that have a code and a card."""
        found = [table for table in range(1, count + 1) if self._table in (0, table)]
        return self._page(found, TABLES_A_PAGE)

    def entrants(self, event: Event) -> ListPage:
        """Players' numbers, in kana order."""
        found = [n for n in _by_name(event.entrants) if self._finds(event.entrants[n])]
        return self._page(found, PLAYERS_A_PAGE)

    def standings(self, rows: Sequence[Standing]) -> ListPage:
        return self._page([each for each in rows if self._finds(each)], PLAYERS_A_PAGE)

    def _finds(self, player: Entrant | Standing) -> bool:
        return not self._wanted or self._wanted in _sort_key(player.name)

    def _page(self, items: Sequence[object], size: int) -> ListPage:
        size = MAX_PLAYERS if "all" in self._query else size
        count = max(-(-len(items) // size), 1)
        number = min(number_in(self._query.get("page", "")) or 1, count)
        return ListPage(items[(number - 1) * size : number * size], number, count)


def number_in(text: str) -> int:
    """The number that someone typed, in either width, or 0."""
    text = unicodedata.normalize("NFKC", text)
    return int(text) if text.isdecimal() and len(text) < 7 else 0


def player_options(event: Event, chosen: int | None, results: Mapping[int, str] = {}) -> Markup:
    """Every entrant, as a `<select>`'s options. `results` follow their players' names."""
    options = _options(event.entrants, tuple(results.items()))
    return Markup(
        options.replace(f'<option value="{chosen}"', f'<option value="{chosen}" selected')
    )


@lru_cache(maxsize=2)
def _options(entrants: tuple[Entrant, ...], results: tuple[tuple[int, str], ...]) -> str:
    after = {player: f" ({result})" for player, result in results}
    labels = ((n, entrants[n].name + after.get(n, "")) for n in _by_name(entrants))
    return "".join(f'<option value="{n}">{escape(label)}' for n, label in labels)


@lru_cache(maxsize=2)
def _by_name(entrants: tuple[Entrant, ...]) -> list[int]:
    present = (number for number, each in enumerate(entrants) if not each.removed)
    return sorted(present, key=lambda number: _sort_key(entrants[number].name))
