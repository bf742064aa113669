"""How a card game's finishing order decides a fight."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from kaitenban_engine.match.state import Match
from kaitenban_engine.ranking import in_order, rank
from kaitenban_engine.rules import Link
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.events import Encounter, Kind
from kaitenban_engine.sugoroku.state import Appearance, Places

# A faction with no player fights as if it had placed between 2nd and 3rd.
ABSENT_PLACE = 2.5


def appearances(match: Match) -> tuple[Appearance, ...]:
    """The players of a finished match."""
    return tuple(
        Appearance(
            each.name, each.faction, each.place, each.rolls, each.mana, each.person, each.commander
        )
        for each in match.players
        if each.place
    )


def scores(places: Sequence[int], share_ties: bool = False) -> list[Fraction]:
    """By seat, a score from 1 for the winner to 0 for the last, whatever the size of the table.

    With `share_ties`, equals get the mean score of the places that they span.
    """
    seats = len(places)
    if seats == 1:
        return [Fraction(1)]
    spans = (Fraction(share_ties * (places.count(place) - 1), 2) for place in places)
    return [(seats - place + span) / (seats - 1) for place, span in zip(places, spans, strict=True)]


def faction_places(
    *tables: Sequence[tuple[Faction | None, int]], share_ties: bool = False
) -> Places:
    """Rank the factions by the mean score of their players, given as (faction, place).

    A player with no faction counts as not having been at the table.
    """
    earned: dict[Faction, list[Fraction]] = defaultdict(list)
    for players in tables:
        counted = [(faction, place) for faction, place in players if faction]
        places = in_order({seat: place for seat, (_, place) in enumerate(counted)})
        for (faction, _), each in zip(counted, scores([*places.values()], share_ties), strict=True):
            earned[faction].append(each)
    return rank({faction: sum(each) / len(each) for faction, each in earned.items()})


def is_between_equals(encounter: Encounter, places: Places) -> bool:
    """Whether both sides of a fight are factions that played, and tied."""
    visitor, rival = encounter.visitor, encounter.rival
    return visitor in places and rival in places and places[visitor] == places[rival]


def decide(encounter: Encounter, places: Places, link: Link) -> tuple[bool, int]:
    """Whether the visitor wins, and the winner's Life."""
    visitor = encounter.visitor

    def place(faction: Faction) -> float:
        return places.get(faction, ABSENT_PLACE)

    if encounter.rival and visitor:
        won = place(visitor) < place(encounter.rival)
    elif encounter.rival:
        won = place(encounter.rival) >= link.boss_beats_place
    else:
        assert visitor is not None
        elite = encounter.kind in (Kind.KEEPER, Kind.GUEST)
        won = place(visitor) <= (link.keeper_place if elite else link.claim_place)

    winner = visitor if won else encounter.rival
    strong = winner is None or place(winner) <= link.strong_place
    return won, link.strong_life if strong else link.weak_life
