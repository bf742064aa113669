"""`kaitenban fights`, as a person with no screen uses it."""

import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import urlopen

import pytest

from kaitenban.fights.ranking import rank_for
from kaitenban.userfiles.config import default_config_file
from kaitenban.userfiles.roster import read_roster
from kaitenban_engine import commands as do
from kaitenban_engine.sugoroku import ledger
from kaitenban_engine.sugoroku.events import Fought
from tests.fighting_game.install import install
from tests.rig import KAITENBAN, Rig, run


def fights(*arguments, status=0, **options):
    done = run("fights", *arguments, **options)
    assert done.returncode == status, done.stderr.decode()
    assert b"Traceback" not in done.stderr
    return (done.stderr if status else done.stdout).decode()


def saved(data):
    rig = Rig(data)
    campaign = rig.scene.game.campaign
    rig.close()
    return campaign, [each for each in ledger.events(campaign) if isinstance(each, Fought)]


@pytest.mark.parametrize("version", ["0.99", "1.0"])
@pytest.mark.long
def test_a_whole_campaign_runs_unattended_through_failures(tmp_path, version):
    game, data = install(tmp_path / "arcade", version), tmp_path / "data"
    game.use(default_config_file().parent)
    game.next("crash", "", "crash", "cut", "", "late_crash")
    before = game.files()
    said = fights("play", "--data", data, "--seed", 2, "--turns", 24)
    campaign, fought = saved(data)
    assert campaign.champions and said.splitlines()[-1].startswith("Champion: ")
    assert len(game.calls) == len(fought) + 4
    assert game.files() == before
    for call, fight in zip(game.calls[6:], fought[2:], strict=True):
        card = fight.encounter
        assert len(call["players"]) == 2 + card.attacker.tag + card.defender.tag
        assert ("-p2.power" in call["flags"]) == card.defender.gauge
        assert card.seconds is None or call["ticks"] == 60 * card.seconds
        for player, fighter in zip(call["players"], (card.attacker, card.defender), strict=False):
            assert 100 * player["life"] // player["most"] == fighter.starts_with
    kinds = {each.encounter.kind for each in fought}
    assert {"siege", "team", "base"} <= kinds


def test_from_a_fresh_installation_to_a_ranked_roster(tmp_path):
    game = install(tmp_path / "arcade", "0.99", names=["P1", "P2", "P3", "P4"])
    game.add("giant", "Giant", life=90_000, attack=900)
    game.add("mouse", "Mouse", life=10, attack=1)
    assert "fights use FOLDER" in fights("show", status=1)
    assert "neither Ikemen GO nor MUGEN" in fights("use", tmp_path, status=1)
    assert "Ikemen GO 0.99, with 6 characters" in fights("use", "game", cwd=game.home)
    assert "are not matched" in fights("play", status=1)
    roster, ranked = tmp_path / "mine.csv", tmp_path / "ranked.csv"
    fights("roster", roster)
    fights("match", "P1", "P2", "--roster", roster)
    shown = json.loads(fights("show", "--json", "--roster", roster))
    assert (shown["unmatched"], shown["matches"]["P1"]) == ([], ["c1"])
    before = roster.read_bytes()
    assert "already there" in fights("rank", roster, "--roster", roster, status=1)
    assert "Giant: 2/2 wins: B → A" in fights("rank", ranked, "--roster", roster, "--fights", 2)
    ranks = {each.name: each.rank for each in read_roster(ranked)}
    assert [ranks[name] for name in ("Giant", "Giant 2", "Mouse")] == ["A", "A", "D"]
    assert (roster.read_bytes(), len(game.calls)) == (before, 12)


@pytest.mark.parametrize(
    ("wins", "rank"), [(65, "A"), (64, "B+"), (45, "B+"), (44, "B"), (20, "B"), (19, "C"), (0, "D")]
)
def test_ranks_follow_the_rank_table(wins, rank):
    assert rank_for(wins, 100) == rank


