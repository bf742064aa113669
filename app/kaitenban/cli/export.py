"""`kaitenban export`: a campaign's tables as CSV and its board and champion as PNG."""

from pathlib import Path

from kaitenban.storage.database import FILE_NAME, read_database
from kaitenban.storage.journal import Journal
from kaitenban.storage.session import Session
from kaitenban.system.outputs import delete_files, write_files
from kaitenban.system.problem import Problem
from kaitenban.userfiles.rulebook import load_rulebook
from kaitenban_engine import commands as do
from kaitenban_engine.refusal import Refusal
from kaitenban_ui.language import Language, language, system_language
from kaitenban_ui.screens.pictures.png import draw_png
from kaitenban_ui.screens.pictures.poster import picture_files
from kaitenban_ui.state.preferences import Preferences
from kaitenban_ui.views.sugoroku.csv_export import csv_files

# Not every export has these, so one left by an earlier export would pass for this one's.
OPTIONAL_FILES = {"standings.csv", "ledger.csv", "results.csv", "board.png", "champion.png"}


def export(data: Path, folder: Path, campaign_id: int | None, chosen: Language | None) -> None:
    with read_database(data / FILE_NAME) as connection:
        session = Session(Journal(connection), load_rulebook())
        try:
            session.carry_out(do.Query() if campaign_id is None else do.Resume(campaign_id))
        except Refusal as refusal:
            raise Problem(str(refusal)) from None
        date = session.journal.match_date()
        preferences = session.journal.note("preferences", Preferences) or Preferences()
    campaign = session.game.campaign
    if campaign is None:
        raise Problem(f"There is no campaign in {data}.")
    language.set(chosen or preferences.language or system_language())
    write_files(folder, tables := csv_files(campaign, session.game.event))
    delete_files(folder, OPTIONAL_FILES - tables.keys())
    if session.game.sugoroku is None:
        return
    by_person = session.game.event is None
    write_files(folder, picture_files(draw_png, campaign, date, by_person))
