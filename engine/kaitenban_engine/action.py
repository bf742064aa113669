"""One undo step, described so that the log and the Undo button can name it."""

from msgspec import Struct

from kaitenban_engine import commands as do
from kaitenban_engine.game import Game
from kaitenban_engine.match.state import Rolled


class Action(Struct, frozen=True, omit_defaults=True):
    id: int
    command: do.Change | do.Query
    """`Query` stands in for a stored command that is outside the limits."""
    turn_number: int = 0
    seat: int | None = None
    """Whose turn it was; after a hand-over, who got the rolls."""
    rolled: Rolled | None = None


class LogLine(Struct, frozen=True):
    action: Action
    undone: bool


def describe(action_id: int, command: do.Change, before: Game, after: Game) -> Action:
    match = after.match if isinstance(command, do.Roll | do.HandOver) else before.match
    if match is None:
        return Action(action_id, command)
    rolled = match.rolls[-1] if isinstance(command, do.Roll) else None
    return Action(action_id, command, match.turn_number, match.turn_seat, rolled)
