"""Replacing the games with a backup, or the program with an update. Each backs up first."""

import re
import shutil
from pathlib import Path

from kaitenban.appliance import update
from kaitenban.appliance.brought_files import Question
from kaitenban.appliance.places import Places
from kaitenban.appliance.stick import Stick
from kaitenban.backup.file import back_up, read_backup
from kaitenban.backup.restore import restore
from kaitenban.club.reader import finished_games
from kaitenban.storage.database import FILE_NAME, Damaged, TooNew, check_database
from kaitenban.system.files import event_folder, rename, unused
from kaitenban.system.logs import suppress_and_log
from kaitenban.system.problem import Problem
from kaitenban_ui.language import _

MAX_BACKUP_BYTES = 1_000_000_000
EARLIER_UNDO = "before-restore-{}.sqlite3"


def undo_files(places: Places) -> list[tuple[Path, str]]:
    """The backups that were made before restores and the last update, each with its label."""
    earlier = places.backup_before("restore").parent.glob(EARLIER_UNDO.format("*"))
    found = [
        (places.backup_before("restore"), _("Before the last restore")),
        (places.backup_before("update"), _("Before the last update")),
        *(
            (each, _("Before an earlier restore"))
            for each in sorted(earlier, key=lambda each: -each.stat().st_mtime)
        ),
    ]
    return [(path, label) for path, label in found if path.exists()]


def ask_restore(path: Path, places: Places) -> Question:
    """The backup is copied to the card first, so that the stick may go at any moment after."""

    def carry_out() -> str:
        with suppress_and_log("The present games were not backed up", Problem):
            _back_up_before("restore", places)
        said = restore(chosen, places.data)
        chosen.unlink()
        places.first_start.unlink(missing_ok=True)
        folders = (str(places.data), str(places.config_file.parent))
        losses = (each for each in said if not any(folder in each for folder in folders))
        return "\n".join([_("The backup is restored."), *losses])

    if path.stat().st_size > MAX_BACKUP_BYTES:
        raise Problem(_("That file is damaged, or is not a backup. Nothing was changed."))
    chosen = places.data / "backups" / "chosen.sqlite3"
    chosen.parent.mkdir(exist_ok=True)
    shutil.copyfile(path, chosen)
    try:
        with read_backup(chosen) as backup:
            games = len(finished_games(backup.table, backup.hub))
    except TooNew:
        text = _("{file} is from a newer version. Tap Update first.", file=path.name)
        raise Problem(text) from None
    except Damaged:
        raise Problem(_("That file is damaged, or is not a backup. Nothing was changed.")) from None
    what = _("The backup's games, club and decks replace those on this device. You can undo it.")
    if backup.is_for_events:
        what = _("The backup's events replace those on this device. You can undo it.")
    text = _("Card games in it: {n}", n=games) + "\n" + what
    return Question(text, _("Restore"), carry_out, restarts=True)


def ask_update(path: Path, places: Places, stick: Stick) -> Question:
    def carry_out() -> str:
        _back_up_before("update", places)
        with stick.in_use():
            updates.unpack(path)
        return _("Updated to {version}.", version=version)

    updates, version = update.Updates(places.updates), update.read_manifest(path).version
    text = _(
        "Update from {old} to {new}? The games are backed up first. If the new version does not "
        "start, this one comes back. Leave the stick in.",
        old=updates.version,
        new=version,
    )
    if version == updates.version:
        text = _("You have this version already.") + "\n" + text
    elif [] < _numbers(version) < _numbers(updates.version):
        text = _("This is an older version than yours.") + "\n" + text
    return Question(text, _("Update"), carry_out, restarts=True)


def _numbers(version: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d{1,9}", version)]


def after_failed_update(places: Places) -> str:
    """Bring the games back if the version that failed has left them unreadable to this one."""
    try:
        for folder in (places.data, event_folder(places.data)):
            if (folder / FILE_NAME).exists():
                check_database(folder / FILE_NAME)
    except Problem:
        restore(places.backup_before("update"), places.data)
    update.Updates(places.updates).discard_failed()
    return _("The new version did not start, so the one that you had is back. Nothing was lost.")


def _back_up_before(what: str, places: Places) -> None:
    draft = places.backup_before(what).with_suffix(".part")
    draft.unlink(missing_ok=True)
    for problem in back_up(places.data, draft):
        raise problem
    if what == "restore" and (last := places.backup_before(what)).exists():
        rename(last, unused(last.parent, EARLIER_UNDO))  # people try one backup after another
    rename(draft, places.backup_before(what))
