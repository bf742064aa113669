"""The on-screen keyboard's layouts, how kana take their marks, and converting them to kanji."""

import re
import string
import unicodedata
from collections.abc import Callable

# In columns from the left, as a gojūon chart is read on a screen.
_KANA_COLUMNS = "あいうえお かきくけこ さしすせそ たちつてと なにぬねの はひふへほ まみむめも やーゆ・よ らりるれろ わをん！？"  # noqa: E501
_HIRAGANA = tuple(map("".join, zip(*_KANA_COLUMNS.split(), strict=True)))
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_LATIN = ("1234567890", "QWERTYUIOP", "ASDFGHJKL-", "ZXCVBNM.'&")

LAYOUTS = {
    "かな": _HIRAGANA,
    "カナ": tuple(row.translate(_TO_KATAKANA) for row in _HIRAGANA),
    "ABC": _LATIN,
    "abc": tuple(row.lower() for row in _LATIN),
}

ASCII_LAYOUTS = {
    "abc": LAYOUTS["abc"],
    "ABC": _LATIN,
    "#+=": (string.punctuation,),
}
_MARKS = {"゛": "\u3099", "゜": "\u309a"}
_LARGE, _SMALL = (
    each + each.translate(_TO_KATAKANA) for each in ("あいうえおつやゆよわ", "ぁぃぅぇぉっゃゅょゎ")
)
_RESIZE = str.maketrans(_LARGE + _SMALL, _SMALL + _LARGE)
MODIFIERS = (*_MARKS, "小")


def modify(text: str, modifier: str) -> str:
    """Toggle ゛, ゜ or smallness on the last kana, if it takes it."""
    head, last = text[:-1], text[-1:]
    if modifier not in _MARKS or not last:
        return head + last.translate(_RESIZE)
    plain = unicodedata.normalize("NFD", last)[0]
    marked = unicodedata.normalize("NFC", plain + _MARKS[modifier])
    if len(marked) > 1:
        return text
    return head + (plain if marked == last else marked)


def reading(text: str) -> str:
    """The hiragana at the end of the text, which is what is converted."""
    found = re.search("[ぁ-ゖー]+$", text)
    return found[0] if found else ""


def conversions(text: str, spellings: Callable[[str], list[str]]) -> list[str]:
    """The text with its reading in kanji: all of it, and then ever less of its start."""
    kana = reading(text)
    head, lengths = text.removesuffix(kana), range(len(kana), 0, -1)
    found = (head + word + kana[n:] for n in lengths for word in spellings(kana[:n]))
    return [each for each in dict.fromkeys(found) if each != text]
