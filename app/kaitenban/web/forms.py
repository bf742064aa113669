"""From a form's fields to a command, and to the mark of what its sender saw."""

from collections.abc import Mapping
from itertools import count, takewhile
from typing import Any

import msgspec
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartParser
from starlette.requests import Request

from kaitenban.userfiles import players
from kaitenban.userfiles.text import Unreadable
from kaitenban.web.server.guard import MAX_UPLOAD_BYTES
from kaitenban_engine import commands as do
from kaitenban_engine.event.state import MAX_PLAYERS
from kaitenban_engine.match.state import MAX_SEATS, MIN_SEATS
from kaitenban_engine.names import check_name
from kaitenban_engine.refusal import BadCommand

Fields = Mapping[str, str]
Sent = do.EventCommand | do.NewEvent | do.Undo | do.Redo

MAX_FIELDS = MAX_PLAYERS + 50  # a preview may have a box for each row

# Starlette would move a large upload to a temporary file, which fails when the disk is full.
MultiPartParser.spool_max_size = MAX_UPLOAD_BYTES


async def read_form(request: Request) -> tuple[Fields, bytes]:
    """The fields, of which a later replaces an earlier, and the file if there is one."""
    async with request.form(max_files=1, max_fields=MAX_FIELDS) as form:
        fields = {name: value for name, value in form.multi_items() if isinstance(value, str)}
        file = form.get("file")
        return fields, await file.read() if isinstance(file, UploadFile) else b""


def posted_from(request: Request) -> str:
    """The URL to go back to after a form that posts to its own page."""
    return f"{request.url.path}?{request.url.query}".rstrip("?")


def command_of(fields: Fields) -> Sent:
    given: dict[str, Any] = {
        name: value.strip()
        for name, value in fields.items()
        if name not in ("token", "clear", "regulars")
        and not name.startswith(("seen", "place-", "seat-"))
    }
    match given.get("do"):
        case "enter":
            given = {"do": "enter", "players": _arrivals(fields)}
        case "player" if given.get("table") == "":
            given["table"] = 0
        case "report":
            given["places"] = None if "clear" in fields else places_of(fields)
        case "add_table" | "table_players":
            given |= _seating(fields)
    try:
        command = msgspec.convert(given, do.Command, strict=False)
    except msgspec.ValidationError as error:
        raise BadCommand(f"{error}.", "bad_field") from None
    if isinstance(command, do.Hear) or not isinstance(command, Sent):
        raise BadCommand("No form sends that.", "bad_field")
    return command


def _arrivals(fields: Fields) -> list[dict[str, str | None]]:
    """One `name`, which is taken as it is typed, or else a list of `names`."""
    chosen = fields.get("faction") or None
    if "name" in fields:
        check_name(name := fields["name"].strip())
        return [{"name": name, "faction": chosen}]
    try:
        typed = players.parse_players(fields.get("names", ""))
    except Unreadable as error:
        raise BadCommand(str(error), "list") from None
    return [{"name": each.name, "faction": each.faction or chosen, "id": each.id} for each in typed]


def places_of(fields: Fields) -> list[str]:
    """The places that a report gives, by seat, as they were sent."""
    places = [*takewhile(bool, (fields.get(f"place-{seat}", "") for seat in count()))]
    if len(places) < MIN_SEATS:
        raise BadCommand("Give every player a place.", "places")
    return places


def _seating(fields: Fields) -> dict[str, list[str]]:
    """A table's `players`, and their `places` if any is given. An empty seat is passed over."""
    seats = [seat for seat in range(MAX_SEATS) if fields.get(f"seat-{seat}")]
    if len(seats) < MIN_SEATS:
        raise BadCommand(f"A table takes {MIN_SEATS} to {MAX_SEATS} players.", "table_size")
    seated = {"players": [fields[f"seat-{seat}"] for seat in seats]}
    places = [fields.get(f"place-{seat}", "") for seat in seats]
    if any(places) and not all(places):
        raise BadCommand("Give every player a place.", "places")
    return seated | {"places": places} if any(places) else seated


def seen_in(fields: Fields) -> str:
    """The form's mark: of its subject, and of any tables that its choices could touch."""
    return f"{fields.get('seen', '')}_{fields.get('seen-tables', '')}"
