"""A match with a plane deck, as a script plays it."""

from collections import deque
from contextlib import ExitStack
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from kaitenban.storage.journal import Journal
from kaitenban_engine.match.deck import PlaneCard, PlaneChoice
from kaitenban_engine.match.planes import deal
from tests.decks import cards, unshuffled
from tests.rig import NAMES, Script

SECOND_IS_A_PHENOMENON = "pXpppppppp"


def up(answer):
    return answer["match"]["plane"]["name"]


def test_with_no_deck_there_is_no_plane_and_no_planeswalk(game):
    assert game.sit()["match"]["plane"] is None
    assert game.refusal("planeswalk") == "not_expected"


def test_p_turns_up_the_next_card_and_c_sets_off_chaos_but_the_table_stands(game):
    game.sit(planes=unshuffled())
    assert game.match["plane"] == {
        "name": "p0",
        "text": "Text 0",
        "chaos": "",
        "phenomenon": False,
        "picture": None,
    }
    assert up(game.roll(face="P")) == "p1"
    match = game.roll(face="C")["match"]
    assert (match["plane"]["name"], match["planes"]["chaos"]) == ("p1", True)
    assert (match["pending"], match["piles"], match["next_cost"]) == (None, [0, 1, 2, 3], 2)
    assert game.refusal("rotate", seats=1) == "not_expected"


@pytest.mark.parametrize(
    ("then", "chaos"),
    [
        ({"do": "roll", "face": "blank"}, False),
        ({"do": "planeswalk"}, False),
        ({"do": "end_turn"}, False),
        ({"do": "eliminate", "seats_out": [0]}, False),
        ({"do": "eliminate", "seats_out": [2]}, True),
        ({"do": "step_shields", "seat": 1}, True),
        ({"do": "hand_over"}, True),
    ],
)
def test_chaos_lasts_until_play_moves_on(game, then, chaos):
    game.sit(planes=unshuffled())
    game.roll(face="C")
    assert game.ask(**then)["match"]["planes"]["chaos"] is chaos


def test_phenomena_on_top_go_to_the_bottom_in_order(game):
    assert up(game.sit(planes=unshuffled("XXpppppppp"))) == "p2"
    seen = [up(game.planeswalk()) for _ in range(10)]
    assert seen[-4:] == ["p9", "X0", "X1", "p2"]
    assert game.match["planes"]["earlier"] == ["p2", *seen[:-1]]
    assert (game.match["next_cost"], game.match["rolls"]) == (0, [])


def test_a_phenomenon_holds_up_the_die_and_the_turn(game):
    game.sit(planes=unshuffled(SECOND_IS_A_PHENOMENON))
    game.roll(face="P", free=True)
    assert game.refusal("roll") == game.refusal("roll", free=True) == "not_expected"
    assert game.refusal("end_turn") == game.refusal("end_turn", next=2) == "not_expected"
    game.step_shields(seat=2)
    game.pause()
    match = game.planeswalk()["match"]
    assert (match["plane"]["name"], match["paused"], match["next_cost"]) == ("p2", False, 0)


def test_if_the_turn_player_falls_the_next_resolves_the_phenomenon(game):
    game.sit(planes=unshuffled(SECOND_IS_A_PHENOMENON))
    game.roll(face="P")
    match = game.concede(seat=0)["match"]
    assert (match["turn_seat"], match["plane"]["name"]) == (1, "X1")
    assert game.refusal("roll") == "not_expected"
    assert game.win(seat=2)["match"]["places"] == [4, 3, 1, 3]
    assert game.refusal("planeswalk") == game.refusal("roll") == "match_over"


def test_with_both_the_card_changes_at_once_and_one_undo_takes_back_both(game):
    game.sit(planes=unshuffled(SECOND_IS_A_PHENOMENON, rotate=True))
    match = game.roll(face="P")["match"]
    assert (match["plane"]["name"], match["pending"]["turn"]) == ("X1", 1)
    assert game.refusal("roll") == game.refusal("planeswalk") == "turn_table_first"
    assert game.settle(offset=1)["match"]["piles"] == [1, 2, 3, 0]
    match = game.undo()["match"]
    assert (match["plane"]["name"], match["piles"], match["to_turn"]) == ("p0", [0, 1, 2, 3], 3)
    match = game.roll(face="C")["match"]
    assert (match["planes"]["chaos"], match["pending"]["turn"]) == (True, 2)


def test_with_planes_alone_a_table_that_is_moved_is_not_noticed(game):
    before = game.sit(planes=unshuffled())["match"]
    entries = game.session.journal.head.id
    game.unsettle()
    assert game.settle(offset=2)["match"] == game.confirm()["match"] == before
    assert game.session.journal.head.id == entries


def test_a_planeswalk_is_in_the_log_and_stays_there_when_undone(game):
    game.sit(planes=unshuffled())
    game.planeswalk(by=2)
    assert up(game.undo(by=2)) == "p0"
    (line,) = game.state(show=["log"])["log"]
    assert (line["do"], line["by"], line["undone"]) == ("planeswalk", 2, True)


