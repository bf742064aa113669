"""Everything that can be asked of a game. The JSON form of these is the scripting interface.

An event's commands are defined in `event/commands.py`, and can be imported from here too.
"""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from kaitenban_engine.command_base import BaseCommand
from kaitenban_engine.event.commands import AddTable as AddTable
from kaitenban_engine.event.commands import Arrival as Arrival
from kaitenban_engine.event.commands import CloseRound as CloseRound
from kaitenban_engine.event.commands import ConfigureEvent as ConfigureEvent
from kaitenban_engine.event.commands import DissolveTable as DissolveTable
from kaitenban_engine.event.commands import DropPlayers as DropPlayers
from kaitenban_engine.event.commands import EditPlayer as EditPlayer
from kaitenban_engine.event.commands import Enter as Enter
from kaitenban_engine.event.commands import EventCommand as EventCommand
from kaitenban_engine.event.commands import Hear as Hear
from kaitenban_engine.event.commands import NewEvent as NewEvent
from kaitenban_engine.event.commands import RemovePlayer as RemovePlayer
from kaitenban_engine.event.commands import Reopen as Reopen
from kaitenban_engine.event.commands import Report as Report
from kaitenban_engine.event.commands import Reseat as Reseat
from kaitenban_engine.event.commands import SeatingCommand as SeatingCommand
from kaitenban_engine.event.commands import SeatRound as SeatRound
from kaitenban_engine.event.commands import SetClock as SetClock
from kaitenban_engine.event.commands import SetTable as SetTable
from kaitenban_engine.event.commands import Unseat as Unseat
from kaitenban_engine.event.state import MAX_PLAYERS, MAX_ROUNDS, MAX_TABLES
from kaitenban_engine.facts import Basis, Facts
from kaitenban_engine.match.deck import MAX_PLANE_SEATS, PlaneChoice
from kaitenban_engine.match.state import MAX_SEATS, MIN_SEATS, Booking, Face
from kaitenban_engine.names import check_reason, check_stored_name, check_visible
from kaitenban_engine.refusal import BadCommand
from kaitenban_engine.rules import (
    MAX_TURNS,
    Battles,
    EmptySeat,
    Life,
    Place,
    Scoring,
    Shields,
    Sides,
    Turns,
)
from kaitenban_engine.sugoroku.board import Faction

MAX_EVENT_ID_LENGTH = 64

Seat = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Person = Annotated[str, Meta(min_length=1, max_length=64)]
CardId = Annotated[int, Meta(ge=0)]
Extra = Literal[
    "log", "stakes", "ledger", "archive", "campaigns", "characters", "records", "rounds", "chances"
]
Pips = Annotated[tuple[Sides, ...], Meta(min_length=2, max_length=4)]


def check_booking(booking: Booking) -> None:
    """Refuse a booking that no event could make. It would spoil every status that repeats it."""
    if not (
        len(booking.event) <= MAX_EVENT_ID_LENGTH
        and 1 <= booking.round <= MAX_ROUNDS
        and 1 <= booking.table <= MAX_TABLES
        and all(0 <= player < MAX_PLAYERS for player in booking.players)
    ):
        raise BadCommand("`booking` is not one that an event could have made.")


class _Asked(BaseCommand, frozen=True, kw_only=True):
    by: Seat | None = None
    """The seat that asked for it, if that is known: a phone's."""


