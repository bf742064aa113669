"""QR codes."""

from functools import lru_cache

from kaitenban_ui.screens.toolkit.box import Box
from kaitenban_ui.screens.toolkit.pen import Pen


def draw(pen: Pen, box: Box, text: str) -> None:
    side = min(box.w, box.h)
    pen.dots(Box.around(box.centre, side, side), _rows(text))


@lru_cache(maxsize=4)
def _rows(text: str) -> tuple[bytes, ...]:
    import segno

    return tuple(map(bytes, segno.make_qr(text).matrix_iter(border=3)))
