"""Whom a name means among an event's entrants, so that nobody is entered twice."""

from collections.abc import Iterator, Sequence

from kaitenban.club.register import Register
from kaitenban_engine import commands as do
from kaitenban_engine.event.state import Event
from kaitenban_engine.names import same_name
from kaitenban_engine.refusal import BadCommand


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

    def other_names(self, arrivals: Sequence[do.Arrival]) -> Iterator[str | None]:
        """For each on a list, what that person is entered as, or is called higher up it."""
        listed: dict[str, str] = {}
        for each, player in zip(arrivals, self.players_on(arrivals), strict=True):
            person = f"id {each.id}" if each.id else self._person(each.name)
            yield listed.get(person) if player is None else self.event.entrants[player].name
            listed.setdefault(person, each.name)

    def new_ids(self, arrivals: Sequence[do.Arrival]) -> tuple[do.Arrival, ...]:
        """Those who are entered with no id and are listed with one, under their names here."""
        entrants = self.event.entrants
        found = {
            player: do.Arrival(entrants[player].name, id=each.id)
            for each, player in zip(arrivals, self.players_on(arrivals), strict=True)
            if each.id and player is not None and not entrants[player].id
        }
        return tuple(found.values())

    def newcomers(self, arrivals: tuple[do.Arrival, ...]) -> tuple[do.Arrival, ...]:
        """What a list adds: ids, and those yet to be entered. One deleted since stays out."""
        gone = {
            each.id or same_name(each.first_name) for each in self.event.entrants if each.removed
        }
        known = zip(arrivals, self.other_names(arrivals), strict=True)
        return self.new_ids(arrivals) + tuple(
            each
            for each, name in known
            if not name and (each.id or same_name(each.name)) not in gone
        )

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
