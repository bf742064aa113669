"""The manual's picture of the table on a phone. `scripts/illustrate` runs it."""

import io
import time
from pathlib import Path

import pytest
from PIL import Image

from tests.app.browser.phone import UPRIGHT, Phone, device

IMAGES = Path(__file__).parents[3] / "docs/images"
GAP = 12


@pytest.mark.parametrize(("locale", "name"), [("en", "browser.png"), ("ja", "browser.ja.png")])
def test_take_the_picture(chromium, host, locale, name):
    def press(*keys):
        for key in keys:
            phone.page.keyboard.press(key)
            time.sleep(1.5)

    with chromium.new_context(**device(locale=locale, density=1)) as context:
        phone, (w, h) = Phone(context, host.url), UPRIGHT
        sheet = Image.new("RGB", (3 * w + 2 * GAP, h), "white")
        for number, keys in enumerate((["Escape"], [*["Enter"] * 3, "Escape", "Escape"], [])):
            press(*keys)
            if not keys:
                for seat in (1, 2, 3):
                    phone.tap(f"#seat {seat}", "#out", "#eliminate")
                    press("Enter" if seat == 3 else "Escape")  # skip the story, or a question
            sheet.paste(Image.open(io.BytesIO(phone.page.screenshot())), (number * (w + GAP), 0))
    sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3).save(IMAGES / name, optimize=True)
    assert phone.faults == []
