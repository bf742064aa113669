"""What a backup holds besides the journals: house rules, and the fights' matches and ranking.

House rules and `fights.toml` lie wherever the user likes. So a command that is given them leaves
a copy of the first, and the place of the second, in the data folder.
"""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from kaitenban.fights.settings import Matches, change_settings, load_matches
from kaitenban.system.files import RANKING_NAME, rename, replace_file, unused, writing
from kaitenban.system.logs import suppress_and_log
from kaitenban.system.outputs import write_files
from kaitenban.system.problem import Problem
from kaitenban.userfiles.config import fights_file
from kaitenban_ui.language import _

HOUSE_RULES = "house-rules"
ROSTER_IN_USE = "roster-in-use"
"""The roster that was brought to an appliance on a stick, in whatever format it came."""
CONFIG_PLACE_NAME = "config-path"

FileName = Annotated[str, Meta(pattern=r"^[^./\\:\x00][^/\\:\x00]*$")]


class UserFiles(Struct, frozen=True):
    """The small files in a backup. The rest of `fights.toml` names a program, so it stays out."""

    house_rules: dict[FileName, bytes] = {}
    ranking: bytes | None = None
    matches: Matches = {}


def remember(data: Path, house_rules: Iterable[Path], config_file: Path | None) -> None:
    """Keep what later backups need of the files that a command was given."""
    for path in house_rules:
        with suppress_and_log("The house rules will not be in a backup", Problem, OSError):
            _keep_copy(data / HOUSE_RULES / path.name, path.read_bytes())
    if config_file:
        with suppress_and_log("The fights' matches will not be in a backup", Problem):
            replace_file(data / CONFIG_PLACE_NAME, os.fsencode(config_file.absolute()))


def _keep_copy(copy: Path, content: bytes) -> None:
    """Write the copy. Other rules of the same name are renamed, and each is kept only once."""
    if _make_room(copy, content, only_missing=False):
        write_files(copy.parent, {copy.name: content})
        for each in copy.parent.glob("earlier-*"):
            if each.name.endswith(f"-{copy.name}") and each.read_bytes() == content:
                each.unlink()


def read_files(data: Path, left_out: list[Problem]) -> UserFiles:
    """A data folder's files. If `fights.toml` cannot be read, why is added to `left_out`."""
    found = (each for each in (data / HOUSE_RULES).glob("*") if each.is_file())
    rules = {each.name: each.read_bytes() for each in found if _is_file_name(each.name)}
    ranking = (data / RANKING_NAME).read_bytes() if (data / RANKING_NAME).is_file() else None
    try:
        matches = load_matches(_fights_file(data))
    except Problem as problem:
        matches = {}
        left_out.append(problem)
    return UserFiles(rules, ranking, matches)


def restore_files(files: UserFiles, data: Path, only_missing: bool) -> Iterator[str]:
    """Put the files in place, with a sentence for each. What they replace is kept beside them."""
    for name, content in files.house_rules.items():
        path = data / HOUSE_RULES / name
        if _make_room(path, content, only_missing):
            write_files(path.parent, {name: content})
            yield _("House rules: {file}. Give it to --rules, or a roster to --roster.", file=path)
    if files.ranking and _make_room(data / RANKING_NAME, files.ranking, only_missing):
        replace_file(data / RANKING_NAME, files.ranking)
        yield _("The fights' ranking: {file}.", file=data / RANKING_NAME)
    if files.matches:
        here = load_matches(path := _fights_file(data))
        matches = files.matches | here if only_missing else here | files.matches
        if matches != here:
            if any(matches[name] != entries for name, entries in here.items()):
                replace_file(_earlier(path), path.read_bytes())
            change_settings(path, matches)
            yield _("Who plays each character in a fight: {file}.", file=path)


def _make_room(path: Path, content: bytes, only_missing: bool) -> bool:
    """Whether to write this file. One that it would replace is first given another name."""
    with writing(path):
        if not path.exists():
            return True
        if only_missing or path.read_bytes() == content:
            return False
        rename(path, _earlier(path))
        return True


def _earlier(path: Path) -> Path:
    name = path.name.replace("{", "{{").replace("}", "}}")
    return unused(path.parent, "earlier-{}-" + name)


def _fights_file(data: Path) -> Path:
    place = data / CONFIG_PLACE_NAME
    return fights_file(Path(os.fsdecode(place.read_bytes())) if place.is_file() else None)


def _is_file_name(name: str) -> bool:
    """Whether any system could write a file of this name, and no other, in a folder."""
    try:
        msgspec.convert(name.encode().decode(), FileName)
    except (msgspec.ValidationError, UnicodeError):
        return False
    return True
