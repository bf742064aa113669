"""Fights, and the record of what happened in a campaign."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from kaitenban_engine.sugoroku.board import Faction

FULL_LIFE = 100


class Kind(StrEnum):
    """The kind of an encounter."""

    CLAIM = "claim"
    POST = "post"
    SPAR = "spar"
    RAID = "raid"
    SIEGE = "siege"
    BASE = "base"
    KEEPER = "keeper"
    GUEST = "guest"
    FRIENDLY = "friendly"
    DUEL = "duel"
    TEAM = "team"


class Fighter(Struct, frozen=True, omit_defaults=True):
    """One side of a fight card. The figures are percentages of the character's usual ones."""

    character: int
    level: int
    attack: int
    life: int
    defence: int = 100
    starts_with: int = FULL_LIFE
    """The share of that Life with which it begins: less when fatigued or fighting on."""
    stars: int = 0
    gauge: bool = False
    tag: bool = False


class Encounter(Struct, frozen=True, omit_defaults=True):
    """A fight that is about to happen: who, where and of what kind."""

    kind: Kind
    piece: str
    visitor: Faction | None
    """`None` for a boss."""
    square: str | None
    """`None` for a team battle with no land left to win."""
    attacker: Fighter
    defender: Fighter
    rival: Faction | None = None
    seconds: int | None = None
    """The siege clock."""
    follows_siege: bool = False
    recruit: int | None = None
    """The guard, if it joined the visitor in that siege."""


class Payment(Struct, frozen=True, omit_defaults=True):
    """Points changing hands. `None` is the bank. `amount` is below `due` if the payer ran out."""

    payer: Faction | None
    payee: Faction | None
    amount: int
    due: int
    reason: Literal["prize", "toll", "perfect"]
    chain: int = 0


class Transfer(Struct, frozen=True):
    """A character joins a faction's reserves, or with no faction goes independent."""

    character: int
    faction: Faction | None


class Placed(Struct, frozen=True, tag="placed"):
    """A faction earned its place points."""

    turn: int
    faction: Faction
    place: int
    points: int


class CrownPaid(Struct, frozen=True, tag="crown_paid"):
    """The crown pays a faction that placed better. `amount` is below `due` if it ran out."""

    turn: int
    payer: Faction
    payee: Faction
    amount: int
    due: int


class Moved(Struct, frozen=True, tag="moved"):
    """One phase's pieces rolled and moved."""

    turn: int
    pips: tuple[int, ...]
    steps: dict[str, int]
    """Each piece's total steps after the move."""


class Fought(Struct, frozen=True, tag="fought", omit_defaults=True):
    """A fight ended, with its payments and changes of side."""

    turn: int
    encounter: Encounter
    won: bool
    """Whether the visitor won."""
    life: int
    payments: tuple[Payment, ...] = ()
    transfers: tuple[Transfer, ...] = ()
    owner: Faction | None = None
    """Who holds the square afterwards."""
    guard: int | None = None
    seconds: int | None = None
    """How long a simulated fight took."""


class TeamWon(Struct, frozen=True, tag="team_won"):
    """A faction won the team battle."""

    turn: int
    faction: Faction
    square: str | None


class Rotated(Struct, frozen=True, tag="rotated"):
    """Partners swapped with reserves."""

    turn: int
    partners: dict[Faction, int]
    """The new partners."""


class Adjusted(Struct, frozen=True, tag="adjusted", omit_defaults=True):
    """The organiser gave or took points."""

    turn: int
    faction: Faction
    points: int
    asked: int
    """Differs from `points` if the faction had too few to lose."""
    reason: str
    after: tuple[int, int]
    """How many whole rounds, and how many events of the next, came before it."""
    in_round: bool = False
    """Whether that next round had opened, so that its crown was already fixed."""


Event = Placed | CrownPaid | Moved | Fought | TeamWon | Rotated | Adjusted
