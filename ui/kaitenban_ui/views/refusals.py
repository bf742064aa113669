"""Why a form was refused, in the reader's language."""

from kaitenban_engine.refusal import Code, Refusal
from kaitenban_ui.language import _


def explain(refusal: Refusal) -> str:
    if refusal.code == Code.NOT_SAVED:
        return _not_saved(refusal)
    subject = refusal.subject
    return {
        "stale": _("Nothing was changed: this page was out of date. Check it, and try again."),
        "organiser": _("Only the organiser can change this result now."),
        "places": _("Give every player a place."),
        "twins": _("Two players would be called {name}. Add a letter to one.", name=subject),
        "long_name": _("The name that begins {name} is over 40 characters.", name=subject),
        "control_in_name": _("A name cannot have control characters."),
        "empty_name": _("A name cannot be empty."),
        "running": _("The table is running. Use the code in its menu, under Phones and events."),
        "not_open": _("No round is open."),
        "over": _("Every round has been played."),
        "seated": _("Round {n} has been seated already.", n=subject),
        "too_few": _("A round needs at least two players."),
        "reported": _("That would change a table that has reported. Clear its result first."),
        "table_size": _("A table takes 2 to 8 players."),
        "missing": _("These tables have not reported: {tables}", tables=subject),
        "no_result": _("A round needs at least one table's result."),
        "nobody_new": _("Nobody was added: everyone on that list is entered already."),
        "list": _("Nobody was added. The list cannot be read: {reason}", reason=refusal),
    }.get(refusal.cause) or _("That cannot be done: {reason}", reason=refusal)


def _not_saved(refusal: Refusal) -> str:
    return {
        "disk_full": _("Nothing was saved: the disk is full. Make room, and try again."),
        "read_only": _("Nothing was saved: the disk is read-only. It may be failing."),
    }.get(refusal.cause) or _(
        "Nothing was saved: the disk refused the write. It may be full or failing. ({reason})",
        reason=refusal.subject or refusal,
    )
