"""Seats, who goes first, Swiss gaps, expelling, a table's own time, the final, and members."""

from collections import Counter
from contextlib import ExitStack

import pytest

from kaitenban_engine.event import final
from tests.benchmarks import swiss
from tests.rig import Script


def begin(game, players, **settings):
    game.event(**settings)
    return game.enter(players=[{"name": f"P{number}"} for number in range(players)])["event"]


def play_round(game, places=None):
    event = game.seat()["event"]
    for table, pod in enumerate(event["rounds"][-1], start=1):
        in_order = [sorted(pod["players"]).index(each) + 1 for each in pod["players"]]
        game.report(round=len(event["rounds"]), table=table, places=places or in_order)
    return game.close()["event"]


@pytest.mark.parametrize(("players", "sugoroku"), [(16, True), (16, False), (4, True), (5, True)])
def test_nobody_keeps_one_seat_and_going_first_is_shared_out(game, players, sugoroku):
    begin(game, players, sugoroku=sugoroku)
    tables = [pod for pods in [play_round(game) for _ in range(4)][-1]["rounds"] for pod in pods]
    seats = {(player, seat) for pod in tables for seat, player in enumerate(pod["players"])}
    assert min(Counter(player for player, _seat in seats).values()) >= 2
    firsts = Counter(pod["first"] for pod in tables)
    assert max(firsts.values()) <= (1 if players < 6 else 2)
    assert all(pod["first"] in pod["players"] for pod in tables)


@pytest.mark.parametrize("players", [12, 14, 18, 21])
def test_swiss_is_within_a_tenth_of_the_exact_optimum(players):
    for _round, ours, best in swiss.seatings(players, seed=players, rounds=3):
        assert swiss.ratio(ours, best) <= 1.1


def test_sixteen_give_up_closer_points_only_to_spare_the_fourth_round_a_rematch():
    (_, (_, alone, best_alone)), (_, (_, ahead, best_ahead), (_, fourth, _)) = (
        swiss.seatings(16, seed=7016, rounds=rounds) for rounds in (3, 4)
    )
    assert (alone, ahead) == (best_alone, best_ahead)
    assert alone[2] < ahead[2]
    assert fourth[1] == 0


def test_among_equals_the_table_of_three_goes_to_the_lower_scores(game):
    begin(game, 28, pairing="swiss")
    play_round(game)
    game.player(player=0, dropped=True)
    event = game.seat()["event"]
    points = {each["player"]: each["points"] for each in event["standings"]}
    (three,) = (pod["players"] for pod in event["rounds"][-1] if len(pod["players"]) == 3)
    assert max(map(points.get, three)) <= 1


def test_someone_expelled_comes_last_and_can_be_brought_back(game):
    begin(game, 5, rounds=1, sugoroku=False)
    assert play_round(game)["winners"] == [0]
    event = game.player(player=0, expelled=True)["event"]
    last = event["standings"][-1]
    assert (event["winners"], last["player"], last["place"], last["dropped"]) == ([1], 0, 5, True)
    assert event["standings"][0]["points"] == 2.25
    assert game.refusal("player", player=0, dropped=False) == "not_expected"
    assert sorted(game.seat(final=True)["event"]["rounds"][-1][0]["players"]) == [1, 2, 3, 4]
    game.unseat()
    event = game.player(player=0, expelled=False)["event"]
    assert (event["winners"], event["players"][0]["dropped"]) == ([0], False)


def test_one_table_has_more_time_for_this_round_even_after_time_is_up():
    now = [0]
    with ExitStack() as stack:
        game = Script(stack, clock=lambda: now[0])
        begin(game, 8, minutes=10)
        game.seat()
        game.clock(running=True)
        event = game.clock(running=True, add=300, table=2)["event"]
        assert (event["seconds_left"], event["table_seconds_left"]) == (600, {"2": 900})
        now[0] = 700
        game.clock(add=120, table=1)
        game.clock(running=False)
        now[0] = 5000
        event = game.clock(running=True, add=60)["event"]
        assert (event["seconds_left"], event["table_seconds_left"]) == (60, {"1": 180, "2": 260})
        assert game.refusal("clock", add=60, table=3) == "bad_command"
        assert game.seat()["event"]["table_seconds_left"] == {}


def test_a_planned_final_follows_the_rounds_and_alone_counts_double(game):
    begin(game, 8, rounds=2, final=True)
    assert [play_round(game)["winners"] for _ in range(2)] == [[], []]
    event = play_round(game)
    assert (event["final"], len(event["rounds"][-1]), len(event["winners"])) == (3, 1, 1)
    assert [each["doubled"] for each in game.state(show=["rounds"])["rounds"]] == [0, 0, 1]
    assert game.refusal("event", rounds=20, final=True) == "bad_command"


def test_the_plan_can_change_only_while_that_changes_nothing_that_was_played(game):
    begin(game, 8, rounds=2)
    event = game.event_settings(pairing="swiss", ties="worse", final=True)["event"]
    assert (event["pairing"], event["ties"], event["ends_with_final"]) == ("swiss", "worse", True)
    play_round(game)
    assert game.refusal("event_settings", pairing="mixed") == "not_expected"
    game.event_settings(pairing="swiss", rounds=2, final=False)
    game.seat()
    assert game.refusal("event_settings", final=True) == "not_expected"


def test_lots_decide_a_tie_for_the_final_and_no_undo_draws_them_again(game):
    finalists = Counter()
    for _event in range(12):
        begin(game, 8, rounds=1, final=True)
        play_round(game, places=[4, 4, 4, 4])
        event = game.seat()["event"]
        game.undo()
        drawn = sorted(event["rounds"][-1][0]["players"])
        assert sorted(game.seat()["event"]["rounds"][-1][0]["players"]) == drawn
        assert event["lots"] == [*range(8)]
        finalists.update(drawn)
    assert len(finalists) == 8


def test_a_correction_names_who_should_have_qualified_but_expelling_a_finalist_does_not(game):
    begin(game, 8, rounds=1, final=True)
    play_round(game)
    play_round(game)
    pods = game.session.game.event.rounds[0]
    game.player(player=min(pods[0].players), expelled=True)
    assert final.misplaced(game.session.game.event) == ([], [])
    first, second, third, last = sorted(pods[1].players)
    places = {first: 1, third: 2, second: 3, last: 4}
    game.report(round=1, table=2, places=[places[each] for each in pods[1].players])
    assert final.misplaced(game.session.game.event) == ([third], [second])


def test_two_ids_are_two_people_and_each_keeps_their_name_next_week(game):
    def enter(*members):
        arrivals = [{"name": name, "id": member} for name, member in members]
        return [each["name"] for each in game.enter(players=arrivals)["event"]["players"]]

    game.event()
    assert enter(("あおい", "1"), ("あおい", "3")) == ["あおい", "あおい (2)"]
    assert game.refusal("enter", players=[{"name": "Other", "id": "3"}]) == "bad_command"
    assert game.refusal("enter", players=[{"name": "あおい"}]) == "bad_command"
    game.seat()
    game.event()
    assert enter(("あおい", "7"), ("あおい", "3")) == ["あおい (3)", "あおい (2)"]