class Start(BaseCommand, frozen=True, tag="start"):
    """Begin a new match."""

    players: Annotated[tuple[str, ...], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    first: Seat | None = None
    empty_seat: EmptySeat | None = None
    friendly: bool = False
    factions: tuple[Faction | None, ...] | None = None
    formats: tuple[str, ...] | None = None
    remove_owned_cards: bool | None = None
    minutes: Annotated[int, Meta(ge=0, le=24 * 60)] = 0
    booking: Booking | None = None
    people: tuple[Person | None, ...] | None = None
    """By seat, the club's id for the player."""
    commanders: tuple[str, ...] | None = None
    """By seat, the commander's name, or an empty string."""
    planes: PlaneChoice | None = None
    count_shields: bool = True
    """False where the shields stay on the table, so that no screen shows a count."""

    def __post_init__(self) -> None:
        for name in (*self.players, *filter(None, self.commanders or ())):
            check_stored_name(name)
        seats = len(self.players)
        if self.first is not None and self.first >= seats:
            raise BadCommand(f"`first` must be a seat from 0 to {seats - 1}.")
        if self.planes and seats > MAX_PLANE_SEATS:
            problem = f"A plane deck is for {MIN_SEATS} to {MAX_PLANE_SEATS} players, not {seats}."
            raise BadCommand(problem, "too_many_for_planes")
        if self.booking:
            check_booking(self.booking)
        people = [each for each in self.people or () if each]
        if len(set(people)) < len(people):
            raise BadCommand("`people` seats one person twice.")
        booked = self.booking.players if self.booking else None
        lists = {
            "factions": self.factions,
            "formats": self.formats,
            "booking": booked,
            "people": self.people,
            "commanders": self.commanders,
        }
        for field, values in lists.items():
            if values is not None and len(values) != seats:
                raise BadCommand(f"`{field}` needs one entry for each of the {seats} players.")

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.of_match("start", facts.set_up, facts.match and facts.match.over),)


class Roll(_Asked, frozen=True, tag="roll"):
    """Roll the dimension die, or enter a real die's face."""

    face: Face | None = None
    free: bool = False

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.turn(),)


class Rotate(_Asked, frozen=True, tag="rotate"):
    """Order a rotation without the die."""

    seats: Annotated[int, Meta(ge=1, lt=MAX_SEATS)]

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.turn(),)


class Planeswalk(_Asked, frozen=True, tag="planeswalk"):
    """Turn up the next card of the plane deck, with no roll."""

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.turn(),)


class Settle(BaseCommand, frozen=True, tag="settle"):
    """The sensor: the table rests at this offset."""

    offset: Seat

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.of_match(),)


class Unsettle(BaseCommand, frozen=True, tag="unsettle"):
    """The sensor: the table has left the seat where it last rested."""

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.of_match(),)


class Confirm(BaseCommand, frozen=True, tag="confirm"):
    """A player says that the table is where it should be."""

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.turn(),)


class Carried(BaseCommand, frozen=True, tag="carried"):
    """Dismiss the carry list."""

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.turn(),)


class Pause(BaseCommand, frozen=True, tag="pause"):
    """Stop the match's clocks, or let them run again."""

    paused: bool = True

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.of_match(),)


class EndTurn(_Asked, frozen=True, tag="end_turn"):
    """Pass the turn to the next living seat, or to `next`."""

    next: Seat | None = None

    def rests_on(self, facts: Facts) -> Basis:
        """The turn, but not shields: an attacker may end it while the defender still counts."""
        return (facts.turn(),)


class ExtraTurn(_Asked, frozen=True, tag="extra_turn"):
    """The turn player takes another turn when this one ends."""

    def rests_on(self, facts: Facts) -> Basis:
        return facts.turn(), facts.of_match("extra", facts.match and facts.match.extra_turns)


class Park(_Asked, frozen=True, tag="park"):
    """From now on piles stop at empty seats, which were skipped."""

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.turn(),)


class HandOver(_Asked, frozen=True, tag="hand_over"):
    """The turn should have ended before its last `rolls` rolls."""

    rolls: Annotated[int, Meta(ge=1)] = 1

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.turn(),)


class Eliminate(_Asked, frozen=True, tag="eliminate"):
    """These seats fall together."""

    seats_out: Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=MAX_SEATS)]

    def __post_init__(self) -> None:
        if len(set(self.seats_out)) != len(self.seats_out):
            raise BadCommand("`seats_out` names a seat twice.")

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.living(),)


class Finish(_Asked, frozen=True, tag="finish"):
    """Time is up: rank the survivors by their shields."""

    shields: tuple[Shields | None, ...] | None = None

    def rests_on(self, facts: Facts) -> Basis:
        return facts.living(), facts.shields()


class Order(_Asked, frozen=True, tag="order"):
    """End the match with the survivors in this order, the winner first."""

    seats: Annotated[tuple[Seat, ...], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.living(),)


class Concede(_Asked, frozen=True, tag="concede"):
    """A player gives up, and is eliminated."""

    seat: Seat

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.living(),)


class Win(_Asked, frozen=True, tag="win"):
    """A card says that this seat wins."""

    seat: Seat
    shields: tuple[Shields | None, ...] | None = None
    """By seat. The other survivors rank by them, or without them share the worse place."""

    def rests_on(self, facts: Facts) -> Basis:
        return facts.living(), *([facts.shields()] if self.shields else [])


