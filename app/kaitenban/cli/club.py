"""`kaitenban club`: the club's records as CSV files."""

from pathlib import Path

from kaitenban.club.reader import read_club
from kaitenban.storage.database import FILE_NAME
from kaitenban.storage.events import reading
from kaitenban.system.files import event_folder, write_files
from kaitenban.system.problem import Problem
from kaitenban_ui.language import Language, language, system_language
from kaitenban_ui.state.preferences import Preferences
from kaitenban_ui.views.club_csv import csv_files


def export_club(data: Path, folder: Path, chosen: Language | None) -> None:
    if not any((each / FILE_NAME).is_file() for each in (data, event_folder(data))):
        raise Problem(f"There are no saved games in {data}.")
    with reading(data) as journal:
        preferences = (
            journal.note("preferences", Preferences) if journal else None
        ) or Preferences()
    language.set(chosen or preferences.language or system_language())
    write_files(folder, csv_files(read_club(data, every_game=True)))
