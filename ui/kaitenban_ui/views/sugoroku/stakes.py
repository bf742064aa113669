"""The open round's outcomes and stakes, worked out once and kept."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from kaitenban_engine.link.outcomes import Outcome, finishing_orders, outcome_of, outcomes
from kaitenban_engine.link.stakes import Stakes, stakes
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.state import Campaign, Places
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.state.stakes import Need, Stake
from kaitenban_ui.views.story import story_facts, story_lineup
from kaitenban_ui.views.story.story_facts import Seats
from kaitenban_ui.views.table import setup

ORDERS_AT_ONCE = 10  # a browser has no thread for them, and must draw in between


class Prospects(NamedTuple):
    """What each faction has to play for, as the match stands."""

    stakes: dict[Faction, Stake]
    needs: dict[Faction, Need]


class Forecast:
    """Every outcome of one open round, and the prospects that follow from them."""

    def __init__(
        self, campaign: Campaign, playing: Collection[Faction], found: Sequence[Outcome] = ()
    ) -> None:
        """`found` is the outcomes, if they have been played out already."""
        self.outcomes: tuple[Outcome, ...] = tuple(found) or outcomes(campaign, playing)
        self.ranges: dict[Faction, Stakes] = stakes(campaign, self.outcomes)
        self._prospects: dict[Seats, Prospects] = {}
        self.prospects()

    def prospects(self, seats: Seats = ()) -> Prospects:
        """The prospects, cached. Give `seats` once the match has begun."""
        seats = tuple(seats) if any(place for _faction, place in seats) else ()
        if seats not in self._prospects:
            left = self.still_possible(seats)
            self._prospects[seats] = Prospects(story_facts.stakes(left), story_facts.needs(left))
        return self._prospects[seats]

    def still_possible(self, seats: Seats) -> list[Outcome]:
        is_anyone_out = any(place for _faction, place in seats)
        return story_facts.still_possible(self.outcomes, seats if is_anyone_out else ())


def seats_in_play(scene: Scene) -> Seats:
    match = scene.game.match
    players = match.players if match and setup.round_is_in_play(scene) else ()
    return [(player.faction, player.place) for player in players]


class RoundStakes:
    """The open round's forecast, cached, since playing out every order outlasts a frame."""

    def __init__(self, run: Callable[[Callable[[], None]], object]) -> None:
        """`run` is handed the work. There is no forecast until it has done that."""
        self._run = run
        self._asked: tuple[Campaign, set[Faction]] | None = None
        self._forecast: Forecast | None = None
        self._is_due, self.answers = False, 0

    def forecast(self, scene: Scene) -> Forecast | None:
        campaign, playing = scene.game.campaign, set(story_lineup.at_table(scene).teams)
        if campaign is None:
            return None
        if self._asked != (campaign, playing):
            self._asked, self._forecast = (campaign, playing), None
            self._is_due = bool(campaign.open_round and playing)
        return self._forecast

    def prospects(self, scene: Scene) -> Prospects:
        """The open round's prospects, allowing for those who are out of its match."""
        forecast = self.forecast(scene)
        return forecast.prospects(seats_in_play(scene)) if forecast else Prospects({}, {})

    def catch_up(self) -> None:
        """Start the work that was asked for. Call it a frame later, so as not to slow that one."""
        if self._is_due and self._asked:
            self._is_due = False
            self._run(partial(self._work_out, self._asked, finishing_orders(self._asked[1]), []))

    def _work_out(
        self, asked: tuple[Campaign, set[Faction]], orders: list[Places], found: list[Outcome]
    ) -> None:
        """Play out a few more orders; or, once all are, sum them up."""
        if asked is not self._asked:
            return
        if some := orders[len(found) :][:ORDERS_AT_ONCE]:
            found += (outcome_of(asked[0], places) for places in some)
            self._run(partial(self._work_out, asked, orders, found))
        elif (forecast := Forecast(*asked, found)) and asked is self._asked:
            self._forecast = forecast
            self.answers += 1
