"""What a faction has to play for in an open round. A hub sends these to its tables."""

from typing import Literal, NamedTuple

from kaitenban_engine.sugoroku.board import Faction


class Stake(NamedTuple):
    """The one thing that a faction most has to play for.

    Its goal is to finish `above` a faction, or at `place` or better, or both.

    - `pay`: reach the goal and it pays `rival` nothing; miss it, and it pays.
    - `pay_below`: it pays `rival` if it finishes below them, and nothing if above.
    - `take`: reach the goal, and `rival` pays it.
    - `gain`: reach the goal, and it gains this on the board, beside its place's points.
    - `land`: reach the goal, and it takes this many squares of free land.
    """

    kind: Literal["pay", "pay_below", "take", "gain", "land"]
    above: Faction | None
    place: int | None
    rival: Faction | None
    points: int
    exact: bool
    """Otherwise `points` is the least."""


class Need(NamedTuple):
    """What is enough for a faction to take the title alone, in the last round.

    - `if`: it finishes at `place` or better, `above` those factions, and each of `at_best` is at
      the place given or worse.
    - `order`: the places are exactly `order`.
    - `share`: at best it shares the title.
    """

    kind: Literal["certain", "if", "order", "share", "out"]
    place: int | None = None
    above: tuple[Faction, ...] = ()
    at_best: tuple[tuple[Faction, int], ...] = ()
    order: tuple[tuple[Faction, int], ...] = ()

    @property
    def is_open(self) -> bool:
        """Whether the title still hangs on the finishing order, and so outranks any stake."""
        return self.kind in ("if", "order")
