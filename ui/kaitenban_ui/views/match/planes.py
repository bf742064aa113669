"""The plane deck as people see it: which variant is chosen, the face-up card, and its words."""

from typing import NamedTuple

from msgspec.structs import replace

from kaitenban_engine.match.deck import MAX_PLANE_SEATS, PlaneCard, PlaneChoice
from kaitenban_engine.match.state import Face, Match
from kaitenban_ui.language import _
from kaitenban_ui.state.decks import STARTER
from kaitenban_ui.state.preferences import Variant
from kaitenban_ui.state.scene import TUMBLE_SECONDS, Scene
from kaitenban_ui.views.match import decks

TURNTABLE_LINES = ("Turntable:", "回転テーブル：")
"""How the starter deck begins the lines that planes alone have no use for."""


class FaceUp(NamedTuple):
    """The cards that players may see. It holds none of those to come."""

    card: PlaneCard
    chaos: bool
    earlier: tuple[PlaneCard, ...]


def variant(scene: Scene, seats: int) -> Variant:
    """What a new game would be. Too many players get the turntable, and the choice is kept."""
    return scene.preferences.variant if seats <= MAX_PLANE_SEATS else "turntable"


def choice(scene: Scene, seats: int) -> PlaneChoice | None:
    """The deck for a new game, as Set-up has it."""
    if (chosen := variant(scene, seats)) == "turntable":
        return None
    deck = decks.chosen(scene.decks, scene.preferences.deck)
    if chosen == "planes" and deck.id == STARTER:
        deck = replace(deck, cards=tuple(map(_without_turntable, deck.cards)))
    return deck.choice(rotate=chosen == "both")


def _without_turntable(card: PlaneCard) -> PlaneCard:
    def kept(text: str) -> str:
        return "\n".join(line for line in text.split("\n") if not line.startswith(TURNTABLE_LINES))

    return replace(card, text=kept(card.text), chaos=kept(card.chaos))


def needs_turntable(scene: Scene) -> bool:
    """Whether the game in play turns the table, or else the next game will."""
    if match := scene.game.in_play:
        return match.turns_table
    return variant(scene, len(scene.preferences.seats)) != "planes"


def variant_names() -> dict[Variant, str]:
    return {"turntable": _("Turntable"), "planes": _("Planes"), "both": _("Turntable + planes")}


def summary(scene: Scene, seats: int) -> str:
    """The variant and the deck of a new game, in a few words."""
    chosen = variant(scene, seats)
    if chosen != scene.preferences.variant:
        return _("Turntable: planes take up to {most} players", most=MAX_PLANE_SEATS)
    if chosen == "turntable":
        return variant_names()[chosen]
    deck = decks.chosen(scene.decks, scene.preferences.deck).name
    return _("Planes: {deck}", deck=deck) if chosen == "planes" else _("Both: {deck}", deck=deck)


def face_up(match: Match, in_the_air: bool = False) -> FaceUp | None:
    """The cards in view. While the die is `in_the_air`, they are as before that roll."""
    if match.planes is None:
        return None
    card, earlier = match.planes.face_up, match.planes.earlier
    if in_the_air and match.rolls and match.rolls[-1].face == Face.P:
        return FaceUp(earlier[-1], False, earlier[:-1])
    return FaceUp(card, match.chaos and not in_the_air, earlier)


def in_scene(scene: Scene, now: float) -> FaceUp | None:
    match, throw = scene.game.match, scene.animations.throw
    in_the_air = bool(throw and throw.face and throw.tumbling(now))
    return face_up(match, in_the_air) if match else None


def turned_up_at(scene: Scene) -> float | None:
    """When the face-up card was shown, if that was the latest thing to happen."""
    if scene.animations.throw and scene.animations.throw.face == Face.P:
        return scene.animations.throw.at + TUMBLE_SECONDS
    return scene.animations.planeswalked_at


def kind(card: PlaneCard) -> str:
    return _("Phenomenon") if card.phenomenon else _("Plane")


def chaos_text(card: PlaneCard, rolled: bool) -> str:
    """What C does. A card that is only a name has its text on the real card."""
    if card.phenomenon or not (rolled or card.chaos):
        return ""
    if card.chaos:
        return card.chaos
    return _("This card has no chaos ability.") if card.text else _("Do what the real card says.")


def what_to_do(card: PlaneCard) -> str:
    """What the turn player must do while this card is up, if anything."""
    if not card.phenomenon:
        return ""
    return _("Do this, then planeswalk.") if card.text else _("Resolve it, then planeswalk.")
