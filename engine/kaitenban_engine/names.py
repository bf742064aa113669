"""What a name, or the reason for an adjustment, may be, and when two names are the same."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

from kaitenban_engine.refusal import BadCommand

MAX_NAME_LENGTH = 40
MAX_REASON_LENGTH = 200
# Controls, lone surrogates, and line and paragraph separators.
_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
# These reorder the text around them, so a name could garble the sentence it stands in.
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# These draw nothing, although they are neither spaces nor format characters: fillers, variation
# selectors and the empty Braille pattern.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
_HIRAGANA = {code: code - 0x60 for code in (*range(ord("ァ"), ord("ヶ") + 1), ord("ヽ"), ord("ヾ"))}


def same_name(name: str) -> str:
    """A key that is equal for names that differ only in width, case, spaces or invisibles."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return unicodedata.normalize("NFKC", _visible(folded))


def sort_key(name: str) -> str:
    """A key for sorting and searching: `same_name`, with katakana as hiragana."""
    return same_name(name).translate(_HIRAGANA)


def _visible(text: str) -> str:
    shown = (each for each in text if not each.isspace() and unicodedata.category(each) != "Cf")
    return _BLANKS.sub("", "".join(shown))


def is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in _CONTROL_CATEGORIES or character in _DIRECTION_CONTROLS
    )


def check_name(name: str) -> None:
    """Refuse a name that someone has just given, if it cannot be shown."""
    check_stored_name(name)
    check_visible("name", name)


def check_visible(what: str, text: str) -> None:
    if not _visible(text):
        raise BadCommand(f"A {what} cannot be only invisible characters.", f"empty_{what}")


def check_stored_name(name: str) -> None:
    """Refuse a name that no release has stored. Release 1 stored invisible ones, so they pass."""
    _check("name", name, MAX_NAME_LENGTH)


def check_reason(reason: str) -> None:
    _check("reason", reason, MAX_REASON_LENGTH)


def _check(what: str, text: str, longest: int) -> None:
    if len(text) > longest:
        raise BadCommand(
            f"A {what} can have at most {longest} characters; "
            f"the one starting {text[:12]!r} has {len(text)}.",
            f"long_{what}",
            text[:12],
        )
    for each in text:
        if is_control(each):
            problem = f"The {what} {text!r} has a control character, U+{ord(each):04X}."
            raise BadCommand(problem, f"control_in_{what}")
    if not text.strip():
        raise BadCommand(f"A {what} cannot be empty.", f"empty_{what}")


def namesakes(name: str) -> Iterator[str]:
    """The name, and then the name with (2), (3) and so on."""
    yield name
    for ending in (f" ({number})" for number in count(2)):
        yield name[: MAX_NAME_LENGTH - len(ending)] + ending
