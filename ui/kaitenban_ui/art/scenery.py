"""The picture on a plane card that has none of its own.

A plane gets a landscape and a phenomenon gets an eclipse. The card's name chooses the kind of
landscape, its colours and its shapes, so a card looks the same wherever and whenever it is shown.
"""

import math
import re
from random import Random

from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.art.palette import ALERT, FACTION, GOLD, INK, LACQUER, PAPER, SEASON, Colour, mix
from kaitenban_ui.art.shapes import Disc, Line, Polygon, Shape, Tile

SKIES = (*SEASON, FACTION[Faction.GENBU], FACTION[Faction.SEIRYU], GOLD)
"""None is red, which is kept for phenomena and chaos."""
WATER = mix(INK, FACTION[Faction.SEIRYU], 0.6)
KINDS = {
    "water": "海|水|川|河|湖|沼|池|港|潮|波|湯|泉|滝|島|"
    "sea\\b|water|river|lake|marsh|harbou?r|strait|sunken|spring|ocean|isl",
    "town": "町|街|市|都|城|宿|里|村|門|関|館|殿|寺|宮|"
    "town|city|market|castle|\\binn\\b|village|gate|checkpoint|palace|temple",
    "sky": "空|天|雲|星|霧|嵐|雷|宙|sky|cloud|star|storm|heaven|thunder",
    "plain": "砂|野|原|田|畑|荒|desert|field|plain|terrace|meadow|waste",
}
BANDS, RIDGES, STARS, RAYS = 5, 3, 14, 28


def tint(name: str, phenomenon: bool) -> Colour:
    """The card's own colour."""
    return ALERT if phenomenon else Random(name).choice(SKIES)


def shapes(name: str, phenomenon: bool, w: float, h: float) -> list[Shape]:
    """A card's landscape, which fills the rectangle from (0, 0) to (w, h) and stays inside it."""
    whims, colour = Random(name), tint(name, phenomenon)
    if phenomenon:
        return [*_sky(LACQUER, w, h), *_stars(whims, w, h), *_eclipse(whims, w, h)]
    moon = Disc((w * whims.uniform(0.2, 0.8), h * 0.4), min(h * 0.28, w * 0.18), PAPER)
    row = {"water": _waves, "town": _roofs, "sky": _clouds, "plain": _fields}.get(
        kind(name), _ridge
    )
    rows = [each for depth in range(RIDGES) for each in row(whims, colour, depth, w, h)]
    return [*_sky(colour, w, h), *_stars(whims, w, h * 0.5), moon, *rows]


def kind(name: str) -> str:
    """The kind of landscape that the name's last telling word suggests, or else mountains."""
    found = {
        each.end(): which
        for which, words in KINDS.items()
        for each in re.finditer(words, name, re.I)
    }
    return found[max(found)] if found else "mountains"


def _sky(colour: Colour, w: float, h: float) -> list[Shape]:
    """Bands that grow lighter towards the horizon, as in a woodblock print."""
    heights = (h * (1 - band / (BANDS + 1)) for band in range(BANDS))
    return [
        Tile((w / 2, h - each / 2), w, each, mix(INK, colour, 0.22 + 0.13 * band))
        for band, each in enumerate(heights)
    ]


def _stars(whims: Random, w: float, h: float) -> list[Shape]:
    return [
        Disc((w * whims.uniform(0.03, 0.97), h * whims.uniform(0.1, 0.9)), 1, PAPER)
        for _star in range(STARS)
    ]


def _ridge(whims: Random, colour: Colour, depth: int, w: float, h: float) -> list[Shape]:
    """A row of peaks. The nearer it is, the lower and the darker."""
    count = max(round(w / h * whims.uniform(0.7, 1.3)), 2) + depth
    ink, peaks = _shade(colour, depth), list[Shape]()
    for peak in range(count):
        x = w * (peak + whims.uniform(0.2, 0.8)) / count
        rise, reach = h * whims.uniform(0.7, 1) * (0.66 - 0.2 * depth), w / count * 1.1
        left, right = max(x - reach, 0), min(x + reach, w)
        outline = [
            (at, h - rise * (1 - abs(at - x) / reach) ** 1.5)
            for at in (left, (left + x) / 2, x, (x + right) / 2, right)
            if abs(at - x) < reach
        ]
        peaks.append(Polygon(((x, h), (left, h), *outline, (right, h)), ink))
    return peaks


