"""The open round's stakes, worked out once and kept."""

from collections.abc import Callable, Collection
from functools import partial

from kaitenban_engine.link.stakes import Stakes, stakes
from kaitenban_engine.link.worth import next_place_worth
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views import setup


class RoundStakes:
    """Keeps the last answer, since playing out every order takes longer than a frame."""

    def __init__(self, run: Callable[[Callable[[], None]], object]) -> None:
        """`run` is handed the work. There are no stakes until it has done that."""
        self._run = run
        self.answers = 0
        self._work: Callable[[], None] | None = None
        self._asked: tuple[Campaign, set[Faction]] | None = None
        self._answer: dict[Faction, Stakes] = {}
        self._worth: dict[tuple[object, ...], dict[int, int]] = {}

    def of(self, campaign: Campaign, playing: Collection[Faction]) -> dict[Faction, Stakes]:
        if self._asked != (campaign, set(playing)):
            self._asked, self._answer, self._worth = (campaign, set(playing)), {}, {}
            self._work = partial(self._work_out, self._asked) if campaign.open_round else None
        return self._answer

    def catch_up(self) -> None:
        """Call it a frame after asking, so that the frame that asked is not slowed."""
        work, self._work = self._work, None
        if work:
            self._run(work)

    def _work_out(self, asked: tuple[Campaign, set[Faction]]) -> None:
        answer = stakes(*asked)
        if asked is self._asked:
            self._answer = answer
            self.answers += 1

    def next_place_worth(self, scene: Scene) -> dict[int, int]:
        """By living seat, what outlasting one more player is worth; empty outside a round."""
        match, campaign = scene.game.match, scene.game.campaign
        if not (match and campaign and setup.round_is_in_play(scene)):
            return {}
        found = self.of(campaign, {player.faction for player in match.players})
        if not found:
            return {}
        standing = tuple((player.faction, player.place) for player in match.players)
        if standing not in self._worth:
            self._worth[standing] = next_place_worth(match, found)
        return self._worth[standing]
