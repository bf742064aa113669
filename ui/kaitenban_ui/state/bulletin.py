"""What spectators are told, on the kiosk and on the web pages. Nothing in it is secret."""

from collections.abc import Callable, Mapping
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from kaitenban_engine.event.scoring import Standing
from kaitenban_engine.event.state import Clock, Event
from kaitenban_engine.match.deck import PlaneCard
from kaitenban_engine.match.state import MAX_SEATS, MIN_SEATS, Face
from kaitenban_engine.names import check_stored_name
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.events import Fought
from kaitenban_engine.sugoroku.model import Blow
from kaitenban_engine.sugoroku.state import Campaign

MAX_LIVE_CARDS = 32
MAX_UNDOS = 8
MAX_COUNTERS = 8

Seat = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Small = Annotated[int, Meta(ge=0, le=1_000_000)]


class LiveSeat(Struct, frozen=True, omit_defaults=True):
    """One player at a table, as spectators see them."""

    name: str
    faction: Faction | None
    place: Annotated[int, Meta(ge=1, le=MAX_SEATS)] | None = None
    pile: Seat | None = None
    counters: Annotated[tuple[tuple[str, Small], ...], Meta(max_length=MAX_COUNTERS)] = ()
    """Each kind and its count."""

    def __post_init__(self) -> None:
        check_stored_name(self.name)


class LiveCard(Struct, frozen=True):
    """A pinned card on the turntable. A commander may have no name."""

    name: str
    owner: Seat
    controller: Seat

    def __post_init__(self) -> None:
        if self.name:
            check_stored_name(self.name)


class LivePlane(Struct, frozen=True):
    """The face-up card of a plane deck. Spectators are told nothing of the cards to come."""

    card: PlaneCard
    chaos: bool
    turns_table: bool


class Live(Struct, frozen=True):
    """A match as spectators see it."""

    match: int
    seats: Annotated[tuple[LiveSeat, ...], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    turn_seat: Seat
    next_cost: Small
    turning: bool
    over: bool
    undone: bool
    """It came of an undo, which is no news."""
    cards: Annotated[tuple[LiveCard, ...], Meta(max_length=MAX_LIVE_CARDS)]
    face: Face | None = None
    """What the die last showed in this turn."""
    rolls: Small = 0
    """In the whole match."""
    undos: Annotated[tuple[tuple[int, int], ...], Meta(max_length=MAX_UNDOS)] = ()
    """For each of the latest undos, the entry that it went back to, and its own."""

    plane: LivePlane | None = None

    def __post_init__(self) -> None:
        named = (self.turn_seat, *(max(card.owner, card.controller) for card in self.cards))
        if max(named) >= len(self.seats):
            raise ValueError("There is no such seat")


class LiveFight(Struct, frozen=True):
    """A simulated fight that is being shown."""

    fought: Fought
    blows: tuple[Blow, ...]
    began: float
    """By the bulletin's clock."""


class TableCard(Struct, frozen=True):
    """One table: who sits there, and how its match stands."""

    number: int
    """0 for a table that is in no event."""
    state: Literal["seated", "playing", "stale", "finished"]
    seats: tuple[LiveSeat, ...]
    live: Live | None = None
    first: int | None = None
    """The seat that goes first, until the game is under way."""
    extra_minutes: int = 0


class Headline(Struct, frozen=True):
    """One item of news from a table."""

    table: int
    kind: Literal["rotation", "steal", "out", "won"]
    who: str
    victim: str = ""
    card: str = ""


class Bulletin(Struct, frozen=True):
    """Everything that spectators are shown at one moment."""

    kind: Literal["event", "table", "demo", "idle"]
    campaign: Campaign | None = None
    tables: tuple[TableCard, ...] = ()
    standings: tuple[Standing, ...] = ()
    """Empty if they are hidden."""
    news: tuple[Headline, ...] = ()
    """The latest first."""
    clock: Clock | None = None
    teams: dict[Faction, tuple[str, ...]] = {}
    """Who plays for each faction at a lone table. Empty at an event."""
    round_in_play: bool = False
    """Whether a lone table's match is in play and decides the open round."""
    sugoroku: bool = True
    """Without it, an event's campaign only counts the rounds."""
    final: bool = False
    """Whether the round that was last seated is the final."""
    opponents_break_ties: bool = False
    checkin: bool = False
    """Whether check-in is open."""
    fight: LiveFight | None = None
    """While there is one, `campaign` is as it stood before that fight."""
    date: int | None = None
    """When a lone table's match began, in Unix time."""
    ends_with_final: bool = False
    lots: tuple[LiveSeat, ...] = ()
    """Those among whom lots decided the final's last seats."""

    @property
    def board(self) -> Campaign | None:
        """The campaign, if its sugoroku is being played."""
        return self.campaign if self.sugoroku else None


class Edition(NamedTuple):
    """A bulletin, with the time at which it was read."""

    bulletin: Bulletin
    now: float
    """By the bulletin's clock."""
    address: str | None = None
    """Where phones find the pages."""
    pictures: Mapping[str, bytes | None] = {}
    """By `PlaneCard.picture`, for a kiosk."""
    event: Event | None = None
    """The event, if it is on this machine."""

    @property
    def seconds_left(self) -> float | None:
        return self.bulletin.clock.left(self.now) if self.bulletin.clock else None


Feed = Callable[[], Edition | None]
"""`None` when it has nothing to show."""

IDLE = Edition(Bulletin("idle"), 0)
