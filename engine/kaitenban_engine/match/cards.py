"""Pinned cards and commanders."""

from collections.abc import Collection

from msgspec.structs import replace

from kaitenban_engine.match.state import Card, Departure, Match
from kaitenban_engine.refusal import BadCommand

MAX_CARDS = 64


def find(match: Match, card_id: int) -> Card:
    for card in match.cards:
        if card.id == card_id:
            return card
    raise BadCommand(f"There is no pinned card {card_id}.")


def pin(match: Match, name: str, owner: int, seat: int) -> Match:
    if len(match.cards) >= MAX_CARDS:
        raise BadCommand(f"At most {MAX_CARDS} cards can be pinned at once.", "too_many_cards")
    card_id = max((card.id for card in match.cards), default=-1) + 1
    return replace(match, cards=(*match.cards, Card(card_id, owner, match.piles[seat], name)))


def name_commander(match: Match, seat: int, name: str) -> Match:
    for card in match.cards:
        if card.commander and card.owner == seat:
            named = (replace(card, name=name) if each == card else each for each in match.cards)
            return replace(match.with_player(seat, commander=name), cards=tuple(named))
    raise BadCommand(f"Seat {seat} has no commander.")


def cast(match: Match, card: Card, by_effect: bool = False) -> Match:
    """Put a commander in the pile before its owner. One that an effect puts is not a cast."""
    if card.pile is not None:
        raise BadCommand("That card is already in the battle zone.")
    if card.resting and not by_effect:
        raise BadCommand(
            "That commander rests until its owner's next turn has ended. "
            "If an effect puts it back, send `by_effect`.",
            "commander_rests",
        )
    casts = card.casts if by_effect else card.casts + 1
    entered = replace(card, pile=match.piles[card.owner], casts=casts, resting=None)
    return replace(match, cards=tuple(entered if each == card else each for each in match.cards))


def leave(match: Match, card: Card) -> Match:
    """Take a card out of the battle zone, to its owner's zones."""
    if card.pile is None:
        raise BadCommand("That card is not in the battle zone.")
    if card.owner not in match.living:
        return _depart(match, [Departure(card, "out_of_game")])
    return _depart(match, [Departure(card, "command_zone" if card.commander else "owner")])


def eliminate(match: Match, seats_out: Collection[int]) -> Match:
    """Take the cards that the fallen control out of the game, whoever owns them."""
    survivors = set(match.living) - set(seats_out)
    departures = [
        Departure(
            card, "command_zone" if card.commander and card.owner in survivors else "out_of_game"
        )
        for card in match.cards
        if match.controller(card) in seats_out
        or (card.owner in seats_out and (match.remove_owned_cards or card.pile is None))
    ]
    return _depart(match, departures)


def _depart(match: Match, departures: list[Departure]) -> Match:
    cards = {card.id: card for card in match.cards}
    for departure in departures:
        card = departure.card
        if departure.to == "command_zone":
            rests = match.players[card.owner].format.commander_rests
            cards[card.id] = replace(card, pile=None, resting="until_next_turn" if rests else None)
        else:
            del cards[card.id]
    from_table = tuple(each for each in departures if each.card.pile is not None)
    return replace(match, cards=tuple(cards.values()), departures=from_table)


def after_turn(card: Card, next_seat: int) -> Card:
    """The card as a turn ends. A returned commander rests through its owner's next turn."""
    if card.resting == "this_turn":
        return replace(card, resting=None)
    if card.resting and card.owner == next_seat:
        return replace(card, resting="this_turn")
    return card
