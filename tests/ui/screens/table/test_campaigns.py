"""Classic campaigns and the league's tools, by touch."""

from collections import Counter
from random import Random

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.views.fights import characters


def campaign(table):
    return table.scene.game.campaign


def test_a_reported_classic_is_played_to_its_end(table, screen):
    """Every step is drawn. The first of each sort are entered by touch, which draws far more."""
    screen.tap("More", "Other campaigns", "Classic: reported", "Start")
    whims, kinds, met = Random(1), set(), Counter()
    while campaign(table).expects:
        assert screen.stage.pen.cut_texts == []
        if encounter := campaign(table).position.encounter:
            kinds.add(encounter.kind)
            winner, life = whims.choice(["attacker", "defender"]), whims.choice([100, 55, 20])
            most = getattr(encounter, winner).starts_with
            sort, command = (encounter.kind, winner, most), do.Fight(winner, min(life, most))
        else:
            sort, command = "roll", do.Move()
        met[sort] += 1
        if met[sort] > 1:
            table.host.submit(command)
            table.host.step()
            table.wait(seconds=5, frame=5)
            assert table.scene.refused is None
        elif encounter:
            table.wait(seconds=0.4, frame=0.4)
            screen.tap(winner, *str(min(life, most)), "Record it")
        else:
            screen.tap("roll")
    table.wait(seconds=5, frame=5)
    assert campaign(table).position.turn == 24
    assert {"team", "siege", "raid"} <= kinds
    assert "Champion" in screen.text


def test_a_simulated_classic_is_stepped_and_then_left_to_play(table, screen):
    screen.tap("More", "Other campaigns", "Classic: simulated", "Start", "Step", "Step", "Skip")
    assert "the winner has" in screen.text
    screen.tap("Play")
    table.wait(seconds=90, frame=3)
    screen.tap("Pause")
    paused = campaign(table)
    table.wait(seconds=20, frame=2)
    assert (campaign(table), paused.position.turn > 1) == (paused, True)
    table.send(*[do.Advance("turn")] * 18)
    screen.tap("Play")
    while campaign(table).expects:
        table.wait(seconds=10, frame=10)
    table.wait(seconds=10, frame=10)
    assert "Champion" in screen.text


def test_dice_come_from_the_button_or_are_typed_and_the_card_says_what_to_set(table, screen):
    screen.tap("More", "Other campaigns", "Classic: reported", "Start", "Enter the dice")
    screen.tap("die 0 4", "die 1 1", "die 2 2", "die 3 3", "Move")
    screen.tap("arena")
    assert "Keeper fight" in screen.text
    assert "Giant of the First Gate | Rank A  Lv5" in screen.text
    assert "ATK | 100% | 150%" in screen.text
    screen.tap("attacker", "4", "9", "Record it")
    assert campaign(table).rounds[0].events[-1].life == 49
    for _ in range(3):
        screen.tap("defender", "life", "Record it")
    table.press("roll")
    assert campaign(table).position.steps["genbu.partner"] > 0


def test_a_square_and_a_faction_explain_themselves(table, screen):
    from kaitenban_ui.screens.pictures.board import BoardPicture

    screen.tap("Start")
    season = ((1, 1, 1, 1),) * 4 + ((1, 1),)
    table.send(do.Undo(), do.OpenRound(season * 2))
    table.send(do.Result(do.FactionPlaces(1, 2, 3, 4)))
    guard = characters.name(campaign(table), campaign(table).position.guards["O2"])
    pen = screen.stage.pen
    screen.touch(pen.to_pixels(BoardPicture(pen, screen.stage.find("board").box).at("O2")))
    table.wait(seconds=0.6)
    assert f"Owner | Genbu | Guard | {guard}" in screen.text
    assert "Toll | 5 (Chain +2.)" in screen.text
    screen.tap("close", "genbu", "Team")
    partner = characters.name(campaign(table), campaign(table).position.partners[Faction.GENBU])
    assert f"Partner | {partner}   Rank" in screen.text


def test_a_correction_is_shown_before_it_is_accepted(table, screen):
    screen.tap("Start", "Start game 1")
    screen.knock_out(3, 2, 1)
    screen.tap("Skip", "Standings", "Correct a result", "Game 1", "genbu 2", "seiryu 1")
    before, promised = campaign(table).position.points, screen.text
    screen.tap("Accept the correction")
    after = campaign(table).position.points
    assert after["genbu"] < before["genbu"]
    assert f"{before['genbu']} → {after['genbu']}" in promised
    screen.tap("Back")
    assert "1st | Player 2" in screen.text


def test_the_organiser_adjusts_names_exports_and_switches_campaigns(window, table, screen):
    screen.tap("Start", "Start game 1", "End turn", "menu", "Standings", "Organiser")
    screen.tap("Adjust points", "suzaku", "−5", "+1", "reason")
    screen.type("late")
    screen.tap("Done", "Enter it in the ledger", "Name the campaign")
    screen.type("Winter")
    screen.tap("Done", "Export", "Back up", "Ledger")
    assert "The organiser gave Player 3 −4: late" in screen.text
    assert len([*table.folder.glob("exports/*/*.csv")]) == 3
    assert len([*table.folder.glob("backups/*")]) == 1

    winter, match = table.scene.campaign_id, table.match
    screen.tap("Campaigns", "+ New campaign", "Start")
    assert (campaign(table).name, table.match) == ("", None)
    screen.tap("menu", "Standings", f"campaign {winter}")
    assert (screen.showing, campaign(table).name) == ("table", "Winter")
    assert table.match.turn_seat == match.turn_seat
    assert "Line the table up" in screen.text


def test_the_roll_button_steps_a_simulated_classic(table, screen):
    screen.tap("More", "Other campaigns", "Classic: simulated", "Start")
    table.press("roll")
    assert "Turn 1: the players roll" in screen.text
    table.wait(seconds=0.5)
    table.press("roll")
    table.wait(seconds=7, frame=7)
    assert "the winner has" in screen.text


def test_a_rematch_seats_the_same_players_afresh(table, screen):
    screen.tap("Games", "Card game only", "Start")
    players = table.match.players
    table.press_roll(lands_on=Face.BLANK)
    screen.knock_out(0, 1, 2)
    screen.tap("Rematch")
    assert (screen.showing, table.match.players, table.match.next_cost) == ("table", players, 0)
    assert campaign(table) is None


def test_stakes_that_arrive_late_reach_an_open_dialog(table, screen, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(screen.context.stakes, "catch_up", lambda: None)
        screen.tap("Start", "genbu")
    assert "Placing 1st" not in screen.text
    table.wait(seconds=0.04)
    assert "Placing 1st" in screen.text
