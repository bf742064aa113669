"""Whom a name means among an event's entrants, so that nobody is entered twice."""

from collections.abc import Sequence
from typing import NamedTuple

from kaitenban.club.register import Register
from kaitenban_engine import commands as do
from kaitenban_engine.event.state import Event
from kaitenban_engine.names import same_name
from kaitenban_engine.refusal import BadCommand


class Comparison(NamedTuple):
    """A list of players, beside those who are entered."""

    other_names: list[str | None]
    """For each on the list, what that person is entered as, or is called higher up it."""
    new_ids: tuple[do.Arrival, ...]
    """Those who are entered with no id and are listed with one, under their names here."""
    newcomers: tuple[do.Arrival, ...]

    @property
    def additions(self) -> tuple[do.Arrival, ...]:
        return self.new_ids + self.newcomers


class Entered:
    """Finds an entrant by their name, the name they were entered as, or any that the club knows."""

    def __init__(self, event: Event, register: Register) -> None:
        self.event, self._person = event, register.person_called
        present = [(at, each) for at, each in enumerate(event.entrants) if not each.removed]
        self._exact = {each.name: at for at, each in present}
        self._people = {self._person(each.name): at for at, each in reversed(present)}
        self._members: dict[str | None, int] = {each.id: at for at, each in present if each.id}
        self._first = {same_name(each.first_name): at for at, each in present}

    def find(self, name: str) -> int | None:
        """The entrant of this name. An exact one comes first: old events hold look-alikes."""
        alike = self._people.get(self._person(name), self._first.get(same_name(name)))
        return self._exact.get(name, alike)

    def players_on(self, arrivals: Sequence[do.Arrival]) -> list[int | None]:
        """For each on a list, which entrant that is.

        One with no id is at most one member: whoever had that name last week, or else the first.
        """
        players = [
            self._members.get(each.id) if each.id else self.find(each.name) for each in arrivals
        ]
        last_week, claimed = dict(self.event.members), dict[int, str]()
        members = [(at, each.name, each.id) for at, each in enumerate(arrivals) if each.id]
        for at, name, member in sorted(members, key=lambda each: last_week.get(each[2]) != each[1]):
            alike = self.find(name) if players[at] is None else None
            if alike is not None and not self.event.entrants[alike].id:
                players[at] = alike if claimed.setdefault(alike, member) == member else None
        return players

    def compare(self, arrivals: Sequence[do.Arrival]) -> Comparison:
        """What a list would add to the event. One who was deleted since stays out."""
        entrants, listed, names, new_ids = self.event.entrants, dict[str, str](), [], {}
        for each, player in zip(arrivals, self.players_on(arrivals), strict=True):
            person = f"id {each.id}" if each.id else self._person(each.name)
            names.append(listed.get(person) if player is None else entrants[player].name)
            listed.setdefault(person, each.name)
            if each.id and player is not None and not entrants[player].id:
                new_ids[player] = do.Arrival(entrants[player].name, id=each.id)
        gone = {each.id or same_name(each.first_name) for each in entrants if each.removed}
        newcomers = tuple(
            each
            for each, name in zip(arrivals, names, strict=True)
            if not name and (each.id or same_name(each.name)) not in gone
        )
        return Comparison(names, tuple(new_ids.values()), newcomers)

    def check(self, command: do.Enter | do.EditPlayer) -> None:
        """Refuse a second name of one regular. The engine refuses a second look-alike."""
        names = {self._person(name): name for name in self._exact}
        if isinstance(command, do.Enter):
            new = [each.name for each in command.players if not each.id]
        else:
            names = {
                who: name for who, name in names.items() if self._exact[name] != command.player
            }
            new = [command.name] if command.name and command.name not in self._exact else []
        for name in new:
            other = names.setdefault(self._person(name), name)
            if same_name(other) != same_name(name):
                both = f"{name} / {other}"
                raise BadCommand(f"The club knows {both} as one person.", "one_person", both)
