"""Playing with a plane deck: dealing it, what the die does to it, and planeswalking."""

from random import Random

from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_engine.match.deck import CARDS_IN_PLAY, PLANES_PER_PHENOMENON, PlaneChoice, Planes
from kaitenban_engine.match.state import Face, Match
from kaitenban_engine.refusal import Code, Refusal


def deal(choice: PlaneChoice, dice: Random) -> Planes:
    """Shuffle, draw a game's worth, and send phenomena to the bottom until a plane shows."""
    cards = list(choice.deck)
    if choice.shuffle:
        dice.shuffle(cards)
    if len(cards) > CARDS_IN_PLAY:
        phenomena = [place for place, card in enumerate(cards) if card.phenomenon]
        spare = phenomena[CARDS_IN_PLAY // (PLANES_PER_PHENOMENON + 1) :]
        cards = [card for place, card in enumerate(cards) if place not in spare][:CARDS_IN_PLAY]
    top = next(place for place, card in enumerate(cards) if not card.phenomenon)
    return Planes((*cards[top:], *cards[:top]), choice.rotate, choice.name)


def check_allowed(match: Match, command: do.Play) -> None:
    """Refuse a move that the deck, or the lack of one, rules out just now."""
    plane = match.plane
    if isinstance(command, do.Planeswalk) and plane is None:
        raise Refusal(Code.NOT_EXPECTED, "This match has no plane deck.", "no_planes")
    if isinstance(command, do.Rotate) and not match.turns_table:
        raise Refusal(Code.NOT_EXPECTED, "The table does not turn in this match.", "no_turntable")
    if isinstance(command, do.Roll | do.EndTurn) and plane and plane.phenomenon:
        problem = f"Resolve the phenomenon {plane.name!r} and planeswalk first."
        raise Refusal(Code.NOT_EXPECTED, problem, "phenomenon", plane.name)


def after_roll(match: Match, face: Face) -> Match:
    """Apply a face to the deck: P changes the card, and C sets off its chaos ability."""
    if match.planes is None:
        return match
    if face == Face.P:
        return walk(match)
    return replace(match, planes=replace(match.planes, rolled_chaos=face == Face.C))


def walk(match: Match) -> Match:
    """Put the face-up card on the bottom, and turn up the next."""
    planes = match.planes
    assert planes
    return replace(match, planes=replace(planes, walks=planes.walks + 1, rolled_chaos=False))
