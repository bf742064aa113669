"""A campaign as spectators may know it."""

from msgspec.structs import replace

from kaitenban_engine.sugoroku import team
from kaitenban_engine.sugoroku.state import Campaign


def without_secrets(campaign: Campaign) -> Campaign:
    """A copy without the guests' ranks, and without the seed, which tells the dice to come.

    The open round's points and land still play out exactly; who fights for them may differ.
    """
    first, every = campaign.position.turn, campaign.rules.team_battle_every
    turns = range(first, first + campaign.turns_per_game) if campaign.open_round and every else ()
    return replace(
        campaign,
        seed="",
        roster=tuple(
            replace(character, rank=campaign.shown_rank(number))
            for number, character in enumerate(campaign.roster)
        ),
        prize_orders={turn: team.prize_order(campaign, turn) for turn in turns if not turn % every},
    )