class Draw(_Asked, frozen=True, tag="draw"):
    """The match is drawn. All survivors share the worse place, whatever their shields."""

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.living(),)


class SetShields(_Asked, frozen=True, tag="shields"):
    """Set a seat's count of shields."""

    seat: Seat
    count: Shields

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.shields(self.seat),)


class StepShields(_Asked, frozen=True, tag="step_shields"):
    """Break shields, or add some. A run of these on one seat is one undo step."""

    seat: Seat
    step: Annotated[int, Meta(ge=-99, le=99)] = -1

    def rests_on(self, facts: Facts) -> Basis:
        """The match, but not the count, so that each of several quick taps counts."""
        return (facts.of_match(),)


class NameCommander(_Asked, frozen=True, tag="commander"):
    """Name a seat's commander, or with an empty name leave it nameless."""

    seat: Seat
    name: str

    def __post_init__(self) -> None:
        if self.name:
            check_stored_name(self.name)

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.of_match(),)


class NamePlayer(_Asked, frozen=True, tag="name"):
    """Put someone else's name on a seat, in the middle of a match."""

    seat: Seat
    name: str

    def __post_init__(self) -> None:
        check_stored_name(self.name)

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.of_match(),)


class Pin(_Asked, frozen=True, tag="pin"):
    """Follow a named card as the table turns."""

    name: str
    owner: Seat
    seat: Seat | None = None

    def __post_init__(self) -> None:
        check_stored_name(self.name)

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.pile(self.owner if self.seat is None else self.seat),)


class Cast(_Asked, frozen=True, tag="cast"):
    """A commander enters the battle zone."""

    card: CardId
    by_effect: bool = False
    """An effect puts it there, so it need not have rested, and its cost does not rise."""

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.card(self.card),)


class Leave(_Asked, frozen=True, tag="leave"):
    """A pinned card leaves the battle zone."""

    card: CardId

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.card(self.card),)


class NewCampaign(BaseCommand, frozen=True, tag="campaign"):
    """Begin a new campaign of the sugoroku."""

    name: str = ""
    battles: Battles | None = None
    preset: str = "evening"
    turns: Turns | None = None
    turns_per_game: Turns | None = None
    seed: int | None = None
    rules: dict[str, Any] | None = None
    clear_table: bool = False
    """Leave the present match with the campaign it belongs to, instead of playing it on."""
    scoring: Scoring = "basic"

    def __post_init__(self) -> None:
        if self.name:
            check_stored_name(self.name)

    def rests_on(self, facts: Facts) -> Basis:
        return facts.of_campaign(), facts.of_match()


class Resume(BaseCommand, frozen=True, tag="resume"):
    """Go back to an earlier campaign as it was left."""

    id: Annotated[int, Meta(ge=1)]

    def rests_on(self, facts: Facts) -> Basis:
        return facts.of_campaign(), facts.of_match()


class Rename(BaseCommand, frozen=True, tag="rename"):
    """Give the campaign a new name."""

    name: str

    def __post_init__(self) -> None:
        check_stored_name(self.name)

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.of_campaign(),)


class Adjust(BaseCommand, frozen=True, tag="adjust"):
    """Give or take a faction's points, with a reason."""

    faction: Faction
    points: Annotated[int, Meta(ge=-999, le=999)]
    reason: str

    def __post_init__(self) -> None:
        check_reason(self.reason)

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.of_campaign(),)


class Advance(BaseCommand, frozen=True, tag="advance"):
    """Play a simulated campaign on."""

    until: Literal["step", "turn", "end"] = "step"

    def rests_on(self, facts: Facts) -> Basis:
        """The campaign, but not its position, so that each of several quick taps is a step."""
        return (facts.of_campaign(),)


class Move(BaseCommand, frozen=True, tag="move"):
    """Move one phase's pieces in a reported or simulated campaign."""

    pips: Pips | None = None

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.position(),)


class Fight(BaseCommand, frozen=True, tag="fight"):
    """Report the result of the waiting fight."""

    winner: Literal["attacker", "defender"]
    life: Life

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.position(),)


class OpenRound(BaseCommand, frozen=True, tag="round"):
    """Open the next round, and roll its dice."""

    pips: tuple[Pips, ...] | None = None

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.stage(),)


