"""What a seat may do just now. The touchscreen and the phones both take their buttons from here."""

from typing import NamedTuple

from kaitenban_engine import commands as do
from kaitenban_engine.match.rotation import carry_list
from kaitenban_engine.match.state import Face, Match
from kaitenban_engine.rules import MAX_SHIELDS
from kaitenban_ui.language import _
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views.match import pinned_cards
from kaitenban_ui.views.table import screens


class Offer(NamedTuple):
    """One thing that a seat can ask for. Its button is greyed out unless it is `allowed`."""

    commands: tuple[do.Command, ...]
    allowed: bool
    on_phones: bool = True
    """False for what decides another player's game, which is done where all can see it."""
    label: str = ""
    """With a label, it gets a button in the seat's dialog and under a phone's More."""
    key: str = ""


Offers = dict[str, Offer]


def for_seat(scene: Scene, seat: int, now: float, text: str = "?") -> Offers:
    """Every offer by name, allowed or not. `text` is the typed name, for those that take one."""
    match = scene.game.match
    assert match is not None
    still = not screens.tumbling(scene, now)
    found = _turn(scene, match, seat, still) | _endings(match, seat, still)
    found |= _shields(match, seat) | _pins(match, seat, text)
    if match.over or seat not in match.living:
        found = {name: each._replace(allowed=False) for name, each in found.items()}
    return found | _cards(match, seat, text)


def _turn(scene: Scene, match: Match, seat: int, still: bool) -> Offers:
    mine, by_hand = seat == match.turn_seat, not scene.hardware.sensing.trusted
    phenomenon = bool(match.plane and match.plane.phenomenon)
    goes_on, must_turn = still and not match.pending, still and mine and bool(match.pending)
    may_act = mine and goes_on
    may_roll = may_act and not phenomenon
    may_throw = may_roll and not scene.preferences.real_die
    must_turn_back = may_act and by_hand and bool(match.to_turn)
    may_have_turn = match.players[seat].format.extra_turns
    return {
        "roll": Offer((do.Roll(),), may_throw),
        "free_roll": Offer((do.Roll(free=True),), may_throw),
        **{f"rolled_{face}": Offer((do.Roll(face),), may_roll) for face in Face},
        **{f"free_{face}": Offer((do.Roll(face, free=True),), may_roll) for face in Face},
        "end_turn": Offer((do.EndTurn(),), may_roll),
        "planeswalk": Offer((do.Planeswalk(),), may_act and phenomenon),
        "planeswalk_by_card": Offer((do.Planeswalk(),), may_act and bool(match.planes)),
        "confirm": Offer((do.Confirm(),), must_turn or must_turn_back),
        # So that a rotation costs a turn no more taps; but ending it would hide what to carry.
        "confirm_and_end": Offer(
            (do.Confirm(), do.EndTurn()),
            must_turn and by_hand and not (phenomenon or carry_list(match)),
        ),
        "have_turn": (
            Offer(
                (do.ExtraTurn(),),
                may_act and may_have_turn,
                label=_("Extra turn after this"),
                key="t",
            )
            if mine
            else Offer(
                (do.EndTurn(seat),), goes_on and not phenomenon, False, _("Pass the turn here"), "t"
            )
        ),
        "carried": Offer((do.Carried(),), goes_on and bool(match.carrying) and not match.to_turn),
    }


def _endings(match: Match, seat: int, still: bool) -> Offers:
    allowed, player = still and not match.pending, match.players[seat]
    has_shields = player.counts_shields and player.shields
    return {
        "concede": Offer((do.Concede(seat),), allowed),
        "defeated": Offer((do.Eliminate((seat,)),), allowed, on_phones=not has_shields),
        "win": Offer((do.Win(seat),), allowed, on_phones=False),
    }


def _shields(match: Match, seat: int) -> Offers:
    shields = match.players[seat].shields
    return {
        "add_shield": Offer((do.StepShields(seat, 1),), shields < MAX_SHIELDS),
        "break_shield": Offer((do.StepShields(seat, -1),), shields > 0),
    }


def _pins(match: Match, seat: int, name: str) -> Offers:
    named = {f"pin_{owner}": Offer((do.Pin(name, owner, seat),), True) for owner in match.living}
    return named | {"marker": Offer((do.Pin(pinned_cards.marker(match), seat),), True)}


def _cards(match: Match, seat: int, name: str) -> Offers:
    """The offers for the seat's commander and the cards before it, which outlast its player."""
    found, in_play = Offers(), not match.over
    for card in match.cards:
        if card.pile is not None and card.pile == match.piles[seat]:
            found[f"leave_{card.id}"] = Offer((do.Leave(card.id),), in_play)
        if card.commander and card.owner == seat:
            alive = in_play and seat in match.living
            waits = alive and card.pile is None
            differs_from_cast = bool(card.resting or match.players[seat].format.recast_cost)
            found["name_commander"] = Offer((do.NameCommander(seat, name),), alive)
            found["cast"] = Offer((do.Cast(card.id),), waits and not card.resting)
            put_back = do.Cast(card.id, by_effect=True)
            found["put_back"] = Offer((put_back,), waits and differs_from_cast)
    return found
