"""The user's own Ikemen GO or MUGEN, as the screens show it and ask things of it."""

from typing import Literal, Protocol

from msgspec import Struct

from kaitenban_engine.sugoroku.events import Encounter
from kaitenban_engine.sugoroku.roster import Character, Rank, Roster
from kaitenban_ui.language import Language

FIGHTS_TO_RANK = 20

Version = Literal[
    "Ikemen GO 0.99", "Ikemen GO 1.0", "Ikemen GO nightly", "MUGEN 1.0", "MUGEN 1.1", "unknown"
]

Limit = Literal["attack", "clock", "tag", "result"]
"""What a version cannot set or report. Attack is then folded into Life, a tag pair fights side by
side, and a person keeps the siege clock or enters the result."""

Cause = Literal[
    "unmatched",
    "missing_character",
    "cannot_start",
    "crashed",
    "error",
    "no_log",
    "bad_log",
    "unfinished",
    "hung",
    "cancelled",
    "not_reported",
]
"""Why a fight gave no result. "not_reported" is no fault: this version needs a person to say."""


class Installed(Struct, frozen=True):
    """One of the fighting game's characters."""

    entry: str
    """Its line in `select.def`, by which it is matched."""
    name: str
    author: str = ""


class Failure(Struct, frozen=True):
    """A fight that gave no result."""

    cause: Cause
    subject: str = ""
    """The character's name, or what the system said."""


class Launched(Struct, frozen=True):
    """The campaign's waiting fight, while the fighting game plays it."""

    at: float


class Proposal(Struct, frozen=True):
    """How one character has done against Lv0 players."""

    character: Character
    wins: int = 0
    fights: int = 0
    rank: Rank | None = None
    """`None` until it has had all its fights."""
    failure: Failure | None = None
    """Why it was passed over. It then keeps the rank that it had."""


class Ranking(Struct, frozen=True):
    """The ranking of a roster, under way, paused or complete."""

    fights_each: int
    proposals: tuple[Proposal, ...]
    running: bool = False
    failure: Failure | None = None
    """Why it stopped by itself."""

    @property
    def fought(self) -> int:
        return sum(min(each.fights, self.fights_each) for each in self.proposals)

    @property
    def total(self) -> int:
        return self.fights_each * len(self.proposals)

    @property
    def is_complete(self) -> bool:
        return all(each.rank or each.failure for each in self.proposals)


class FightingGame(Struct, frozen=True, kw_only=True):
    """All that the screens are told of the fighting game."""

    status: Literal["none", "reading", "ready", "unusable"] = "none"
    """It is "none" until `kaitenban fights use` has named a folder."""
    folder: str = ""
    problem: str | None = None
    """Why it is unusable, or why the latest match or roster could not be saved."""
    version: Version | None = None
    limits: tuple[Limit, ...] = ()
    characters: tuple[Installed, ...] = ()
    skipped: tuple[str, ...] = ()
    """The entries of `select.def` that cannot be used."""
    roster: Roster = ()
    """The one to match and rank: the campaign's if its fights are reported, or else the table's."""
    matches: dict[str, tuple[Installed, ...]] = {}
    """By `Character.name`: one, or two for a tag pair. The nameless are under ""."""
    chosen: frozenset[str] = frozenset()
    """The names whose match was chosen, and not found by name."""
    launched: Launched | None = None
    failure: Failure | None = None
    """Of the waiting fight. It goes when that fight is launched again, entered or undone."""
    auto_play: bool = False
    """It stays on through a `failure`, and goes on once someone retries or enters the result."""
    ranking: Ranking | None = None
    ranking_is_damaged: bool = False
    """Its file cannot be read. Nothing can be ranked until it is discarded."""
    written: str | None = None
    """The roster file that was last saved."""

    @property
    def unmatched(self) -> Roster:
        return tuple(each for each in self.roster if each.name not in self.matches)

    def limits_of(self, encounter: Encounter) -> tuple[Limit, ...]:
        """The limits that bear on this fight."""
        attacker, defender = encounter.attacker, encounter.defender
        bears: dict[Limit, bool] = {
            "attack": (attacker.attack, defender.attack) != (defender.defence, attacker.defence),
            "clock": encounter.seconds is not None,
            "tag": attacker.tag or defender.tag,
            "result": True,
        }
        return tuple(limit for limit in self.limits if bears[limit])

    def reports(self, encounter: Encounter) -> bool:
        """Whether this fight's result comes back with nobody entering it."""
        return not {"clock", "result"} & {*self.limits_of(encounter)}


class FightingGameControls(Protocol):
    """What a screen may ask of the fighting game. Nothing blocks; results arrive in a new scene.

    Nothing here takes a path: only the machine's own command line and files name the program.
    """

    def reload(self) -> object:
        """Read the settings and the installation again."""

    def set_language(self, chosen: Language) -> None:
        """Word problems in this language. An unusable installation is read again for that."""

    def launch(self) -> object:
        """Play the waiting fight, or retry it. A ranking that is running pauses."""

    def cancel(self) -> object:
        """End the fight that is being played, and stop auto-play and ranking."""

    def set_auto_play(self, on: bool) -> object:
        """Roll and fight until the campaign ends. Turned off, the present fight still counts."""

    def match(self, name: str, entries: tuple[str, ...]) -> object:
        """Choose who plays this character. With no entries, it is matched by name again."""

    def match_the_rest(self) -> object:
        """Give each unmatched character one of the least used in the fighting game."""

    def save_roster(self) -> object:
        """Write a new roster file of the fighting game's own characters."""

    def rank(self, fights_each: int = FIGHTS_TO_RANK) -> object:
        """Begin ranking the roster, or go on from where it paused. `cancel` pauses it."""

    def accept_ranking(self) -> object:
        """Write the roster with the ranks found so far as a new file."""

    def discard_ranking(self) -> object: ...
