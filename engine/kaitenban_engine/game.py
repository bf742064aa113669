"""A match and a campaign together: the one function that every command goes through."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from kaitenban_engine import campaigns
from kaitenban_engine import commands as do
from kaitenban_engine.event import reducer as events
from kaitenban_engine.event.state import Event
from kaitenban_engine.link import judge, rounds
from kaitenban_engine.match import reducer, rotation
from kaitenban_engine.match.state import Match
from kaitenban_engine.refusal import Code, Refusal
from kaitenban_engine.rules import Rules, Scoring
from kaitenban_engine.sugoroku.roster import Roster
from kaitenban_engine.sugoroku.state import Campaign


class Game(Struct, frozen=True):
    """All that is being played: a match, a campaign and an event, each optional."""

    match: Match | None = None
    campaign: Campaign | None = None
    event: Event | None = None
    """If there is one, the campaign is its."""

    @property
    def in_play(self) -> Match | None:
        """The match, unless it is over."""
        return self.match if self.match and not self.match.over else None

    @property
    def sugoroku(self) -> Campaign | None:
        """The campaign, unless it belongs to an event that has the sugoroku switched off."""
        return None if self.event and not self.event.sugoroku else self.campaign

    @property
    def current_campaign(self) -> Campaign | None:
        """The campaign, unless it is over and the table has gone on to other games."""
        left_behind = self.match and self.match.after_campaign
        return None if left_behind and _is_over(self.campaign) else self.campaign

    def paused_for(self, seconds: float) -> "Game":
        """The same game, with clocks that have not counted these seconds."""
        return Game(
            self.match.paused_for(seconds) if self.match else None,
            self.campaign,
            self.event.paused_for(seconds) if self.event else None,
        )


class Rulebook(Struct, frozen=True):
    """What a new match or campaign is played with."""

    rules: Rules
    roster: Roster
    default_scoring: Scoring = "crown"
    """What an event gets, and the screens offer first. A bare `campaign` gets `basic`."""


def apply(game: Game, command: do.Change, book: Rulebook, dice: Random, now: float) -> Game:
    """The game after the command, or a `Refusal`.

    `dice` supplies whatever the command leaves to chance, and `now` is in seconds of play.
    """
    do.check_new_text(command)
    match, campaign = game.match, game.campaign
    if isinstance(command, do.Start):
        open_round = campaign.open_round if campaign and not game.event else None
        started = reducer.start(command, book.rules, open_round, dice, now)
        return replace(game, match=replace(started, after_campaign=_is_over(campaign)))
    if isinstance(command, do.NewCampaign):
        kept = None if command.clear_table else match
        friendly = replace(kept, round=None, after_campaign=False) if kept else None
        return Game(friendly, campaigns.begin(command, book.rules, book.roster, dice))
    if isinstance(command, do.NewEvent):
        return _new_event(command, game.event, book, dice)
    if isinstance(command, do.EventCommand):
        if game.event is None or campaign is None:
            raise Refusal(Code.NO_CAMPAIGN, "No event has begun.")
        event, campaign = events.apply(game.event, campaign, command, dice, now)
        return Game(match, campaign, event)
    if isinstance(command, do.CampaignCommand):
        if campaign is None:
            raise Refusal(Code.NO_CAMPAIGN, "No campaign has begun.")
        if game.sugoroku is None and not isinstance(command, do.Rename):
            raise Refusal(Code.NO_CAMPAIGN, "This event has no sugoroku.")
        if game.event and not isinstance(command, do.Adjust | do.Rename):
            raise Refusal(Code.NOT_EXPECTED, "An event's tables decide its campaign.")
        is_mid_round = game.in_play and decides_open_round(game.in_play, campaign)
        if isinstance(command, do.GamesLeft) and is_mid_round:
            raise Refusal(Code.NOT_EXPECTED, "The round's game has begun: finish it first.")
        return replace(game, campaign=campaigns.apply(campaign, command))

    if match is None:
        raise Refusal(Code.NO_MATCH, "No match has started.")
    after = reducer.apply(match, command, dice, now)
    if after.over and not match.over and campaign and decides_open_round(after, campaign):
        players = judge.appearances(after)
        places = judge.faction_places([(each.faction, each.place) for each in players])
        campaign = rounds.settle(campaign, places, players)
    return Game(after, campaign, game.event)


def _is_over(campaign: Campaign | None) -> bool:
    return campaign is not None and campaign.position.over


def _new_event(command: do.NewEvent, last: Event | None, book: Rulebook, dice: Random) -> Game:
    each = command.turns_per_round
    new = do.NewCampaign(
        command.name,
        "table",
        turns=events.rounds_in_all(command.rounds, command.final) * each,
        turns_per_game=each,
        seed=command.seed,
        scoring=command.scoring or book.default_scoring,
    )
    campaign = campaigns.begin(new, book.rules, book.roster, dice)
    return Game(None, campaign, events.begin(command, last, dice))


def decides_open_round(match: Match, campaign: Campaign) -> bool:
    return match.round is not None and match.round == campaign.open_round


def restore(wanted: Game, current: Game) -> Game:
    """Undo or redo to `wanted`. Neither moves the real table, or takes back a pause."""
    match, event = wanted.match, wanted.event
    if match and current.match:
        match = match.paused_for(current.match.started_at - match.started_at)
        match = replace(match, paused_at=None if match.over else current.match.paused_at)
        match = rotation.restore(match, current.match)
    if event and current.event:
        event = event.paused_for(current.event.paused - event.paused)
    return Game(match, wanted.campaign, event)
