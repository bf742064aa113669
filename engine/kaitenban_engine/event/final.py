"""Who plays an event's final table."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from kaitenban_engine.event import scoring
from kaitenban_engine.event.state import Event

FINALISTS = 4


class Qualifiers(NamedTuple):
    """The finalists, best first."""

    players: tuple[int, ...]
    level: tuple[int, ...]
    """Those among whom lots decided, if a tie lay across the last seat."""


def qualifiers(event: Event) -> Qualifiers:
    """The top four by the rounds before the final. Whoever has left since its seating still counts.

    Each player's lot is fixed when the event begins, so no Undo can draw it again.
    """
    chosen = event.final.chosen if event.final else ()
    if event.final:
        event = replace(event, rounds=event.rounds[: event.final.round - 1], final=None)
    ranked = [
        each
        for each in scoring.standings(event)
        if not each.expelled and (not each.dropped or each.player in chosen)
    ]
    ranked.sort(key=lambda each: (each.place, Random(f"{event.id} {each.player}").random()))
    is_tied = len(ranked) > FINALISTS and ranked[FINALISTS].place == ranked[FINALISTS - 1].place
    level = (each.player for each in ranked if is_tied and each.place == ranked[FINALISTS].place)
    return Qualifiers(tuple(each.player for each in ranked[:FINALISTS]), tuple(sorted(level)))


def misplaced(event: Event) -> tuple[list[int], list[int]]:
    """By results that changed after the final was seated: who should be in it, and who not."""
    if not (event.final and (chosen := event.final.chosen)):
        return [], []
    pod = event.rounds[event.final.round - 1][0]
    if pod.places:  # the seat of a finalist who is expelled now cannot be given to another
        entrants = enumerate(event.entrants)
        kept = (replace(each, expelled=False) if at in chosen else each for at, each in entrants)
        event = replace(event, entrants=tuple(kept))
    now, seated = qualifiers(event).players, pod.players
    owed = [each for each in now if each not in (*chosen, *seated)]
    return owed, [each for each in seated if owed and each not in now]
