"""A phone's page as parts, so that a button under a finger is replaced only if it has changed."""

from collections.abc import Container
from typing import Literal, NamedTuple

from markupsafe import Markup, escape
from msgspec.structs import replace

from kaitenban_engine.match.state import Face, Match
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.language import _
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views import words
from kaitenban_ui.views.event import booking
from kaitenban_ui.views.match import counters, history, offers, planes
from kaitenban_ui.views.seat import at_seats, seat_actions, seat_text
from kaitenban_ui.views.seat.at_seats import Sitter
from kaitenban_ui.views.story.story_champion import champion_story
from kaitenban_ui.views.story.story_lineup import Lineup
from kaitenban_ui.views.sugoroku.stakes import RoundStakes
from kaitenban_ui.views.table import screens
from kaitenban_ui.web import art_files, pages
from kaitenban_ui.web.fingerprints import fingerprint
from kaitenban_ui.web.parts import Parts


class SeatView(NamedTuple):
    """All that one phone is shown."""

    state: Literal["closed", "joining", "waiting", "playing"]
    parts: Parts
    offers: dict[str, str]
    """The actions that it may send, each with the fingerprint to send it with."""
    turn: int = 0
    """The number of the turn, while it is this person's."""


class SeatChoice(NamedTuple):
    """One seat in the list from which a phone picks its own."""

    seat: int
    sitter: Sitter
    name: str
    hint: str
    asks_name: bool
    """Whether a tap asks for a name. If not, the phone becomes this sitter's."""
    may_rename: bool


def no_seat(scene: Scene | None) -> str:
    if scene and not _has_screen(scene):
        return _("This phone has no seat. Check the address, or open the one that was printed.")
    return _("This phone has no seat. Scan the QR code on the table's screen.")


def closed(scene: Scene | None) -> SeatView:
    """The view for a phone with neither a key nor the present code."""
    return SeatView("closed", _parts(choices=pages.macros("seat_parts").notice(no_seat(scene))), {})


def unseated(scene: Scene) -> SeatView:
    """The view for a phone whose person is sitting out, and may be seated again."""
    return closed(scene)._replace(state="joining")


def ways_to_join(scene: Scene, taken: Container[str]) -> dict[str, str]:
    """The offers to join: be someone who is at the table, or put a name at a seat of Set-up."""
    playing, coming = at_seats.in_match(scene.game.in_play), at_seats.in_next_game(scene)
    ways = {f"take_{each.id}": "" for each in (*playing, *coming) if each.id not in taken}
    if booking.assignment(scene) is None:
        free = ((seat, each) for seat, each in enumerate(coming) if each.id not in taken)
        ways |= {f"sit_{seat}": each.id for seat, each in free}
    return ways


def joining(scene: Scene, taken: Container[str]) -> SeatView:
    playing, coming = at_seats.in_match(scene.game.in_play), at_seats.in_next_game(scene)
    by_name = booking.assignment(scene) is None
    groups = [(_("This game"), [_choice(*each, taken, False) for each in enumerate(playing)])]
    if playing and _is_demo(scene):  # a name takes its seat at once
        groups = [
            (
                "",
                [
                    _choice(*each, taken, True)
                    for each in enumerate(coming)
                    if takes_over(scene, each[0])
                ],
            )
        ]
    elif by_name or coming != playing:
        groups += [(_("Next game"), [_choice(*each, taken, by_name) for each in enumerate(coming)])]
    choices = pages.macros("seat_parts").choices(
        groups=[each for each in groups if each[1]],
        has_screen=_has_screen(scene),
        demo=seat_text.demo_note() if _is_demo(scene) else "",
    )
    return SeatView("joining", _parts(choices=choices), ways_to_join(scene, taken))


def _choice(seat: int, sitter: Sitter, taken: Container[str], by_name: bool) -> SeatChoice:
    empty, free = by_name and not sitter.named, sitter.id not in taken
    name, hint = (_("Empty seat"), _("Sit here")) if empty else (sitter.name, _("This is me"))
    may_rename = by_name and sitter.named and free
    return SeatChoice(seat, sitter, name, hint if free else _("Has a phone"), empty, may_rename)


def seated(scene: Scene, person: str | None, stakes: RoundStakes, now: float) -> SeatView | None:
    """A person's view, or `None` if they are neither in the match nor in the next game."""
    match, coming = scene.game.match, at_seats.in_next_game(scene)
    seat, next_seat = (
        at_seats.seat_of(each, person) for each in (at_seats.in_match(match), coming)
    )
    if match and seat is not None and (not match.over or _result_stands(scene, next_seat)):
        return _playing(scene, match, seat, stakes, now)
    return None if next_seat is None else _waiting(scene, coming, next_seat, stakes)


def takes_over(scene: Scene, seat: int) -> bool:
    """Whether a name put at this seat of Set-up goes straight into the game, as in a demo."""
    match = scene.game.in_play
    same_seats = match and match.seats == len(scene.preferences.seats)
    return bool(_is_demo(scene) and match and same_seats and seat in match.living)


def _is_demo(scene: Scene) -> bool:
    return bool(scene.network and scene.network.demo)


def _has_screen(scene: Scene) -> bool:
    return not (scene.network and scene.network.screenless)


