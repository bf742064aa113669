"""The check of the log: the latest warnings and errors, which the screen's notices refer to."""

from collections.abc import Iterator
from pathlib import Path

from kaitenban.doctor.machine import Finding
from kaitenban.system.log_file import LogEntry, read_entries
from kaitenban_ui.language import _

SHOWN = 5
MAX_LINE = 300


def recent_errors(data: Path) -> Iterator[Finding]:
    """The latest logged errors, as notes and not faults: each may have been mended since."""
    latest: dict[tuple[str, str], LogEntry] = {}
    for entry in read_entries(data):
        if entry.level not in ("DEBUG", "INFO"):
            latest.pop(_gist(entry), None)
            latest[_gist(entry)] = entry
    if not latest:
        yield Finding("ok", _("No error has been logged."))
    for (message, cause), entry in list(latest.items())[-SHOWN:]:
        yield Finding("note", f"{entry.time} {message}", cause, public=f"{entry.time} See below.")


def _gist(entry: LogEntry) -> tuple[str, str]:
    """The message, and the last line of its traceback if it has one."""
    first, *rest = entry.text.splitlines() or [""]
    return first[:MAX_LINE], "".join(rest[-1:])[:MAX_LINE]
