"""What can be asked of an event: its settings, its players, its seating and its results."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from kaitenban_engine.command_base import BaseCommand
from kaitenban_engine.event.state import (
    MAX_ID_LENGTH,
    MAX_PLAYERS,
    MAX_TABLES,
    Claim,
    Minutes,
    Pairing,
    PlayerId,
    RoundNumber,
    SeatPlaces,
    TableNumber,
    TablePlayers,
    Ties,
)
from kaitenban_engine.facts import Basis, Facts
from kaitenban_engine.names import check_stored_name
from kaitenban_engine.refusal import BadCommand
from kaitenban_engine.rules import Scoring
from kaitenban_engine.sugoroku.board import Faction


class NewEvent(BaseCommand, frozen=True, tag="event"):
    """Begin a new event and its campaign."""

    name: str = ""
    rounds: RoundNumber = 4
    minutes: Minutes = 40
    turns_per_round: Annotated[int, Meta(ge=1, le=8)] = 2
    hide_standings: bool = False
    seed: int | None = None
    scoring: Scoring | None = None
    """By default, the rulebook's."""
    pairing: Pairing = "mixed"
    ties: Ties = "shared"
    sugoroku: bool = True
    final: bool = False
    """Whether a final table follows the `rounds`."""

    def __post_init__(self) -> None:
        if self.name:
            check_stored_name(self.name)

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.of_event(),)


class ConfigureEvent(BaseCommand, frozen=True, tag="event_settings"):
    """Change an event's settings. Those left out stay as they are."""

    minutes: Minutes | None = None
    hide_standings: bool | None = None
    ended: bool | None = None
    """An event that has ended is no longer on display."""
    rounds: RoundNumber | None = None
    """Not counting a final that is to follow."""
    final: bool | None = None
    pairing: Pairing | None = None
    ties: Ties | None = None
    """It and `pairing` can change until round 1 is seated."""

    def rests_on(self, facts: Facts) -> Basis:
        """The settings, and the results: fewer rounds or the end may name a winner by them."""
        return facts.settings(), facts.stage(), facts.results(closed_only=True)


class Arrival(Struct, frozen=True, forbid_unknown_fields=True):
    """One player to enter in an event."""

    name: str
    faction: Faction | None = None
    id: Annotated[str, Meta(min_length=1, max_length=MAX_ID_LENGTH)] | None = None
    """A member's number. Two ids are two people, whatever their names."""

    def __post_init__(self) -> None:
        check_stored_name(self.name)
        if self.id and not self.id.isprintable():
            raise BadCommand("An id cannot have control characters.")


class Enter(BaseCommand, frozen=True, tag="enter"):
    """Add players to the event."""

    players: Annotated[tuple[Arrival, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]

    def rests_on(self, facts: Facts) -> Basis:
        """Only the event, since a name that has been taken meanwhile is refused as a twin."""
        return (facts.of_event(),)


class EditPlayer(BaseCommand, frozen=True, tag="player"):
    """Change an entrant. Fields left out stay as they are."""

    player: PlayerId
    name: str | None = None
    faction: Faction | None = None
    dropped: bool | None = None
    table: Annotated[int, Meta(ge=0, le=MAX_TABLES)] | None = None
    """The table at which they always sit, or 0 for any."""
    expelled: bool | None = None

    def __post_init__(self) -> None:
        if self.name is not None:
            check_stored_name(self.name)

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.entrant(self.player),)


class DropPlayers(BaseCommand, frozen=True, tag="drop"):
    """Drop several entrants as one undo step."""

    players: Annotated[tuple[PlayerId, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]

    def rests_on(self, facts: Facts) -> Basis:
        return tuple(map(facts.entrant, self.players))


class RemovePlayer(BaseCommand, frozen=True, tag="remove_player"):
    """Delete an entrant who has never been seated."""

    player: PlayerId

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.presence(self.player),)


