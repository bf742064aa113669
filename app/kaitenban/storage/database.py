"""Opening the data folder: one writer, one format, and never a reset."""

import re
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from kaitenban.system.files import MEMBERSHIP_NAME, automatic_backups, event_folder, rename, unused
from kaitenban.system.problem import Problem
from kaitenban_engine.refusal import Refusal
from kaitenban_ui.language import _

IN_BROWSER = sys.platform == "emscripten"
FILE_NAME = "kaitenban.sqlite3"
NEXT_NAME = "next.sqlite3"
SECRET_NAME = "secret"
NEXT_SECRET_NAME = "next.secret"
FORMAT_VERSION = 3
"""Every write raises a file to it, so that an older release asks for an upgrade."""
APPLICATION_ID = 0x4B54424E  # "KTBN"
NOT_DAMAGE = ("BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "NOMEM", "PERM", "READONLY")

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE states (id INTEGER PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE entries (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, body BLOB NOT NULL);
CREATE INDEX entries_by_kind ON entries (kind, id);
CREATE TABLE notes (name TEXT PRIMARY KEY, body BLOB NOT NULL);
"""


class InUse(Problem):
    """Another program is writing to the data folder."""


class TooNew(Problem):
    """A database of a later format than this version knows."""


class Damaged(Problem):
    """A database that cannot be read. It is left as it is."""

    def __init__(self, path: Path | str, cause: object) -> None:
        self.folder, self.cause = Path(path).parent, str(cause)
        super().__init__(
            f"The saved games in {path} are damaged ({cause}). The file has been kept as it is. "
            "`kaitenban restore`, with the same --data (and --event for an event), sets it aside "
            "and brings back the latest automatic backup."
        )


@contextmanager
def open_database(folder: Path | None) -> Iterator[sqlite3.Connection]:
    """The one writing connection to `folder`; with no folder, to a database in memory."""
    if folder is None:
        with closing(_connect(":memory:")) as connection:
            connection.executescript(SCHEMA)
            yield connection
        return
    with locked(folder):
        path = folder / FILE_NAME
        swap_in(folder)
        has_been = path.with_name(f"{FILE_NAME}-wal").exists() or automatic_backups(folder)
        if not (path.exists() or has_been):
            with open_database(None) as empty:
                copy(empty, path, journal_mode="WAL")
        if not path.exists():
            raise Damaged(path, "the file is missing, though its log or its backups are there")
        check_database(path, every_page=not IN_BROWSER)  # whose store cannot tear a page
        with ExitStack() as stack:
            try:
                connection = stack.enter_context(closing(_connect(path)))
                connection.execute("PRAGMA synchronous = FULL")
            except sqlite3.Error as error:
                raise Problem(f"Cannot open {path}: {error}.") from None
            yield connection


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    if IN_BROWSER:  # there the page's store admits one tab
        folder.mkdir(parents=True, exist_ok=True)
        yield
        return
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(_lock(folder / "writer.lock"))
        except (BlockingIOError, TimeoutError):
            raise InUse(_("Another Kaitenban is already using {folder}.", folder=folder)) from None
        except OSError as error:
            raise Problem(f"Cannot keep games in {folder}: {error.strerror}.") from None
        yield


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    """Hold a lock on the file, or fail at once. Only Windows pays for importing filelock."""
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(path, timeout=0):
            yield
    else:
        import fcntl

        with path.open("ab") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield


@contextmanager
def read_database(path: Path) -> Iterator[sqlite3.Connection]:
    """A copy in memory. It takes no lock, so a game may be going on meanwhile."""
    if not path.is_file():
        has_events = path.name == FILE_NAME and event_folder(path.parent).is_dir()
        hint = " For an event's, add --event." if has_events else ""
        raise Problem(f"There are no saved games at {path}.{hint}")
    check_database(path)
    with closing(_connect(":memory:")) as in_memory:
        try:
            with closing(read_only(path)) as original:
                original.backup(in_memory)
        except sqlite3.Error as error:
            raise Problem(f"Cannot read {path}: {error}.") from None
        yield in_memory


def read_only(path: Path) -> sqlite3.Connection:
    # SQLite takes no host in a URI, so a Windows share goes in the path.
    uri = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())
    return sqlite3.connect(f"{uri}?mode=ro", uri=True)


def _connect(path: Path | str) -> sqlite3.Connection:
    # Opened by the main thread, then used only by the thread that owns the game.
    return sqlite3.connect(path, check_same_thread=False)


def copy(
    source: sqlite3.Connection,
    path: Path,
    journal_mode: str = "DELETE",
    add: Callable[[sqlite3.Connection], None] | None = None,
    private: bool = False,
) -> None:
    """Copy a database to a file, which appears whole or not at all. `add` may write more to it."""
    draft = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _discard(draft)
        draft.touch(0o600 if private else 0o644)
        with closing(sqlite3.connect(draft)) as target:
            source.backup(target)
            if add:
                add(target)
            if not IN_BROWSER:  # which stores whole files between transactions, and needs no log
                target.execute(f"PRAGMA journal_mode = {journal_mode}")
        rename(draft, path)
    except (OSError, sqlite3.Error, Refusal) as error:
        with suppress(OSError):
            _discard(draft)
        raise Problem(f"Cannot write {path}: {error}.") from None


def _discard(draft: Path) -> None:
    for ending in ("", "-journal", "-wal", "-shm"):
        draft.with_name(draft.name + ending).unlink(missing_ok=True)


def swap_in(folder: Path) -> Path | None:
    """Put the folder's next database and secret in place, if any. Returns where the old ones went.

    A power cut may stop this at any step; the next opening goes on from there.
    """
    if not (folder / NEXT_NAME).exists():
        return None
    gathering, aside = folder / "set-aside.part", None
    try:
        # A hub would take an older journal's messages for late ones, until the table joins again.
        for file in [*sorted(folder.glob(f"{FILE_NAME}*")), *folder.glob(MEMBERSHIP_NAME)]:
            gathering.mkdir(exist_ok=True)
            rename(file, gathering / file.name)
        if (folder / NEXT_SECRET_NAME).exists():
            if (folder / SECRET_NAME).exists():
                gathering.mkdir(exist_ok=True)
                rename(folder / SECRET_NAME, gathering / SECRET_NAME)
            rename(folder / NEXT_SECRET_NAME, folder / SECRET_NAME)
        if gathering.exists():
            rename(gathering, aside := unused(folder, "set-aside-{}"))
        rename(folder / NEXT_NAME, folder / FILE_NAME)
    except OSError as error:
        outcome = "The next start will finish it."
        if (folder / FILE_NAME).exists():
            with suppress(OSError):
                (folder / NEXT_NAME).unlink()
                outcome = "Nothing was changed."
        raise Problem(
            f"Cannot replace the games in {folder}: {error.strerror}. {outcome}"
        ) from None
    return aside


def check_database(path: Path, every_page: bool = True) -> None:
    """Look read-only, since closing a writing connection would rewrite a damaged file."""
    if path.stat().st_size == 0:  # SQLite would take it for new, and delete its write-ahead log
        raise Damaged(path, "the file is empty")
    try:
        with closing(read_only(path)) as reader:
            check = "quick_check(1)" if every_page else "quick_check(notes)"
            application, version, verdict = (
                reader.execute(f"PRAGMA {pragma}").fetchone()[0]
                for pragma in ("application_id", "user_version", check)
            )
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.split("_")[1] in NOT_DAMAGE:
            raise Problem(f"Cannot open {path}: {error}.") from None
        raise Damaged(path, error) from None
    except UnicodeDecodeError:
        raise Damaged(path, "its schema cannot be read") from None
    if application != APPLICATION_ID:
        raise Damaged(path, "it is not a Kaitenban database")
    if version > FORMAT_VERSION:
        raise TooNew(f"{path} was saved by a newer Kaitenban (format {version}). Please upgrade.")
    if verdict != "ok":
        raise Damaged(path, " ".join(verdict.split()))
