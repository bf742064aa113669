"""Nothing that a browser has shown is lost: not to a kill, a second tab, or an update."""

import re
import shutil
from contextlib import suppress
from random import Random

import psutil
import pytest
from playwright.sync_api import Error

from site_builder.site import with_service_worker
from tests.app.browser.phone import Phone, device
from tests.app.conftest import QUIET
from tests.app.event.shop import until

# Adds a shield at each frame, and tells of each count once it is on the screen.
TAP_ON = """() => addEventListener("frame", () => {
  console.log("shown", [...texts.children].map((each) => each.textContent).find(Number));
  document.querySelector('[name$=" +"]')?.click();
})"""
TAKE_45 = """() => {
  for (let n = 0; n < 45; n += 1) document.querySelector('[name$=" −"]').click();
}"""
LOOK_FOR_AN_UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
  while (installing && !["activated", "redundant"].includes(installing.state)) {
    await new Promise((go) => setTimeout(go, 50));
  }
}"""


def kill(profile):
    """End the browser that this test started on that profile, and all its processes."""
    ours = psutil.Process().children(recursive=True)
    for each in ours:
        with suppress(psutil.Error):
            if f"--user-data-dir={profile}" in each.cmdline() and "--type=" not in str(
                each.cmdline()
            ):
                family = [each, *each.children(recursive=True)]
    for each in family:
        with suppress(psutil.Error):
            each.kill()


def test_a_browser_that_is_killed_has_stored_all_that_it_showed(chromium, host, tmp_path, size):
    dice, shown, profile = Random(1), [7], tmp_path / "profile"
    program = shutil.which("chromium")
    for number in range(size(2, 31)):
        context = chromium.browser_type.launch_persistent_context(
            profile, executable_path=program, args=QUIET, **device()
        )
        phone = Phone(context, host.url)
        if number == 0:
            phone.begin()
        stored = phone.stored(tmp_path / "copy").match.players[0].shields
        assert shown[-1] <= stored <= shown[-1] + 3  # the last reports die with the browser
        if number == size(1, 30):
            context.close()
            break
        phone.tap("#seat 0")
        if stored > 50:
            phone.run(TAKE_45)
            phone.waits(lambda phone=phone, left=stored - 45: f"| {left} |" in phone.text, "fewer")
        shown = []
        phone.page.on(
            "console",
            lambda said, shown=shown: shown.extend(map(int, re.findall(r"shown (\d+)", said.text))),
        )
        phone.run(TAP_ON)
        until(
            lambda shown=shown: len({*shown}) > 2,
            lambda phone=phone: phone.page.wait_for_timeout(5),
        )
        phone.page.wait_for_timeout(dice.uniform(0, 300))
        kill(profile)
        with suppress(Error):
            context.close()


@pytest.mark.long
def test_a_second_tab_takes_over_and_the_first_can_write_nothing(phone, context, host, tmp_path):
    context.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")  # as if asleep
    phone.begin()
    second = Phone(context, host.url)
    second.tap("#break 0")
    phone.tap("#break 1")
    assert phone.state == "elsewhere"
    assert [each.shields for each in second.stored(tmp_path).match.players] == [6, 7, 7, 7]


@pytest.mark.long
def test_a_full_store_is_announced_before_a_game_and_catches_up_later(context, host, tmp_path):
    page, origin = context.new_page(), host.url.split("/games")[0]
    storage = context.new_cdp_session(page)
    storage.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 50_000})
    phone = Phone(context, host.url)
    phone.tap("Start")
    phone.sees("storage is full or switched off")
    phone.tap("Start anyway", "Got it")
    storage.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    phone.tap("Start game 1")
    until(lambda: "Nothing is being saved" not in phone.text, seconds=60)
    assert phone.stored(tmp_path).match


@pytest.mark.long
def test_with_no_store_or_an_old_browser_it_says_so(context, host):
    context.add_init_script("Object.defineProperty(window, 'indexedDB', { value: undefined })")
    phone = Phone(context, host.url)
    phone.tap()
    phone.sees("Nothing is being saved")
    phone.page.add_init_script("delete window.DecompressionStream")
    phone.open("old")
    assert "too old" in phone.page.inner_text("#cover")


@pytest.mark.long
def test_an_update_is_taken_whole_and_never_during_a_game(phone, host, site):
    def is_updated():
        return "/* new */" in phone.run("async () => (await fetch('style.css')).text()")

    until(phone.is_ready_offline)
    phone.begin()
    newer = with_service_worker(site | {"style.css": site["style.css"] + b"/* new */"})
    host.files = newer | {"python.pack": site["python.pack"][:-1]}
    phone.run(LOOK_FOR_AN_UPDATE)
    assert len(phone.run("() => caches.keys()")) == 1
    host.files = newer
    phone.run(LOOK_FOR_AN_UPDATE)
    phone.open()
    assert (len(phone.run("() => caches.keys()")), is_updated()) == (2, False)
    phone.tap("#seat 0", "Win by effect", "#Win")
    phone.open()
    assert (len(phone.run("() => caches.keys()")), is_updated()) == (1, True)
    phone.faults[:] = [each for each in phone.faults if "integrity" not in str(each)]
