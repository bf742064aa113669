"""A table's place on the network, as its screen shows it and changes it."""

from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct

from kaitenban_engine.event.state import Clock, Minutes
from kaitenban_engine.match.state import MAX_SEATS, MIN_SEATS, Booking
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.language import Language
from kaitenban_ui.state.bulletin import LiveSeat
from kaitenban_ui.state.stakes import Need, Stake

Corner = tuple[int, int]
"""A screen's top left, in the desktop's pixels."""
JoinFailure = Literal["address", "unreachable", "code", "wait", "not_saved"]
Reasons = dict[str, dict[Faction, tuple[str, ...]]]
"""Sentences, by language and by faction."""


class Assignment(Struct, frozen=True):
    """Who plays at this table in the event's latest round."""

    booking: Booking
    seats: Annotated[tuple[LiveSeat, ...], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    minutes: Minutes
    clock: Clock
    is_open: bool
    has_result: bool
    heard: tuple[int, ...] | None
    """The places that the event last had from this table's machine."""
    stakes: dict[Faction, Stake] = {}
    """While the round is open. They are facts, so that each phone has them in its own language."""
    needs: dict[Faction, Need] = {}
    """In the last round, for every faction that plays."""
    is_final: bool = False
    first: int | None = None
    """The seat that goes first."""
    reasons: Reasons = {}
    """Why each faction has its stake. They come worded: a table has no board."""

    def __post_init__(self) -> None:
        if len(self.seats) != len(self.booking.players):
            raise ValueError("The seats and the players differ in number")
        if self.first not in (None, *range(len(self.seats))):
            raise ValueError("There is no such seat")


class Membership(Struct, frozen=True):
    """Which table of an event this one is, and whether it is in touch with the hub."""

    table: int | None = None
    contact: Literal["none", "joining", "connected", "offline", "replaced"] = "none"
    failure: JoinFailure | None = None
    assignment: Assignment | None = None


class Phones(Struct, frozen=True):
    """Where this machine serves its web pages, or why it cannot."""

    address: str | None = None
    lan: bool = False
    names_address: str | None = None
    new_pin: str | None = None
    """Only a PIN that has just been made is known."""
    problem: str | None = None
    runs_event: bool = False
    """Whether this machine is the hub of an event that is on."""
    decks_address: str | None = None
    """The page on which plane decks are uploaded and edited."""


class SeatKey(Struct, frozen=True):
    """One phone's right to act for one person."""

    digest: str
    person: str
    address: str = ""
    """The table's as the key was taken. A phone sends its key to that address alone."""


class SeatKeys(Struct, frozen=True):
    """The code in the table's QR code, and the keys of the phones that have taken seats."""

    code: str = ""
    keys: tuple[SeatKey, ...] = ()


class NetworkState(Struct, frozen=True):
    """All that the screen is told of the network."""

    phones: Phones = Phones()
    membership: Membership = Membership()
    neighbourhood: str = ""
    """How this network's addresses begin, to save typing."""
    screenless: bool = False
    """Whether the table has no screen for the phones to speak of, as in `serve --demo`."""
    demo: bool = False
    """Whether imaginary players have the seats that no phone holds."""


class Network(Protocol):
    """What a screen may ask of the network. Nothing blocks; results arrive in a new scene."""

    def join(self, address: str, code: str) -> None: ...

    def leave(self) -> None: ...

    def reset_pin(self) -> None: ...

    def hide_pin(self) -> None: ...

    def open_organiser(self) -> None:
        """Switch Phones on, and open the organiser's page in this desktop's browser, logged in."""

    def open_kiosk(self, language: Language, corner: Corner | None) -> None: ...
