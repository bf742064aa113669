from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from kaitenban_engine.event.seating import pod_sizes, seat
from kaitenban_engine.event.state import Clock, Entrant, Event
from kaitenban_engine.sugoroku.board import FACTIONS


def seated(factions, rounds, seed=0):
    entrants = tuple(Entrant(str(number), faction) for number, faction in enumerate(factions))
    event, dice = Event(id="", minutes=40, clock=Clock(0), entrants=entrants), Random(seed)
    for _ in range(rounds):
        event = replace(event, rounds=(*event.rounds, seat(event, dice)))
    return event.rounds


def repeats(rounds):
    pairs = [
        pair for pods in rounds for pod in pods for pair in combinations(sorted(pod.players), 2)
    ]
    return len(pairs) - len(set(pairs))


def test_pods_of_three_absorb_the_remainder():
    sizes = [pod_sizes(players) for players in (2, 3, 5, 6, 9, 15, 16)]
    assert sizes == [[2], [3], [5], [3, 3], [3, 3, 3], [4, 4, 4, 3], [4, 4, 4, 4]]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(FACTIONS), min_size=2, max_size=30))
def test_everyone_sits_once_and_each_faction_is_spread_as_evenly_as_it_can_be(factions):
    for number, pods in enumerate(seated(factions, rounds=2)):
        assert sorted(player for pod in pods for player in pod.players) == [*range(len(factions))]
        assert [len(pod.players) for pod in pods] == pod_sizes(len(factions))
        if number and len(factions) % 4:
            continue  # a fair share of the tables of three comes first
        for faction in FACTIONS:
            counts = [pod.factions.count(faction) for pod in pods]
            assert max(counts) - min(counts) <= 1


@pytest.mark.parametrize(("players", "rounds", "most"), [(15, 2, 0), (15, 4, 0), (40, 5, 0)])
def test_few_opponents_are_met_twice(players, rounds, most):
    assert repeats(seated((FACTIONS * 10)[:players], rounds)) <= most


def test_the_pods_of_three_go_round():
    rounds = seated((FACTIONS * 10)[:39], rounds=4)
    small = Counter(each for pods in rounds for pod in pods[-1:] for each in pod.players)
    assert max(small.values()) == 1


@pytest.fixture
def event(game):
    """Seven players: a table of four, and one of three with no Byakko."""
    game.event(rounds=2, seed=1)
    game.enter(players=[{"name": name} for name in "ABCDEFG"])
    game.seat()
    return game


def pod(event, table=1, number=1):
    return event.state()["event"]["rounds"][number - 1][table - 1]


def claim(event, places, version, players=None):
    said = {"round": 1, "players": players or pod(event)["players"], "places": places}
    event.claim(table=1, claim={**said, "version": [1, version]})
    return pod(event)["places"], pod(event)["disputed"]


def report_by_faction(event, number, table, places):
    """`places` are in the factions' order, whatever seats were drawn."""
    seats = event.session.game.event.pod(number, table).factions
    by_faction = dict(zip(sorted(seats, key=FACTIONS.index), places, strict=True))
    return event.report(round=number, table=table, places=[by_faction[each] for each in seats])


def test_factions_rank_by_their_players_mean_score(event):
    # Genbu (1 + 0) / 2, Seiryu (2/3 + 1/2) / 2, Suzaku (0 + 1) / 2, Byakko 1/3.
    report_by_faction(event, 1, 1, [1, 2, 4, 3])
    assert "2" in event.ask("close")["message"]
    report_by_faction(event, 1, 2, [3, 2, 1])
    standings = event.close()["event"]["standings"]
    assert event.session.game.campaign.rounds[0].places == {
        "seiryu": 1,
        "genbu": 3,
        "suzaku": 3,
        "byakko": 4,
    }
    assert [(each["place"], each["points"]) for each in standings] == [
        (1, 3), (2, 3), (3, 2), (4, 1.5), (5, 1), (6, 0), (7, 0)
    ]  # fmt: skip