class GamesLeft(BaseCommand, frozen=True, tag="games_left"):
    """Say how many games remain, counting an open round whose match has not begun."""

    games: Annotated[int, Meta(ge=0, le=MAX_TURNS)]

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.stage(),)


class FactionPlaces(Struct, frozen=True, forbid_unknown_fields=True):
    """The factions' places in a round. `None` is a faction that had no player."""

    genbu: Place | None
    seiryu: Place | None
    suzaku: Place | None
    byakko: Place | None

    def __post_init__(self) -> None:
        if not self.as_dict():
            raise BadCommand("At least one faction needs a place.")

    def as_dict(self) -> dict[Faction, int]:
        return {each: place for each in Faction if (place := getattr(self, each)) is not None}


class Result(BaseCommand, frozen=True, tag="result"):
    """Settle the open round with the factions' places."""

    places: FactionPlaces

    def rests_on(self, facts: Facts) -> Basis:
        return (facts.stage(),)


class Correct(BaseCommand, frozen=True, tag="correct"):
    """Replace a settled round's places, and play on from there on the same dice."""

    round: Turns
    places: FactionPlaces
    preview: bool = False

    def rests_on(self, facts: Facts) -> Basis:
        return facts.stage(), facts.round_places(self.round)


class Undo(_Asked, frozen=True, tag="undo"):
    """Take back the latest action."""

    def rests_on(self, facts: Facts) -> Basis:
        """The steps, where the table is, and the disputes, since none may go unseen."""
        turned = facts.match and (facts.match.offset, facts.match.pending)
        return (facts.of_event("steps", facts.steps, turned, sorted(facts.objections.items())),)


class Redo(_Asked, frozen=True, tag="redo"):
    """Bring back the action that was last undone."""

    def rests_on(self, facts: Facts) -> Basis:
        return Undo().rests_on(facts)


class Query(BaseCommand, frozen=True, tag="state"):
    """Change nothing. `show` asks for more than the usual answer."""

    show: tuple[Extra, ...] = ()

    def rests_on(self, facts: Facts) -> Basis:
        return ()


# What the table or the players report about the table and its clocks. These are not undo steps.
Observation = Settle | Unsettle | Confirm | Carried | Pause
# Moves of the card game. These wait for a pending rotation.
Play = (
    Roll | Rotate | Planeswalk | EndTurn | Park | Eliminate | Finish | Order | Concede | Win | Draw
)
Bookkeeping = (
    ExtraTurn
    | HandOver
    | SetShields
    | StepShields
    | NamePlayer
    | NameCommander
    | Pin
    | Cast
    | Leave
)
MatchCommand = Observation | Play | Bookkeeping
CampaignCommand = (
    Move | Fight | Advance | OpenRound | GamesLeft | Result | Correct | Adjust | Rename
)
Change = Start | NewCampaign | NewEvent | MatchCommand | CampaignCommand | EventCommand
Command = Change | Resume | Undo | Redo | Query


_decoder: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)


def checked(command: Command) -> Command:
    """The command as its JSON reads back, or a `BadCommand`.

    msgspec applies the fields' types and limits only as it decodes, so a command that was built
    in Python has met none of them.
    """
    try:
        return _decoder.decode(msgspec.json.encode(command))
    except (msgspec.MsgspecError, TypeError, ValueError, RecursionError) as error:
        raise BadCommand(f"Not a valid command: {error}.") from None


def check_new_text(command: Command) -> None:
    """Refuse invisible text in a command that is being carried out. A stored one may have some."""
    names: Iterable[str | None] = ()
    match command:
        case Start(booking=None):  # a booking's names are those that its event has stored
            names = (*command.players, *(command.commanders or ()))
        case Pin() | NamePlayer() | NameCommander() | NewCampaign() | NewEvent() | Rename():
            names = (command.name,)
        case Enter(arrivals):
            names = (each.name for each in arrivals)
        case Adjust():
            check_visible("reason", command.reason)
    if isinstance(command, Start) and command.planes:
        names = (*names, command.planes.name, *(card.name for card in command.planes.deck))
    for name in filter(None, names):
        check_visible("name", name)


def name_of(command: Command) -> str:
    """The command's `do` field."""
    return str(command.__struct_config__.tag)
