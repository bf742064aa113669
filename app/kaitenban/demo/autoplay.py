"""Imaginary players at the seats that no phone holds. They press the virtual buttons."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from kaitenban.table.host import Host
from kaitenban_device.source import POLL_SECONDS, ButtonName
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face, Match
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.controls import seat_keys
from kaitenban_ui.language import language, system_language
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views.match import rotation
from kaitenban_ui.views.seat import at_seats
from kaitenban_ui.views.seat.seat_text import DEMO_PATIENCE_SECONDS
from kaitenban_ui.views.sugoroku import replay
from kaitenban_ui.views.table import screens, setup

if TYPE_CHECKING:
    from kaitenban_device.virtual import VirtualTable

Script = Iterator[float]
"""Yields the seconds to wait before it goes on."""

STAKES_SECONDS, CHAMPION_SECONDS = 10.0, 10.0
READING_SECONDS = 4.0
IN_PLACE_DEGREES = 10
MOST_BROKEN = 4


def _result_seconds(campaign: Campaign | None) -> float:
    """How long the Result screen needs to tell all that it has to."""
    if not (campaign and campaign.rounds):
        return 1
    told = replay.duration(campaign.rounds[-1]) + replay.SUMS_SECONDS
    return told + CHAMPION_SECONDS * bool(campaign.champions)


def free_turn_seat(host: Host, match: Match) -> None:
    """Unlink the turn player's phone. The address stays, so it can take the seat again."""
    person = at_seats.in_match(match)[match.turn_seat].id
    host.update(partial(seat_keys.without_person, person=person))


def _start(scene: Scene) -> do.Start:
    """Set-up's `Start`, made in the screen's language, which this thread does not share."""
    before = language.set(scene.preferences.language or system_language())
    try:
        return setup.start(scene)
    finally:
        language.reset(before)


class Autoplayer:
    """Plays every seat that no phone holds, and turns the table for all.

    Each move follows from the game as it stands, so people may join in at any time.
    """

    def __init__(self, host: Host, table: "VirtualTable", whims: Random) -> None:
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
            commands: list[do.Command] = [_start(self._host.scene)]
        else:
            yield _result_seconds(campaign)
            new = do.NewCampaign(scoring=self._host.scene.default_scoring)
            commands = [] if setup.can_continue(self._host.scene) else [new]
            commands.append(do.OpenRound())
        if self._host.scene.game.campaign == game.campaign:
            self._host.submit(*commands)

    def _play(self, match: Match) -> Script:
        if self._is_unsettled(match):
            yield from self._settle(match)
        elif self._is_a_persons_turn():
            yield from self._wait_for_the_person(match)
        elif match.plane and match.plane.phenomenon:
            yield READING_SECONDS
            self._host.submit_chosen(
                lambda now: [do.Planeswalk()] * (now.game.match == match), quiet=True
            )
        elif self._whims.random() < 0.85 / (1 + match.next_cost / 2):
            yield from self._roll(match)
            yield 1.0
        else:
            yield from self._cast(match)
            yield from self._attack(match.turn_seat)
            yield from self._press("end_turn")

    def _is_a_persons_turn(self) -> bool:
        scene = self._host.scene
        match = scene.game.in_play
        return match is not None and match.turn_seat in at_seats.held_seats(scene)

    def _is_unsettled(self, match: Match) -> bool:
        return bool(match.carrying) or self._must_turn(match)

    def _must_turn(self, match: Match) -> bool:
        """Whether the table must be turned, even if a phone has said too soon that it was."""
        angle = self._host.angle()
        astray = angle is not None and abs(rotation.remaining(match, angle)) > IN_PLACE_DEGREES
        return match.turns_table and bool(match.pending or match.to_turn or match.adrift or astray)

    def _settle(self, match: Match) -> Script:
        whims, angle = self._whims, self._host.angle()
        if self._must_turn(match):
            if angle is None:
                self._host.submit(do.Confirm())
                return
            overshoot = whims.uniform(-5, 20)
            left = rotation.way_to_go(self._host.scene, match, angle)
            yield from self._turn(left + overshoot, seconds=1.3)
            yield from self._turn(-overshoot, seconds=0.3)
            yield 2.5
        else:
            yield 2.0
            self._host.submit(do.Carried())

    def _wait_for_the_person(self, began: Match) -> Script:
        """Wait out a person's turn, then make their attack, since they have no cards here."""
        host = self._host
        acted, since = host.scene.acted, host.now()
        while (match := host.scene.game.in_play) and match.turn_number == began.turn_number:
            if not self._is_a_persons_turn():
                return
            if host.scene.acted != acted:
                acted, since = host.scene.acted, host.now()
            if host.now() - since > DEMO_PATIENCE_SECONDS:
                free_turn_seat(host, match)
            elif self._is_unsettled(match) and not screens.tumbling(host.scene, host.now()):
                yield from self._settle(match)
            yield 0.2
        if match and match.turn_number > began.turn_number:
            yield from self._attack(began.turn_seat)

    def _cast(self, match: Match) -> Script:
        for card in match.cards:
            if card.owner == match.turn_seat and card.pile is None and not card.resting:
                self._host.submit(do.Cast(card.id))
                yield 0.6

    def _attack(self, attacker: int) -> Script:
        """Attack whoever has the fewest shields, but leave people in the game until the last."""
        match = self._host.scene.game.in_play
        if match is None or match.pending or attacker not in match.living:
            return
        rivals = [seat for seat in match.living if seat != attacker]
        held = at_seats.held_seats(self._host.scene)
        spared = {seat for seat in held if match.players[seat].shields <= MOST_BROKEN}
        rivals = [seat for seat in rivals if seat not in spared] or rivals
        target = min(rivals, key=lambda seat: match.players[seat].shields + self._whims.gauss(0, 2))
        left = match.players[target].shields - self._whims.randint(1, MOST_BROKEN)
        self._host.submit(do.SetShields(target, left) if left >= 0 else do.Eliminate((target,)))
        yield 1.0

    def _roll(self, match: Match) -> Script:
        if self._host.scene.preferences.real_die:
            faces = [Face.P, Face.C, *[Face.BLANK] * match.die.blank_faces]
            self._host.submit(do.Roll(self._whims.choice(faces)))
        else:
            yield from self._press("roll")

    def _press(self, button: ButtonName) -> Script:
        if self._host.scene.game.in_play and not self._is_a_persons_turn():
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
