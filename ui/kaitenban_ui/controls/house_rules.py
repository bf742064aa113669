"""The house rules that the screen can change, and how they replace the rules file's numbers."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from kaitenban_engine.rules import Rules
from kaitenban_ui.language import _
from kaitenban_ui.state.preferences import Preferences
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views import words

MOST_SHIELDS, MOST_POINTS = 20, 99


class HouseNumber(NamedTuple):
    """One number, with the range outside which it would make no sense."""

    path: str
    title: str
    value: int
    least: int
    most: int


def with_house_rules(rules: Rules, house_rules: Mapping[str, int]) -> Rules:
    """The rules with these numbers in them. One for a format that has gone is left out."""
    if not house_rules:
        return rules
    plain = msgspec.json.decode(msgspec.json.encode(rules))
    for path, value in house_rules.items():
        section, key = path.split(".", 1)
        name, _dot, last = key.rpartition(".")
        if not name:
            plain[section][last] = value
        elif name in plain[section]:
            plain[section][name][int(last) if last.isdigit() else last] = value
    return msgspec.convert(plain, Rules)


def shields(scene: Scene) -> list[HouseNumber]:
    return [
        HouseNumber(f"formats.{key}.shields", words.format_name(key), each.shields, 1, MOST_SHIELDS)
        for key, each in scene.rules.formats.items()
    ]


def die(scene: Scene) -> list[HouseNumber]:
    """A face turns the table by fewer seats than it has, or it would come back to where it was."""
    now, farthest = scene.rules.die, max(len(scene.preferences.seats) - 1, 2)
    return [
        HouseNumber("die.blank_faces", _("Blank faces, beside P and C"), now.blank_faces, 0, 18),
        HouseNumber(
            "die.cost_step", _("Mana that each roll adds to the cost"), now.cost_step, 0, 9
        ),
        HouseNumber("die.p_seats", _("Seats that P turns the table"), now.p_seats, 1, farthest),
        HouseNumber("die.c_seats", _("Seats that C turns the table"), now.c_seats, 1, farthest),
    ]


def place_points(scene: Scene) -> list[HouseNumber]:
    """Those of the scoring that Set-up has. A place never earns more than the one above it."""
    is_crown = (scene.preferences.scoring or scene.default_scoring) == "crown"
    section, points = ("crown", scene.rules.crown) if is_crown else ("link", scene.rules.link)
    above = (MOST_POINTS, *points.place_points, 0)
    return [
        HouseNumber(
            f"{section}.place_points.{at}", words.place(at + 1), value, above[at + 2], above[at]
        )
        for at, value in enumerate(points.place_points)
    ]


def stepped(scene: Scene, path: str, step: int) -> Scene:
    """The scene with a number one more or one less, if that is towards or within its range."""
    for number in (*shields(scene), *die(scene), *place_points(scene)):
        if number.path == path and can_step(number, step):
            changed = scene.preferences.house_rules | {path: number.value + step}
            return scene._replace(preferences=replace(scene.preferences, house_rules=changed))
    return scene


def can_step(number: HouseNumber, step: int) -> bool:
    return number.value < number.most if step > 0 else number.value > number.least


def are_changed(scene: Scene) -> bool:
    chosen, rules = scene.preferences, scene.rules
    return bool(
        chosen.house_rules
        or not chosen.count_shields
        or chosen.empty_seat not in (None, rules.empty_seat)
        or chosen.remove_owned_cards not in (None, rules.remove_owned_cards)
    )


def reset(preferences: Preferences) -> Preferences:
    return replace(
        preferences, house_rules={}, count_shields=True, empty_seat=None, remove_owned_cards=None
    )
