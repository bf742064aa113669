"""Breaking text into lines. Kivy's own wrapping lets a Japanese line start with 。 or 」."""

import re
from collections.abc import Callable, Iterator, Sequence

Fits = Callable[[str], bool]

# The patterns stay strings, since compiling them before any text needs wrapping slows the start.
_NEVER_FIRST = "点％、。，．：；！？）」』】》ー・〜…ぁぃぅぇぉっゃゅょァィゥェォッャュョ),.:;!?%°"
_NEVER_LAST = "（「『【《(約"
_OPENING, _CLOSING = f"[{re.escape(_NEVER_LAST)}]*", f"[{re.escape(_NEVER_FIRST)}]*"
_LATIN, _KANJI = r"[!-~¡-\u024f\u1e00-\u1eff−]", r"[\u4e00-\u9fff々]"
# A Latin or katakana word, or one other character, with the punctuation that clings to it.
_KEYWORD = "[A-ZＡ-Ｚ]・[ァ-ヶー]{1,8}"  # as S・トリガー
_WORD = f"{_OPENING}(?:{_KEYWORD}|{_LATIN}+|[ァ-ヶー]{{1,8}}|.)(?:…?'s)?{_CLOSING} *"
# Japanese has no spaces, but a phrase is roughly a stem and the hiragana after it.
_POLITE = f"[おご](?={_KANJI})"
_COMPOUND = f"(?<={_KANJI})[きちびみり](?={_KANJI})"  # as in 取り消す
_STEM = f"(?:{_KEYWORD}|{_LATIN}|{_KANJI}|[ァ-ヶー＋]|{_POLITE}|{_COMPOUND})+"
_ENDING = f"(?:(?!{_POLITE})[ぁ-ゑん])*を?"
_PHRASE = f"{_OPENING}(?:{_STEM}|.)(?:…?'s)?(?:[」）]?{_ENDING})(?:\\[H])?{_CLOSING} *"
_ASCII_WORD = "(?:[!-~]+|.) *"  # what both of those come to in ASCII, and far quicker to compile
# Where two lines are best parted: after a sentence, or else after a clause or before an arrow.
_PAUSES = (r"[。！？](?![」）])|[.!?] ", "、| (?=→)")


def wrap(text: str, fits: Fits, tight: bool = False) -> list[str]:
    """Break text into lines that fit. `tight` fills each, even if that breaks a Japanese phrase."""
    lines = []
    for paragraph in text.split("\n"):
        filled = [""]
        units = [_ASCII_WORD] if paragraph.isascii() else [_WORD] if tight else [_PHRASE, _WORD]
        for piece in _pieces(paragraph, fits, units):
            if filled[-1] and not fits((filled[-1] + piece).rstrip()):
                filled.append("")
            filled[-1] += piece
        lines += (len(filled) == 2 and _at_a_pause(paragraph, fits)) or filled
    return [line.rstrip() for line in lines]


def _pieces(text: str, fits: Fits, units: Sequence[str]) -> Iterator[str]:
    for piece in re.findall(units[0], text):
        if fits(piece.rstrip()):
            yield piece
        else:
            yield from _pieces(piece, fits, units[1:]) if units[1:] else piece


def _at_a_pause(text: str, fits: Fits) -> list[str]:
    for pause in _PAUSES:
        for found in reversed([*re.finditer(pause, text)]):
            halves = [text[: found.end()].strip(), text[found.end() :].strip()]
            if all(halves) and all(map(fits, halves)):
                return halves
    return []


def words_fit(text: str, fits: Fits) -> bool:
    words = re.findall(_ASCII_WORD if text.isascii() else _WORD, text)
    return all(fits(word.rstrip()) for word in words)


def shorten(text: str, lines: Sequence[str], room: int, fits: Fits) -> list[str]:
    """The first `room` of the text's lines. The last takes what it can of the word after it."""
    start = end = 0
    for line in lines[:room]:
        start = text.index(line, end)
        end = start + len(line)
    last = text[start : end + 1 + len(lines[room])].partition("\n")[0]
    while last and not fits(f"{last}…"):
        last = last[:-1]
    return [*lines[: room - 1], f"{last.rstrip()}…"]
