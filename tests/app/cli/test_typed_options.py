"""An option that was typed is applied or refused, and never ignored."""

import pytest
from click.testing import CliRunner

from kaitenban.cli import serve
from kaitenban.cli.program import event as event_command
from kaitenban.cli.program import kaitenban
from kaitenban.scoreboard.feeds import FolderReader
from kaitenban.system.problem import Problem
from kaitenban_engine import commands as do
from kaitenban_engine.refusal import Refusal

FOUR = do.Enter(tuple(map(do.Arrival, "ABCD")))
A_ROUND = (do.SeatRound(), do.Report(1, 1, (1, 2, 3, 4)), do.CloseRound())
FIXED = (
    ("--name", "Other"),
    ("--scoring", "basic"),
    ("--pairing", "swiss"),
    ("--ties", "worse"),
    ("--no-sugoroku",),
    ("--rules", "rules.toml"),
    ("--roster", "roster.csv"),
)


@pytest.fixture
def event(tmp_path, monkeypatch):
    """Runs `kaitenban event`, in which the organiser does something and then stops it."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.toml").write_text("[points]\nstart = 7\n")
    (tmp_path / "roster.csv").write_text("name,rank,role\nMystery,D,guest\n")

    def run(*options, then=()):
        monkeypatch.setattr(
            serve, "_announce_and_wait", lambda site: [*map(site.runner.hub.do, then)]
        )
        line = ["event", "--data", "data", "--port", "0", *options]
        assert CliRunner().invoke(kaitenban, line, catch_exceptions=False).exit_code == 0
        return FolderReader(tmp_path / "data" / "event").snapshot().game

    return run


def test_new_values_are_applied_to_an_event_that_has_begun(event):
    first = event("--rounds", "3", "--minutes", "25", then=(FOUR, *A_ROUND))
    game = event("--hide-standings", "--rounds", "4")
    assert (game.event.id, game.event.hide_standings) == (first.event.id, True)
    assert (game.campaign.games, game.event.minutes) == (4, 25)
    game = event("--minutes", "40", then=(do.SeatRound(),))
    assert (game.event.minutes, game.event.hide_standings) == (40, True)
    with pytest.raises(Refusal, match="Round 2 has been seated"):
        event("--rounds", "1")


def test_the_pairing_and_a_final_are_applied_before_round_1(event):
    event()
    game = event("--pairing", "swiss", "--final")
    assert (game.event.pairing, game.event.ends_with_final, game.campaign.games) == ("swiss", 1, 5)


def test_what_cannot_change_is_refused_every_time_and_changes_nothing(event):
    first = event("--name", "Cup", "--pairing", "mixed", then=(FOUR, do.SeatRound()))
    for option in FIXED:
        for _again in range(2):
            with pytest.raises(Problem, match=f"another {option[0]}.*--new"):
                event("--minutes", "5", *option)
    assert event("--ties", "shared", "--scoring", "crown") == first


def test_each_of_an_events_settings_is_tried_above():
    others = {"--data", "--players", "--new", "--verbose", "--lan", "--port", "--address"}
    others |= {"--broker", "--broker-port", "--rounds", "--minutes", "--hide-standings", "--final"}
    assert {each.opts[0] for each in event_command.params} - others == {each[0] for each in FIXED}


def test_the_same_line_goes_on_and_keeps_what_the_organiser_changed(event):
    line = [word for option in FIXED for word in option]
    line += ["--rounds", "1", "--minutes", "30", "--hide-standings"]
    final = (do.SeatRound(final=True), do.Report(2, 1, (1, 2, 3, 4)), do.CloseRound())
    changes = (do.ConfigureEvent(minutes=50), do.Rename("Renamed"))
    before = event(*line, then=(FOUR, *A_ROUND, *changes, *final))
    assert event(*line, then=(do.ConfigureEvent(hide_standings=False),)).campaign == before.campaign
    assert event(*line) == before


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        ("kiosk --port 9000", "--port"),
        ("kiosk --hub 127.0.0.1 --lan", "--lan"),
        ("serve --demo --data here", "--data"),
        ("demo --screen board", "--screen"),
        ("demo --web --broker start", "--broker"),
        ("demo --screenshot shot.png --auto", "--auto"),
        ("fights play --port 9000", "--port"),
        ("fights rank --so-far --fights 3", "--fights"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(line, unused):
    done = CliRunner().invoke(kaitenban, line)
    assert (done.exit_code, f"{unused} would do nothing" in done.output) == (2, True)
