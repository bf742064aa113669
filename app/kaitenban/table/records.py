"""What a table keeps beyond the game in play: the club, past campaigns, exports and backups."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any

from kaitenban.backup.file import back_up
from kaitenban.club import decks, register
from kaitenban.club.index import Stopped
from kaitenban.club.reader import club_of, read_club
from kaitenban.storage.events import all_results, reading
from kaitenban.storage.session import Session
from kaitenban.system.files import event_folder, unused
from kaitenban.system.jobs import Jobs
from kaitenban.system.outputs import claim_files, delete_files, write_files
from kaitenban.system.problem import Problem
from kaitenban_engine.event.state import Event
from kaitenban_ui.controls import seats
from kaitenban_ui.language import _
from kaitenban_ui.state.club import Club, Decision, ForgetPerson
from kaitenban_ui.state.scene import Scene, Table
from kaitenban_ui.views.club.club_csv import csv_files


class Records:
    """Reads and writes a table's records. Each request returns at once, and shows in a scene."""

    def __init__(self, session: Session, data: Path | None, jobs: Jobs, table: Table) -> None:
        """`data` is where exports and backups go."""
        self._session, self._data = session, data
        self._jobs, self._update = jobs, table.update

    def list_campaigns(self) -> None:
        def read(scene: Scene) -> Scene:
            campaigns, dates = self._session.campaigns(), self._session.campaign_dates()
            return _with_records(scene, campaigns=campaigns, campaign_dates=dates)

        self._update(read)

    def export(self, files: Mapping[str, bytes]) -> None:
        self._update(lambda scene: self._export(f"campaign-{scene.campaign_id}", files, scene))

    def back_up(self) -> None:
        self._update(self._back_up)

    def read_club(self) -> None:
        self._with_club(lambda club: self._update(partial(_with_records, club=club)))

    def export_club(self, files: Callable[[Club], Mapping[str, bytes]]) -> None:
        def write(club: Club) -> None:
            self._update(partial(self._export, "club", files(club)))

        self._with_club(write, every_game=True)

    def decide(self, decision: Decision) -> Future[Scene]:
        """Rename, merge or forget people. Set-up's seats follow."""
        return self._update(partial(self._decide, decision))

    def change_decks(self, change: decks.Change) -> Future[Scene]:
        """Keep or delete a plane deck. A refusal is for the sender to show."""
        return self._update(lambda scene: scene._replace(decks=change(self._session.journal)), True)

    def _with_club(self, then: Callable[[Club], object], every_game: bool = False) -> None:
        """Call `then` with the club, once the work before it has been saved."""

        def read(data: Path, stopping: threading.Event) -> None:
            with suppress(Stopped):
                then(read_club(data, every_game, stopping))
                self._jobs.failures.remove("club")

        def ask(scene: Scene) -> Scene:
            if self._data:
                self._jobs.run("club", partial(read, self._data))
            else:
                then(self._club_now(every_game))
            return scene

        self._update(ask)

    def _club_now(self, every_game: bool = False) -> Club:
        if self._data:
            return read_club(self._data, every_game)
        return club_of(self._session.journal, every_game)

    def _decide(self, decision: Decision, scene: Scene) -> Scene:
        """Carry out a decision on the club as it now is, since the screen's may be old."""
        club, session = self._club_now(), self._session
        forgets = isinstance(decision, ForgetPerson)
        entry, events = (session.mark(), self._events()) if forgets else (0, [])
        before = register.Register.of(session.journal)
        changed = register.decide(before, club, decision, entry, events)
        preferences = seats.after_decision(scene.preferences, club, decision)
        session.journal.save_notes({register.NOTE: changed, "preferences": preferences})
        if forgets:
            self._update(self._export_club_again)
        self.read_club()
        return scene._replace(preferences=preferences)

    def _events(self) -> list[Event]:
        with reading(event_folder(self._data)) if self._data else nullcontext() as hub:
            return [each.event for each in all_results(self._session.journal, hub)]

    def _export_club_again(self, scene: Scene) -> Scene:
        """Replace the club's exported files, which would keep the name of someone forgotten."""
        if self._data and (folder := self._data / "exports" / "club").is_dir():
            claim_files(folder)
            delete_files(folder)
            files = csv_files(self._club_now(every_game=True))
            edited = [name for name in files if (folder / name).exists()]
            write_files(folder, {name: files[name] for name in files if name not in edited})
            if edited:
                problem = _(
                    "Forgotten. Delete {files} yourself: it was edited, and may have the name.",
                    files=", ".join(f"exports/club/{name}" for name in edited),
                )
                raise Problem(problem)
        return scene

    def _export(self, name: str, files: Mapping[str, bytes], scene: Scene) -> Scene:
        if self._data is None:
            return scene
        folder = self._data / "exports" / name
        claim_files(folder)
        write_files(folder, files)
        return _written(scene, folder)

    def _back_up(self, scene: Scene) -> Scene:
        if self._data is None:
            return scene
        path = unused(self._data / "backups", "kaitenban-{}.sqlite3")
        for problem in back_up(self._data, path):
            raise problem
        return _written(scene, path)


def _written(scene: Scene, path: Path) -> Scene:
    return _with_records(scene, written=str(path.absolute()), writes=scene.records.writes + 1)


def _with_records(scene: Scene, **changes: Any) -> Scene:
    return scene._replace(records=scene.records._replace(**changes))
