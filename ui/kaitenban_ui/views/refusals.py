"""Why something was refused, in the reader's language: the same on screens and on pages."""

from kaitenban_engine.event.state import MAX_PLAYERS, MAX_TABLES
from kaitenban_engine.match import deck
from kaitenban_engine.match.cards import MAX_CARDS
from kaitenban_engine.refusal import Code, Refusal
from kaitenban_ui.language import _, language
from kaitenban_ui.state.scene import Refused


def explain(refusal: Refusal | Refused) -> str:
    """A refusal in the reader's words, by its cause if it has one, and else by its code."""
    refused = Refused.of(refusal, at=0) if isinstance(refusal, Refusal) else refusal
    if refused.code is None:
        return _("Something needs putting right: {problem}", problem=refused.message)
    return (
        by_cause(refused).get(refused.cause)
        or by_code(refused).get(refused.code)
        or _("That cannot be done: {reason}", reason=refused.message)
    )


def explain_in_detail(refusal: Refusal) -> str:
    """A refusal for a row of a file: in English the engine's own sentence, which says most."""
    return str(refusal) if language.get() == "en" else explain(refusal)


def by_cause(refused: Refused) -> dict[str, str]:
    subject = refused.subject
    return {
        "stale": _("Nothing was changed: this page was out of date. Check it, and try again."),
        "organiser": _("Only the organiser can change this result now."),
        "places": _("Give every player a place."),
        "twins": _("Two players would be called {name}. Add a letter to one.", name=subject),
        "same_id": _("{name} has the ID of someone who is entered already.", name=subject),
        "expelled": _("{name} has been expelled.", name=subject),
        "too_many_rounds": _(
            "An event has at most {most} rounds, its final among them.", most=subject
        ),
        "one_person": _(
            "The club knows {names} as one person. If they are two, give one another name.",
            names=subject,
        ),
        "long_name": _("The name that begins {name} is over 40 characters.", name=subject),
        "control_in_name": _("A name cannot have control characters."),
        "empty_name": _("A name cannot be empty."),
        "long_reason": _("A reason can have at most 200 characters."),
        "control_in_reason": _("A reason cannot have control characters."),
        "empty_reason": _("Give a reason."),
        "same_table": _(
            "{names} have shared a table, so they are two people. Nothing was merged.",
            names=subject,
        ),
        "name_taken": _(
            "Someone else has the name {name}. Merge the two, or add a letter.", name=subject
        ),
        "guest_name": _(
            "{name} is what an unnamed seat is called. Choose another name.", name=subject
        ),
        "no_person": _("That person is no longer in the club."),
        "same_person": _("Choose two different people."),
        "running": _("The table is running. Use the code in its menu, under Phones and events."),
        "checkin_closed": _("Check-in is closed. Ask the organiser."),
        "phone_refused": _("This phone cannot check in. Ask the organiser."),
        "claimed": _(
            "{name} has checked in already. If that is you, ask the organiser; "
            "if not, add a letter to your name.",
            name=subject,
        ),
        "not_open": _("No round is open."),
        "over": _("Every round has been played."),
        "seated": _("Round {n} has been seated already.", n=subject),
        "ended": _("The event has ended, and takes no entries."),
        "has_sat": _("{name} has been seated, so can be dropped but not deleted.", name=subject),
        "final": _("The final is one table, and the last round."),
        "only_table": _("That is the round's only table."),
        "not_closed": _("No round has been closed."),
        "fixed_table": _("More players are fixed to table {n} than it seats.", n=subject),
        "event_full": _("An event can have at most {most} players.", most=MAX_PLAYERS),
        "too_many_cards": _("At most {most} cards can be pinned at once.", most=MAX_CARDS),
        "commander_rests": _("That card rests until its owner's next turn has ended."),
        "phenomenon": _("Resolve the phenomenon {name} first, then planeswalk.", name=subject),
        "no_planes": _("This game has no plane deck."),
        "no_turntable": _("The table does not turn in a game of planes alone."),
        "too_many_for_planes": _(
            "A plane deck is for at most {most} players.", most=deck.MAX_PLANE_SEATS
        ),
        "deck_size": _(
            "A plane deck has {least} to {most} cards, not {n}.",
            least=deck.MIN_CARDS,
            most=deck.MAX_CARDS,
            n=subject,
        ),
        "too_many_phenomena": _(
            "A deck can have one phenomenon for every {n} planes.", n=deck.PLANES_PER_PHENOMENON
        ),
        "long_card_text": _(
            "The text that begins {text} is over {most} characters.",
            text=subject,
            most=deck.MAX_TEXT_LENGTH,
        ),
        "control_in_card_text": _("A card's text cannot have control characters."),
        "deck_name_taken": _("Another deck is called {name}. Choose another name.", name=subject),
        "too_many_decks": _("The club keeps at most {most} decks. Delete one first.", most=subject),
        "bad_field": _("Nothing was changed: something in the form is missing or out of range."),
        "player_twice": _("The same player is chosen twice."),
        "too_many_tables": _("A round can have at most {most} tables.", most=MAX_TABLES),
        "too_few": _("A round needs at least two players."),
        "reported": _("That would change a table that has reported. Clear its result first."),
        "table_size": _("A table takes 2 to 8 players."),
        "missing": _("These tables have not reported: {tables}", tables=subject),
        "no_result": _("A round needs at least one table's result."),
        "nobody_new": _("Nobody was added: everyone on that list is entered already."),
        "list": _("Nobody was added. The list cannot be read: {reason}", reason=refused.message),
        "disk_full": _("Nothing was saved: the disk is full. Make room, and try again."),
        "read_only": _("Nothing was saved: the disk is read-only. It may be failing."),
        "moved_on": _("The table had moved on, so that tap did nothing."),
        "real_die": _("Roll the real die, and tap its face."),
        "fight_due": _("This fight needs its result first."),
        "no_turn_to_end": _("End turn is for card games. This campaign's turns end by themselves."),
        "tumbling": _("Wait until the die has landed."),
        "doubled": _("The turn has only just begun."),
        "stopped": _("The table is not running."),
    }


def by_code(refused: Refused) -> dict[Code, str]:
    return {
        Code.NO_MATCH: _("Start a game first."),
        Code.NO_CAMPAIGN: _("No campaign has begun."),
        Code.MATCH_OVER: _("The game is over."),
        Code.TURN_TABLE_FIRST: _("Turn the table first."),
        Code.SEAT_NOT_IN_PLAY: _("That player is out."),
        Code.NOT_EXPECTED: _("The campaign waits for something else."),
        Code.NOTHING_TO_UNDO: _("There is nothing to undo."),
        Code.NOTHING_TO_REDO: _("There is nothing to redo."),
        Code.NOT_SAVED: _(
            "Nothing was saved: the disk refused the write. It may be full or failing. ({reason})",
            reason=refused.subject or refused.message,
        ),
    }