def test_a_correction_gives_what_the_right_result_would_have(event):
    def play_on():
        event.close(without_missing=True)
        event.seat()
        report_by_faction(event, 2, 1, [2, 1, 3, 4])
        return event.close(without_missing=True)["campaign"]

    event.report(round=1, table=1, places=[4, 3, 2, 1])
    right = play_on()
    for _ in range(5):
        event.undo()
    event.report(round=1, table=1, places=[1, 2, 3, 4])
    assert play_on() != right
    assert event.report(round=1, table=1, places=[4, 3, 2, 1])["campaign"] == right
    assert event.refusal("report", round=1, table=1, places=None) == "bad_command"


def test_late_arrivals_join_the_smallest_faction_and_drops_sit_out(event):
    assert event.enter(players=[{"name": "H"}])["event"]["players"][7]["faction"] == "byakko"
    event.reseat(player=7, table=2)
    event.player(player=0, dropped=True)
    event.report(round=1, table=2, places=[1, 2, 3, 4])
    assert event.refusal("seat") == event.refusal("reseat", player=7, table=1) == "not_expected"
    event.close(without_missing=True)
    tables = event.seat()["event"]["rounds"][1]
    assert sorted(player for each in tables for player in each["players"]) == [*range(1, 8)]


def test_two_players_cannot_share_a_name(event):
    assert "'Ａ'" in event.ask("enter", players=[{"name": "Z"}, {"name": "Ａ"}])["message"]
    assert event.refusal("player", player=0, name="B") == "bad_command"


def test_a_phone_amends_only_its_own_report_in_an_open_round(event):
    for places in ([1, 2, 3, 4], [1, 1, 3, 4]):
        event.report(round=1, table=1, places=places, by="phone")
    assert pod(event)["places"] == [2, 2, 3, 4]
    event.report(round=1, table=2, places=[1, 2, 3])
    assert event.refusal("report", round=1, table=2, places=[3, 2, 1], by="phone") == "not_expected"
    event.close()
    assert event.refusal("report", round=1, table=1, places=None, by="phone") == "not_expected"


def test_a_claim_counts_once_and_can_be_withdrawn(event):
    assert claim(event, [1, 2, 3, 4], version=10) == ([1, 2, 3, 4], False)
    entries = event.session.journal.head.id
    assert claim(event, [1, 2, 3, 4], version=10) == ([1, 2, 3, 4], False)
    assert claim(event, None, version=9) == ([1, 2, 3, 4], False)
    assert event.session.journal.head.id == entries
    assert claim(event, None, version=11) == (None, False)
    assert claim(event, [1, 2, 3, 4], version=10) == (None, False)


def test_a_claim_against_a_closed_round_or_the_organiser_is_put_to_them_once(event):
    claim(event, [1, 2, 3, 4], version=10)
    closed = event.close(without_missing=True)["campaign"]
    assert claim(event, None, version=11) == ([1, 2, 3, 4], True)
    assert claim(event, [2, 1, 3, 4], version=12) == ([1, 2, 3, 4], True)
    assert event.report(round=1, table=1, places=[1, 2, 3, 4])["campaign"] == closed
    assert claim(event, [2, 1, 3, 4], version=13) == ([1, 2, 3, 4], False)


def test_a_claim_about_other_players_is_never_counted(event):
    others = [*pod(event)["players"][:3], pod(event, table=2)["players"][0]]
    assert claim(event, [1, 2, 3, 4], version=10, players=others) == (None, True)


def test_the_clock_runs_stands_and_stops_at_zero():
    assert [Clock(60, since=10).left(now) for now in (10, 40, 99)] == [60, 30, 0]
    assert Clock(60).left(1000) == 60


def test_an_earlier_event_can_be_resumed(event):
    event.event(name="Next week")
    assert len(event.resume(id=1)["event"]["players"]) == 7
    assert event.refusal("round") == "not_expected"


def test_an_event_that_runs_short_or_long_changes_its_rounds(event):
    event.report(round=1, table=1, places=[1, 2, 3, 4])
    points = event.close(without_missing=True)["campaign"]["points"]
    short = event.event_settings(rounds=1)["campaign"]
    assert (short["points"], short["next"], bool(short["champions"])) == (points, None, True)
    longer = event.event_settings(rounds=3)["campaign"]
    assert (longer["points"], longer["champions"], longer["turn"]) == (points, [], 3)
    event.seat()
    assert event.refusal("event_settings", rounds=1) == "not_expected"
    assert event.event_settings(rounds=2)["campaign"]["next"] == {"do": "result"}
