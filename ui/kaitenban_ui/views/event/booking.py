"""A table's part in an event: the game that it is to play, and whether its result has arrived."""

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Booking
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.language import _, language
from kaitenban_ui.state.network import Assignment, Membership
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views import words
from kaitenban_ui.views.match import planes
from kaitenban_ui.views.story import story_text
from kaitenban_ui.views.story.story_lineup import Lineup
from kaitenban_ui.views.story.story_reasons import Reason, Why
from kaitenban_ui.views.sugoroku.stakes import Prospects
from kaitenban_ui.views.table import setup


def assignment(scene: Scene) -> Assignment | None:
    return scene.network.membership.assignment if scene.network else None


def is_due(scene: Scene) -> bool:
    """Whether there is a seating that this table has yet to start."""
    given, match = assignment(scene), scene.game.match
    if given is None or not given.is_open or given.has_result:
        return False
    return match is None or match.booking != given.booking


def table_name(scene: Scene, booked: Booking) -> str:
    given = assignment(scene)
    if given and given.booking == booked and given.is_final:
        return _("Final table")
    return _("Round {n}, table {table}", n=booked.round, table=booked.table)


def start(scene: Scene, given: Assignment) -> do.Start:
    """The `Start` of an event's game, with the table's own formats and house rules."""
    chosen = scene.preferences
    return do.Start(
        tuple(seat.name for seat in given.seats),
        first=given.first,
        empty_seat=chosen.empty_seat,
        factions=tuple(seat.faction for seat in given.seats),
        formats=(setup.format_at(scene, 0),) * len(given.seats),
        remove_owned_cards=chosen.remove_owned_cards,
        count_shields=chosen.count_shields,
        minutes=given.minutes,
        booking=given.booking,
        planes=planes.choice(scene, len(given.seats)),
    )


def seconds_left(scene: Scene, now: float) -> float | None:
    """The time left, by the round's clock if that is known, and else by the match's limit."""
    match, given = scene.game.match, assignment(scene)
    if match and given and match.booking == given.booking:
        return given.clock.left(now)
    if not (match and match.minutes):
        return None
    return match.minutes * 60 - (match.clock(now) - match.started_at)


def prospects(scene: Scene) -> tuple[Prospects, Lineup]:
    """The stakes of the event's open round. There are none while another game is being played."""
    match, given = scene.game.in_play, assignment(scene)
    if given is None or (match and match.booking != given.booking):
        return Prospects({}, {}), Lineup({})
    lineup = Lineup(dict.fromkeys(given.needs or given.stakes, ()))
    return Prospects(given.stakes, given.needs), lineup


def stake(scene: Scene, faction: Faction | None) -> str:
    """The faction's sentence for the event's open round, for a phone."""
    if faction is None:
        return ""
    (at_stake, needs), lineup = prospects(scene)
    sentence = story_text.outlook(at_stake.get(faction), needs.get(faction), lineup)
    return sentence and words.sentences(sentence, story_text.how_factions_rank())


def why(scene: Scene, faction: Faction) -> Why | None:
    """The hub's reasons for the faction's stake, if it has one and the hub gave any."""
    given, ((at_stake, needs), lineup) = assignment(scene), prospects(scene)
    sentence = story_text.outlook(at_stake.get(faction), needs.get(faction), lineup)
    if not (given and sentence and (texts := given.reasons.get(language.get(), {}).get(faction))):
        return None
    title = story_text.said_of(lineup.name(faction), sentence)
    return Why(title, tuple(map(Reason, (*texts, story_text.how_factions_rank()))))


def delivery(scene: Scene) -> str | None:
    match, given = scene.game.match, assignment(scene)
    if not (match and match.booking and match.over and scene.network):
        return None
    member = scene.network.membership
    if member.contact == "none":
        return _("This table is in no event. If the organiser lacks this result, join again.")
    if given and given.booking == match.booking:
        if given.heard == tuple(player.place for player in match.players):
            return _("The result has reached the organiser.")
    elif member.contact != "offline":
        return None
    return _("The result is saved here, and will be sent as soon as it can be.")


def contact(member: Membership) -> str:
    return {
        "none": _("This table is in no event."),
        "joining": _("Joining…"),
        "connected": _("Table {n}: connected.", n=member.table),
        "offline": _("Table {n}: no connection. Play on; results will follow.", n=member.table),
        "replaced": _("Another machine has joined as table {n}.", n=member.table),
    }[member.contact]


def failure(member: Membership) -> str:
    return {
        None: "",
        "address": _("That is not a whole address."),
        "unreachable": _("No event answers there. Check the address and the Wi-Fi."),
        "code": _("That code is wrong, or no event has begun."),
        "wait": _("Too many tries. Wait five minutes."),
        "not_saved": _("That was not saved, so it did not happen. Is the disk full?"),
    }[member.failure]