def _result_stands(scene: Scene, next_seat: int | None) -> bool:
    """Whether the result still shows, as it does until the next game is prepared."""
    if next_seat is None:
        return scene.animations.ended_at is not None and not booking.is_due(scene)
    return screens.screen_for(scene, 0) == screens.Screen.RESULT and not booking.is_due(scene)


def _waiting(scene: Scene, coming: list[Sitter], seat: int, stakes: RoundStakes) -> SeatView:
    start = _("The game is started on the table's screen.")
    if not _has_screen(scene):
        start = _("The next game starts by itself.")
    status = seat_text.SeatStatus("waiting", _("Seat {n} is yours", n=seat + 1), start)
    stake = "" if scene.game.in_play else seat_text.stake(scene, stakes, coming[seat].faction)
    rows = [
        seat_text.SeatRow(each.faction, each.name, _("Seat {n}", n=at + 1))
        for at, each in enumerate(coming)
    ]
    html = pages.macros("seat_parts")
    parts = _parts(
        who=html.who(coming[seat]),
        status=html.status(status),
        stake=_stake(scene, stake, coming[seat].faction, bool(booking.assignment(scene))),
        rows=html.rows(rows),
    )
    return SeatView("waiting", parts, {"leave_seat": ""})


def _playing(scene: Scene, match: Match, seat: int, stakes: RoundStakes, now: float) -> SeatView:
    player, actions = match.players[seat], seat_actions.for_phone(scene, seat, now)
    alive = not match.over and seat in match.living
    if screens.tumbling(scene, now) and match.pending:  # the die has not shown its face yet
        match = replace(match, pending=None)
    undoable = scene.undoable if "undo" in actions else None
    html = pages.macros("seat_parts")
    parts = {
        "who": html.who(at_seats.in_match(match)[seat], own=counters.beside_shields(player)),
        "undo": history.action_name(undoable, match) if undoable else "",
        "status": html.status(seat_text.status(scene, match, seat, now)),
        "commander-name": words.commander_name(player.format_name),
    }
    if match.over:
        parts["result"] = _result(scene, match, seat)
    else:
        stake = seat_text.stake(scene, stakes, player.faction)
        demo = [seat_text.demo_note()] if alive and _is_demo(scene) else []
        parts |= {
            "stake": _stake(scene, stake, player.faction, bool(match.booking)),
            "notes": html.notes(seat_text.notes(scene, match, seat)),
            "demo": words.sentences(*demo),
        }
    shown = None if match.over else planes.in_scene(scene, now)
    if shown:
        parts |= {"plane": html.face_up(shown), "earlier-cards": html.earlier(shown.earlier)}
    if alive:
        if "confirm" in actions:
            by_hand, also_ends = not scene.hardware.sensing.trusted, "confirm_and_end" in actions
            buttons = html.confirmations(by_hand=by_hand, also_ends=also_ends)
        elif "carried" in actions:
            buttons = html.carried()
        elif shown and shown.card.phenomenon:
            buttons = html.planeswalk()
        else:
            buttons = html.buttons(faces=tuple(Face) if scene.preferences.real_die else ())
        listed = offers.for_seat(scene, seat, now).items()
        labels = {name: each.label for name, each in listed if each.label and each.on_phones}
        clockwise = sorted(match.living, key=lambda other: (other - seat) % match.seats)
        parts |= {
            "rows": html.rows(seat_text.piles(match, seat) + seat_text.cards(match, seat)),
            "shields": html.shields(player.shields if player.counts_shields else None),
            "buttons": buttons,
            "rivals": html.rivals([match.players[other] for other in clockwise[1:]]),
            "extras": html.extras(
                labels,
                has_planes=shown is not None,
                commander=words.commander(player.format_name),
                has_one=player.format.commander,
            ),
            "owners": html.owners(match, seat, scene.preferences.known_cards),
        }
    else:
        parts["rows"] = html.places(sorted(match.players, key=lambda each: each.place or 0))
    marks = {name: fingerprint(each.rests_on) for name, each in actions.items()}
    turn = match.turn_number if alive and seat == match.turn_seat else 0
    return SeatView(
        "playing" if alive else "waiting", _parts(**parts), marks | {"leave_seat": ""}, turn
    )


def _stake(scene: Scene, text: str, faction: Faction | None, is_booked: bool) -> str:
    """A stake, with Why unless it is the table's own and this machine's pages show an event."""
    has_why = is_booked or not (scene.network and scene.network.phones.runs_event)
    stake: str = pages.macros("seat_parts").stake(text, faction if has_why else None)
    return stake


def _result(scene: Scene, match: Match, seat: int) -> str:
    """The champion if there is one, this person's sum, and everyone's total."""
    campaign, line = scene.game.campaign, seat_text.points(scene, match, seat)
    if not (campaign and match.round):
        return ""
    lineup, is_public = Lineup.latest(campaign), seat_text.can_ask_why(scene, match)
    won = champion_story(campaign, lineup.teams) if campaign.champions else None
    result: str = pages.macros("seat_parts").result(won, line, campaign, lineup, is_public)
    return result


def _parts(**contents: str) -> Parts:
    """The parts as HTML, by their elements' ids. What no macro has made is escaped."""
    return {
        name: Markup(art_files.link_figures(str(escape(each)))) for name, each in contents.items()
    }
