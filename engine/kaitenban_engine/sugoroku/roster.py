"""The characters that a campaign is played with. They are known by their place in the roster."""

from enum import StrEnum

from msgspec import Struct


class Rank(StrEnum):
    """A character's strength, from A down to D."""

    A = "A"
    B_PLUS = "B+"
    B = "B"
    C = "C"
    D = "D"
    UNKNOWN = "?"


class Role(StrEnum):
    """The part that a character plays in a campaign."""

    PLAYER = "player"
    BOSS = "boss"
    KEEPER = "keeper"
    GUEST = "guest"
    INDEPENDENT = "independent"


# The board has room for exactly this many, so a roster lists them first, in this order.
FIXED_ROLES = {Role.PLAYER: 4, Role.BOSS: 2, Role.KEEPER: 4}
PLAYER_IDS, BOSS_IDS, KEEPER_IDS = range(4), range(4, 6), range(6, 10)


class Character(Struct, frozen=True, array_like=True):
    """One row of the roster."""

    name: str
    rank: Rank
    role: Role = Role.INDEPENDENT
    english: str = ""


Roster = tuple[Character, ...]

NAMELESS = Character("", Rank.B)
"""Whoever turns up when the pool is empty. Their numbers follow the roster's."""


def arrange(characters: Roster, spares: Roster) -> Roster:
    """Put the characters in the order of their roles, and fill the roles they lack from spares."""
    roster: list[Character] = []
    for role in Role:
        own = [each for each in characters if each.role == role]
        others = [each for each in spares if each.role == role]
        roster += (
            (own + others[len(own) :])[: FIXED_ROLES[role]]
            if role in FIXED_ROLES
            else own or others
        )
    return tuple(roster)
