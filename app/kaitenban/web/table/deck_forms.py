"""From the decks page's forms to a draft. Each form holds the whole draft, so none is kept here."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from starlette.datastructures import UploadFile
from starlette.requests import Request

from kaitenban.userfiles import pictures, planes
from kaitenban.userfiles.deck_draft import CardRow, Draft, as_name, as_text
from kaitenban.userfiles.text import Unreadable
from kaitenban_engine.match.deck import CARDS_IN_PLAY, MAX_CARDS
from kaitenban_ui.language import _
from kaitenban_ui.web.paging import number_in

MAX_FILES = 3 * MAX_CARDS  # people choose a whole folder
MAX_FIELDS = 10 * MAX_CARDS
MAX_WAITING_PICTURES = 2 * MAX_CARDS


class File(NamedTuple):
    """An uploaded file, and the field in which it was chosen."""

    field: str
    name: str
    content: bytes


@dataclass
class Form:
    """What was sent. A field that is missing reads as empty."""

    fields: Mapping[str, str]
    files: list[File]

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")


class WaitingPictures:
    """The latest pictures to be uploaded, in memory until their deck is kept."""

    def __init__(self, kept: Callable[[str], bytes | None]) -> None:
        self._kept = kept
        self.waiting: dict[str, bytes] = {}

    def add(self, prepared: Mapping[str, bytes]) -> None:
        older = [each for each in self.waiting.items() if each[0] not in prepared]
        self.waiting = dict([*older, *prepared.items()][-MAX_WAITING_PICTURES:])

    def get(self, picture_id: str) -> bytes | None:
        return self.waiting.get(picture_id) or self._kept(picture_id)

    def has(self, picture_id: str) -> bool:
        return self.get(picture_id) is not None


async def read_form(request: Request) -> Form:
    async with request.form(max_files=MAX_FILES, max_fields=MAX_FIELDS) as form:
        fields = {name: value for name, value in form.multi_items() if isinstance(value, str)}
        files = [
            File(field, value.filename, await value.read())
            for field, value in form.multi_items()
            if isinstance(value, UploadFile) and value.filename
        ]
    return Form(fields, files)


def read_upload(form: Form, known: WaitingPictures) -> Draft:
    """The deck in an uploaded sheet or in pasted text, or an `Unreadable`."""
    sheet = next((file for file in form.files if file.field == "sheet"), None)
    if sheet and form["pasted"].strip():
        raise Unreadable(_("there is both a file and pasted text; use one at a time"))
    chosen = {
        file.name: partial(bytes, file.content) for file in form.files if file.field == "pictures"
    }
    files = planes.PictureFiles(chosen, known.has)
    name = as_name(form["name"]) or (planes.name_from(sheet.name) if sheet else "")
    draft = planes.parse_deck(sheet.content if sheet else form["pasted"], name, files)
    known.add(files.prepared)
    return draft


def typed(form: Form, known: WaitingPictures) -> Draft:
    """The deck in the editor's fields, without its empty rows and those that are left out."""
    numbers = {number_in(field[5:]) for field in form.fields if field.startswith("name-")} - {0}
    rows = (_row(form, each, known) for each in sorted(numbers) if not form[f"skip-{each}"])
    return Draft(as_name(form["name"]), tuple(row for row in rows if not row.is_empty), form["id"])


def with_empty_rows(draft: Draft) -> Iterator[CardRow]:
    """The editor's rows: the draft's, and room for a game's worth, or for ten more."""
    yield from draft.rows
    after = draft.rows[-1].number + 1 if draft.rows else 1
    in_all = min(max(CARDS_IN_PLAY, len(draft.rows) + 10), MAX_CARDS)
    yield from map(CardRow, range(after, after + in_all - len(draft.rows)))


def _row(form: Form, number: int, known: WaitingPictures) -> CardRow:
    name, text, chaos, kind, picture, removed = (
        form[f"{each}-{number}"] for each in ("name", "text", "chaos", "kind", "picture", "bare")
    )
    row = CardRow(number, as_name(name), as_text(text), as_text(chaos), kind == "phenomenon")
    if picture and not removed:
        row = row._replace(picture=picture if known.has(picture) else None)
    if file := next((each for each in form.files if each.field == f"file-{number}"), None):
        try:
            new = pictures.prepare(file.content)
        except Unreadable as error:
            return row._replace(unread=planes.picture_problem(file.name, error).reason)
        known.add({new.id: new.jpeg})
        return row._replace(picture=new.id)
    if picture and not (removed or row.picture):
        return row._replace(unread=_("its picture is no longer here; choose it again"))
    return row
