"""The site's icons, background and fonts, made from the product's own."""

import io
from pathlib import Path

from fontTools import subset
from PIL import Image

from kaitenban_ui.art import beasts, palette, raster, waves
from kaitenban_ui.language import ASSETS, japanese
from kaitenban_ui.screens.toolkit.text import Font

ICON_SIDES = (192, 512)
CREST_SHARE = 0.76  # within the circle that a Home Screen may cut an icon to


def _png(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def icon(side: int) -> Image.Image:
    ink, gold = (tuple(round(255 * part) for part in each) for each in (palette.INK, palette.GOLD))
    crest, picture = round(side * CREST_SHARE), Image.new("RGB", (side, side), ink)
    shape = Image.frombytes("L", (crest, crest), raster.coverage(beasts.figure(None), crest))
    picture.paste(gold, ((side - crest) // 2,) * 2, shape)
    return picture


def _font(file: Path, text: str) -> bytes:
    """Only these characters. A name with others gets them from the phone's own font."""
    options = subset.Options(flavor="woff2", hinting=False, layout_features=[], name_IDs=["*"])
    options.drop_tables += ["meta"]
    font, subsetter = subset.load_font(file, options), subset.Subsetter(options)
    subsetter.populate(text=text)
    subsetter.subset(font)
    subset.save_font(font, packed := io.BytesIO(), options)
    return packed.getvalue()


def picture_files() -> dict[str, bytes]:
    sources = (
        *ASSETS.parent.rglob("*.py"),
        *ASSETS.glob("*.toml"),
        *ASSETS.parents[2].glob("app/**/default_*"),
    )
    kana = map(chr, (*range(0x20, 0x100), *range(0x3000, 0x3100), *range(0xFF01, 0xFF5F)))
    text = "".join([*kana, *japanese().values(), *(each.read_text("utf-8") for each in sources)])
    tile = Image.frombytes(
        "RGB", (waves.TILE, waves.TILE // 2), waves.pixels(palette.INK, palette.WAVE)
    )
    return {
        "bold.woff2": _font(Font(0, bold=True).file, text),
        "regular.woff2": _font(Font(0, bold=False).file, text),
        "waves.png": _png(tile),
        **{f"icon-{side}.png": _png(icon(side)) for side in ICON_SIDES},
    }
