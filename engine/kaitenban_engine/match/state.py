"""What a match is at one moment.

Seats are numbered clockwise; offsets and turns count seats counter-clockwise. A sector is a
place on the turntable, numbered by the seat it faces at offset 0.
"""

from enum import StrEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from kaitenban_engine.match.deck import PlaneCard, Planes
from kaitenban_engine.rules import Die, EmptySeat, Format
from kaitenban_engine.sugoroku.board import Faction

MIN_SEATS = 2
MAX_SEATS = 8

Piles = tuple[int | None, ...]
"""By seat, the pile in front of it."""


class Face(StrEnum):
    """A face of the dimension die."""

    P = "P"
    C = "C"
    BLANK = "blank"


class Player(Struct, frozen=True):
    """The person at one seat of a match."""

    name: str
    faction: Faction | None
    format_name: str
    format: Format
    shields: int
    place: int | None = None
    rolls: int = 0
    mana: int = 0
    """Both are totals for the match."""
    person: str | None = None
    """The club's id for them, if they were picked from it."""
    commander: str = ""
    """Its name, which outlasts the card's part in the match."""
    counts_shields: bool = True
    last_pile: int | None = None
    """The pile in front of them as they went out, whose cards left the game."""


class Rolled(Struct, frozen=True):
    """One roll of the dimension die, and the mana that it cost."""

    face: Face
    cost: int
    free: bool


class Rotation(Struct, frozen=True):
    """Turn the table `turn` seats, carry what that leaves misplaced, and `piles` results."""

    turn: int
    carry: tuple[tuple[int, int], ...]
    piles: Piles


class Card(Struct, frozen=True):
    """A pinned card. A commander may have no name, and has no pile in its command zone."""

    id: int
    owner: int
    pile: int | None
    name: str = ""
    commander: bool = False
    casts: int = 0
    resting: Literal["until_next_turn", "this_turn"] | None = None


class Departure(Struct, frozen=True):
    """A pinned card that has left the table, and where it went."""

    card: Card
    to: Literal["owner", "command_zone", "out_of_game"]


class Carrying(Struct, frozen=True):
    """An open carry list: the sector of each pile before anyone carries it."""

    sectors: dict[int, int]
    # After an undo, nobody can have carried anything until the table has been turned back.
    awaits_table: bool = False
    interrupted: dict[int, int] | None = None
    """The `sectors` of the list that was open before an undo or a redo, to return to."""


class Booking(Struct, frozen=True):
    """The table of an event at which a match is played, and the event's number for each player."""

    event: str
    round: int
    table: int
    players: tuple[int, ...]


class Match(Struct, frozen=True, kw_only=True):
    """One card game: on the turntable, with a plane deck, or both."""

    players: tuple[Player, ...]
    die: Die
    empty_seat: EmptySeat
    remove_owned_cards: bool
    minutes: int
    round: int | None
    """The campaign round that this match decides; `None` for a friendly."""
    booking: Booking | None = None
    after_campaign: bool = False
    """It began when the table's campaign was already over."""

    turn_seat: int
    turn_number: int = 1
    extra_turns: int = 0
    """How many more turns the turn player takes after this one."""
    rolls: tuple[Rolled, ...] = ()
    cards: tuple[Card, ...] = ()
    departures: tuple[Departure, ...] = ()
    """The pinned cards that the latest action took off the table."""
    planes: Planes | None = None

    piles: Piles
    offset: int = 0
    pending: Rotation | None = None
    carrying: Carrying | None = None
    rested: int = 0
    """The offset at which the real table last rested. Undo does not change it."""
    adrift: bool = False
    """The real table has since left that offset."""

    started_at: float
    turn_started_at: float
    ended_at: float | None = None
    paused_at: float | None = None
    """When its clocks were stopped, while they stand. Undo does not change it."""

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def living(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.place is None)

    @property
    def over(self) -> bool:
        return self.ended_at is not None

    @property
    def plane(self) -> PlaneCard | None:
        """The face-up card of the plane deck."""
        return self.planes.face_up if self.planes else None

    @property
    def chaos(self) -> bool:
        """Whether this turn's latest roll set off the face-up plane's chaos ability."""
        return bool(self.planes and self.planes.rolled_chaos and self.rolls)

    @property
    def turns_table(self) -> bool:
        """Whether the die turns the table. With planes alone, the sensor is not listened to."""
        return self.planes is None or self.planes.rotate

    @property
    def next_cost(self) -> int:
        return self.die.cost_step * sum(not roll.free for roll in self.rolls)

    @property
    def spent(self) -> int:
        return sum(roll.cost for roll in self.rolls)

    @property
    def target(self) -> int:
        """The offset at which the table should be."""
        return (self.offset + (self.pending.turn if self.pending else 0)) % self.seats

    @property
    def target_piles(self) -> Piles:
        """The piles once the table is there."""
        return self.pending.piles if self.pending else self.piles

    @property
    def to_turn(self) -> int:
        return (self.target - self.rested) % self.seats

    @property
    def next_seat(self) -> int:
        if self.extra_turns and self.turn_seat in self.living:
            return self.turn_seat
        return min(self.living, key=lambda seat: (seat - self.turn_seat - 1) % self.seats)

    def with_player(self, seat: int, **changes: object) -> "Match":
        changed = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], changed, *self.players[seat + 1 :]))

    def paused_for(self, seconds: float) -> "Match":
        """The same match, with clocks that have not counted these seconds."""
        return replace(
            self,
            started_at=self.started_at + seconds,
            turn_started_at=self.turn_started_at + seconds,
            ended_at=None if self.ended_at is None else self.ended_at + seconds,
            paused_at=None if self.paused_at is None else self.paused_at + seconds,
        )

    def clock(self, now: float) -> float:
        """The time to count `started_at` and `turn_started_at` up to. It stands in a pause."""
        return now if self.paused_at is None else self.paused_at

    def resumed(self, now: float) -> "Match":
        """The same match, with its clocks running."""
        return replace(self.paused_for(now - self.clock(now)), paused_at=None)

    def controller(self, card: Card) -> int | None:
        """The seat that controls a card; nobody, in its command zone or at an empty seat."""
        if card.pile is None:
            return None
        seat = self.piles.index(card.pile)
        return seat if self.over or seat in self.living else None

    def recast_cost(self, card: Card) -> int:
        return card.casts * self.players[card.owner].format.recast_cost
