"""From a form's fields to a command, and whether its sender saw the present state."""

from collections.abc import Callable, Mapping
from itertools import count, takewhile
from typing import Any

import msgspec
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartParser
from starlette.requests import Request

from kaitenban.userfiles import players
from kaitenban.userfiles.text import Unreadable
from kaitenban.web.guard import MAX_UPLOAD_BYTES
from kaitenban_engine import commands as do
from kaitenban_engine.game import Game
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_ui.web.fingerprints import mark

Fields = Mapping[str, str]

# Starlette would move a large upload to a temporary file, which fails when the disk is full.
MultiPartParser.spool_max_size = MAX_UPLOAD_BYTES


async def read_form(request: Request) -> tuple[Fields, bytes]:
    """The fields, of which a later replaces an earlier, and the file if there is one."""
    async with request.form(max_files=1, max_fields=50) as form:
        fields = {name: value for name, value in form.multi_items() if isinstance(value, str)}
        file = form.get("file")
        return fields, await file.read() if isinstance(file, UploadFile) else b""


def command_of(fields: Fields, file: bytes, game: Game) -> do.EventCommand | do.NewEvent:
    if fields.get("do") == "enter":
        return _enter(fields.get("names", ""), file, game)
    given: dict[str, Any] = {
        name: value.strip()
        for name, value in fields.items()
        if name not in ("token", "seen", "clear") and not name.startswith("place-")
    }
    if given.get("do") == "report":
        places = [*takewhile(bool, (fields.get(f"place-{seat}") for seat in count()))]
        if len(places) < 2 and "clear" not in fields:
            raise BadCommand("Give every player a place.", "places")
        given["places"] = None if "clear" in fields else places
    try:
        command = msgspec.convert(given, do.Command, strict=False)
    except msgspec.ValidationError as error:
        raise BadCommand(f"{error}.") from None
    if isinstance(command, do.Hear) or not isinstance(command, do.EventCommand | do.NewEvent):
        raise BadCommand("No form sends that.")
    return command


def _enter(typed: str, file: bytes, game: Game) -> do.Enter:
    try:
        arrivals = players.parse_players(typed) if typed.strip() or not file else ()
        listed = players.parse_players(file) if file else ()
    except Unreadable as error:
        raise BadCommand(str(error), "list") from None
    arrivals += players.newcomers(game.event, listed) if game.event else listed
    if not arrivals:
        raise Refusal(Code.NOT_EXPECTED, "Everyone on the list is entered already.", "nobody_new")
    return do.Enter(arrivals)


def as_seen(fields: Fields, command: do.Command) -> Callable[[Game], bool]:
    numbers: tuple[int, ...] = ()
    if isinstance(command, do.Report):
        numbers = (command.round, command.table)
    elif isinstance(command, do.EditPlayer):
        numbers = (command.player,)
    return lambda game: fields.get("seen") == mark(game, do.name_of(command), *numbers)
