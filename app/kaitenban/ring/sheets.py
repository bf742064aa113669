"""Drawing the ring's pieces on A4, with a scale to check and a template for the sensors."""

import io
import math
from collections.abc import Iterator

from PIL import Image, ImageDraw, ImageFont

from kaitenban.ring.geometry import STRIPE_DEGREES, STRIPES, TAB_DEGREES, USUAL_DIAMETER, Ring
from kaitenban_ui.language import _
from kaitenban_ui.screens.toolkit.text import Font
from kaitenban_ui.screens.toolkit.wrapping import wrap

DOTS_AN_INCH = 300
DOTS = DOTS_AN_INCH / 25.4
"""To a millimetre."""
PAGE = (210.0, 297.0)
MARGIN, FIRST_PIECE, PIECE_SPACING, PIECES_A_PAGE = 17.0, 34.0, 61.0, 4
SCALE_LENGTH = 100
BLACK, WHITE = 0, 1

Point = tuple[float, float]


def ring_pdf(diameter: float = USUAL_DIAMETER) -> bytes:
    ring, file = Ring(diameter), io.BytesIO()
    first, *rest = (each.image for each in (_instructions(ring), *_pieces(ring)))
    first.save(file, "PDF", resolution=DOTS_AN_INCH, save_all=True, append_images=rest)
    return file.getvalue()


def piece_centre(ring: Ring, number: int) -> tuple[int, Point]:
    """The page of a piece, with both counted from 0, and where on it the ring's centre lies."""
    page, row = divmod(number, PIECES_A_PAGE)
    return 1 + page, (PAGE[0] / 2, FIRST_PIECE + row * PIECE_SPACING + ring.outer)


def at(centre: Point, radius: float, degrees: float) -> Point:
    """The point at this angle, clockwise from straight up the page."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


class Sheet:
    """One page in black and white, drawn on in millimetres. Each has the scale."""

    def __init__(self, title: str) -> None:
        self.image = Image.new("1", (round(PAGE[0] * DOTS), round(PAGE[1] * DOTS)), WHITE)
        self._draw = ImageDraw.Draw(self.image)
        self.text((MARGIN, 14), title, 4.5)
        self.line([(MARGIN, 26), (MARGIN + SCALE_LENGTH, 26)])
        for step in range(0, SCALE_LENGTH + 1, 10):
            self.line([(MARGIN + step, 26), (MARGIN + step, 24 if step % 50 else 22)])
        self.text((MARGIN + SCALE_LENGTH + 3, 24.5), _("This line must be 10 cm."), 3.5)

    def text(self, place: Point, text: str, size: float, anchor: str = "lm") -> None:
        self._draw.text(_dots(place), text, BLACK, _font(size), anchor)

    def paragraph(self, top: float, text: str, size: float = 3.8) -> float:
        """Write across the page. Returns where the next paragraph goes."""
        room = (PAGE[0] - 2 * MARGIN) * DOTS
        lines = wrap(text, lambda line: _font(size).getlength(line) <= room)
        for number, line in enumerate(lines):
            self.text((MARGIN, top + number * size * 1.5), line, size)
        return top + len(lines) * size * 1.5 + 3

    def line(self, points: list[Point], fill: int = BLACK) -> None:
        self._draw.line([*map(_dots, points)], fill, 2)

    def sector(self, centre: Point, radii: Point, angles: Point, fill: int | None = BLACK) -> None:
        """A part of a ring. With no `fill`, its outline."""
        steps = [angles[0] + (angles[1] - angles[0]) * step / 60 for step in range(61)]
        outline = [at(centre, radii[0], each) for each in steps]
        outline += [at(centre, radii[1], each) for each in reversed(steps)]
        self._draw.polygon([*map(_dots, outline)], fill, BLACK if fill is None else None)


def _pieces(ring: Ring) -> Iterator[Sheet]:
    half = 180 / ring.pieces
    for first in range(0, ring.pieces, PIECES_A_PAGE):
        last = first + PIECES_A_PAGE
        sheet = Sheet(_("The ring: pieces {first} to {last}", first=first + 1, last=last))
        for number in range(first, last):
            _page, centre = piece_centre(ring, number)
            for stripe in range(0, STRIPES // ring.pieces, 2):
                start = stripe * STRIPE_DEGREES - half
                sheet.sector(centre, (ring.middle, ring.outer), (start, start + STRIPE_DEGREES))
            sheet.sector(centre, (ring.inner, ring.middle), (-half, half))
            if number == 0:
                sheet.sector(centre, (ring.inner, ring.middle), ring.window, WHITE)
            sheet.sector(centre, (ring.inner, ring.outer), (-half, half), None)
            sheet.sector(centre, (ring.inner, ring.outer), (-half - TAB_DEGREES, -half))
            sheet.line([at(centre, ring.inner, -half), at(centre, ring.outer, -half)], WHITE)
            sheet.text(at(centre, ring.inner - 5, 0), str(number + 1), 4, "mm")
        yield sheet


def _instructions(ring: Ring) -> Sheet:
    sheet = Sheet(_("Kaitenban's paper ring, for a top of {n} mm", n=round(ring.top_diameter)))
    steps = (
        _("Print at 100%, not fitted to the page, with a laser printer or a shop's copier."),
        _("Cut out the {n} pieces along their outlines.", n=ring.pieces),
        _(
            "Stick them under the top with double-sided tape, in any order, 5 mm in from the rim. "
            "Lay each piece's end over the next one's black tab, up to its thin white line."
        ),
        _(
            "Cut out the template below. Lay it under the top, with its curve straight below the "
            "rim, and fix a sensor on each cross, looking up, 2 to 5 mm from the paper."
        ),
        _("Wire A to pin 11, B to pin 13 and Z to pin 15. VCC goes to 3.3 V, and GND to ground."),
        _("Turn each sensor's screw until its lamp is on under white, and off under black."),
    )
    top = 40.0
    for number, step in enumerate(steps, start=1):
        top = sheet.paragraph(top, f"{number}. {step}")
    rim = ring.top_diameter / 2
    centre, half = (PAGE[0] / 2, 175 + rim), math.degrees(math.asin(60 / rim))
    sheet.sector(centre, (ring.inner - 15, rim), (-half, half), None)
    sheet.text(at(centre, rim + 5, 0), _("The top's rim"), 3.8, "mm")
    for name, (radius, angle) in ring.sensors.items():
        x, y = at(centre, radius, angle)
        sheet.line([(x - 4, y), (x + 4, y)])
        sheet.line([(x, y - 4), (x, y + 4)])
        sheet.text((x + 2, y + 4), name, 4.5)
    return sheet


def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Font(0, bold=False).file, round(size * DOTS))


def _dots(point: Point) -> Point:
    return point[0] * DOTS, point[1] * DOTS
