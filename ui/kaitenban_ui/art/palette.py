"""The colours: an ink-dark ground, restrained gold, and the four guardians."""

from kaitenban_engine.sugoroku.board import FACTIONS, Faction

Colour = tuple[float, ...]


def _rgb(code: str) -> Colour:
    return tuple(part / 255 for part in bytes.fromhex(code))


def mix(base: Colour, other: Colour, share: float) -> Colour:
    return tuple(a + (b - a) * share for a, b in zip(base, other, strict=True))


INK = _rgb("0f1219")
WAVE = _rgb("1a2030")
PANEL = _rgb("1b212e")
RAISED = _rgb("2b3446")
LINE = _rgb("424d63")
DIM = _rgb("a3abbb")
PAPER = _rgb("f4eedd")
GOLD = _rgb("dcb75f")
ALERT = _rgb("f0826a")
GOOD = _rgb("7fd0a0")
LACQUER = _rgb("9c2f28")
WOOD = _rgb("2e2119")
DRAGON = _rgb("f2cd3a")
FACTION = dict(zip(FACTIONS, map(_rgb, ("9d8ae6", "45b9cc", "ee6a5c", "e6e2d8")), strict=True))
SEASON = tuple(map(_rgb, ("a9c8ee", "f3a9c2", "8ad390", "eda455")))


def of(faction: Faction | None) -> Colour:
    """A person's colour: their faction's, or grey if they have none."""
    return FACTION[faction] if faction else DIM


def of_beast(faction: Faction | None) -> Colour:
    """A beast's colour. `None` is the Yellow Dragon."""
    return FACTION[faction] if faction else DRAGON
