"""A table that has a fighting game: one tap, auto-play, and people who do not wait for either."""

import time
from contextlib import closing

import pytest

from kaitenban.userfiles.roster import read_roster
from kaitenban_engine import commands as do
from kaitenban_engine.sugoroku import ledger
from kaitenban_engine.sugoroku.events import Fought
from kaitenban_ui.state.fighting_game import Failure
from tests.fighting_game.install import NAMES, install
from tests.rig import BOOK, Rig

CAMPAIGN = do.NewCampaign(battles="reported", turns=1, seed=3)


class Arcade:
    def __init__(self, rig, game, **settings):
        self.rig, self.game, self.controls = rig, game, rig.host.fighting_game
        game.use(rig.folder, **settings)
        rig.send(CAMPAIGN, do.Move())
        self.ask(self.controls.reload())

    @property
    def state(self):
        return self.rig.scene.fighting_game

    @property
    def fights(self):
        events = ledger.events(self.rig.scene.game.campaign)
        return [(each.won, each.life) for each in events if isinstance(each, Fought)]

    def until(self, happened):
        deadline = time.monotonic() + 60
        while not happened():
            assert time.monotonic() < deadline, self.state.failure
            self.rig.host.step(0.01)

    def ask(self, shown):
        self.until(shown.done)

    def fight(self, ending):
        self.game.next(ending)
        self.ask(self.controls.launch())
        self.until(lambda: self.game.hanging if ending == "hang" else not self.state.launched)

    def auto_play(self, *endings):
        self.game.next(*endings)
        self.ask(self.controls.set_auto_play(True))
        self.until(lambda: self.state.failure or self.game.hanging or not self.state.auto_play)

    def rank(self, *endings, fights=1):
        self.game.next(*endings)
        self.ask(self.controls.rank(fights))
        self.until(lambda: self.game.hanging or not self.state.ranking.running)


@pytest.fixture
def arcade(table, tmp_path):
    return Arcade(table, install(tmp_path / "arcade"))


def test_a_table_with_no_fighting_game_says_so_and_launches_nothing(table):
    table.host.finish_starting()
    table.send(CAMPAIGN, do.Move())
    shown = table.host.fighting_game.launch()
    while not shown.done():
        table.host.step(0.01)
    assert (table.scene.fighting_game.status, table.scene.fighting_game.failure) == ("none", None)


def test_one_tap_plays_one_fight_and_it_is_one_undo_step(arcade):
    assert (arcade.state.status, arcade.state.unmatched) == ("ready", ())
    arcade.fight("defender")
    assert (arcade.fights, len(arcade.game.calls)) == ([(False, 50)], 1)
    arcade.rig.send(do.Undo())
    assert arcade.fights == []


def test_a_failure_waits_for_a_retry_or_a_typed_result(arcade):
    arcade.fight("crash")
    assert (arcade.state.failure, arcade.fights) == (Failure("crashed", "1"), [])
    arcade.fight("attacker")
    arcade.fight("close")
    assert arcade.state.failure == Failure("unfinished")
    arcade.rig.send(do.Fight("defender", 7))
    arcade.until(lambda: not arcade.state.failure)
    assert [won for won, _life in arcade.fights] == [True, False]


def test_a_second_tap_starts_nothing_and_cancel_ends_the_fight(arcade):
    arcade.fight("hang")
    arcade.ask(arcade.controls.launch())
    arcade.ask(arcade.controls.cancel())
    assert (arcade.game.hanging, len(arcade.game.calls)) == ([], 1)
    assert (arcade.state.launched, arcade.state.failure) == (None, Failure("cancelled"))


def test_quitting_ends_the_fight(arcade):
    arcade.fight("hang")
    arcade.rig.close()
    assert arcade.game.hanging == []


MEANWHILE = {
    "typed": ([do.Fight("defender", 7)], [(False, 7)]),
    "undone": ([do.Undo()], []),
    "the same fight of another campaign": ([CAMPAIGN, do.Move()], []),
}


@pytest.mark.parametrize(("commands", "fights"), MEANWHILE.values(), ids=MEANWHILE)
def test_a_fight_that_is_no_longer_waiting_is_ended(arcade, commands, fights):
    arcade.fight("hang")
    arcade.rig.send(*commands)
    arcade.until(lambda: not arcade.state.launched)
    assert (arcade.game.hanging, arcade.state.failure, arcade.fights) == ([], None, fights)


