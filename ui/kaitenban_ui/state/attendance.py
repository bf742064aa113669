"""Who has checked in to an event, and what its players say of their results."""

from typing import NamedTuple

from msgspec import Struct

from kaitenban_engine.event.state import Entrant, Event


class Presence(Struct, frozen=True, omit_defaults=True):
    """A player who is here."""

    name: str
    """As they were entered. After an Undo, their number may go to someone else."""
    phone: str = ""
    """Empty if the organiser marked them."""
    entered_self: bool = False


class Answers(Struct, frozen=True, omit_defaults=True):
    """What a table's players say of one result. It lapses when the result changes."""

    round: int
    table: int
    players: tuple[int, ...]
    places: tuple[int, ...]
    reporter: int | None = None
    confirmed: tuple[int, ...] = ()
    disputed: tuple[int, ...] = ()
    kept: bool = False
    """The organiser has heard the dispute, and left the result as it is."""


class Dispute(NamedTuple):
    """A result that players dispute, with their names."""

    round: int
    table: int
    names: tuple[str, ...]


class Summary(NamedTuple):
    """What the organiser's pages say of check-in and disputes."""

    is_open: bool = False
    here: int = 0
    missing: int = 0
    disputes: tuple[Dispute, ...] = ()


class Record(Struct, frozen=True):
    """All that is stored of one event's attendance."""

    event: str
    is_open: bool = False
    offers_club: bool = True
    here: dict[int, Presence] = {}
    """By player, in the order in which they came."""
    refused: tuple[str, ...] = ()
    answers: tuple[Answers, ...] = ()

    def presence(self, event: Event, player: int) -> Presence | None:
        found = self.here.get(player)
        if found is None or player >= len(event.entrants) or event.entrants[player].removed:
            return None
        return found if found.name == first_name(event.entrants[player]) else None

    def player_of(self, event: Event, phone: str) -> int | None:
        theirs = [player for player, each in self.here.items() if each.phone == phone]
        return next((player for player in theirs if self.presence(event, player)), None)

    def missing(self, event: Event) -> list[int]:
        return [player for player in event.playing if self.presence(event, player) is None]

    def answers_to(self, event: Event, number: int, table: int) -> Answers | None:
        """`None` if the table has no result."""
        pod = event.pod(number, table)
        if pod is None or pod.places is None:
            return None
        result = (number, table, pod.players, pod.places)
        for each in self.answers:
            if each.table == table and (each.round, table, each.players, each.places) == result:
                return each
        return Answers(*result)

    def disputes(self, event: Event) -> tuple[Dispute, ...]:
        return tuple(
            Dispute(each.round, each.table, tuple(event.entrants[n].name for n in each.disputed))
            for each in self.answers
            if each.disputed and self.answers_to(event, each.round, each.table) is each
        )


def first_name(entrant: Entrant) -> str:
    """The name that a player was entered under, which renaming them does not change."""
    return entrant.entered_as or entrant.name


def table_of(event: Event, number: int, player: int) -> int | None:
    """A player's table in one round."""
    pods = enumerate(event.rounds[number - 1] if number else (), start=1)
    return next((table for table, pod in pods if player in pod.players), None)


def table_mark(event: Event, table: int) -> str:
    """What a form says of the latest round's table, so that an old form is refused."""
    pod = event.rounds[-1][table - 1]
    return f"{event.id} {len(event.rounds)} {table} {pod.players} {pod.places}"
