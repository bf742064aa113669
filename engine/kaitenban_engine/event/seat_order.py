"""Who sits where at each table of a round, and who goes first."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from random import Random

from kaitenban_engine.event.state import Event, Pod
from kaitenban_engine.sugoroku.board import FACTIONS


def draw(event: Event, tables: Iterable[Sequence[int]], dice: Random) -> tuple[Pod, ...]:
    """Draw the seats. Whoever has gone first least often does so now, from the first seat."""
    earlier = [pod for pods in event.rounds for pod in pods]
    firsts = _firsts(event)
    had = Counter(seat for pod in earlier for seat in enumerate(pod.players))

    def drawn(players: Sequence[int]) -> Pod:
        first, *others = sorted(dice.sample(players, len(players)), key=firsts.__getitem__)
        dice.shuffle(others)
        rest = min(permutations(others), key=lambda way: sum(had[x] for x in enumerate(way, 1)))
        return pod_of(event, (first, *rest), first)

    return tuple(map(drawn, tables))


def lone_opening(event: Event, dice: Random) -> Pod:
    """The first round of an event of one table, which sits as its factions do round the board.

    So a short script can report its places without reading the seating. Who goes first is drawn.
    """
    players = sorted(event.playing, key=lambda each: FACTIONS.index(event.entrants[each].faction))
    return pod_of(event, players, dice.choice(players))


def pod_of(event: Event, players: Sequence[int], first: int | None = None) -> Pod:
    """A table of these players in this order. With no `first`, it is whoever is most due."""
    if first not in players:
        first = min(players, key=_firsts(event).__getitem__)
    factions = tuple(event.entrants[player].faction for player in players)
    return Pod(tuple(players), factions, first=first)


def _firsts(event: Event) -> Counter[int | None]:
    return Counter(pod.first for pods in event.rounds for pod in pods)
