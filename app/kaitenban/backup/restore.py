"""Putting a backup in place of what a data folder holds, and saying what that changes."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from kaitenban.backup.file import Backup, read_backup
from kaitenban.backup.user_files import restore_files
from kaitenban.club import decks
from kaitenban.club.reader import finished_games
from kaitenban.club.register import Register
from kaitenban.storage.database import (
    FILE_NAME,
    NEXT_NAME,
    NEXT_SECRET_NAME,
    Damaged,
    copy,
    locked,
    open_database,
    read_database,
    swap_in,
)
from kaitenban.storage.events import (
    CARRIED_NOTE,
    CarriedResults,
    all_results,
    carried_results,
    fullest,
    hub_results,
)
from kaitenban.storage.journal import Journal
from kaitenban.system.files import automatic_backups, event_folder, rename, replace_file, unused
from kaitenban.system.logs import suppress_and_log
from kaitenban.system.problem import Problem
from kaitenban_ui.language import _, ngettext


class Journals(NamedTuple):
    """A table's journal and its hub's. Either may be missing."""

    table: Journal | None
    hub: Journal | None


def restore(path: Path, data: Path, only: Path | None = None) -> list[str]:
    """Restore a backup of any format, and return the sentences that say what that did.

    With `only`, the table's folder or the hub's, nothing else that is there is replaced.
    """
    try:
        with read_backup(path) as backup:
            return _restore(backup, data, only)
    except Damaged as damage:
        raise Problem(f"{path} is damaged ({damage.cause}). Nothing was changed.") from None


def start_afresh(folder: Path) -> Path | None:
    """Give a table's folder, or a hub's, an empty journal. Returns where the old one went."""
    with open_database(None) as empty, locked(folder):
        _prepare(folder, Journal(empty), None)
        # They may be all that is left of the old games, so the new ones' must not push them out.
        for _number, path in automatic_backups(folder):
            rename(path, unused(path.parent, "earlier-{}.sqlite3"))
        return swap_in(folder)


def _restore(backup: Backup, data: Path, only: Path | None) -> list[str]:
    hub_folder = event_folder(data)
    held = {data: backup.table, hub_folder: backup.hub}
    if backup.is_for_events and backup.hub:
        only = hub_folder
    elif only and held[only] is None:
        if backup.is_whole and only == hub_folder and not _is_blank(data):
            raise Problem(_("This backup has no events. To restore the rest, leave out --event."))
        only = None
    chosen = {
        folder: journal
        for folder, journal in held.items()
        if journal and (only in (None, folder) or _is_blank(folder))
    }
    with ExitStack() as stack:
        for folder in chosen:
            stack.enter_context(locked(folder))
            swap_in(folder)
        was = Journals(*(stack.enter_context(_read_if_whole(folder)) for folder in held))
        now = Journals(chosen.get(data, was.table), chosen.get(hub_folder, was.hub))
        damaged = {each for each, old in zip(held, was, strict=True) if old is None}
        losses = [_("What was there is damaged, so the newer games cannot be counted.")]
        if not any((each / FILE_NAME).exists() for each in damaged & {*chosen}):
            with suppress_and_log("The present games cannot be counted", Problem):
                losses = [*_compare(was, now, keeps_results=only == hub_folder)]
        said = [*_swap(chosen, backup.secret, data), *losses]
    try:
        said.extend(restore_files(backup.files, data, only_missing=only is not None))
    except Problem as problem:
        raise Problem("\n".join([*said, str(problem)])) from None
    return said


def _is_blank(folder: Path) -> bool:
    """Whether nothing has been played or kept there, as when the program has only been opened."""
    with _read_if_whole(folder) as journal:
        if journal is None:
            return not (folder / FILE_NAME).exists()
        return not (journal.actions() or decks.kept(journal) or Register.of(journal) != Register())


def _swap(chosen: dict[Path, Journal], secret: bytes | None, data: Path) -> Iterator[str]:
    """Put each journal in its folder. All are written first, so that a full disk changes none."""
    try:
        for folder, journal in chosen.items():
            _prepare(folder, journal, None if folder == data else secret)
        for folder in chosen:
            what = _("The table's games, club and decks") if folder == data else _("The events")
            if aside := swap_in(folder):
                yield _("{what}: replaced. What was there is in {folder}.", what=what, folder=aside)
            else:
                yield _("{what}: added.", what=what)
    except Problem:
        for folder in chosen:
            if (folder / FILE_NAME).exists():  # else it is half done, and the next start ends it
                with suppress(OSError):
                    (folder / NEXT_NAME).unlink()
        raise


def _prepare(folder: Path, journal: Journal, secret: bytes | None) -> None:
    """Write what `swap_in` will put in place. The journal comes last, as the sign that it may."""
    swap_in(folder)
    (folder / NEXT_SECRET_NAME).unlink(missing_ok=True)
    if secret:
        replace_file(folder / NEXT_SECRET_NAME, secret, private=True)
    copy(journal.connection, folder / NEXT_NAME, journal_mode="WAL")


@contextmanager
def _read_if_whole(folder: Path) -> Iterator[Journal | None]:
    with ExitStack() as stack:
        found = None
        with suppress_and_log("The present games cannot be read", Problem):
            if (folder / FILE_NAME).exists():
                journal = Journal(stack.enter_context(read_database(folder / FILE_NAME)))
                journal.verify()
                found = journal
        yield found


def _games(journals: Journals) -> Counter[object]:
    """The finished games, by what a rename or a correction leaves as it is."""
    return Counter((game.slot, game.date, len(game.seats)) for game in finished_games(*journals))


def _corrections(was: Journals, now: Journals) -> int:
    """How many games are in both, with other places."""
    old, new = (
        {
            (game.slot, game.date): [seat.place for seat in game.seats]
            for game in finished_games(*each)
        }
        for each in (was, now)
    )
    return sum(old[game] != new[game] for game in old.keys() & new.keys())


def _compare(was: Journals, now: Journals, keeps_results: bool) -> Iterator[str]:
    """Say what the restored journals lack. With `keeps_results`, the hub's is given those."""
    newer = _games(was) - _games(now)
    if n := newer.total():
        yield ngettext(
            "{n} game is newer than the backup.", "{n} games are newer than the backup.", n
        )
    if keeps_results and now.hub:
        _carry_later_results(was.hub, now.hub)
        if newer and (n := (newer & _games(now)).total()):
            yield ngettext(
                "The club keeps {n} later result.", "The club keeps {n} later results.", n
            )
    if n := _corrections(was, now):
        yield ngettext(
            "{n} result was corrected after the backup. Correct it again.",
            "{n} results were corrected after the backup. Correct them again.",
            n,
        )
    pairs = ((old, new) for old, new in zip(was, now, strict=True) if old and new)
    if n := sum(len(old.actions() - new.actions()) for old, new in pairs):
        yield ngettext("{n} later action is set aside.", "{n} later actions are set aside.", n)
    restored, forgotten = (Register.of(each.table).forgotten for each in (now, was))
    if any(restored.get(each) != entry for each, entry in forgotten.items()):
        yield _("Whoever was forgotten after the backup is in the club again.")


def _carry_later_results(was: Journal | None, hub: Journal) -> None:
    """Keep the results that an older backup of the events lacks, so that the club loses none."""
    restored = {each.event.id: each.reported for each in hub_results(hub)}
    known = fullest([*carried_results(hub).values(), *all_results(was)])
    later = {key: each for key, each in known.items() if each.reported - restored.get(key, set())}
    if later:
        hub.save_note(CARRIED_NOTE, CarriedResults(later))
