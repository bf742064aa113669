"""What the table's own screen asks of the machine, carried out on a thread."""

import shutil
import tempfile
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from kaitenban.appliance import brought_files, check, replacing, system_settings, update
from kaitenban.appliance.brought_files import Question
from kaitenban.appliance.places import start_into
from kaitenban.appliance.polling import Poller
from kaitenban.appliance.service import Service, outcome_of
from kaitenban.appliance.wifi import TableWifi
from kaitenban.backup.file import back_up
from kaitenban.system.dates import trusted_time
from kaitenban.system.files import unused
from kaitenban.system.http_client import parse_address
from kaitenban.system.outputs import write_files
from kaitenban.system.problem import Problem
from kaitenban.table.build import TableParts
from kaitenban_ui.language import _
from kaitenban_ui.state.appliance import (
    ApplianceState,
    CheckLine,
    LivePins,
    OfferedFile,
    Outcome,
    Purpose,
    Task,
)
from kaitenban_ui.views.machine import appliance_text

SUFFIXES = {"restore": (".sqlite3",), "update": (update.SUFFIX,)}


class Appliance:
    """`ApplianceControls`, for one run of a table. Only its poller's thread touches the stick."""

    def __init__(self, service: Service, table: TableParts) -> None:
        self._service, self._table, self._host = service, table, table.host
        self._places, self._stick = service.places, service.stick
        self._question: tuple[Outcome, Question] | None = None
        self._writes = 0
        self.poller = Poller(self._look)
        self.wifi = TableWifi(lambda wifi: self._show(wifi=wifi))
        state = ApplianceState(
            service.updates.version,
            self._places.first_start.exists(),
            has_own_roster=self._places.roster.exists(),
            outcome=service.message,
        )
        self._host.update(lambda scene: scene._replace(appliance=state))
        self._seen: object = None

    def pins(self) -> LivePins | None:
        reading = self._host.reading
        return LivePins(reading.levels, reading.count, reading.lost) if reading else None

    def on_shown(self) -> None:
        self._service.shown_at = time.monotonic()

    def end_first_start(self) -> None:
        self._show(is_first_start=False)
        self.poller.submit(partial(self._places.first_start.unlink, missing_ok=True))

    def list_files(self, purpose: Purpose) -> None:
        self._request(partial(self._list_files, purpose))

    def examine(self, purpose: Purpose, path: str) -> None:
        self._request(partial(self._examine, purpose, Path(path)))

    def go_ahead(self, question: Outcome) -> None:
        asked, self._question = self._question, None
        if asked and asked[0] == question:
            self._request(partial(self._carry_out, asked[1]))

    def do(self, task: Task) -> None:
        self._request(getattr(self, f"_{task}"))

    def check(self) -> None:
        def look() -> None:
            found = (each for _topic, each in check.findings(self._host, self._places))
            lines = (CheckLine(each.verdict, f"{each.text} {each.fix}".strip()) for each in found)
            self._show(findings=tuple(sorted(lines, key=lambda each: each.verdict)))

        self._show(findings=())
        self.poller.submit(look)

    def set_date(self, when: datetime) -> None:
        def set_it() -> Outcome:
            system_settings.set_date(when)
            return Outcome(_("The date is set, until the table is switched off."))

        self._request(set_it)

    def become_kiosk(self, hub: str | None) -> None:
        def choose() -> Outcome | None:
            if hub is not None and parse_address(hub) is None:
                raise Problem(_("That is not an address."))
            start_into("kiosk", *(("--hub", hub) if hub else ("--lan",)))
            return self._restart(None)

        self._request(choose)

    def _request(self, work: Callable[[], Outcome | None]) -> None:
        """Queue work. One that gives no outcome has asked for a restart."""

        def carry_out() -> None:
            if outcome := outcome_of(work, self._places):
                self._show(outcome=outcome)

        self._show(outcome=None)
        self.poller.submit(carry_out)

    def _list_files(self, purpose: Purpose) -> Outcome:
        suffixes = SUFFIXES.get(purpose, brought_files.SUFFIXES)
        found = self._stick.find(suffixes) if self._stick.is_in else []
        if purpose != "restore":  # the owner's own files come before our exports and reports
            found.sort(key=lambda each: each.is_relative_to(self._stick.folder))
        files = [_offered(each, self._stick.root) for each in found]
        for path, label in replacing.undo_files(self._places) if purpose == "restore" else ():
            files.append(OfferedFile(str(path), label, _date(path)))
        if not files:
            return Outcome(appliance_text.nothing_found(purpose, self._stick.is_in))
        return Outcome("", files=tuple(files), purpose=purpose)

    def _examine(self, purpose: Purpose, path: Path) -> Outcome:
        places, network = self._places, self._table.network
        read: dict[Purpose, Callable[[], Question]] = {
            "restore": partial(replacing.ask_restore, path, places),
            "update": partial(replacing.ask_update, path, places, self._stick),
            "deck": partial(brought_files.deck, path, self._host, places.data),
            "roster": partial(brought_files.roster, path, places.roster),
            "players": partial(brought_files.players, path, network.hub if network else None),
        }
        if path.is_relative_to(self._stick.root):
            with self._stick.in_use():
                if not path.exists():
                    raise Problem(_("That file is no longer on the stick."))
                question = read[purpose]()
        else:
            question = read[purpose]()
        restart = "\n" + _("The screen goes dark for a moment.") if question.restarts else ""
        outcome = Outcome(question.text + restart, action=question.action)
        self._question = outcome, question
        return outcome

    def _carry_out(self, question: Question) -> Outcome | None:
        if question.restarts:
            return self._restart(question.carry_out)
        return Outcome(question.carry_out())

    def _restart(self, while_stopped: Callable[[], str] | None) -> Outcome | None:
        self._service.do_once_stopped(while_stopped)
        self._host.update(lambda scene: scene._replace(power="restart"))
        return None

    def _back_up(self) -> Outcome:
        def write(path: Path) -> None:
            for problem in back_up(self._places.data, path):
                raise problem

        return self._save_backup(write)

    def _save_backup(self, write: Callable[[Path], object]) -> Outcome:
        return self._save(f"backups/kaitenban-{datetime.now():%Y-%m-%d}-{{}}.sqlite3", write)

    def _report(self) -> Outcome:
        from kaitenban.doctor.report_file import write_report

        found, (data, config_file, *_rest) = check.findings(self._host, self._places), self._places
        return self._save("report-{}.txt", lambda at: write_report(at, found, data, config_file))

    def _ring(self) -> Outcome:
        from kaitenban.ring.sheets import ring_pdf

        return self._save("ring-{}.pdf", lambda path: path.write_bytes(ring_pdf()))

    def _usual_roster(self) -> Outcome | None:
        def delete() -> str:
            self._places.roster.unlink(missing_ok=True)
            return _("New campaigns use the usual roster.")

        return self._restart(delete)

    def _firmware(self) -> Outcome | None:
        return self._restart(self._service.install_firmware)

    def _save(self, pattern: str, write: Callable[[Path], object]) -> Outcome:
        """Make a file on the card, and then give it the first free name on the stick."""
        with self._stick.in_use(), tempfile.TemporaryDirectory() as folder:
            write(made := Path(folder, "file"))
            self._stick.write(path := unused(self._stick.folder, pattern), made.read_bytes())
        name = path.relative_to(self._stick.root)
        return Outcome(_("Saved on the stick as {file}. You can pull it out.", file=name))

    def _copy_export(self, folder: Path) -> Outcome:
        if folder.is_file():  # Standings and the club have a Back up too
            return self._save_backup(partial(shutil.copyfile, folder))
        files = {each.name: each.read_bytes() for each in folder.glob("[!.]*")}
        with self._stick.writing(sum(map(len, files.values()))):
            write_files(copy := self._stick.folder / "exports" / folder.name, files)
        name = copy.relative_to(self._stick.root)
        return Outcome(_("Saved on the stick as {file}. You can pull it out.", file=name))

    def _look(self) -> None:
        self._service.follow()
        records = self._host.scene.records
        if self._writes != records.writes and records.written:
            self._writes = records.writes
            self._request(partial(self._copy_export, Path(records.written)))
        seen = {
            "has_stick": self._stick.is_in,
            "stick_trouble": self._service.backups.trouble,
            "knows_the_date": trusted_time() is not None,
        }
        if seen != self._seen:
            self._seen = seen
            self._show(**seen)

    def _show(self, **changes: Any) -> None:
        self._host.update(lambda scene: scene.with_appliance(**changes))


def _offered(path: Path, root: Path) -> OfferedFile:
    """A file on the stick, with its folder, since two may have one name."""
    *folders, name = (
        part.encode(errors="replace").decode() for part in path.relative_to(root).parts
    )
    return OfferedFile(str(path), name, f"{_date(path)}  {'/'.join(folders)}".strip())


def _date(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