def test_mugen_1_1_falls_back_on_the_fight_card(tmp_path):
    game, data = install(tmp_path / "arcade", "mugen1.1"), tmp_path / "data"
    game.use(default_config_file().parent)
    assert "with --ask" in fights("play", "--data", data, "--seed", 2, status=1)
    said = fights("play", "--data", data, "--one", "--ask", stdin=b"retry\ndefender\n0\n35\n")
    (fight,) = saved(data)[1]
    card = fight.encounter
    assert card.attacker.attack != card.defender.attack
    shown = re.findall(r"(attacker|defender): .*ATK (\d+)%", said)
    assert {*shown} == {
        ("attacker", str(card.attacker.attack)),
        ("defender", str(card.defender.attack)),
    }
    assert (fight.won, fight.life) == (False, 35)
    assert len(game.calls) == 3


def test_a_card_campaign_in_play_is_not_put_aside_unasked(tmp_path, table):
    install(tmp_path / "arcade").use(default_config_file().parent)
    table.send(do.NewCampaign())
    table.close()
    assert "--new" in fights("play", "--data", table.folder, status=1)


def test_the_overlay_is_served_meanwhile_and_sigterm_ends_the_fight(tmp_path):
    game = install(tmp_path / "arcade")
    game.use(default_config_file().parent)
    game.next("hang")
    command = [*KAITENBAN, "fights", "play", "--web", "--port", "0"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            address = process.stderr.readline().split()[-1].decode()
            deadline = time.monotonic() + 60
            while not game.hanging:
                assert time.monotonic() < deadline and process.poll() is None
                time.sleep(0.02)
            with urlopen(f"{address}overlay", timeout=60) as page:
                assert "Genbu" in page.read().decode()
        finally:
            process.send_signal(signal.SIGTERM)
    assert game.hanging == []


def test_a_wrapper_named_from_here_is_found_from_anywhere(tmp_path):
    game = install(tmp_path / "arcade", names=["Aoi"])
    game.write("wrap", "#!/bin/sh\n").chmod(0o755)
    fights("use", ".", "--run-with", "./wrap", cwd=game.folder)
    assert "1 character" in fights("show", cwd=tmp_path)


@pytest.mark.parametrize("version", ["0.99", "mugen1.0"])
def test_japanese_folders_work_in_an_ascii_locale(tmp_path, monkeypatch, version):
    game = install(tmp_path / "格闘 ゲーム", version, names=())
    game.add("表ソ", "", encoding="cp932")
    run_with = ["--run-with", sys.executable] * game.is_mugen
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    fights("use", game.folder, *run_with)
    fights("match", "--rest")
    fights("rank", tmp_path / "ranked.csv", "--fights", 1)
    shown = json.loads(fights("show", "--json"))
    assert (shown["folder"], shown["characters"][0]["name"]) == (str(game.folder), "表ソ")


def test_a_table_with_no_fighting_game_imports_only_its_settings(tmp_path):
    code = (
        "import sys, pathlib, kaitenban.cli.program, kaitenban.cli.table, tests.rig;"
        "rig = tests.rig.Rig(pathlib.Path(sys.argv[1])); rig.host.finish_starting();"
        "rig.host.step(); rig.close(); print(*sys.modules)"
    )
    command = [sys.executable, "-c", code, tmp_path]
    loaded = subprocess.check_output(command, cwd=Path(__file__).parents[3], text=True).split()
    assert "kaitenban.table.host" in loaded
    of_the_game = ("kaitenban.fights.", "kaitenban.cli.fights")
    assert {each for each in loaded if each.startswith(of_the_game)} <= {
        "kaitenban.fights.settings"
    }


def test_a_damaged_ranking_blocks_only_ranking_and_says_how_to_start_afresh(tmp_path):
    game, data = install(tmp_path / "arcade"), tmp_path / "data"
    game.use(default_config_file().parent)
    data.mkdir()
    (data / "ranking.json").write_text("{half")
    fights("play", "--data", data, "--seed", 2, "--one")
    assert len(saved(data)[1]) == 1
    assert "fights rank --afresh" in fights("rank", "--data", data, status=1)
    assert (data / "ranking.json").read_text() == "{half"
