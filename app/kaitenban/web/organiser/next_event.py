"""What a new event takes from the last: its choices, and its players."""

from collections.abc import Container

from kaitenban_engine import commands as do
from kaitenban_engine.game import Game
from kaitenban_engine.rules import Scoring
from kaitenban_ui.state.club import name_id


def choices(last: Game, default_scoring: Scoring) -> do.NewEvent:
    """Those that the last event began with. Finishing it early was for that day alone."""
    event, campaign = last.event, last.campaign
    if not (event and campaign):
        return do.NewEvent(scoring=default_scoring)
    return do.NewEvent(
        campaign.name,
        max(campaign.games - event.ends_with_final, 1),
        event.minutes,
        campaign.turns_per_game,
        event.hide_standings,
        scoring=campaign.scoring,
        pairing=event.pairing,
        ties=event.ties,
        sugoroku=event.sugoroku,
        final=event.ends_with_final,
    )


def players(last: Game, forgotten: Container[str]) -> tuple[do.Arrival, ...]:
    """Those who played, each once, unless they were expelled or have been forgotten."""
    if (event := last.event) is None:
        return ()
    found = {
        name_id(each.name): do.Arrival(each.name, each.faction if event.sugoroku else None, each.id)
        for player, each in enumerate(event.entrants)
        if event.has_seated(player) and not each.expelled
    }
    return tuple(arrival for person, arrival in found.items() if person not in forgotten)
