"""A seat's counters as one list, which the table, the kiosk, the web pages and phones all draw.

Shields are the first. For another, add an entry to `KINDS`.
"""

from collections.abc import Callable
from typing import NamedTuple

from kaitenban_engine.match.state import Player
from kaitenban_ui.language import ngettext
from kaitenban_ui.state.bulletin import LiveSeat

SHIELDS = "shields"


class CounterKind(NamedTuple):
    """One kind of counter."""

    read: Callable[[Player], int | None]
    """A player's count, or `None` while it is not worth showing."""
    mark: str
    """The kanji before the count. Shields need none, since they are drawn on a shield."""
    in_words: Callable[[int], str]


KINDS = {
    SHIELDS: CounterKind(
        lambda player: player.shields if player.counts_shields else None,
        "",
        lambda n: ngettext("{n} shield", "{n} shields", n),
    ),
}


class SeatCounter(NamedTuple):
    """One counter of one seat, ready to draw."""

    kind: str
    text: str
    in_words: str


def of_player(player: Player) -> list[SeatCounter]:
    return of_seat(live_seat(player))


def beside_shields(player: Player) -> list[SeatCounter]:
    """A player's other counters, for where the shields are a button of their own."""
    return [each for each in of_player(player) if each.kind != SHIELDS]


def of_seat(seat: LiveSeat) -> list[SeatCounter]:
    """A spectator's seat's counters, without any kind that we do not know."""
    counts = dict(seat.counters)
    return [
        SeatCounter(name, f"{kind.mark}{count}", kind.in_words(count))
        for name, kind in KINDS.items()
        if (count := counts.get(name)) is not None
    ]


def live_seat(player: Player, pile: int | None = None) -> LiveSeat:
    """The player as spectators are told of them."""
    counts = {name: n for name, kind in KINDS.items() if (n := kind.read(player)) is not None}
    return LiveSeat(player.name, player.faction, player.place, pile, tuple(counts.items()))
