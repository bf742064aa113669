"""Fingerprints of what a form's sender saw, so that a stale form can be refused.

Each covers only what its form depends on, or one table's result would spoil every other form.
"""

import hashlib

import msgspec

from kaitenban_engine.game import Game


def mark(game: Game, action: str, *numbers: int) -> str:
    """`numbers` are a report's round and table, or a player's number."""
    event, campaign = game.event, game.campaign
    if event is None or campaign is None:
        return fingerprint(None)
    seen: object = (event.minutes, event.hide_standings, event.ended, campaign.games)
    if action == "report":
        seen = (event.pod(*numbers), campaign.open_round == numbers[0])
    elif action == "player":
        seen = event.entrants[numbers[0] : numbers[0] + 1]
    elif action == "enter":
        seen = None
    elif action == "clock":
        seen = (event.clock, len(event.rounds))
    elif action == "reseat":
        seen = [pod.players for pods in event.rounds[-1:] for pod in pods]
    elif action in ("seat", "close"):
        seen = (event.rounds[-1:], campaign.settled, event.playing)
    return fingerprint((event.id, seen))


def fingerprint(seen: object) -> str:
    return hashlib.sha256(msgspec.json.encode(seen)).hexdigest()[:16]