def test_a_match_with_planes_decides_its_round(game):
    game.campaign(battles="table", seed=1)
    game.round()
    game.sit(planes=unshuffled())
    game.roll(face="P")
    assert game.win(seat=1)["campaign"]["next"] == {"do": "round"}
    game.campaign(clear_table=True)
    game.sit(planes=unshuffled("XXpppppppp"))
    assert up(game.resume(id=1)) == "p1"
    assert game.undo()["campaign"]["next"] == {"do": "result"}


@pytest.mark.parametrize(
    ("pattern", "seats", "allowed"),
    [
        ("p" * 9, 4, False),
        ("p" * 10, 2, True),
        ("p" * 32 + "X" * 8, 6, True),
        ("p" * 251, 4, False),
        ("p" * 8 + "XX", 4, True),
        ("p" * 11 + "XXX", 4, False),
        ("X" * 10, 4, False),
        ("p" * 10, 7, False),
    ],
)
def test_the_limits_on_cards_phenomena_and_players(game, pattern, seats, allowed):
    answer = game.ask("start", players=NAMES[:seats], planes={"deck": cards(pattern)})
    assert answer.get("error") == (None if allowed else "bad_command")


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": ""},
        {"name": "\u200b"},
        {"name": "x" * 41},
        {"text": "x" * 501},
        {"chaos": "a\u202eb"},
        {"picture": "../../secret"},
        {"colour": "red"},
    ],
)
def test_a_card_that_cannot_be_shown_is_refused(game, wrong):
    deck = [*cards(), {"name": "Last", **wrong}]
    assert game.refusal("start", players=NAMES[:4], planes={"deck": deck}) == "bad_command"


@given(st.integers(0, 2**32))
def test_a_shuffle_follows_the_dice_keeps_every_card_and_shows_a_plane(seed):
    choice = PlaneChoice(tuple(PlaneCard(**each) for each in cards("XXXX" + "p" * 16)))
    dealt = deal(choice, Random(seed))
    assert dealt == deal(choice, Random(seed)) != deal(choice, Random(seed + 1))
    assert sorted(dealt.deck, key=choice.deck.index) == list(choice.deck)
    assert not dealt.face_up.phenomenon


ACTIONS = st.one_of(
    st.fixed_dictionaries(
        {"do": st.just("roll"), "face": st.sampled_from(["P", "C", "blank"]), "free": st.booleans()}
    ),
    st.fixed_dictionaries({"do": st.sampled_from(["planeswalk", "end_turn"])}),
)


class PlayersWithARealDeck(RuleBasedStateMachine):
    """Moves a real deck by the rulebook beside the game, with a stack of decks for undo."""

    @initialize(
        seats=st.integers(2, 6), pattern=st.permutations("XXpppppppp"), rotate=st.booleans()
    )
    def sit_down(self, seats, pattern, rotate):
        self.stack = ExitStack()
        self.game, self.rotate = Script(self.stack), rotate
        self.game.sit(seats, planes=unshuffled(pattern, rotate=rotate))
        deck = deque(each["name"] for each in cards(pattern))
        while deck[0].startswith("X"):
            deck.append(deck.popleft())
        self.done, self.undone = [deck], []

    def teardown(self):
        if hasattr(self, "stack"):
            self.stack.close()

    def did(self, walks):
        deck = self.done[-1].copy()
        if walks:
            deck.append(deck.popleft())
        self.done.append(deck)
        self.undone.clear()
        self.game.confirm()

    @rule(action=ACTIONS)
    def act(self, action):
        if self.done[-1][0].startswith("X") and action["do"] != "planeswalk":
            assert self.game.refusal(**action) == "not_expected"
            return
        match = self.game.ask(**action)["match"]
        assert self.rotate or match["pending"] is None
        self.did(walks=action["do"] == "planeswalk" or action.get("face") == "P")

    @rule()
    def the_turn_player_concedes(self):
        match = self.game.match
        if match["places"].count(None) > 2:
            self.game.concede(seat=match["turn_seat"])
            self.did(walks=False)

    @rule(step=st.sampled_from(["undo", "redo"]))
    def travel(self, step):
        source, goal = (self.done, self.undone) if step == "undo" else (self.undone, self.done)
        possible = len(source) > (step == "undo")
        assert self.game.ask(step)["ok"] == possible
        if possible:
            goal.append(source.pop())
        self.game.confirm()

    @invariant()
    def the_same_card_is_up_and_a_restart_would_find_it(self):
        assert self.game.match["plane"]["name"] == self.done[-1][0]
        assert Journal(self.game.connection).game == self.game.session.game


TestPlayersWithARealDeck = PlayersWithARealDeck.TestCase
TestPlayersWithARealDeck.settings = settings(max_examples=30, stateful_step_count=40)