def _shade(colour: Colour, depth: int) -> Colour:
    return mix(INK, colour, 0.42 - 0.16 * depth)


def _waves(whims: Random, colour: Colour, depth: int, w: float, h: float) -> list[Shape]:
    """A band of water, with crests that are longer the nearer it is."""
    deep, shapes = h * (0.5 - 0.16 * depth), list[Shape]()
    shapes.append(Tile((w / 2, h - deep / 2), w, deep, mix(_shade(colour, depth), WATER, 0.45)))
    length, rise = min(h * (0.16 + 0.08 * depth), w / 4), h * 0.025
    for crest in range(int(w / length / 1.5)):
        x, y = (
            (crest + whims.uniform(0, 0.3)) * length * 1.5,
            h - deep + h * whims.uniform(0.05, 0.12),
        )
        points = tuple((x + length * i / 4, y - rise * (i % 2)) for i in range(5))
        shapes.append(Line(points, 1.2, mix(WATER, PAPER, 0.6)))
    return shapes


def _roofs(whims: Random, colour: Colour, depth: int, w: float, h: float) -> list[Shape]:
    """A street of houses with wide eaves, and a lit window in each."""
    count, ink, shapes = (
        max(round(w / h * (2.6 - 0.5 * depth)), 2),
        _shade(colour, depth),
        list[Shape](),
    )
    for house in range(count):
        x, half = w * (house + 0.5) / count, w / count / 2
        wall = h * whims.uniform(0.7, 1) * (0.5 - 0.15 * depth)
        eave, top = h - wall, h - wall - h * 0.11
        roof = ((x - half, eave), (x - half * 0.45, top), (x + half * 0.45, top), (x + half, eave))
        shapes += [
            Tile((x, h - wall / 2), half * 1.5, wall, ink),
            Polygon(roof, mix(ink, INK, 0.4)),
        ]
        shapes.append(Tile((x, eave + h * 0.06), half * 0.4, h * 0.05, mix(ink, GOLD, 0.8)))
    return shapes


def _clouds(whims: Random, colour: Colour, depth: int, w: float, h: float) -> list[Shape]:
    """Long bars of mist, as on a painted screen."""
    thick, shapes = h * 0.11, list[Shape]()
    for bar in range(3):
        length = w * whims.uniform(0.22, 0.4)
        x = length / 2 + (w - length) * (bar + whims.random()) / 3
        y = h * (0.42 + 0.2 * depth + whims.uniform(0, 0.1))
        shapes.append(Tile((x, y), length, thick, mix(colour, PAPER, 0.25 * depth), thick / 2))
    return shapes


def _fields(whims: Random, colour: Colour, depth: int, w: float, h: float) -> list[Shape]:
    """Low, rolling ground."""
    phase, level = whims.uniform(0, math.tau), h * (0.56 + 0.15 * depth)
    edge = [(w * i / 12, level + h * 0.05 * math.sin(phase + i / 2)) for i in range(13)]
    return [Polygon(((w / 2, h), (0, h), *edge, (w, h)), mix(_shade(colour, depth), GOLD, 0.2))]


def _eclipse(whims: Random, w: float, h: float) -> list[Shape]:
    (x, y), radius = (w * whims.uniform(0.35, 0.65), h / 2), min(h, w * 0.6) * 0.25
    rays: list[Shape] = []
    for ray in range(RAYS):
        across, down = math.cos(math.tau * ray / RAYS), math.sin(math.tau * ray / RAYS)
        share = whims.uniform(0.75, 0.95)
        start = (x + across * radius * 1.2, y + down * radius * 1.2)
        end = (x + across * w * 0.35 * share, y + down * h / 2 * share)
        rays.append(Line((start, end), 1.2, mix(LACQUER, GOLD, 0.8)))
    return [*rays, Disc((x, y), radius * 1.12, GOLD), Disc((x, y), radius, INK)]
