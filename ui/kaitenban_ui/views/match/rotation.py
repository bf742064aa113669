"""How to turn the table, who gets which pile, and what to carry."""

from typing import NamedTuple

from kaitenban_engine.commands import HandOver
from kaitenban_engine.match.rotation import carry_list
from kaitenban_engine.match.state import Card, Face, Match, Piles
from kaitenban_ui.language import _, ngettext
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views import words


class PileLine(NamedTuple):
    """One line about a pile: who gets it, or where to carry it."""

    pile: int
    text: str


class Taking(NamedTuple):
    """One pinned card that a rotation moves, with its new controller's seat if it has one."""

    card: Card
    seat: int | None
    text: str


def shortest(degrees: float) -> float:
    """The same turn by the shorter way. Half a circle goes counter-clockwise, as the die says."""
    return 180 - (180 - round(degrees, 6)) % 360


def degrees(match: Match, seats: int) -> float:
    return seats * 360 / match.seats


def remaining(match: Match, angle: float) -> float:
    """Degrees counter-clockwise from this angle to where the table should be."""
    return shortest(degrees(match, match.target) - angle)


def way_to_go(scene: Scene, match: Match, angle: float) -> float:
    """Degrees still to turn, the way round that `instruction` names unless it is turning.

    A table never rests exactly at a seat, so the shorter way round half a circle is a toss-up.
    """
    left = remaining(match, angle)
    if is_turning(scene, match):
        return left
    ordered = still_to_turn(scene, match)
    return ordered + shortest(left - ordered)


def is_turning(scene: Scene, match: Match) -> bool:
    return match.adrift and scene.hardware.resting_angle is None


def way_name(degrees: float) -> str:
    return _("counter-clockwise") if degrees > 0 else _("clockwise")


def progress(match: Match, left: float) -> float:
    """How much of the ordered turn has been made, from 0 to 1, with `left` degrees to go."""
    whole = max(abs(shortest(degrees(match, match.to_turn))), degrees(match, 1))
    return max(1 - abs(left) / whole, 0)


def instruction(scene: Scene, match: Match) -> str | None:
    """How to turn the table, such as "1 seat counter-clockwise", or `None` if it is there."""
    left = still_to_turn(scene, match)
    way, seats = way_name(left), round(abs(left) / degrees(match, 1))
    if match.adrift and scene.hardware.resting_angle is not None:
        return _("about {n}° {way}", n=5 * round(abs(left) / 5), way=way)
    return ngettext("{n} seat {way}", "{n} seats {way}", seats, way=way) if seats else None


def instruction_at_rest(scene: Scene, match: Match) -> str | None:
    """How to turn the table, or `None` while it is turning and the distance is not known."""
    return None if is_turning(scene, match) else instruction(scene, match)


def still_to_turn(scene: Scene, match: Match) -> float:
    """Degrees counter-clockwise from where the table last rested, at a seat or between two."""
    if match.adrift and scene.hardware.resting_angle is not None:
        return remaining(match, scene.hardware.resting_angle)
    return shortest(degrees(match, match.to_turn))


def ordering_face(scene: Scene) -> Face | None:
    """The face behind the latest rotation; `None` if it was ordered without the die."""
    for line in reversed(scene.log):
        if not line.undone and not isinstance(line.action.command, HandOver):
            return line.action.rolled.face if line.action.rolled else None
    return None


def reason(scene: Scene, match: Match) -> str | None:
    """Why the latest roll moves the piles as it does, where that is not what the die says."""
    face, skips = ordering_face(scene), match.empty_seat == "skip"
    counted = len(match.living) if skips else match.seats
    if face == Face.C and counted == 2:
        return _("With two players, C comes full circle.")
    if face == Face.C and counted == 3:
        return _("With three players, C comes to one seat clockwise.")
    if face in (Face.P, Face.C) and counted < match.seats:
        return _("Empty seats are not counted.")
    return None


def _piles_before(scene: Scene, match: Match) -> Piles | None:
    if match.pending:
        return match.piles
    return scene.animations.landing.piles_before if scene.animations.landing else None


def takings(scene: Scene, match: Match) -> list[Taking]:
    """Who takes whose card in the rotation that is pending, or has just landed."""
    after, before = match.target_piles, _piles_before(scene, match)
    found = []
    for card in match.cards:
        if before and card.pile is not None:
            seat = after.index(card.pile)
            taker = seat if seat in match.living else None
            found.append(Taking(card, taker, _taking(match, card, taker, before.index(card.pile))))
    return found


def _taking(match: Match, card: Card, seat: int | None, loser: int) -> str:
    """Who takes whose card, and from whom if that is not its owner."""
    kind = words.commander(match.players[card.owner].format_name)
    names = {
        "owner": words.who(match, card.owner),
        "card": words.card_name(card.name, 22) if card.name else kind,
    }
    if seat is None:
        return _("Nobody controls {owner}'s {card}", **names)
    if loser in (card.owner, seat) or loser not in match.living:
        if seat == card.owner:
            return _("{owner} gets their {card} back", **names)
        return _("{name} takes {owner}'s {card}", name=words.who(match, seat), **names)
    names["loser"] = words.who(match, loser)
    if seat == card.owner:
        return _("{owner} gets their {card} back from {loser}", **names)
    return _("{name} takes {owner}'s {card} from {loser}", name=words.who(match, seat), **names)


def transfers(scene: Scene, match: Match) -> list[PileLine]:
    """Each pile with its old and new controller; after an undo, with its controller alone."""
    after, before = match.target_piles, _piles_before(scene, match)

    def controller(seat: int) -> str:
        return words.who(match, seat) if seat in match.living else _("nobody")

    return [
        PileLine(
            pile,
            f"{controller(before.index(pile))} → {controller(seat)}"
            if before
            else controller(seat),
        )
        for pile, seat in sorted(
            (pile, seat) for seat, pile in enumerate(after) if pile is not None
        )
    ]


def carries(match: Match) -> list[PileLine]:
    after = match.target_piles
    found = []
    for source, goal in carry_list(match):
        pile = after[goal]
        assert pile is not None
        names = {
            "source": words.who(match, source),
            "goal": words.who(match, goal),
        }
        if match.pending or match.to_turn:
            text = _("Then carry the cards at {source}'s seat to {goal}", **names)
        else:
            text = _("Carry the cards at {source}'s seat to {goal}", **names)
        found.append(PileLine(pile, text))
    return found
