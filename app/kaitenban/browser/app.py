"""The table as the page's script drives it: a step, the store's commit, and then a frame."""

import gc
import os
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from kaitenban.browser.open_tables import OpenTable
from kaitenban.browser.page import Page
from kaitenban.browser.picture_turn import PictureTurn
from kaitenban.club import decks
from kaitenban.storage.database import FILE_NAME
from kaitenban.system.problem import Problem
from kaitenban.userfiles.rulebook import load_rulebook
from kaitenban_engine.refusal import Refusal
from kaitenban_ui.display.canvas.frames import CanvasStage, canvas_display
from kaitenban_ui.language import ASSETS, JAPANESE, _, language
from kaitenban_ui.screens.table import layout
from kaitenban_ui.screens.table.dialogs.frame import Option, Pages, ask_first
from kaitenban_ui.state.scene import Scene, Store
from kaitenban_ui.views.refusals import explain

if TYPE_CHECKING:
    from kaitenban.demo.guided_table import GuidedTable


class BrowserApp:
    """The `BrowserControls` of one page, and all that its script calls."""

    def __init__(self, page: Page, data: str, scratch: str, locale: str, store: Store) -> None:
        """`data` is the folder that the page stores, and `scratch` one that it does not."""
        os.environ["LANGUAGE"], os.environ["XDG_CONFIG_HOME"] = locale, f"{data}/config"
        self._page, self._data, self._scratch = page, Path(data), Path(scratch)
        self._book, self._display, self._store = load_rulebook(), canvas_display(page), store
        self._guided: GuidedTable | None = None
        self._density = 1.0
        self._open()

    def _open(self) -> None:
        self.table = OpenTable(self._data, self._book, self._display, self)
        self.table.context.begin_guided_game = self._begin_guided_game
        self.set_store(self._store)
        self._turn = PictureTurn(self.table.host, self.table.gyroscope)
        self._page.listen_to_gyroscope(self.table.host.scene.preferences.gyroscope)
        self._chores = self._warm_up()
        self.stage = CanvasStage(self.table.screens, (1, 1))

    # Each frame.

    def step(self) -> None:
        self.table.host.step()
        if self._guided and not self._guided.step():
            self._guided.close()
            self._guided, self.stage = None, CanvasStage(self.table.screens, self.stage.size)
        if (written := self.table.host.scene.records.written) and Path(written).is_absolute():
            self._hand_over(Path(written))

    def is_playing(self) -> bool:
        game = self.table.host.scene.game
        return bool(game.in_play or (game.campaign and game.campaign.open_round))

    def needs_the_screen(self) -> bool:
        """Whether people may watch for minutes with no tap."""
        scene = (self._guided or self.table).host.scene
        return bool(scene.game.in_play) or self.is_playing() or scene.playback.playing

    def picture_turn(self) -> float:
        return self._turn.degrees()

    def frame(self, width: float, height: float, density: float) -> str:
        """What has changed on the screen, as JSON; "{}" if only work goes on; else nothing."""
        if density != self._density:
            self.stage.redraw()
        self.stage.size, self._density = (width, height), density
        if frame := self.stage.frame():
            return msgspec.json.encode(frame).decode()
        shown = self._guided or self.table
        is_busy = self.stage.is_touched or shown.host.has_work or next(self._chores, False)
        return "{}" if is_busy else ""

    def to_stage(self, method: str, arguments: str) -> None:
        """Call one of the stage's methods for a finger or a key, with its arguments as JSON."""
        getattr(self.stage, method)(*msgspec.json.decode(arguments))

    def hear_gyroscope(self, alpha: float, beta: float, gamma: float) -> bool:
        """Take in one event, and say whether the table has turned."""
        before = self.table.gyroscope.angle
        self.table.gyroscope.hear(alpha, beta, gamma)
        return self.table.gyroscope.angle != before

    def lose_gyroscope(self) -> None:
        self.table.gyroscope.lose()

    def field(self) -> str:
        return msgspec.json.encode(self.stage.field()).decode()

    def set_store(self, store: Store) -> None:
        self._store = store
        self.table.host.update(lambda now: now._replace(records=now.records._replace(store=store)))

    def _warm_up(self) -> Iterator[bool]:
        """Load a screen or a sound in each idle frame, so that no tap waits for it."""
        for name in layout.SCREENS:
            yield bool(layout.make_screen(name, self.table.context))
        while self.table.context.sounds.load_next():
            yield True
        self.table.host.finish_starting()

    def _hand_over(self, written: Path) -> None:
        """Give the user an export or a backup as one file, and keep no copy."""
        files = [*written.glob("[!.]*")] if written.is_dir() else [written]
        outbox = self._emptied("outbox")
        if len(files) == 1:
            file = Path(shutil.move(files[0], outbox))
        else:
            for hidden in written.glob(".*"):
                hidden.unlink()
            file = Path(shutil.make_archive(str(outbox / written.name), "zip", written))
        shutil.rmtree(written, ignore_errors=True)
        self._page.share(str(file))
        host = self.table.host
        host.update(lambda now: now._replace(records=now.records._replace(written=file.name)))
        host.step()

    def _emptied(self, name: str) -> Path:
        shutil.rmtree(folder := self._scratch / name, ignore_errors=True)
        folder.mkdir(parents=True)
        return folder

    # What the screens ask for.

    def _begin_guided_game(self) -> None:
        from kaitenban.demo.guided_table import GuidedTable

        self._guided = GuidedTable(self._book, self._display, self.table.context.language, self)
        self.stage = CanvasStage(self._guided.screens, self.stage.size)

    def use_gyroscope(self, on: bool) -> None:
        self.table.host.revise(lambda now: replace(now, gyroscope=on, flat=now.flat or on))
        self.table.gyroscope.lose()
        self._page.listen_to_gyroscope(on)

    def can_install(self) -> bool:
        return self._page.can_install()

    def install(self) -> None:
        self._page.install()

    def pick_deck(self) -> None:
        self._emptied("shrunk")
        self._page.pick("deck", str(self._emptied("picked")))

    def delete_deck(self, deck_id: str) -> None:
        self.table.host.records.change_decks(lambda it: decks.delete(it, deck_id, lambda _: True))

    def pick_backup(self) -> None:
        self._page.pick("backup", str(self._emptied("picked")))

    def can_undo_restore(self) -> bool:
        return bool(self._set_aside())

    def undo_restore(self) -> None:
        self._saying(_("Restore"), partial(self._restore, *self._set_aside()))

    def _set_aside(self) -> list[Path]:
        """The saved games that the last restore replaced, if there were any."""
        return [*self._data.glob(f"set-aside-*/{FILE_NAME}")]

    # What the user has picked.

    def picked(self, kind: str) -> None:
        language.set(self.table.context.language)
        if kind == "deck":
            self._saying(_("Bring a deck"), self._read_deck)
        else:
            self._saying(
                _("Restore"), partial(self._restore, *(self._scratch / "picked").iterdir())
            )

    def _saying(self, title: str, work: Callable[[], list[str]]) -> None:
        """Do the work, and show the sentences that it gives, or why it failed."""
        try:
            lines = work()
        except Refusal as refusal:
            lines = [explain(refusal)]
        except Problem as problem:
            lines = str(problem).replace(f"{self._scratch}/picked/", "").splitlines()
        if lines:
            navigation = self.table.context.navigation
            navigation.open(Pages(navigation, title, [("", each) for each in lines]))
            self.stage.redraw()

    def _restore(self, backup: Path) -> list[str]:
        from kaitenban.backup.restore import restore

        earlier = [*self._data.glob("**/set-aside-*")]
        self.table.close()
        try:
            said = restore(backup, self._data)
        finally:
            self._open()
        for folder in earlier:
            shutil.rmtree(folder)
        done = _("Restored {file}.", file=backup.name)
        done = _("The restore is undone.") if backup.parent in earlier else done
        return [done, *(each for each in said if str(self._data) not in each)]

    def _read_deck(self) -> list[str]:
        from kaitenban.browser.deck_files import read_picked
        from kaitenban.userfiles.pictures import KEPT_SIDE

        def keep() -> None:
            host.records.change_decks(lambda it: decks.keep(it, deck, pictures, lambda _: True))
            host.update(choose)

        def choose(scene: Scene) -> Scene:
            kept = decks.called(scene.decks, deck.name)
            return (
                scene._replace(preferences=replace(scene.preferences, deck=kept.id))
                if kept
                else scene
            )

        host, shrunk = self.table.host, self._scratch / "shrunk"
        is_kept = lambda each: decks.read_picture(self._data, each) is not None  # noqa: E731
        if (found := read_picked(self._scratch / "picked", shrunk, is_kept)) is None:
            self._page.shrink(str(shrunk), KEPT_SIDE)
            return []
        draft, pictures = found
        if problems := draft.problems():
            return [_("{file} was not used:", file=draft.name), *map(str, problems)]
        if decks.replaced_by(host.scene.decks, deck := draft.deck()):
            text = _("There is a deck of this name already.")
            ask_first(self.table.context.navigation, deck.name, text, Option(_("Replace it"), keep))
        else:
            keep()
        return [*draft.notes]


def start(page: Page, data: str, locale: str, store: Store) -> BrowserApp:
    """Open the table, in the Pyodide that `scripts/site` has packed."""
    JAPANESE.update(msgspec.json.decode((ASSETS / "ja.json").read_bytes()))
    app = BrowserApp(page, data, "/tmp", locale, store)
    gc.freeze()  # or each full collection would walk every module, and drop frames
    return app
