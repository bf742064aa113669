"""The site in Chromium at a phone's size: its start beside a bare Pyodide's, its frames beside
Kivy's, its answer to a tap, and how it bears many games."""

import gzip
import itertools
import shutil
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from kaitenban.backup.file import back_up
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_ui.display.kivy.window import Options, open_window
from site_builder.python_pack import ROOT
from site_builder.site import PYODIDE, site_files
from tests.app.browser.phone import SIDEWAYS, Phone, device, hosting
from tests.app.browser.test_files import pick
from tests.app.browser.test_gyroscope import Turntable
from tests.app.conftest import QUIET
from tests.app.event.shop import until
from tests.benchmarks.report import report
from tests.evenings import play_games
from tests.rig import Rig, Script

VISITS, ROLLS, TAPS, GAMES = 5, 8, 60, 100
BARE_PAGE = b"""<body data-state="loading"><script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
document.body.dataset.state = "playing";
</script>"""
NOTE_THE_START = """addEventListener("DOMContentLoaded", () => new MutationObserver(() => {
  if (document.body.dataset.state === "playing") window.startedAt ??= performance.now();
}).observe(document.body, { attributes: true }))"""
WATCH = """() => {
  Object.assign(window, { drawn: [], answers: [], works: [] });
  let tappedAt;
  addEventListener("pointerup", (event) => (tappedAt = event.timeStamp), true);
  addEventListener("frame", ({ detail }) => {
    works.push(detail.ms);
    if (!detail.isDrawn) return;
    drawn.push(detail.ms);
    if (tappedAt) answers.push(performance.now() - tappedAt);
    tappedAt = undefined;
  });
}"""
NOTE_THE_MEMORY = """{
  const plain = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...given) => {
    const made = await plain(...given);
    window.wasmMemory ??= made.instance.exports.memory ?? given[1].env?.memory;
    return made;
  };
}"""
# Presses each button as soon as it is there, as a screen reader would.
PLAY_GAMES = """async (games) => {
  const wanted = ["Win", "Win by effect…", "seat 0", "Skip", "Next game", "Start", "New game"];
  while (games > 0) {
    await new Promise((go) => addEventListener("frame", go, { once: true }));
    const all = [...document.querySelectorAll("#buttons button")];
    const is = (name) => all.find((each) => each.name.replace(/ game \\d/, "") === name);
    const button = wanted.map(is).find(Boolean);
    games -= button?.name === "Win";
    button?.click();
  }
}"""


def p95(values):
    return statistics.quantiles(values, n=20)[-1]


def start_milliseconds(phone):
    phone.open()
    return phone.run("() => startedAt")


def starts(browser, site):
    """Medians of later visits, taken in turn."""
    stock = ROOT / "node_modules/pyodide"
    bare = {name: (stock / name).read_bytes() for name in (*PYODIDE, "python_stdlib.zip")}
    with hosting(site) as ours, hosting(bare | {"index.html": BARE_PAGE}) as theirs:
        context = browser.new_context(**device())
        context.add_init_script(NOTE_THE_START)
        phone = Phone(context, ours.url)
        phone.begin()
        until(phone.is_ready_offline)
        times = {ours.url: [], theirs.url: []}
        for _visit, phone.url in itertools.product(range(VISITS), times):
            times[phone.url].append(start_milliseconds(phone))
        context.close()
    ours, theirs = map(statistics.median, times.values())
    print(f"A later visit: {ours:.0f} ms; a bare Pyodide: {theirs:.0f} ms")
    return report("A later visit beside a bare Pyodide", ours / theirs, 1.3, "×")


