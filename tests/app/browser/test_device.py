"""What the page asks of the phone: to stay awake, to share a picture, and to be installed."""

import io
import json

import pytest
from PIL import Image

from tests.app.browser.phone import Phone

# A headless browser has no screen to keep on and no share sheet, so these note what is asked.
DEVICE = """
globalThis.locks = 0;
navigator.wakeLock.request = async () => {
  locks += 1;
  return { release: () => (locks -= 1) };
};
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => (globalThis.shared = [file.name, file.type]);
"""


@pytest.mark.long
def test_the_screen_stays_on_for_a_game_and_its_picture_goes_to_the_share_sheet(context, host):
    context.add_init_script(DEVICE)
    phone = Phone(context, host.url)
    phone.tap("Games", "1 game")
    assert phone.run("() => locks") == 0
    phone.tap("Start", "Start here", "Got it", "Start game 1")
    assert phone.run("() => locks") == 1
    phone.tap("#seat 1", "Win by effect", "#Win", "Save")
    shared = phone.waits(lambda: phone.run("() => globalThis.shared"), "a shared picture")
    assert shared == ["champion.png", "image/png"]
    assert (phone.run("() => locks"), phone.faults) == (0, [])


def test_the_manifest_has_all_that_installing_needs(site):
    manifest = json.loads(site["manifest.webmanifest"])
    assert manifest["name"]
    assert manifest["display"] in ("standalone", "fullscreen")
    assert not manifest["start_url"].startswith("/")  # the site may be under any sub-path
    sizes = {Image.open(io.BytesIO(site[each["src"]])).size for each in manifest["icons"]}
    assert {(192, 192), (512, 512)} <= sizes
