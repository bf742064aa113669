"""The open round's outcomes and stakes, worked out once and kept."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from kaitenban_engine.link.outcomes import Outcome, outcomes
from kaitenban_engine.link.stakes import Stakes, stakes
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.state.stakes import Need, Stake
from kaitenban_ui.views import setup, story_facts, story_lineup
from kaitenban_ui.views.story_facts import Seats

T = TypeVar("T")


class Prospects(NamedTuple):
    """What each faction has to play for, as the match stands."""

    stakes: dict[Faction, Stake]
    needs: dict[Faction, Need]


class Forecast:
    """Every outcome of one open round, and the prospects that follow from them."""

    def __init__(self, campaign: Campaign, playing: Collection[Faction]) -> None:
        self.outcomes: tuple[Outcome, ...] = outcomes(campaign, playing)
        self._prospects: dict[Seats, Prospects] = {}
        self.prospects()

    def prospects(self, seats: Seats = ()) -> Prospects:
        """Give `seats` once the match has begun. Each answer is worked out only once."""
        seats = tuple(seats) if any(place for _faction, place in seats) else ()
        if seats not in self._prospects:
            left = story_facts.still_possible(self.outcomes, seats)
            self._prospects[seats] = Prospects(story_facts.stakes(left), story_facts.needs(left))
        return self._prospects[seats]


class Kept(Generic[T]):
    """The last answer to one question about an open round, and the work for a new one."""

    def __init__(self, work_out: Callable[[Campaign, set[Faction]], T]) -> None:
        self._work_out = work_out
        self._asked: tuple[Campaign, set[Faction]] | None = None
        self._answer: T | None = None
        self.work: Callable[[], None] | None = None
        self.answers = 0

    def ask(self, campaign: Campaign, playing: Collection[Faction]) -> T | None:
        if self._asked != (campaign, set(playing)):
            self._asked, self._answer = (campaign, set(playing)), None
            is_open = campaign.open_round and playing
            self.work = partial(self._answer_to, self._asked) if is_open else None
        return self._answer

    def _answer_to(self, asked: tuple[Campaign, set[Faction]]) -> None:
        answer = self._work_out(*asked)
        if asked is self._asked:
            self._answer = answer
            self.answers += 1


class RoundStakes:
    """The open round's stakes, cached, since playing out every order outlasts a frame."""

    def __init__(self, run: Callable[[Callable[[], None]], object]) -> None:
        """`run` is handed the work. There are no stakes until it has done that."""
        self._run = run
        self._forecast: Kept[Forecast] = Kept(Forecast)
        self._ranges: Kept[dict[Faction, Stakes]] = Kept(stakes)

    @property
    def answers(self) -> int:
        return self._forecast.answers + self._ranges.answers

    def of(self, campaign: Campaign, playing: Collection[Faction]) -> dict[Faction, Stakes]:
        """The range of points for each place, and every fight."""
        return self._ranges.ask(campaign, playing) or {}

    def forecast(self, scene: Scene) -> Forecast | None:
        campaign = scene.game.campaign
        playing = story_lineup.at_table(scene).teams
        return self._forecast.ask(campaign, playing) if campaign else None

    def prospects(self, scene: Scene) -> Prospects:
        """With those who are out of the round's match taken into account."""
        forecast, match = self.forecast(scene), scene.game.match
        players = match.players if match and setup.round_is_in_play(scene) else ()
        seats = [(player.faction, player.place) for player in players]
        return forecast.prospects(seats) if forecast else Prospects({}, {})

    def catch_up(self) -> None:
        """Call it a frame after asking, so that the frame that asked is not slowed."""
        for kept in (self._forecast, self._ranges):
            work, kept.work = kept.work, None
            if work:
                self._run(work)
