"""The facts that a command can rest on: whatever it reads or changes.

A tap or a form is stale once a fact that its command rests on is not as its sender saw it. Each
fact names its subject, so that one table's result can never pass for another's.
"""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from kaitenban_engine.event.state import Event
from kaitenban_engine.match.state import Match
from kaitenban_engine.sugoroku.state import Campaign

Fact = tuple[object, ...]
Basis = tuple[Fact, ...]
"""All the facts that one command rests on."""


class Facts(Struct, frozen=True):
    """A game state at one moment, and what its owner keeps beside it."""

    match: Match | None = None
    campaign: Campaign | None = None
    event: Event | None = None
    match_id: int | None = None
    campaign_id: int | None = None
    steps: tuple[int | None, int | None] = (None, None)
    """The ids of what Undo would take back, and of what Redo would bring back."""
    set_up: object = None
    """The seats from which the next match would be started."""
    objections: Mapping[tuple[int, int], object] = {}
    """By round and table, who disputes its result, or that the organiser has kept it."""
    presences: Mapping[int, object] = {}
    """By player, how they were checked in."""

    def of_match(self, *values: object) -> Fact:
        return "match", self.match_id, *values

    def of_campaign(self, *values: object) -> Fact:
        return "campaign", self.campaign_id, *values

    def of_event(self, *values: object) -> Fact:
        return "event", self.event and (self.event.id, self.event.ended), *values

    # A match.

    def turn(self) -> Fact:
        """Whose turn it is, and what it has done to the table. The sensor does not change it."""
        if (match := self.match) is None:
            return self.of_match()
        walks = match.planes and match.planes.walks
        return self.of_match(
            "turn", match.turn_number, match.turn_seat, match.rolls, match.target_piles, walks
        )

    def living(self) -> Fact:
        return self.of_match("living", self.match and self.match.living)

    def shields(self, *seats: int) -> Fact:
        """These seats' shields, or with none everyone's."""
        counts = enumerate(each.shields for each in (self.match.players if self.match else ()))
        return self.of_match("shields", [each for each in counts if not seats or each[0] in seats])

    def pile(self, seat: int) -> Fact:
        return self.of_match("pile", seat, self.match and self.match.piles[seat : seat + 1])

    def card(self, card_id: int) -> Fact:
        cards = self.match.cards if self.match else ()
        return self.of_match("card", [each for each in cards if each.id == card_id])

    # A campaign.

    def position(self) -> Fact:
        return self.of_campaign("position", self.campaign and self.campaign.position)

    def stage(self) -> Fact:
        """How many rounds have been opened, settled and planned."""
        campaign = self.campaign
        counts = campaign and (len(campaign.rounds), campaign.settled, campaign.games)
        return self.of_event("stage", counts) if self.event else self.of_campaign("stage", counts)

    def round_places(self, number: int) -> Fact:
        rounds = self.campaign.rounds[number - 1 : number] if self.campaign else ()
        return self.of_campaign("places", number, [each.places for each in rounds])

    # An event.

    def settings(self) -> Fact:
        event = self.event
        rules = event and (event.pairing, event.ties, event.ends_with_final)
        return self.of_event("settings", event and (event.minutes, event.hide_standings), rules)

    def clock(self) -> Fact:
        """The round's clock, in floats as it is stored, so a page is fresh after a restart."""
        clocks = [(0, self.event.clock), *self.event.table_clocks] if self.event else []
        return self.of_event(
            "clock", [(at, float(each.seconds), each.since) for at, each in clocks]
        )

    def entrant(self, player: int) -> Fact:
        found = self.event and self.event.entrants[player : player + 1]
        return self.of_event("entrant", player, found)

    def presence(self, player: int) -> Fact:
        return self.of_event("presence", self.entrant(player), self.presences.get(player))

    def entrants(self) -> Fact:
        return self.of_event("entrants", self.event and self.event.entrants)

    def seating(self, number: int | None) -> Fact:
        """Who sits where in a round, by default the latest, and whether it is open."""
        number = number or self._latest
        rounds = self.event.rounds[number - 1 : number] if self.event else ()
        is_open = self.campaign is not None and self.campaign.open_round == number
        seated = [pod.players for pods in rounds for pod in pods]
        return self.of_event("seating", number, is_open, seated)

    def result(self, number: int, table: int) -> Fact:
        """Who played at a table, and their places. Closing the round does not change it."""
        event = self.event
        if event is None or (pod := event.pod(number, table)) is None:
            return self.of_event("result", number, table)
        # After an Undo, a player's number may have gone to someone else.
        names = [event.entrants[each].first_name for each in pod.players]
        is_final = event.is_final(number)
        return self.of_event("result", number, table, is_final, pod.players, names, pod.places)

    def table(self, number: int | None, table: int) -> Fact:
        """A table's result, with who gave it and who disputes it."""
        number = number or self._latest
        pod = self.event and self.event.pod(number, table)
        return *self.result(number, table), pod, self.objections.get((number, table))

    def tables_of(self, number: int | None, players: Iterable[int]) -> Basis:
        """The tables at which these players sit, each as a fact of its own."""
        number, wanted = number or self._latest, set(players)
        rounds = self.event.rounds[number - 1 : number] if self.event else ()
        pods = (each for pods in rounds for each in enumerate(pods, start=1))
        return tuple(self.table(number, at) for at, pod in pods if wanted & set(pod.players))

    def results(self, closed_only: bool = False) -> Fact:
        """Every table of every round, with its disputes."""
        last = self.campaign.settled if closed_only and self.campaign else self._latest
        disputes = sorted(each for each in self.objections.items() if each[0][0] <= last)
        return self.of_event("results", self.event and self.event.rounds[:last], disputes)

    @property
    def _latest(self) -> int:
        return len(self.event.rounds) if self.event else 0