@pytest.mark.parametrize(("commands", "fights"), MEANWHILE.values(), ids=MEANWHILE)
def test_a_result_that_is_overtaken_in_the_queue_is_dropped(arcade, commands, fights):
    arcade.fight("hang")
    host = arcade.rig.host
    arcade.ask(arcade.controls.launch())  # so that nothing else is on its way
    host.submit(*commands)
    arcade.game.release()
    deadline = time.monotonic() + 60
    while host._queue.qsize() < 2:  # the host is not stepped until the result is behind them
        assert time.monotonic() < deadline
        time.sleep(0.01)
    arcade.until(lambda: not arcade.state.launched)
    assert arcade.fights == fights


def test_auto_play_retries_twice_then_waits_and_goes_on_after_a_typed_result(arcade):
    arcade.auto_play("crash", "cut", "draw", "cut", "crash", "cut")
    assert (len(arcade.fights), len(arcade.game.calls)) == (1, 6)
    assert (arcade.state.failure, arcade.state.auto_play) == (Failure("bad_log"), True)
    arcade.rig.send(do.Fight("defender", 1))
    arcade.until(lambda: not arcade.state.auto_play)
    assert arcade.rig.scene.game.campaign.champions


def test_auto_play_leaves_esc_to_the_person_and_stops_at_an_undo(arcade):
    arcade.auto_play("attacker", "esc")
    assert (arcade.state.failure, len(arcade.game.calls)) == (Failure("unfinished"), 2)
    arcade.rig.send(do.Undo())
    arcade.until(lambda: not arcade.state.auto_play)
    assert (arcade.fights, len(arcade.game.calls)) == ([], 2)


def test_an_unmatched_fighter_is_named_and_can_be_matched_on_the_spot(table, tmp_path):
    arcade = Arcade(table, install(tmp_path / "arcade", names=["Someone", *NAMES[1:]]))
    arcade.fight("attacker")
    assert arcade.state.failure == Failure("unmatched", NAMES[0])
    arcade.ask(arcade.controls.match(NAMES[0], ("/bin/true",)))
    assert "/bin/true" in arcade.state.problem
    arcade.ask(arcade.controls.match(NAMES[0], ("c0",)))
    assert (arcade.state.failure, arcade.state.problem) == (None, None)
    arcade.fight("attacker")
    assert len(arcade.fights) == 1


def test_an_installation_that_has_gone_is_said_to_be_unusable(arcade):
    arcade.game.folder.rename(arcade.game.home / "moved")
    arcade.ask(arcade.controls.reload())
    assert arcade.state.status == "unusable"
    assert "There is no folder" in arcade.state.problem


def test_a_ranking_is_cancelled_resumed_after_a_restart_and_saved_as_a_new_file(tmp_path):
    game = install(tmp_path / "arcade", names=NAMES[:7])
    with closing(Rig(tmp_path / "data")) as rig:
        arcade = Arcade(rig, game, retries=1)
        arcade.rank("defender", "defender", "crash", "attacker", "hang", fights=2)
        arcade.ask(arcade.controls.cancel())
        assert (game.hanging, arcade.state.ranking.running) == ([], False)
    with closing(Rig(tmp_path / "data")) as rig:
        arcade = Arcade(rig, game)
        assert arcade.state.ranking.fought == 3
        arcade.rank("defender", "crash", "crash", fights=2)
        first, second, third, *_unmatched = arcade.state.ranking.proposals
        assert [(each.wins, each.rank) for each in (first, second)] == [(1, "B+"), (0, "D")]
        assert (third.rank, third.failure.cause) == (None, "crashed")
        assert arcade.state.ranking.is_complete
        arcade.ask(arcade.controls.accept_ranking())
        ranked = read_roster(tmp_path / arcade.state.written)
        assert [each.rank for each in ranked[4:7]] == ["B+", "D", "A"]
        assert ranked[6:] == BOOK.roster[6:]
        assert arcade.fights == []
        arcade.ask(arcade.controls.discard_ranking())
        assert arcade.state.ranking is None
    sides = [[(each["most"]) for each in call["players"]] for call in game.calls[:2]]
    assert sides == [[909, 1100], [1100, 909]]  # Lv0 against Lv1, from each side in turn


@pytest.mark.parametrize(
    ("endings", "cause"), [(["close"], "unfinished"), (["crash"] * 3, "crashed")]
)
def test_a_ranking_stops_for_a_closed_window_or_when_everyone_fails(
    table, tmp_path, endings, cause
):
    arcade = Arcade(table, install(tmp_path / "arcade"), retries=0)
    arcade.rank(*endings)
    assert (arcade.state.ranking.failure.cause, len(arcade.game.calls)) == (cause, len(endings))


def test_one_player_that_always_crashes_stops_a_ranking_early(table, tmp_path):
    arcade = Arcade(table, install(tmp_path / "arcade"), retries=0)
    arcade.rank(*["attacker", "crash"] * 4, fights=2)
    assert (arcade.state.ranking.failure.cause, len(arcade.game.calls)) == ("crashed", 6)
