"""`kaitenban play`: one JSON command a line in, one JSON answer a line out."""

import codecs
from collections.abc import Iterator
from typing import BinaryIO

import msgspec

from kaitenban.scripting.answers import Json, answer
from kaitenban.storage.session import Session
from kaitenban_engine import commands as do
from kaitenban_engine.refusal import BadCommand, Refusal

MAX_LINE_BYTES = 1024 * 1024
MAX_MESSAGE_LENGTH = 400

_decoder: msgspec.json.Decoder[do.Command] = msgspec.json.Decoder(do.Command)


def play(session: Session, source: BinaryIO, out: BinaryIO) -> None:
    for line in _lines(source):
        out.write(msgspec.json.encode(respond(session, line)) + b"\n")
        out.flush()


def respond(session: Session, line: bytes) -> Json:
    try:
        command = _parse(line)
        session.carry_out(command)
        return answer(session, command)
    except Refusal as refusal:
        return {"ok": False, "error": refusal.code, "message": str(refusal)[:MAX_MESSAGE_LENGTH]}


def _parse(line: bytes) -> do.Command:
    if len(line) > MAX_LINE_BYTES:
        raise BadCommand("The line is over the limit of 1 MiB.")
    try:
        return _decoder.decode(line.decode().strip())
    except UnicodeDecodeError:
        raise BadCommand("The line is not UTF-8 text. Save the script as UTF-8.") from None
    except msgspec.ValidationError as error:
        raise BadCommand(f"Not a valid command: {error}.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadCommand(f"The line is not one JSON object: {error}.") from None


def _lines(source: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank. Only the start of an overlong one is kept in memory."""
    while line := source.readline(MAX_LINE_BYTES + len(b"\r\n")):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = source.readline(MAX_LINE_BYTES)
        line = line.rstrip(b"\r\n")
        if len(line) > MAX_LINE_BYTES:
            yield line
        elif line.decode("utf-8-sig", "replace").strip():
            yield line.removeprefix(codecs.BOM_UTF8)
