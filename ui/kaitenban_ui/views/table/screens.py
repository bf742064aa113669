"""Which screen shows. It follows from the game, unless a player has asked for another."""

from enum import StrEnum, auto

from kaitenban_engine import commands as do
from kaitenban_engine.action import Action
from kaitenban_engine.game import Game
from kaitenban_engine.match.state import Face
from kaitenban_ui.state.scene import Scene

BLANK_SECONDS = 0.6
FACE_SECONDS = 1.0
LANDING_SECONDS = 2.5
READING_SECONDS = 6.0
"""How long a landing shows if it has cards' names to read."""
REFUSAL_SECONDS = 3.0
FIRST_SECONDS = 4.0


class Screen(StrEnum):
    """A table's screens, by the names that `demo --screen` takes."""

    SETUP = auto()
    TABLE = auto()
    ROTATION = auto()
    BOARD = auto()
    RESULT = auto()
    FIGHT = auto()
    LEAGUE = auto()
    CLUB = auto()
    FIGHTING_GAME = auto()
    HELP = auto()


def screen_for(scene: Scene, now: float, landing_seen: bool = False) -> Screen:
    match, campaign = scene.game.match, scene.game.campaign
    if scene.sugoroku_in_view:
        return Screen.FIGHT
    if match is None:
        return Screen.BOARD if campaign else Screen.SETUP
    if match.over:
        if campaign and campaign.open_round and (match.round or _just_opened(scene)):
            return Screen.BOARD
        return Screen.RESULT
    if tumbling(scene, now):
        return Screen.TABLE
    if match.pending or match.carrying or (just_landed(scene, now) and not landing_seen):
        return Screen.ROTATION
    return Screen.TABLE


def sugoroku_was_played_last(game: Game, latest: Action | None) -> bool:
    """Whether a campaign with fights of its own is being played, rather than a card game."""
    if game.campaign is None or game.campaign.battles == "table":
        return False
    return isinstance(latest.command, do.CampaignCommand) if latest else not game.in_play


def _just_opened(scene: Scene) -> bool:
    """Whether the latest action opened a round, so that a friendly's result is put away."""
    return scene.undoable is not None and isinstance(scene.undoable.command, do.OpenRound)


def tumbling(scene: Scene, now: float) -> bool:
    return scene.animations.throw is not None and scene.animations.throw.tumbling(now)


def die_shows(scene: Scene, now: float) -> bool:
    """Whether the die is in view. P and C stay longer than a blank, longest if nothing turns."""
    throw, match = scene.animations.throw, scene.game.match
    if throw is None or throw.face in (None, Face.BLANK):
        return throw is not None and throw.tumbling(now - BLANK_SECONDS)
    has_effect = scene.animations.landing or (match and (match.pending or not match.turns_table))
    return throw.tumbling(now - (FACE_SECONDS if has_effect else LANDING_SECONDS))


def just_landed(scene: Scene, now: float) -> bool:
    match = scene.game.match
    has_cards = match and any(card.pile is not None for card in match.cards)
    seconds = READING_SECONDS if has_cards else LANDING_SECONDS
    return scene.animations.landing is not None and 0 <= now - scene.animations.landing.at < seconds


def announces_first(scene: Scene, now: float) -> bool:
    """Whether the match has only just begun, so that the screen says who goes first."""
    match = scene.game.in_play
    return bool(match and not scene.undoable and 0 <= now - match.started_at < FIRST_SECONDS)


def refusal_shows(scene: Scene, now: float) -> bool:
    return scene.refused is not None and now < scene.refused.at + REFUSAL_SECONDS
