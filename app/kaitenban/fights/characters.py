"""The fighting game's characters: from `select.def` to each one's `.def`, and on to its Life."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, cast

from kaitenban.fights.def_files import as_text, decode, find, number, read, section, value
from kaitenban.fights.installation import Installation
from kaitenban.system.problem import Problem
from kaitenban.userfiles.roster import MAX_CHARACTERS
from kaitenban.userfiles.text import Unreadable
from kaitenban_engine.names import MAX_NAME_LENGTH, is_control, same_name
from kaitenban_ui.language import _
from kaitenban_ui.state.fighting_game import Installed

USUAL_LIFE, USUAL_POWER = 1000, 3000
MUGEN_1_1_NAME_BYTES = 63
_NOT_A_CHARACTER = re.compile(r"(randomselect|dummyslot|skipslot|slot\s*=\s*\{|\}|)", re.IGNORECASE)
# What people write to leave a gap in the select screen's grid.
_SPACER = re.compile(
    r"empty|blank|null|none|dummy|space|x|空白?|[\W_]+|[-=*#~]{2}.*", re.IGNORECASE
)
_ZIPPED = re.compile(r"(.+\.zip)(?::(.+))?", re.IGNORECASE)
# zipfile raises RuntimeError for a password, and its subclass for an unknown compression.
_DAMAGE = (Problem, OSError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class Unusable(Exception):
    """A character whose files are missing or damaged, or which this version cannot be given."""


class Listed(NamedTuple):
    """A character of `select.def`, with every name that it goes by."""

    installed: Installed
    english: str
    other_names: tuple[str, ...]


class Loaded(NamedTuple):
    """What a fight needs to know of a character."""

    argument: str
    life: int
    power: int


def read_characters(
    installation: Installation, stopped: Callable[[], bool] = lambda: False
) -> tuple[list[Listed], list[str]]:
    """The usable characters, each with a name of its own; and the entries that are not usable."""
    lines = section(read(installation.select), "characters")
    written = map(_entry, lines)
    entries = [each for each in dict.fromkeys(written) if not _NOT_A_CHARACTER.fullmatch(each)]
    if len(entries) > MAX_CHARACTERS:
        reason = _("that is over the limit of {most:,} characters", most=MAX_CHARACTERS)
        raise Problem(f"{installation.select}: {reason}.")
    found: dict[str, Listed] = {}
    skipped = []
    for entry in entries:
        if stopped():
            break
        try:
            with _definition(installation, entry) as (file, _argument):
                _constants(installation, file)
                found.setdefault(str(file), _listing(entry, file))
        except Unusable:
            if not _SPACER.fullmatch(entry):
                skipped.append(_as_name(entry, 200))
    if not found:
        raise Problem(_("{file} lists no character that can be used.", file=installation.select))
    return list(_tell_apart(list(found.values()))), skipped


def _entry(line: bytes) -> str:
    """The entry on a line of `select.def`. One that is not text is given by its bytes."""
    written = line.partition(b",")[0]  # no Shift JIS character holds a comma's byte
    try:
        return decode(written).replace("\\", "/")
    except Unreadable:
        return repr(written)[2:-1]


def load(installation: Installation, entry: str) -> Loaded:
    """Read a character afresh, since Ikemen GO 1.0 puts in a dummy for one that is missing."""
    with _definition(installation, entry) as (file, argument):
        data = read(_constants(installation, file))
    life = number(data, "data", "life", USUAL_LIFE)
    return Loaded(argument, life, number(data, "data", "power", USUAL_POWER))


def _constants(installation: Installation, file: Path | zipfile.Path) -> Path:
    """The `.cns` that a `.def` names. A stage or a storyboard has none."""
    name, folder = value(read(file), "files", "cns"), installation.folder
    if found := find(name, cast(Path, file.parent)) or find(name, folder, folder / "data"):
        return found
    raise Unusable(name)


@contextmanager
def _definition(
    installation: Installation, entry: str
) -> Iterator[tuple[Path | zipfile.Path, str]]:
    """An entry's `.def`, and how the command line names it."""
    chars, zipped = installation.folder / "chars", _ZIPPED.fullmatch(entry)
    name = zipped[1] if zipped else _def_name(entry)
    places = [chars] if installation.is_mugen else [installation.folder, chars]
    file = find(name, *places)
    if file is None or (zipped and not _takes_zip(installation, zipped[2])):
        raise Unusable(entry)
    try:
        argument = _argument(installation, entry, file)
        if not zipped:
            yield file, argument
            return
        with zipfile.ZipFile(file, metadata_encoding="cp932") as archive:
            root, wanted = zipfile.Path(archive), zipped[2] or f"{_stem(file)}.def"
            if (inside := find(wanted, root) or find(f"{_stem(file)}/{wanted}", root)) is None:
                raise Unusable(entry)
            yield inside, argument
    except _DAMAGE:
        raise Unusable(entry) from None


def _stem(file: Path | zipfile.Path) -> str:
    return as_text(file.stem) if isinstance(file, Path) else file.stem


def _def_name(entry: str) -> str:
    if entry.lower().endswith(".def"):
        return entry
    return f"{entry}.def" if "/" in entry else f"{entry}/{entry}.def"


def _takes_zip(installation: Installation, named_def: str | None) -> bool:
    return installation.is_mugen or (installation.version == "Ikemen GO 1.0" and not named_def)


def _argument(installation: Installation, entry: str, file: Path) -> str:
    """How the command line names a character: never with a leading hyphen, as an option is."""
    if installation.is_mugen:
        argument = (
            entry if entry[0] != "-" else "./" + (entry if "." in entry else _def_name(entry))
        )
        too_long = len(argument.encode("cp932", "replace")) > MUGEN_1_1_NAME_BYTES
        if too_long and installation.version != "MUGEN 1.0":
            raise Unusable(entry)
        return argument
    inside = file.is_relative_to(installation.folder)
    argument = (file.relative_to(installation.folder) if inside else file).as_posix()
    return f"./{argument}" if argument[0] == "-" else argument


def _listing(entry: str, file: Path | zipfile.Path) -> Listed:
    data = read(file)
    keys = [(part, key) for part in ("ja.info", "info") for key in ("displayname", "name")]
    names = [_as_name(value(data, part, key)) for part, key in keys]
    names.append(_as_name(_stem(file)) or "?")
    name, english = next(filter(None, names)), next(filter(None, names[2:]))
    installed = Installed(entry, name, _as_name(value(data, "info", "author")))
    return Listed(installed, english if english != name else "", tuple(filter(None, names)))


def _as_name(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    """As much of the text as a screen can show as a name."""
    plain = "".join(" " if is_control(each) else each for each in text)
    plain = " ".join(plain.split())[:longest].strip()
    return plain if same_name(plain) else ""


def _tell_apart(listed: list[Listed]) -> Iterator[Listed]:
    """Put each namesake's entry after its name, so that their order does not decide a match."""
    counts = Counter(same_name(each.installed.name) for each in listed)
    for each in listed:
        entry, name, author = each.installed.entry, each.installed.name, each.installed.author
        if counts[same_name(name)] > 1:
            suffix = f" ({_as_name(entry.removesuffix('.def')[-20:])})"
            name = name[: MAX_NAME_LENGTH - len(suffix)] + suffix
            each = each._replace(english="")
        yield each._replace(installed=Installed(entry, name, author))
