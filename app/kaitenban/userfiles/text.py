"""Reading a file that someone has brought: its bytes, their text, and the error if either fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kaitenban.system.problem import Problem
from kaitenban_ui.language import _

ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]
MIB = 1024 * 1024
MAX_MESS = 2  # at the library's 0.2, Shift JIS with Ｗ, ① or ﾊﾟﾜｰ in it is taken for noise
NO_LANGUAGE = 1.1  # no score reaches it: English names would else vote for Windows-1252


class Unreadable(Problem):
    """A user's file cannot be read. It says why in the reader's language, with the file and row."""

    def __init__(self, reason: str, row: int | None = None) -> None:
        super().__init__(reason, row)
        self.reason, self.row = reason, row
        self.path: Path | None = None

    def __str__(self) -> str:
        text = _("row {n}: {problem}", n=self.row, problem=self.reason) if self.row else self.reason
        if self.path is None:
            return text
        return _(
            "{file}: {problem}. The file was not used.", file=self.path, problem=text.rstrip(".。")
        )


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """An `Unreadable` that is raised inside this block names the file."""
    try:
        yield
    except Unreadable as error:
        error.path = path
        raise


def read(path: Path, limit: int) -> bytes:
    """The file's content. No more than `limit` bytes are read, however large it is."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        reason = _("Cannot read {file}: {reason}.", file=path, reason=error.strerror)
        raise Unreadable(reason) from None
    with naming(path):
        check_size(data, limit)
    return data


def check_size(content: bytes | str, limit: int) -> None:
    if len(content) > limit:
        size = f"{limit // 10**6} MB" if limit % MIB else f"{limit // MIB} MiB"
        raise Unreadable(_("it is over the limit of {size}", size=size))


def decode(data: bytes, encodings: list[str] = ENCODINGS, mess: float = MAX_MESS) -> str:
    """The text, whichever editor or spreadsheet saved it. `mess` is how unlike prose it may be."""
    from charset_normalizer import from_bytes  # a table with no files of its own never needs it

    found = from_bytes(data, cp_isolation=encodings, threshold=mess, language_threshold=NO_LANGUAGE)
    if (best := found.best()) is None:
        raise Unreadable(
            _("this is not text in UTF-8, Shift JIS or UTF-16 with a BOM; save it as UTF-8")
        )
    return str(best)


def encode(text: str) -> bytes:
    """For a file that `decode` will read again: with a byte order mark, nothing is guessed."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
