"""What a phone says to the person at one seat."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from kaitenban_engine.match.state import Card, Face, Match
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.language import _
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views import words
from kaitenban_ui.views.event import booking
from kaitenban_ui.views.match import rotation
from kaitenban_ui.views.story import story_facts, story_lineup, story_text
from kaitenban_ui.views.story.story_bulletin import StoryLine
from kaitenban_ui.views.story.story_lineup import Lineup
from kaitenban_ui.views.sugoroku.stakes import RoundStakes
from kaitenban_ui.views.table import screens, setup

DEMO_PATIENCE_SECONDS = 90.0
"""In a demo, a phone that does nothing for this long on its turn loses its seat."""


class SeatStatus(NamedTuple):
    """The top of the page: what is happening, in a headline and a line or two."""

    kind: Literal["mine", "theirs", "rolling", "rotation", "out", "over", "waiting"]
    headline: str
    detail: str = ""
    cost: int | None = None
    face: Face | None = None
    """The die as it last landed in this turn."""
    order: str = ""
    """How to turn the table, under `detail`."""


class SeatRow(NamedTuple):
    """A pile or a pinned card, with the action on it if there is one."""

    faction: Faction | None
    name: str
    state: str
    action: str = ""
    label: str = ""
    is_lost: bool = False
    """It is this person's, and someone else has it."""


def status(scene: Scene, match: Match, seat: int, now: float) -> SeatStatus:
    place, name = match.players[seat].place, words.who(match, match.turn_seat)
    if match.over:
        winners = [each.name for each in match.players if each.place == 1]
        won = _("Winner: {names}", names=words.listed(winners)) if winners and place != 1 else ""
        result = words.result(place or 1, (each.place for each in match.players))
        return SeatStatus("over", result, won or _("The game is over."))
    turn = _("Your turn") if seat == match.turn_seat else _("{name}'s turn", name=name)
    if match.turn_number == 1:
        turn = _("You go first") if seat == match.turn_seat else _("{name} goes first", name=name)
    if screens.tumbling(scene, now):
        return SeatStatus("rolling", turn, _("Rolling…"))
    if place:
        return SeatStatus("out", _("Out, in {place} place", place=words.place(place)), turn)
    face = match.rolls[-1].face if match.rolls else None
    how = rotation.instruction(scene, match)
    if match.pending or (how and match.to_turn):
        lead = _("Turn the table") if match.pending else _("Turn the table back")
        shown = rotation.ordering_face(scene) if match.pending else None
        return SeatStatus(
            "rotation", turn, lead, match.next_cost, shown, how or _("Let the table rest")
        )
    paused = _("Paused") if match.paused_at is not None else ""
    chaos = (
        _("Chaos!") if match.chaos else _("Blank: nothing happens.") if face == Face.BLANK else ""
    )
    extra = _("An extra turn follows") if match.extra_turns else ""
    if seat == match.turn_seat:
        must = _("Resolve the phenomenon") if match.plane and match.plane.phenomenon else ""
        return SeatStatus("mine", turn, paused or must or chaos or extra, match.next_cost, face)
    following = _("You are next") if match.next_seat == seat else ""
    return SeatStatus("theirs", turn, paused or chaos or extra or following, match.next_cost, face)


def piles(match: Match, seat: int) -> list[SeatRow]:
    """Whose cards are in front of this seat, and who has its own; or how they are about to move."""
    if not match.turns_table:
        return []
    faction, own = match.players[seat].faction, _("Your cards")
    held, coming = match.piles[seat], match.target_piles[seat]
    if held is None or coming is None:
        return []
    if held != coming:
        goal, source = match.target_piles.index(held), match.piles.index(coming)
        leaves = _with(match, goal if goal in match.living else None, moves=True)
        arrives = _("The cards in front of {name}", name=words.who(match, source))
        return [
            SeatRow(
                match.players[held].faction, _("The cards in front of you"), leaves, is_lost=True
            ),
            SeatRow(match.players[coming].faction, arrives, _("They come to you")),
        ]
    if held == seat:
        return [SeatRow(faction, own, _("In front of you"))]
    rows = [
        SeatRow(
            match.players[held].faction, words.pile(match.players[held].name), _("In front of you")
        )
    ]
    if (fallen := _fell_with(match, seat)) is not None:
        state = _("Left the game when {name} went out", name=words.who(match, fallen))
        rows.append(SeatRow(faction, own, state, is_lost=True))
    elif seat in match.piles:
        at = match.piles.index(seat)
        rows.append(
            SeatRow(
                faction, own, _with(match, at if at in match.living else None, False), is_lost=True
            )
        )
    return rows


