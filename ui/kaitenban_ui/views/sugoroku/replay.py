"""Stored events shown step by step. This reads what happened and applies no rule."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.events import (
    CrownPaid,
    Fought,
    Kind,
    Moved,
    Placed,
    Rotated,
    TeamWon,
)
from kaitenban_engine.sugoroku.events import Event as LedgerItem
from kaitenban_engine.sugoroku.ledger import point_changes
from kaitenban_engine.sugoroku.state import Position, Round
from kaitenban_ui.views.story import story_facts

BEAT_SECONDS = 2.8
SUMS_SECONDS = 8.0
"""How long the last round's sums stay before the champion."""
MOVE_SECONDS = 1.0
QUIET_SECONDS = 0.6
TELLING_SECONDS = 1.6


class ReplayStep(NamedTuple):
    """One ledger item, with the board before and after it, and its time on the screen."""

    event: LedgerItem
    before: Position
    after: Position
    begins: float
    seconds: float


def steps(position: Position, events: Iterable[LedgerItem], at: float = 0) -> list[ReplayStep]:
    found = []
    for event in events:
        found.append(ReplayStep(event, position, _after(position, event), at, seconds(event)))
        position, at = found[-1].after, at + found[-1].seconds
    return found


class Beat(NamedTuple):
    """One part of a round's result: the place points, the crown, or a swing on the board."""

    kind: Literal["places", "crown", "swing"]
    items: tuple[LedgerItem, ...]
    before: Position
    """As the beat before left the board."""
    after: Position
    begins: float

    @property
    def changes(self) -> dict[Faction, int]:
        changes = [point_changes(item) for item in self.items]
        return {faction: sum(each.get(faction, 0) for each in changes) for faction in FACTIONS}


def _highlights(settled: Round) -> list[tuple[Literal["places", "crown", "swing"], list[int]]]:
    """Each beat's kind, and where its items are among the round's."""
    items = list(enumerate(settled.events))
    placed = [at for at, item in items if isinstance(item, Placed)]
    crown = [at for at, item in items if isinstance(item, CrownPaid) and item.amount]
    found: list[tuple[Literal["places", "crown", "swing"], list[int]]]
    found = [("places", placed), ("crown", crown)]
    found += (("swing", [at]) for at in story_facts.swings(settled.events))
    return [(kind, where) for kind, where in found if where]


def beats(settled: Round) -> list[Beat]:
    played, before, found = steps(settled.before, settled.events), settled.before, []
    for number, (kind, where) in enumerate(_highlights(settled)):
        items, after = tuple(settled.events[at] for at in where), played[where[-1]].after
        found.append(Beat(kind, items, before, after, number * BEAT_SECONDS))
        before = after
    return found


def duration(settled: Round) -> float:
    """How long a round's beats take, after which the sums are shown."""
    return BEAT_SECONDS * len(_highlights(settled))


def seconds(event: LedgerItem) -> float:
    if isinstance(event, Moved):
        return MOVE_SECONDS
    notable = isinstance(event, TeamWon | Rotated) or (isinstance(event, Fought) and event.payments)
    return TELLING_SECONDS if notable else QUIET_SECONDS


def _after(before: Position, event: LedgerItem) -> Position:
    """As much of the position as the board shows."""
    position = before.copy()
    position.turn = event.turn
    for faction, change in point_changes(event).items():
        position.points[faction] += change
    square = square_of(event)
    if isinstance(event, Moved):
        position.steps |= event.steps
    elif isinstance(event, TeamWon) and square:
        position.owners[square] = event.faction
    elif isinstance(event, Fought) and square and event.encounter.kind != Kind.TEAM:
        position.owners.pop(square, None)
        position.guards.pop(square, None)
        if event.owner:
            position.owners[square] = event.owner
            position.keepers.pop(square, None)
        if event.guard is not None:
            position.guards[square] = event.guard
    return position


def square_of(event: LedgerItem) -> str | None:
    if isinstance(event, Fought):
        return event.encounter.square
    return event.square if isinstance(event, TeamWon) else None
