"""The build guides name the pins that the program and the firmware really use."""

import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest
from gpiozero.pins.pi import PiBoardInfo

from kaitenban_device.wiring import Buttons, Encoder, Outputs, Wiring
from kaitenban_ui.screens.table.dialogs.appliance.first_start import RING_PINS

PROJECT = Path(__file__).parents[2]
DOCS = PROJECT / "docs"
FIRMWARE = runpy.run_path(str(PROJECT / "firmware_stubs/kaitenban_pico/pins.py"))
PI_4, PI_5 = 0xC03111, 0xC04170
PICO_HEADER = dict(
    enumerate(re.findall(r"\S+", """
        GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
        GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 GND GP28 VREF 3V3 EN GND VSYS VBUS
    """), start=1)
)  # fmt: skip
# Each wire, as the firmware, the English guide and the Japanese guide call it.
WIRES = {
    "ENCODER_A": ("Encoder A", "エンコーダーA"),
    "ENCODER_B": ("Encoder B", "エンコーダーB"),
    "INDEX": ("Index", "インデックス"),
    "SDA": ("AS5600 SDA",),
    "SCL": ("AS5600 SCL",),
    "ROLL": ("Roll", "振る"),
    "END_TURN": ("End turn", "ターン終了"),
    "LED_P": ("LED P",),
    "LED_C": ("LED C",),
    "LED_BLANK": ("LED blank", "LED 無地"),
    "BUZZER": ("Buzzer", "ブザー"),
}
WIRE_OF = {label: wire for wire, labels in WIRES.items() for label in labels}


class Guide:
    def __init__(self, page):
        self.path = DOCS / page
        pages = (self.path, self.path.with_name("appliance.md"))
        text = "\n".join(each.read_text(encoding="utf-8") for each in pages)
        tables = [
            [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()[2:]]
            for table in re.findall(r"(?:^\|.*\n)+", text, re.M)
        ]
        (self.ring,) = (table for table in tables if "D0" in table[0][0])
        self.pi, self.pico, self.jumpers = (
            table for table in tables if any(re.fullmatch(r"GP(IO )?\d+", c) for c in table[0])
        )


@pytest.fixture(params=["build.md", "ja/build.md"])
def guide(request):
    return Guide(request.param)


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def signals(rows):
    return {WIRE_OF[row[0]]: numbers(row[1])[0] for row in rows if row[1].startswith("GP")}


def test_the_pins_that_are_on_at_first_are_the_default_config(guide):
    on = signals(row for row in guide.pi if row[3] in ("on", "有効"))
    encoder = Encoder(a=on.pop("ENCODER_A"), b=on.pop("ENCODER_B"))
    buttons = Buttons(roll=on.pop("ROLL"), end_turn=on.pop("END_TURN"))
    assert Wiring(encoder=encoder, buttons=buttons) == Wiring()
    assert on == {}


def test_the_optional_pins_are_those_that_the_config_example_suggests(guide):
    off = signals(row for row in guide.pi if row[3] in ("off", "無効"))
    example = guide.path.with_name("hardware.md").read_text(encoding="utf-8")
    suggested = dict(re.findall(r"^# (\w+) = (\d+)", example, re.M))
    assert off == {
        key.upper(): int(suggested[key]) for key in ("index", *Outputs.__struct_fields__)
    }


@pytest.mark.parametrize("revision", [PI_4, PI_5])
def test_each_pi_pin_is_where_the_guide_says(guide, revision):
    header = PiBoardInfo.from_revision(revision).headers["J8"].pins
    named = [row[1:3] for row in guide.pi]
    named += [half for row in guide.jumpers for half in (row[:2], row[2:])]
    for name, places in named:
        assert {header[place].name for place in numbers(places)} == {name.replace(" ", "")}


def test_the_ring_is_wired_to_the_pins_that_the_first_start_chooses(guide):
    header = PiBoardInfo.from_revision(PI_5).headers["J8"].pins
    wanted = [*(f"GPIO{pin}" for pin in RING_PINS.values()), "3V3", "GND"]
    assert [header[int(row[1])].name for row in guide.ring] == wanted


def test_the_jumpers_join_spare_pins_to_the_default_inputs(guide):
    assert [numbers(row[2])[0] for row in guide.jumpers] == list(Wiring().inputs.values())
    assert not {numbers(row[0])[0] for row in guide.jumpers} & set(signals(guide.pi).values())


def test_the_pico_table_is_the_firmwares(guide):
    assert signals(guide.pico) == {name: pin for name, pin in FIRMWARE.items() if name.isupper()}
    for _, name, places in guide.pico:
        assert {PICO_HEADER[place] for place in numbers(places)} == {name}


@pytest.mark.parametrize(
    ("diagrams", "table"), [("wiring-pi.svg", "pi"), ("wiring-pico-*.svg", "pico")]
)
def test_the_diagrams_wire_the_pins_in_the_tables(diagrams, table):
    rows = getattr(Guide("build.md"), table)
    texts = [
        text
        for path in (DOCS / "images").glob(diagrams)
        for text in ElementTree.parse(path).findall("{*}text")
    ]
    wired = {int(text.text) for text in texts if text.get("fill") == "#fff"}
    assert wired == {place for row in rows for place in numbers(row[2])}
    named = {text.text for text in texts if text.text.startswith("GP")}
    assert named == {row[1] for row in rows if row[1].startswith("GP")}


@pytest.mark.parametrize("page", ["build.md", "ja/build.md", "appliance.md", "ja/appliance.md"])
def test_every_link_leads_to_a_file(page):
    path = DOCS / page
    links = re.findall(r"\]\(([^)#]+)", path.read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (path.parent / link).is_file()] == []
