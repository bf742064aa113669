"""Fingerprints of what a form's sender saw, so that a stale form can be refused.

Each covers only what its form depends on, or one table's result would spoil every other form.
"""

import hashlib

import msgspec

from kaitenban_engine.event.state import Event
from kaitenban_engine.game import Game
from kaitenban_engine.sugoroku.state import Campaign

NUMBERS = {
    "report": ("round", "table"),
    "table_players": ("round", "table"),
    "dissolve_table": ("round", "table"),
    "add_table": ("round",),
    "player": ("player",),
    "remove_player": ("player",),
}
"""By action, the fields that say what a form is about."""


def mark(game: Game, action: str, *numbers: int) -> str:
    """`numbers` are the values of the action's `NUMBERS`."""
    event, campaign = game.event, game.campaign
    if event is None or campaign is None:
        return fingerprint(None)
    return fingerprint((event.id, event.ended, numbers, _seen(event, campaign, action, numbers)))


def _seen(event: Event, campaign: Campaign, action: str, numbers: tuple[int, ...]) -> object:
    stage = (len(event.rounds), campaign.settled)
    match action:
        case "report" | "table_players" | "dissolve_table":
            return event.pod(*numbers), campaign.open_round == numbers[0]
        case "player" | "remove_player":
            return event.entrants[numbers[0] : numbers[0] + 1]
        case "enter" | "preview":
            return None
        case "clock":
            return stage, event.clock
        case "reseat" | "add_table":
            number = numbers[0] if numbers else len(event.rounds)
            return stage, [
                pod.players for pods in event.rounds[number - 1 : number] for pod in pods
            ]
        case "seat":
            return stage, event.rounds[-1:], campaign.games, event.playing
        case "close" | "unseat" | "reopen":
            return stage, event.rounds[-1:], campaign.games
    return event.minutes, event.hide_standings, campaign.games


def fingerprint(seen: object) -> str:
    return hashlib.sha256(msgspec.json.encode(seen)).hexdigest()[:16]
