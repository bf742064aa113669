"""The fighting game by touch, with the stand-in program playing the fights."""

import time

import pytest

from kaitenban_engine import commands as do
from kaitenban_engine.sugoroku import ledger
from kaitenban_engine.sugoroku.roster import Rank, Role
from tests.classic import begin, campaign
from tests.fighting_game.install import NAMES, install
from tests.rig import BOOK


def until(table, happened):
    """The program runs in real time. Then wait until the new buttons take taps."""
    deadline = time.monotonic() + 60
    while not happened():
        assert time.monotonic() < deadline, state(table).failure
        time.sleep(0.01)
        table.wait(seconds=0.1, frame=0.1)
    table.wait(seconds=0.6, frame=0.3)


def state(table):
    return table.scene.fighting_game


def fights(table):
    return [each for each in ledger.events(campaign(table)) if hasattr(each, "won")]


@pytest.fixture
def set_up(table, screen, tmp_path):
    """Installs a version, and has the table find it as a user would. It stays on that screen."""

    def set_up(version="1.0", names=NAMES):
        screen.tap("menu", "Fighting game")
        assert "kaitenban fights use FOLDER" in screen.text
        game = install(tmp_path / "home", version, names)
        game.use(table.folder)
        screen.tap("Look again")
        until(table, lambda: state(table).status == "ready")
        return game

    return set_up


def to_the_keeper_fight(table, screen):
    begin(table, "reported", turns=1)
    table.send(do.Move((4, 1, 2, 3)))
    screen.tap("arena")


def test_a_fight_is_launched_cancelled_retried_and_typed(table, screen, set_up):
    game = set_up()
    assert "Ikemen GO 1.0" in screen.text
    to_the_keeper_fight(table, screen)
    game.next("hang", "crash", "attacker", "no_log")
    launch = screen.pixel("Fight!")
    screen.touch(launch)
    screen.touch(launch)
    until(table, lambda: game.hanging and state(table).launched)
    assert "Ikemen GO 1.0 is playing this fight." in screen.text
    screen.tap("Cancel")
    until(table, lambda: "The fight was cancelled." in screen.text)
    assert (game.hanging, len(game.calls)) == ([], 1)
    screen.tap("Retry")
    until(table, lambda: "crashed" in screen.text)
    assert fights(table) == []
    screen.tap("Retry")
    until(table, lambda: fights(table) and not state(table).launched)
    screen.tap("Fight!")
    until(table, lambda: "ended with no result" in screen.text)
    screen.tap("Type the result", "7", "Record it")
    assert len(fights(table)) == 1  # nobody has said who won
    screen.tap("winner 2", "Record it")
    assert [(each.won, each.life) for each in fights(table)] == [(True, 49), (False, 7)]


def test_auto_play_reaches_the_champion_with_no_other_tap(table, screen, set_up):
    game = set_up("0.99")
    begin(table, "reported", turns=1)
    screen.tap("auto-play on")
    until(table, lambda: screen.stage.find("New game"))
    assert campaign(table).champions
    assert len(game.calls) == len(fights(table)) >= 8


def test_the_card_says_what_mugen_cannot_do_and_asks_for_the_result(table, screen, set_up):
    set_up("mugen1.1")
    screen.tap("Ranking")
    assert ("cannot rank" in screen.text, screen.stage.find("Begin ranking")) == (True, None)
    to_the_keeper_fight(table, screen)
    assert ("cannot set ATK" in screen.text, "siege's clock" in screen.text) == (True, False)
    screen.tap("Fight!")
    until(table, lambda: "cannot report" in screen.text)
    screen.key("enter", "a", "8", "0", "enter")
    assert [(each.won, each.life) for each in fights(table)] == [(True, 80)]


def test_characters_are_found_and_matched_from_the_card_and_from_the_list(table, screen, set_up):
    set_up(names=[*(f"Fighter {n}" for n in range(40)), "カンフーマン"])
    to_the_keeper_fight(table, screen)
    screen.tap("Fight!")
    until(table, lambda: "Genza of the Deep is not matched" in screen.text)
    screen.tap("Match it", "search")
    screen.type("かんふ")
    screen.tap("Done", "installed c40")
    until(table, lambda: screen.stage.find("Fight!"))
    assert [each.name for each in state(table).matches[NAMES[0]]] == ["カンフーマン"]

    pair = next(each for each in BOOK.roster if each.rank == Rank.D)
    screen.tap("menu", "Fighting game", "Matching", "search")
    screen.type(pair.english.upper())
    screen.tap("Done", f"character {pair.name}", "installed c1", "Next", "installed c15")
    until(table, lambda: "→ Fighter 1 + Fighter 15" in screen.text)
    screen.tap(f"character {pair.name}", "Match by name")
    until(table, lambda: "Not matched" in screen.text)
    screen.tap("clear search", "unmatched", "Match the rest", "Match them")
    until(table, lambda: "Unmatched: 0" in screen.text)
    assert "Nobody was found." in screen.text


def test_ranking_shows_its_progress_pauses_and_saves_a_new_roster(table, screen, set_up):
    game = set_up(names=[NAMES[0], NAMES[4], NAMES[5]])  # a player, and the two bosses
    game.next(*["defender"] * 2, "hang")
    screen.tap("Ranking", "5", "Begin ranking")
    until(table, lambda: game.hanging and "Fights: 2 /" in screen.text)
    screen.tap("Pause")
    until(table, lambda: "Paused" in screen.text)
    assert game.hanging == []
    screen.tap("Go on")
    until(table, lambda: "Finished" in screen.text)
    assert "/5 wins: A →" in screen.text
    screen.tap("Save the ranks")
    until(table, lambda: state(table).written)
    assert state(table).written in screen.text


def test_the_ranking_keeps_a_guests_rank_secret_during_a_campaign(table, screen):
    from kaitenban_ui.state.fighting_game import FightingGame, Proposal, Ranking

    guest = next(each for each in BOOK.roster if each.role == Role.GUEST)
    ranking = Ranking(5, (Proposal(guest, 2, 5, Rank.B),))
    game = FightingGame(status="ready", version="Ikemen GO 1.0", ranking=ranking)
    table.host.update(lambda scene: scene._replace(fighting_game=game))
    screen.tap("menu", "Fighting game", "Ranking")
    assert "A → B" in screen.text
    begin(table, "reported")
    screen.tap("menu", "Fighting game")
    assert (guest.english in screen.text, "→" in screen.text) == (True, False)


def test_why_an_installation_cannot_be_used_follows_the_screens_language(table, screen, tmp_path):
    game = install(tmp_path / "home", "1.0", NAMES[:1])
    game.use(table.folder)
    game.folder.rename(tmp_path / "moved")
    screen.tap("menu", "Fighting game", "Look again")
    until(table, lambda: "There is no folder" in screen.text)
    screen.tap("menu", "日本語")
    until(table, lambda: state(table).problem and "There is no folder" not in screen.text)
    assert f"{game.folder}" in screen.text
    assert "フォルダー" in state(table).problem


def test_a_damaged_ranking_is_set_aside_by_starting_afresh(table, screen, set_up):
    (table.folder / "ranking.json").write_text("{half")
    set_up()
    screen.tap("Ranking")
    assert "ranking.json" in screen.text
    screen.tap("Start afresh")
    until(table, lambda: screen.stage.find("Begin ranking"))
    assert (table.folder / "ranking-damaged-1.json").read_text() == "{half"