def _fell_with(match: Match, pile: int) -> int | None:
    """The seat that went out with this pile, unless its emptied sector has since moved on."""
    seats = (seat for seat, each in enumerate(match.players) if each.last_pile == pile)
    return next((seat for seat in seats if match.piles[seat] in (None, pile)), None)


def cards(match: Match, seat: int) -> list[SeatRow]:
    """This seat's commander first, and then each card that it controls or owns."""
    after = replace(match, piles=match.target_piles)
    concerned = (each for each in match.cards if seat in (each.owner, after.controller(each)))
    ordered = sorted(concerned, key=lambda each: not (each.commander and each.owner == seat))
    return [_card(match, seat, each, after.controller(each)) for each in ordered]


def _card(match: Match, seat: int, card: Card, controller: int | None) -> SeatRow:
    own, moves = card.owner == seat, controller != match.controller(card)
    faction, kind = (
        match.players[card.owner].faction,
        words.commander(match.players[seat].format_name),
    )
    name = (
        _("Your {commander}", commander=kind)
        if own and not card.name
        else words.card(match, card, 80)
    )
    if card.resting:
        return SeatRow(faction, name, _("Resting until your next turn has ended"))
    if card.pile is None:
        return SeatRow(faction, name, words.waiting_commander(match, card), "cast", _("Cast"))
    if controller != seat:
        return SeatRow(faction, name, _with(match, controller, moves), is_lost=True)
    if moves:
        return SeatRow(faction, name, _("Comes back to you") if own else _("Comes to you"))
    taken = _("Taken from {name}", name=words.who(match, card.owner))
    return SeatRow(
        faction, name, _("You control it") if own else taken, f"leave_{card.id}", _("It leaves")
    )


def _with(match: Match, controller: int | None, moves: bool) -> str:
    if controller is None:
        return _("Nobody controls it")
    name = words.who(match, controller)
    return _("Goes to {name}", name=name) if moves else _("{name} has it", name=name)


def notes(scene: Scene, match: Match, seat: int) -> list[str]:
    """What is done by hand: piles to carry and why, and the cards that leave as a player falls."""
    if (pile := match.players[seat].last_pile) is not None and match.turns_table:
        whose = _("Your cards") if pile == seat else words.pile(match.players[pile].name)
        gone = _(
            "All that was in front of you leaves the game, whoever owns it ({whose}).", whose=whose
        )
        return [gone] if _fell_with(match, pile) == seat else []
    reason = rotation.reason(scene, match) if match.pending else None
    return [*filter(None, [reason]), *(each.text for each in rotation.carries(match))]


def demo_note() -> str:
    return _(
        "This is a demo. Imaginary players break your shields on their turns, "
        "and take your seat back if you do nothing on yours for {n} s.",
        n=round(DEMO_PATIENCE_SECONDS),
    )


def stake(scene: Scene, stakes: RoundStakes, faction: Faction | None) -> str:
    """The faction's sentence for the open round, unless a friendly is being played instead."""
    if booking.assignment(scene) and not setup.round_is_in_play(scene):
        return booking.stake(scene, faction)
    if faction is None or (scene.game.in_play and not setup.round_is_in_play(scene)):
        return ""
    at_stake, needs = stakes.prospects(scene)
    return story_text.outlook(
        at_stake.get(faction), needs.get(faction), story_lineup.at_table(scene)
    )


def points(scene: Scene, match: Match, seat: int) -> StoryLine | None:
    """What a finished match brought this seat's faction."""
    campaign, faction = scene.game.campaign, match.players[seat].faction
    if not (campaign and faction and match.round):
        return None
    played = campaign.rounds[match.round - 1]
    terms, lineup = story_facts.terms(played.events, faction), Lineup.in_round(played)
    title, each = (
        _("Points from game {n}", n=match.round),
        (story_text.term_text(term, lineup) for term in terms),
    )
    return StoryLine(faction, title, story_text.sum_line(terms, lineup), tuple(each))


def can_ask_why(scene: Scene, match: Match) -> bool:
    """Whether this machine's public pages tell of the sugoroku that the match is played for."""
    runs_event = bool(scene.network and scene.network.phones.runs_event)
    return bool(match.booking if runs_event else match.round)
