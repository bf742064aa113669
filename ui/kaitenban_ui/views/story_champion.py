"""The champion's story: the margin, the turning point and an honour for each other player."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.views import words


class Honour(NamedTuple):
    """What a player who is not the champion did best, in finished words."""

    faction: Faction | None
    name: str
    title: str
    detail: str


class ChampionStory(NamedTuple):
    """All that the champion's screen and picture say, in finished words."""

    title: str
    factions: tuple[Faction, ...]
    names: str
    points: int
    margin: str
    turning_point: str
    honours: tuple[Honour, ...]
    season: int
    """0 to 3, from winter."""


def champion_story(campaign: Campaign, teams: Mapping[Faction, Sequence[str]]) -> ChampionStory:
    best = tuple(campaign.champions)
    names = words.listed(name for each in best for name in teams.get(each) or [words.faction(each)])
    points = campaign.position.points[best[0]]
    return ChampionStory(
        _("Champion"), best, names, points, "", "", (), (campaign.turns - 1) // 2 % 4
    )