def kivy_frames():
    """The same die and the same turning at the same size, from the tick to the end of drawing."""
    open_window(Options(SIDEWAYS), hidden=True)
    from kivy.core.window import Window
    from kivy.graphics.opengl import glFinish

    from tests.ui.finger import Finger

    def frame():
        began = time.perf_counter()
        finger.app.frame()
        if Window.canvas.needs_redraw:
            Window.dispatch("on_draw")
            glFinish()
            times.append(1000 * (time.perf_counter() - began))

    with tempfile.TemporaryDirectory() as folder, closing(Rig(Path(folder))) as table:
        finger, times = Finger(table), []
        table.send(do.NewCampaign(), do.OpenRound())
        table.sit()
        table.each_frame = frame
        for _ in range(ROLLS):
            table.press_roll(Face.P)
            table.turn_and_rest(90)
            table.wait(seconds=1.5)
    return times


def frames(browser, site):
    with hosting(site) as host, browser.new_context(**device(SIDEWAYS, density=1)) as context:
        phone = Phone(context, host.url)
        phone.run(WATCH)
        table = Turntable(phone)
        phone.begin()
        phone.tap(
            "Menu", "Settings", "Sensor", "This phone", "Lined up", "Menu", "Settings", "Screen"
        )
        phone.run("() => { drawn = []; }")
        for _ in range(ROLLS):
            phone.tap("#roll")
            time.sleep(1)
            while phone.button("Confirm"):
                table.turn(90)
                time.sleep(0.8)
        ours = phone.run("() => drawn")
        phone.tap(*["#break 0", "Undo", "End turn", "Menu", "Close"] * (TAPS // 5))
        phone.tap("#seat 0", "Win by effect", "#Win", "Skip", "Next game", "Start game 2")
        answers, works = phone.run("() => [answers, works]")
    theirs = kivy_frames()
    print(f"A moving frame, p95: {p95(ours):.1f} ms; Kivy's: {p95(theirs):.1f} ms")
    return [
        report("A moving frame beside Kivy's, p95", p95(ours) / p95(theirs), 1, "×"),
        report("A tap to its first frame, p95", p95(answers), 50, " ms"),
        report("The longest work in one frame", max(works), 100, " ms"),
    ]


def memory(browser, site):
    """Python's own heap and the page's, after collecting garbage."""

    def megabytes():
        tools.send("HeapProfiler.collectGarbage")
        used = tools.send("Runtime.getHeapUsage")
        return (used["usedSize"] + phone.run("() => wasmMemory.buffer.byteLength")) / 1e6

    with hosting(site) as host, browser.new_context(**device()) as context:
        context.add_init_script(NOTE_THE_MEMORY)
        phone = Phone(context, host.url)
        tools = context.new_cdp_session(phone.page)
        phone.begin()
        phone.run(PLAY_GAMES, GAMES // 5)
        early = megabytes()
        phone.run(PLAY_GAMES, GAMES - GAMES // 5)
        late = megabytes()
    print(f"Memory after {GAMES // 5} games: {early:.0f} MB; after {GAMES}: {late:.0f} MB")
    return report(f"Memory after {GAMES} games", late / early, 1.05, "×")


def reopening(browser, site):
    times = []
    with ExitStack() as stack, hosting(site) as host:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        game, whims = Script(stack, folder=folder), Random(1)
        game.connection.execute("PRAGMA synchronous = OFF")
        for more in (GAMES, 9 * GAMES):
            play_games(game, whims, more)
            back_up(folder, file := folder / f"{more}.sqlite3")
            with browser.new_context(**device()) as context:
                context.add_init_script(NOTE_THE_START)
                phone = Phone(context, host.url)
                phone.tap("Menu", "More", "This device", "Restore")
                pick(phone, "Choose a file", (file.name, file.read_bytes()))
                until(lambda phone=phone: "Restored" in phone.text, seconds=300)
                times.append(statistics.median(start_milliseconds(phone) for _ in range(VISITS)))
    return report("Reopening at 1,000 games beside 100", times[1] / times[0], 1.2, "×")


def main():
    site = site_files()
    download = sum(len(gzip.compress(content, 6)) for content in site.values()) / 1e6
    met = [report("A first visit, compressed", download, 10, " MB")]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        met += [starts(browser, site), *frames(browser, site)]
        met += [memory(browser, site), reopening(browser, site)]
    return all(met)
