"""Four imaginary players, who press the virtual buttons and turn the virtual table."""

from collections.abc import Iterator
from random import Random

from kaitenban.table.host import Host
from kaitenban_device.source import POLL_SECONDS, ButtonName
from kaitenban_device.virtual import VirtualTable
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Match
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.views import replay, rotation, setup

Script = Iterator[float]
"""Yields the seconds to wait before it goes on."""

STAKES_SECONDS, CHAMPION_SECONDS = 10.0, 10.0


def _result_seconds(campaign: Campaign | None) -> float:
    """Long enough for the Result screen to tell all that it has to."""
    if not (campaign and campaign.rounds):
        return 1
    told = replay.duration(campaign.rounds[-1]) + replay.SUMS_SECONDS
    return told + CHAMPION_SECONDS * bool(campaign.champions)


class Autoplayer:
    """Each move follows from the game as it stands, so people may join in at any time."""

    def __init__(self, host: Host, table: VirtualTable, whims: Random) -> None:
        self._host, self._table, self._whims = host, table, whims
        self._script = self._evenings()
        self._due = host.now()

    def step(self) -> None:
        if self._host.now() >= self._due:
            self._due = self._host.now() + next(self._script)

    def _evenings(self) -> Script:
        while True:
            yield 1.0
            match, campaign = self._host.scene.game.in_play, self._host.scene.game.campaign
            if campaign and campaign.battles != "table" and campaign.expects:
                continue  # someone has begun a campaign of their own
            if match:
                yield from self._play(match)
            else:
                yield from self._between_games(campaign)

    def _between_games(self, campaign: Campaign | None) -> Script:
        game = self._host.scene.game
        if campaign and campaign.open_round:
            yield STAKES_SECONDS
            commands: list[do.Command] = [setup.start(self._host.scene)]
        else:
            yield _result_seconds(campaign)
            new = do.NewCampaign(scoring=self._host.scene.default_scoring)
            commands = [] if setup.can_continue(self._host.scene) else [new]
            commands.append(do.OpenRound())
        if self._host.scene.game.campaign == game.campaign:
            self._host.submit(*commands)

    def _play(self, match: Match) -> Script:
        whims, angle = self._whims, self._host.angle()
        if match.pending or match.to_turn or match.adrift:
            if angle is None:
                self._host.submit(do.Confirm())
                return
            overshoot = whims.uniform(-5, 20)
            yield from self._turn(rotation.remaining(match, angle) + overshoot, seconds=1.3)
            yield from self._turn(-overshoot, seconds=0.3)
            yield 2.5
        elif match.carrying:
            yield 2.0
            self._host.submit(do.Carried())
        elif whims.random() < 0.85 / (1 + match.next_cost / 2):
            yield from self._press("roll")
            yield 1.0
        else:
            yield from self._main_step(match)
            yield from self._press("end_turn")

    def _main_step(self, match: Match) -> Script:
        """Cast the commander, and attack whoever has the fewest shields."""
        for card in match.cards:
            if card.owner == match.turn_seat and card.pile is None and not card.resting:
                self._host.submit(do.Cast(card.id))
                yield 0.6
        rivals = [seat for seat in match.living if seat != match.turn_seat]
        target = min(rivals, key=lambda seat: match.players[seat].shields + self._whims.gauss(0, 2))
        left = match.players[target].shields - self._whims.randint(1, 4)
        self._host.submit(do.SetShields(target, left) if left >= 0 else do.Eliminate((target,)))
        yield 1.0

    def _press(self, button: ButtonName) -> Script:
        if self._host.scene.game.in_play:
            self._table.hold(button, True)
            yield 0.1
            self._table.hold(button, False)

    def _turn(self, degrees: float, seconds: float) -> Script:
        began, done = self._host.now(), 0.0
        while done < 1:
            yield POLL_SECONDS / 2
            time = min((self._host.now() - began) / seconds, 1)
            eased = time * time * (3 - 2 * time)
            self._table.turn(degrees * (eased - done))
            done = eased
