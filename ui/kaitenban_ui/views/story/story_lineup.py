"""Who plays for each faction, so that the story can name people before factions."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.state import Campaign, Round
from kaitenban_ui.state.bulletin import Bulletin
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views import words
from kaitenban_ui.views.table import setup


class Lineup(NamedTuple):
    """The people of a round. A faction with no names goes by its own, as at an event."""

    teams: dict[Faction, tuple[str, ...]]
    """Only the factions that play."""
    unaligned: tuple[str, ...] = ()
    """The players with no faction."""

    @classmethod
    def of(cls, players: Iterable[tuple[str, Faction | None]]) -> "Lineup":
        seated = list(players)
        names = {
            side: tuple(name for name, faction in seated if faction == side)
            for side in (*FACTIONS, None)
        }
        return cls({faction: names[faction] for faction in FACTIONS if names[faction]}, names[None])

    @classmethod
    def in_round(cls, played: Round) -> "Lineup":
        return cls.of((each.name, each.faction) for each in played.players)

    @classmethod
    def latest(cls, campaign: Campaign) -> "Lineup":
        """Whoever last played for each faction, though they may have left since."""
        teams: dict[Faction, tuple[str, ...]] = {}
        for played in campaign.rounds:
            teams |= cls.in_round(played).teams
        return cls({faction: teams[faction] for faction in FACTIONS if faction in teams})

    @property
    def is_one_each(self) -> bool:
        """Whether a faction's place is simply the place of whoever `name` names."""
        one_each = all(len(names) <= 1 for names in self.teams.values())
        return one_each and not (self.unaligned or self.is_of_an_event)

    @property
    def is_of_an_event(self) -> bool:
        """Whether each faction is a crowd, ranked by its players' mean."""
        return bool(self.teams) and not any(self.teams.values())

    def name(self, faction: Faction, width: int = words.NAME_WIDTH) -> str:
        """What to call a faction: its one person, unless another's name is cut alike."""
        names = self.teams.get(faction, ())
        if len(names) == 1:
            return words.short_or_faction(names[0], chain(*self.teams.values()), faction, width)
        return words.faction(faction)

    def everyone(self, faction: Faction) -> str:
        """What to call a faction in a heading: all its people, or else its own name."""
        return words.listed(map(words.short, self.teams.get(faction, ()))) or words.faction(faction)


def at_table(scene: Scene) -> Lineup:
    return Lineup.of(setup.round_players(scene))


def of_campaign(scene: Scene) -> Lineup:
    """Who the standings name: the table's people, unless fights decide its campaign."""
    campaign = scene.game.campaign
    return at_table(scene) if campaign and campaign.battles == "table" else Lineup({})


def in_bulletin(bulletin: Bulletin) -> Lineup:
    seats = [seat for card in bulletin.tables for seat in card.seats]
    if bulletin.kind == "event":
        return Lineup({each: () for each in FACTIONS if any(s.faction == each for s in seats)})
    return Lineup(bulletin.teams, tuple(seat.name for seat in seats if seat.faction is None))
