"""The paper ring from its PDF: printed, cut out, stuck on by hand, and read by cheap sensors."""

from functools import cache, partial
from random import Random

import pypdfium2
from PIL import Image, ImageDraw, ImageFilter

from kaitenban.ring.geometry import COUNTS, TAB_DEGREES, Ring
from kaitenban.ring.sheets import at, piece_centre, ring_pdf
from kaitenban_device.replay import Edge, replay
from tests.device.synthetic import PAUSES, SLOPPY, STOPS_SHORT, Build, Recorder, last_rests, turns

DOTS = 3
"""To a millimetre. The pages' sizes come from the PDF, so a wrong size would show."""
WOOD = 230
OFF_CENTRE, PIECE_ERROR, SENSOR_ERROR = 2.0, 1.0, 0.7
"""In millimetres. The last two are the most, each way."""
SPOT = (1.0, 2.0)  # the blur's standard deviation, in millimetres
THRESHOLDS = (0.3, 0.7)  # between black and white


@cache
def pages(diameter, dots=DOTS):
    with pypdfium2.PdfDocument(ring_pdf(diameter)) as pdf:
        return [page.render(scale=dots * 25.4 / 72).to_pil().convert("L") for page in pdf]


def underside(ring, random):
    """The top from below, with each piece a little out of place, and every tab under a piece."""
    side, half = round(ring.top_diameter * DOTS) + 60, 180 / ring.pieces
    top, layers = Image.new("L", (side, side), WOOD), []
    for place, number in enumerate(random.sample(range(ring.pieces), ring.pieces)):
        page, (x, y) = piece_centre(ring, number)
        left, up = x * DOTS - side / 2, y * DOTS - side / 2
        paper = pages(ring.top_diameter)[page].crop((left, up, left + side, up + side))
        error = [round(random.uniform(-1, 1) * PIECE_ERROR * DOTS) for _axis in "xy"]
        turned = paper.rotate(-2 * half * place, Image.BILINEAR, translate=error)
        for layer, (start, end) in enumerate(((-half - TAB_DEGREES, -half), (-half, half))):
            angles = [2 * half * place + start + (end - start) * n / 40 for n in range(41)]
            centre = side / 2 + error[0], side / 2 + error[1]
            outline = [at(centre, ring.outer * DOTS, each) for each in angles]
            outline += [at(centre, ring.inner * DOTS, each) for each in reversed(angles)]
            layers.append((layer, turned, outline))
    for _layer, turned, outline in sorted(layers, key=lambda each: each[0]):
        ImageDraw.Draw(cut := Image.new("1", top.size)).polygon(outline, 1)
        top.paste(turned, mask=cut)
    return top


class Sensors(Recorder):
    """Three sensors, each with its own place and threshold. Their outputs go low under white."""

    STEPS_A_COUNT = 10

    def __init__(self, ring, build, random):
        super().__init__(build, random)
        blur = ImageFilter.GaussianBlur(random.uniform(*SPOT) * DOTS)
        self._top = underside(ring, random).filter(blur)
        middle = (self._top.width / 2, self._top.height / 2)
        self._axis = at(middle, OFF_CENTRE * DOTS, random.uniform(0, 360))
        self._start = random.uniform(0, 360)
        self._sensors = {
            line: (
                (radius + random.uniform(-1, 1) * SENSOR_ERROR) * DOTS,
                angle + random.uniform(-1, 1) * SENSOR_ERROR / radius * 57.3,
                random.uniform(*THRESHOLDS) * 255,
            )
            for line, (radius, angle) in ring.sensors.items()
        }
        self.levels = self.sensed()
        self.edges = [Edge(0, line, level) for line, level in self.levels.items()]

    def sensed(self):
        turned = self._start + self.angle
        return {
            line: int(self._top.getpixel(at(self._axis, radius, angle + turned)) < threshold)
            for line, (radius, angle, threshold) in self._sensors.items()
        }


def counts_backwards(ring):
    """What calibration learns: whether a turn of one seat is counted as one of three."""
    sensors = Sensors(ring, Build(COUNTS), Random(0))
    sensors.sweep(90)
    return [rest.offset for _at, rest in replay(sensors.edges, COUNTS, 4)] == [3]


def turns_followed(diameter, seed, moves=100):
    """For each turn of one ring by untidy hands, whether the real decoder ends at its seat."""
    ring, habits = Ring(diameter), [STOPS_SHORT, PAUSES, SLOPPY]
    edges, rests = turns(Build(COUNTS, bounce=0.3), habits, seed, moves, partial(Sensors, ring))
    found = last_rests(replay(edges, COUNTS, 4, counts_backwards(ring)))
    return [ours == true for ours, true in zip(found, rests, strict=True)]
