"""The few tunes, and making a sound of each."""

import logging
import math
import tempfile
import wave
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kaitenban_engine.match.state import Face

RATE = 16000
# Each note is (seconds from the start, hertz, seconds to die away), in a pentatonic scale.
TUNES: dict[str, list[tuple[float, float, float]]] = {
    "tumble": [(0.7 * (n / 7) ** 1.4, 1500 - 90 * n, 0.03) for n in range(8)],
    Face.BLANK: [(0, 330, 0.12)],
    Face.P: [(0, 587, 0.5)],
    Face.C: [(0, 587, 0.25), (0.22, 587, 0.5)],
    "chime": [(0, 880, 0.6), (0.12, 1175, 0.9)],
    "fanfare": [(0, 440, 0.3), (0.16, 587, 0.3), (0.32, 659, 0.3), (0.48, 880, 1.0)],
    "refused": [(0, 196, 0.15), (0.14, 165, 0.2)],
}

log = logging.getLogger(__name__)


def load(name: str) -> Any:
    from kivy.core.audio import SoundLoader

    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "sound.wav")
            write_tune(path, TUNES[name])
            return SoundLoader.load(str(path))
    except OSError as error:  # a full disk is silent too
        log.info("A sound could not be made: %s", error)
        return None


def write_tune(path: Path, notes: Sequence[tuple[float, float, float]]) -> None:
    samples = [0.0] * math.ceil(RATE * max(start + length for start, _, length in notes) + 1)
    for start, hertz, length in notes:
        for i in range(int(RATE * length)):
            phase, fade = math.tau * hertz * i / RATE, (1 - i / RATE / length) ** 3
            samples[int(start * RATE) + i] += fade * (math.sin(phase) + 0.3 * math.sin(3 * phase))
    loudness = 16000 / max(map(abs, samples))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", (int(sample * loudness) for sample in samples)).tobytes())
