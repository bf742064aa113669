"""Who plays: arrivals, changes and drops."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_engine.event.state import MAX_PLAYERS, Entrant, Event
from kaitenban_engine.names import check_name, namesakes, same_name
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_engine.sugoroku.board import FACTIONS


def enter(event: Event, arrivals: tuple[do.Arrival, ...]) -> Event:
    """Add these players. Someone who names no faction joins the smallest.

    A member who is entered already, under that name and with no id, is only given the id.
    """
    if event.ended:
        raise Refusal(Code.NOT_EXPECTED, "The event has ended, and takes no entries.", "ended")
    event, arrivals = _with_ids(event, arrivals)
    if len(event.entrants) + len(arrivals) > MAX_PLAYERS:
        raise BadCommand(f"An event can have at most {MAX_PLAYERS} players.", "event_full")
    sizes = Counter(event.entrants[each].faction for each in event.playing)
    sizes.update(each.faction for each in arrivals if each.faction)
    entrants = list(event.entrants)
    for arrival, name in zip(arrivals, _names(event, arrivals), strict=True):
        faction = arrival.faction or min(FACTIONS, key=sizes.__getitem__)
        sizes[faction] += not arrival.faction
        entrants.append(Entrant(name, faction, id=arrival.id))
    return replace(event, entrants=tuple(entrants))


def members_after(event: Event | None) -> tuple[tuple[str, str], ...]:
    """The members that the next event knows: this one's, and those who have played in it."""
    if event is None:
        return ()
    seated = sorted({player for pods in event.rounds for pod in pods for player in pod.players})
    new = {each.id: each.name for player in seated if (each := event.entrants[player]).id}
    return tuple((new | dict(event.members)).items())


def _with_ids(
    event: Event, arrivals: tuple[do.Arrival, ...]
) -> tuple[Event, tuple[do.Arrival, ...]]:
    """The event once its entrants have the ids that these bring, and the arrivals that are left."""
    entrants, left = list(event.entrants), []
    present = [(at, each) for at, each in enumerate(entrants) if not each.removed]
    without_id = {same_name(each.name): at for at, each in present if not each.id}
    taken = {each.id for _at, each in present}
    for each in arrivals:
        if each.id and each.id not in taken and same_name(each.name) in without_id:
            at = without_id.pop(same_name(each.name))
            entrants[at] = replace(entrants[at], id=each.id)
            taken.add(each.id)
        else:
            left.append(each)
    return replace(event, entrants=tuple(entrants)), tuple(left)


def _names(event: Event, arrivals: tuple[do.Arrival, ...]) -> Iterator[str]:
    """What each is to be called. A member with a namesake gets a number, and keeps it next week."""
    present, known = [each for each in event.entrants if not each.removed], dict(event.members)
    ids = {same_name(each.name): each.id for each in present}
    owners = {same_name(name): member for member, name in event.members}
    for arrival in arrivals:
        name, member = arrival.name, arrival.id
        if member and member in ids.values():
            raise BadCommand(f"{name!r} has the id of someone who is entered.", "same_id", name)
        if member and ids.get(same_name(name), member) is not None:
            free = (
                each
                for each in namesakes(name)
                if same_name(each) not in ids and owners.get(same_name(each), member) == member
            )
            own = known.get(member, "")
            is_own = own and same_name(own) not in ids and own in islice(namesakes(name), 20)
            name = own if is_own else next(free)
        if same_name(name) in ids:
            raise BadCommand(f"Two players would be called {name!r}.", "twins", name)
        ids[same_name(name)] = member
        yield name


def edit(event: Event, change: do.EditPlayer) -> Event:
    """Change an entrant. A faction, a drop or a fixed table counts from the next seating."""
    was = entrant(event, change.player)
    entrants = list(event.entrants)
    entered_as = was.entered_as
    if change.name and change.name != was.name:
        entered_as = entered_as or was.name
        check_name(change.name)
        _check_free(change.name, (each for each in entrants if each is not was))
    expelled = was.expelled if change.expelled is None else change.expelled
    dropped = was.dropped and not was.expelled if change.dropped is None else change.dropped
    if expelled and change.dropped is False:
        raise Refusal(Code.NOT_EXPECTED, f"{was.name!r} has been expelled.", "expelled", was.name)
    entrants[change.player] = replace(
        was,
        name=change.name or was.name,
        faction=change.faction or was.faction,
        dropped=expelled or dropped,
        expelled=expelled,
        table=was.table if change.table is None else change.table or None,
        entered_as=entered_as,
    )
    return replace(event, entrants=tuple(entrants))


def remove(event: Event, player: int) -> Event:
    was = entrant(event, player)
    if event.has_seated(player):
        problem = f"{was.name!r} has been seated, so can be dropped but not deleted."
        raise Refusal(Code.NOT_EXPECTED, problem, "has_sat", was.name)
    entrants = list(event.entrants)
    entrants[player] = replace(was, dropped=True, removed=True)
    return replace(event, entrants=tuple(entrants))


def entrant(event: Event, player: int) -> Entrant:
    if player >= len(event.entrants) or event.entrants[player].removed:
        raise BadCommand(f"There is no player {player}.", "stale")
    return event.entrants[player]


def _check_free(name: str, others: Iterable[Entrant]) -> None:
    """Refuse a new name that is taken. Stored ones may be look-alikes, as release 1 allowed."""
    if any(same_name(each.name) == same_name(name) for each in others if not each.removed):
        raise BadCommand(f"Two players would be called {name!r}.", "twins", name)
