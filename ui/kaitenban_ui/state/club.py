"""The club's records as screens and pages are told them, and the changes that they may ask for."""

import re
from collections.abc import Container
from hashlib import sha256
from itertools import islice

from msgspec import Struct

from kaitenban_engine.names import namesakes, same_name
from kaitenban_engine.sugoroku.board import Faction

# What Set-up calls an unnamed seat in either language, as `same_name` writes it.
_GUEST = re.compile(r"(player|プレイヤー)[1-8]|")


def is_unnamed(name: str) -> bool:
    """Whether this name stands for nobody in particular, so that the club keeps no record."""
    return bool(_GUEST.fullmatch(same_name(name)))


def name_id(name: str) -> str:
    """The id of a spelling and all its look-alikes. A person's id is that of their first name."""
    return sha256(same_name(name).encode()).hexdigest()[:16]


def namesake(name: str, taken: Container[str]) -> str:
    """The name with the first number, from 2, that makes its id differ from those taken."""
    return next(each for each in islice(namesakes(name), 1, None) if name_id(each) not in taken)


class Score(Struct, frozen=True):
    """The finished games of one person or one commander."""

    games: int = 0
    wins: int = 0
    places: int = 0
    """The sum of the places."""

    @property
    def mean_place(self) -> float:
        return self.places / self.games if self.games else 0.0


class Rival(Struct, frozen=True):
    """How one person has finished against another, in the games that they shared."""

    person: str
    ahead: int
    behind: int
    level: int

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level


class Person(Struct, frozen=True, kw_only=True):
    """One human across evenings, with the faction and deck that they last played."""

    id: str
    name: str
    spellings: frozenset[str]
    """The `name_id` of every name that they have had."""
    faction: Faction | None = None
    format: str | None = None
    commander: str = ""
    last_played: int | None = None
    """Unix time, if the clock could be trusted."""
    score: Score = Score()
    titles: int = 0
    rolls: int = 0
    hits: int = 0
    """The rolls that showed P or C."""
    stolen: int = 0
    rivals: tuple[Rival, ...] = ()
    """Everyone they have sat with, the most often first."""

    def has_sat_with(self, other: "Person") -> bool:
        """Whether the two have shared a table, and so cannot be one person."""
        return any(rival.person == other.id for rival in self.rivals)


class Commander(Struct, frozen=True):
    """A commander's record, whoever played it."""

    name: str
    score: Score


class Finisher(Struct, frozen=True):
    """One seat of a finished game. The name is empty for an unnamed or a forgotten person."""

    name: str
    faction: Faction | None
    place: int
    commander: str


class Played(Struct, frozen=True):
    """A finished game. Games are numbered from 1, in the order in which they were begun."""

    number: int
    date: int | None
    campaign: str
    finishers: tuple[Finisher, ...]
    """The winner first."""


class Club(Struct, frozen=True):
    """All the records of one data folder. Each list has the most recent first."""

    people: tuple[Person, ...] = ()
    commanders: tuple[Commander, ...] = ()
    games: int = 0
    latest: tuple[Played, ...] = ()

    def person(self, person_id: str | None) -> Person | None:
        found = [each for each in self.people if person_id in each.spellings]
        return min(found, key=lambda each: each.id != person_id, default=None)

    def called(self, name: str) -> Person | None:
        """Whoever has, or once had, this name or a look-alike."""
        return self.person(name_id(name))


class RenamePerson(Struct, frozen=True):
    """Give a person another name. The old one still finds them."""

    person: str
    name: str


class MergePeople(Struct, frozen=True):
    """Two records are of one person, who keeps the name of `into`."""

    person: str
    into: str


class ForgetPerson(Struct, frozen=True):
    """Drop a person's name and figures from the club."""

    person: str


Decision = RenamePerson | MergePeople | ForgetPerson
