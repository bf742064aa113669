"""What an event is at one moment. Players are numbered from 0, and rounds and tables from 1."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from kaitenban_engine.match.state import MAX_SEATS, MIN_SEATS
from kaitenban_engine.sugoroku.board import Faction

MAX_PLAYERS = 400
MAX_TABLES = MAX_PLAYERS // 4
MAX_ROUNDS = 20
MAX_ID_LENGTH = 64

PlayerId = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
TableNumber = Annotated[int, Meta(ge=1, le=MAX_TABLES)]
RoundNumber = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
Minutes = Annotated[int, Meta(ge=1, le=600)]
SeatPlaces = Annotated[
    tuple[Annotated[int, Meta(ge=1, le=MAX_SEATS)], ...],
    Meta(min_length=MIN_SEATS, max_length=MAX_SEATS),
]
TablePlayers = Annotated[tuple[PlayerId, ...], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
Pairing = Literal["mixed", "swiss"]
Ties = Literal["worse", "shared"]
Reporter = Literal["organiser", "phone", "table"]


class Entrant(Struct, frozen=True):
    """A player who is entered in an event."""

    name: str
    faction: Faction
    dropped: bool = False
    table: int | None = None
    """The table at which they always sit."""
    removed: bool = False
    """Deleted, and so dropped too. The entry stays, so that nobody else's number changes."""
    entered_as: str | None = None
    """Their first name, if they have been renamed: the one that their entry list still has."""
    expelled: bool = False
    """Dropped, and last in the standings."""
    id: str | None = None
    """A member's number, which is on no public page."""

    @property
    def first_name(self) -> str:
        """The name that they were entered under, which renaming them does not change."""
        return self.entered_as or self.name


class Claim(Struct, frozen=True):
    """What a table's own machine says of its game. With no places, it has not ended."""

    round: RoundNumber
    players: TablePlayers
    places: SeatPlaces | None
    version: tuple[int, int]
    """(which machine to join as this table, its journal entry). A higher one is newer."""


class Pod(Struct, frozen=True):
    """The players at one table in one round. A dissolved table has none."""

    players: tuple[int, ...]
    factions: tuple[Faction, ...]
    """As they were in this round, since a player may change sides later."""
    places: tuple[int, ...] | None = None
    reporter: Reporter | None = None
    claim: Claim | None = None
    disputed: bool = False
    """The claim could not simply be taken, and waits for the organiser."""
    first: int | None = None
    """The player who goes first. Some stored events named nobody."""
    corrected: bool = False
    """It has had another result."""

    @property
    def first_seat(self) -> int | None:
        """If the one who was to go first has been moved, whoever has the first seat does."""
        if self.first is None or not self.players:
            return None
        return self.players.index(self.first) if self.first in self.players else 0

    def claimed_places(self) -> tuple[int, ...] | None:
        """The claim's places in this pod's order, or `None` if it is about other players."""
        claim = self.claim
        if claim is None or claim.places is None or sorted(claim.players) != sorted(self.players):
            return None
        places = dict(zip(claim.players, claim.places, strict=False))
        return tuple(places[player] for player in self.players)


class Clock(Struct, frozen=True):
    """A countdown, running or stopped."""

    seconds: float
    """What was left at `since`."""
    since: float | None = None
    """`None` while it stands."""

    def left(self, now: float) -> float:
        return max(self.seconds - (0 if self.since is None else now - self.since), 0)

    def paused_for(self, seconds: float) -> "Clock":
        return self if self.since is None else Clock(self.seconds, self.since + seconds)


class Final(Struct, frozen=True):
    """An event's final table."""

    round: int
    planned: int
    """How many rounds the event had before, to return to if the final is unseated."""
    chosen: tuple[int, ...] = ()
    """Who had qualified as it was seated."""
    level: tuple[int, ...] = ()
    """Those among whom lots decided."""


class Event(Struct, frozen=True, kw_only=True):
    """An event's players, seatings, results and settings."""

    id: str
    minutes: int
    clock: Clock
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[tuple[Pod, ...], ...] = ()
    """The last is open for as long as the campaign's is."""
    hide_standings: bool = False
    ended: bool = False
    paused: float = 0.0
    """Seconds in all that it has waited to be resumed. Undo does not change it."""
    pairing: Pairing = "mixed"
    ties: Ties = "worse"
    opponents_break_ties: bool = False
    """False only in some stored events, which keep what they began with."""
    sugoroku: bool = True
    """Without it, the campaign only counts the rounds."""
    final: Final | None = None
    earlier_clocks: tuple[Clock, ...] = ()
    """The clock as it stood before each seating, to return to if that round is unseated."""
    ends_with_final: bool = False
    """Whether the last of the campaign's rounds is kept for a final."""
    table_clocks: tuple[tuple[int, Clock], ...] = ()
    """The tables of the latest round that have time of their own."""
    members: tuple[tuple[str, str], ...] = ()
    """Each id from the earlier events, with the name by which the club first knew that person."""

    def clock_at(self, table: int) -> Clock:
        return dict(self.table_clocks).get(table, self.clock)

    def extra_minutes(self, table: int) -> int:
        """How much later than the round's a table's time is up."""
        own, shared = (
            each.seconds + (each.since or 0) for each in (self.clock_at(table), self.clock)
        )
        return round((own - shared) / 60)

    def paused_for(self, seconds: float) -> "Event":
        """The same event, with a clock that has not counted these seconds."""
        own = tuple((table, clock.paused_for(seconds)) for table, clock in self.table_clocks)
        clock = self.clock.paused_for(seconds)
        return replace(self, clock=clock, table_clocks=own, paused=self.paused + seconds)

    @property
    def playing(self) -> list[int]:
        return [number for number, each in enumerate(self.entrants) if not each.dropped]

    def has_seated(self, player: int) -> bool:
        return any(player in pod.players for pods in self.rounds for pod in pods)

    def is_final(self, round_number: int) -> bool:
        return self.final is not None and self.final.round == round_number

    def missing(self, round_number: int) -> list[int]:
        """The tables of a round that have no result."""
        pods = enumerate(self.rounds[round_number - 1], start=1)
        return [table for table, pod in pods if pod.players and not pod.places]

    def pod(self, round_number: int, table: int) -> Pod | None:
        pods = self.rounds[round_number - 1] if 1 <= round_number <= len(self.rounds) else ()
        return pods[table - 1] if 1 <= table <= len(pods) and pods[table - 1].players else None
