"""The guided game as a browser has it: with no hardware, and on a table of its own."""

from unittest.mock import Mock

import pytest

from kaitenban.demo.guided_table import GuidedTable
from kaitenban_ui.screens.toolkit.display import Display
from kaitenban_ui.screens.toolkit.scaling import handheld
from kaitenban_ui.screens.toolkit.stage import Stage
from tests.app.browser.phone import SIDEWAYS, UPRIGHT
from tests.rig import BOOK
from tests.ui.recording import RecordingPen


@pytest.mark.parametrize(("language", "size"), [("ja", UPRIGHT), ("en", SIDEWAYS)])
def test_following_the_coach_wins_it(language, size, monkeypatch):
    now, heard = [0.0], set()
    monkeypatch.setattr("kaitenban.demo.guided_table.time", Mock(monotonic=lambda: now[0]))
    with GuidedTable(BOOK, Display(Mock(), Mock(), True), language, Mock()) as table:
        stage = Stage(table.screens, lambda _box, *rest: RecordingPen(*rest), size, handheld)
        for _second in range(600):
            for _frame in range(4):
                now[0] += 0.25
                table.step()
                stage.tick()
            advice, ringed = table.screens.advice, table.screens.ringed
            heard.add(advice.text)
            assert advice.text not in stage.pen.cut_texts
            if advice.target == "leave":
                break
            if ringed and ringed.name != "coach":
                stage.activate(ringed.name)
        assert table.host.scene.game.match.players[0].place == 1, advice
    assert len(heard) > 15


@pytest.mark.long
def test_it_can_be_tried_by_keyboard_and_leaves_the_saved_games_alone(phone, tmp_path):
    phone.page.get_by_role("button", name="Guided game").press("Enter")
    phone.tap("Start game 1")
    assert "Aoi" in phone.text
    phone.tap("Leave the guide")
    phone.waits(lambda: phone.button("Player 1"), "Set-up")
    assert phone.stored(tmp_path).campaign is None
