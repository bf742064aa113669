"""What the screens and the command line say about the fighting game."""

from kaitenban_ui.language import _, ngettext
from kaitenban_ui.state.fighting_game import Failure, FightingGame, Limit, Proposal


def status(game: FightingGame) -> str:
    if game.status == "none":
        return _("To play fights in Ikemen GO or MUGEN, run: kaitenban fights use FOLDER")
    if game.status == "reading":
        return _("Reading the fighting game…")
    if game.status == "unusable":
        return game.problem or ""
    return ngettext(
        "{version}, with {n} character",
        "{version}, with {n} characters",
        len(game.characters),
        version=_("An unknown version") if game.version == "unknown" else game.version,
    )


def limit(which: Limit) -> str:
    return {
        "attack": _("This version cannot set ATK or DEF, so Life makes up for them."),
        "clock": _("This version cannot set a siege's clock. Keep time, and enter the result."),
        "tag": _("This version has no tag mode, so a pair fights side by side."),
        "result": _("This version reports no result. Watch the fight, and enter it."),
    }[which]


def failure(failed: Failure) -> str:
    subject = failed.subject
    if failed.cause == "unmatched" and not subject:
        return _("Nameless fighters are not matched to anyone in the fighting game.")
    return {
        "unmatched": _("{name} is not matched to anyone in the fighting game.", name=subject),
        "missing_character": _("The files of {name} are missing or damaged.", name=subject),
        "cannot_start": _("The fighting game could not start: {reason}", reason=subject),
        "crashed": _("The fighting game crashed (status {status}).", status=subject),
        "error": _("The fighting game stopped at an error: {reason}", reason=subject),
        "no_log": _("The fighting game ended with no result. Was Esc pressed?"),
        "bad_log": _("The fighting game's result is cut short or cannot be read."),
        "unfinished": _("The fighting game was closed before the fight ended."),
        "hung": _("The fight went past the time limit, and was stopped."),
        "cancelled": _("The fight was cancelled."),
        "not_reported": _("This version cannot report this fight's result."),
    }[failed.cause]


def proposal(proposed: Proposal) -> str:
    """A character's record and its proposed rank, such as "12/20 wins: B → B+"."""
    if proposed.failure:
        return failure(proposed.failure)
    record = _("{wins}/{fights} wins", wins=proposed.wins, fights=proposed.fights)
    return f"{record}: {proposed.character.rank} → {proposed.rank}" if proposed.rank else record


def how_to_use(path: str) -> str:
    return _("Saved {file}. To use it, start with --roster and that file.", file=path)