class SeatRound(BaseCommand, frozen=True, tag="seat"):
    """Open and seat the event's next round, or seat the open one again."""

    final: bool = False
    """Seat only the top four, as the event's last round."""

    def rests_on(self, facts: Facts) -> Basis:
        return facts.stage(), facts.entrants(), facts.results(), facts.settings(), facts.clock()


class Unseat(BaseCommand, frozen=True, tag="unseat"):
    """Take back the seating of an open round that has no result."""

    def rests_on(self, facts: Facts) -> Basis:
        return facts.stage(), facts.results(), facts.clock()


class Reopen(BaseCommand, frozen=True, tag="reopen"):
    """Open the last closed round again, with its tables and their results."""

    def rests_on(self, facts: Facts) -> Basis:
        return facts.stage(), facts.results()


class AddTable(BaseCommand, frozen=True, tag="add_table"):
    """Seat these players at one more table, in the open round unless `round` says otherwise."""

    players: TablePlayers
    round: RoundNumber | None = None

    def rests_on(self, facts: Facts) -> Basis:
        left = facts.tables_of(self.round, self.players)
        return facts.seating(self.round), facts.entrants(), *left


class DissolveTable(BaseCommand, frozen=True, tag="dissolve_table"):
    """Leave the players of a table that has no result unseated. No other table is renumbered."""

    table: TableNumber
    round: RoundNumber | None = None

    def rests_on(self, facts: Facts) -> Basis:
        return facts.seating(self.round), facts.table(self.round, self.table)


class SetTable(BaseCommand, frozen=True, tag="table_players"):
    """Say who really sat at a table, and their places, in an open or a closed round."""

    round: RoundNumber
    table: TableNumber
    players: TablePlayers
    places: SeatPlaces | None = None
    swap: bool = False
    """Someone from another table changes seats with the player whom they replace."""

    def rests_on(self, facts: Facts) -> Basis:
        changed = facts.table(self.round, self.table), *facts.tables_of(self.round, self.players)
        return facts.seating(self.round), facts.entrants(), *changed


class Reseat(BaseCommand, frozen=True, tag="reseat"):
    """Move a player to another table of the open round, or to none."""

    player: PlayerId
    table: TableNumber | None

    def rests_on(self, facts: Facts) -> Basis:
        joined = [facts.table(None, self.table)] if self.table else []
        return facts.seating(None), facts.entrants(), *joined, *facts.tables_of(None, [self.player])


class SetClock(BaseCommand, frozen=True, tag="clock"):
    """Run or stop the round's clock, and add or take time."""

    running: bool | None = None
    add: Annotated[int, Meta(ge=-3600, le=3600)] = 0
    """Seconds."""
    table: TableNumber | None = None
    """The one table that is to have them."""

    def rests_on(self, facts: Facts) -> Basis:
        seated = [facts.seating(None)] if self.table else []
        return facts.stage(), facts.clock(), *seated


class Report(BaseCommand, frozen=True, tag="report"):
    """Enter or clear one table's result."""

    round: RoundNumber
    table: TableNumber
    places: SeatPlaces | None
    by: Literal["organiser", "phone"] = "organiser"

    def rests_on(self, facts: Facts) -> Basis:
        """Only its table. If the round has been closed meanwhile, this is its late result."""
        return (facts.table(self.round, self.table),)


class Hear(BaseCommand, frozen=True, tag="claim"):
    """Take in what a table's own machine says of its game."""

    table: TableNumber
    claim: Claim

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.table(self.claim.round, self.table),)


class CloseRound(BaseCommand, frozen=True, tag="close"):
    """Settle the open round from its tables' results."""

    without_missing: bool = False

    def rests_on(self, facts: Facts) -> Basis:
        return facts.stage(), facts.results()


SeatingCommand = SeatRound | Unseat | Reseat | AddTable | DissolveTable | SetTable
EventCommand = (
    Enter
    | EditPlayer
    | DropPlayers
    | RemovePlayer
    | SeatingCommand
    | Reopen
    | SetClock
    | Report
    | Hear
    | CloseRound
    | ConfigureEvent
)
