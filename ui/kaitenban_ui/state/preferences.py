"""What a table remembers between evenings."""

from typing import Literal

from msgspec import Struct

from kaitenban_engine.rules import Battles, EmptySeat, Scoring
from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_ui.language import Language
from kaitenban_ui.state.decks import STARTER

Variant = Literal["turntable", "planes", "both"]
"""What the dimension die does: turn the table, change the plane, or both."""
Switch = Literal["muted", "flat", "phones", "reduce_motion", "real_die", "count_shields"]
"""The preferences that a tap turns on and off."""


class Seating(Struct, frozen=True):
    """Who Set-up has at one seat. The club does not record a seat with no name."""

    faction: Faction | None
    name: str = ""
    format: str | None = None
    commander: str = ""
    person: str | None = None
    """The club's id for them. With none, the name alone says who they are."""


class Preferences(Struct, frozen=True, omit_defaults=True):
    """A table's settings. Where a value is `None`, the rules file or the system decides."""

    language: Language | None = None
    muted: bool = False
    nearest_seat: int = 0
    flat: bool = False
    phones: bool = False
    """Whether the web pages are served to the local network."""
    seats: tuple[Seating, ...] = tuple(Seating(faction) for faction in FACTIONS)
    known_names: tuple[str, ...] = ()
    known_cards: tuple[str, ...] = ()
    """The names of the cards that were last pinned."""
    preset: str = "evening"
    """Empty for card games with no campaign."""
    games: int | None = None
    """How many card games a campaign has, if not as many as its preset."""
    battles: Battles | None = None
    first: int | None = None
    empty_seat: EmptySeat | None = None
    remove_owned_cards: bool | None = None
    house_rules: dict[str, int] = {}
    """The numbers that replace the rules file's, by their paths in it, such as `die.cost_step`."""
    count_shields: bool = True
    minutes: int = 0
    scoring: Scoring | None = None
    intro_seen: bool = False
    """Whether the sugoroku's introduction has been shown."""
    reduce_motion: bool = False
    variant: Variant = "turntable"
    deck: str = STARTER
    """The id of the plane deck."""
    real_die: bool = False
    """Whether the players roll a real dimension die, and tap its face."""
    gyroscope: bool = False
    """Whether a phone that shows the table lies on the turntable, and is its sensor."""
    club_page: bool = False
    """Whether the web pages show the club's records."""
