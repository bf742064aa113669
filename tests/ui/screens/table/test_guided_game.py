"""The demo's guided game, played by doing only what the coach says."""

from functools import partial
from itertools import combinations

import pytest

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_ui.controls import seat_keys
from kaitenban_ui.views.seat import at_seats
from kaitenban_ui.views.seat.seat_text import DEMO_PATIENCE_SECONDS
from kaitenban_ui.views.table.screens import Screen
from tests.ui.screens.test_layout import overlap


@pytest.fixture
def learner(request):
    from tests.ui.learner import learner

    with learner(getattr(request, "param", "en")) as finger:
        yield finger


def begin(learner):
    learner.key("enter")
    learner.follow_until(lambda: learner.match)


def test_following_the_coach_plays_a_whole_game_and_wins(learner):
    faces, cut = set(), set()

    def look():
        faces.update((roll.face, roll.cost) for roll in learner.match.rolls)
        cut.update({learner.screens.advice.text} & set(learner.stage.pen.cut_texts))
        pen = learner.stage.pen
        targets = [each for each in pen.targets if each.name]
        assert min(pen.scale * min(each.box.w, each.box.h) for each in targets) > 47.9
        assert not any(overlap(one.box, other.box) for one, other in combinations(targets, 2))

    begin(learner)
    learner.follow_until(lambda: learner.is_done, look)
    assert faces == {(Face.BLANK, 0), (Face.P, 1), (Face.C, 0)}
    assert cut == set()
    said = " ".join(learner.heard)
    assert "You have lost your commander to Sora!" in said
    assert "it was destroyed" in said
    assert "Mika's commander fights for you now." in said
    assert "the places move the sugoroku" in said
    assert [player.place for player in learner.match.players] == [1, 4, 3, 2]
    learner.follow_until(lambda: learner.stage.find("leave") is None)
    assert learner.showing == Screen.RESULT


@pytest.mark.parametrize("learner", ["ja"], indirect=True)
def test_the_coach_leads_an_untidy_learner_to_the_end(learner):
    def coached():
        learner.follow_until(lambda: learner.screens.ringed)

    begin(learner)
    learner.tap("seat 2")  # not their own
    learner.follow_until(lambda: learner.context.navigation.dialog is None)
    learner.drag(100)  # with no roll
    learner.follow_until(lambda: learner.match.pending)
    learner.drag(-90)  # the wrong way
    learner.follow_until(lambda: learner.match.turn_seat == 2)

    learner.tap("menu")
    waiting = learner.match
    learner.table.wait(seconds=10, frame=0.5)
    assert learner.match == waiting
    learner.follow_until(lambda: learner.context.navigation.dialog is None)
    while learner.match.turn_seat:
        learner.key("u")
    coached()
    learner.context.send(do.Concede(0))
    learner.table.wait(seconds=1, frame=0.5)
    learner.follow_until(lambda: learner.is_done)
    assert learner.match.players[0].place == 1


def test_another_kind_of_game_is_offered_a_fresh_start(learner):
    begin(learner)
    learner.context.send(do.Start(("Ken", "Yui"), friendly=True))
    learner.table.wait(seconds=1, frame=0.5)
    learner.follow_until(lambda: learner.match and learner.match.seats == 4)
    assert learner.match.round == 1


def give_to_a_phone(learner, seat):
    person = at_seats.at_table(learner.context.scene)[seat].id
    learner.table.host.update(partial(seat_keys.with_key, key="key", person=person))


@pytest.mark.parametrize("seat", [1, 3])
def test_a_seat_that_a_phone_holds_is_left_to_it_and_the_game_still_ends(learner, seat):
    def play_on_the_phone():
        if (waiting := learner.match).turn_seat == seat and not waiting.over:
            learner.table.wait(seconds=8, frame=1)
            assert (learner.match.turn_seat, learner.match.cards) == (seat, waiting.cards)
            assert "plays on a phone" in learner.screens.advice.text
            turns.append(waiting.turn_number)
            learner.table.host.submit(do.EndTurn(by=seat))

    turns = []
    begin(learner)
    give_to_a_phone(learner, seat)
    learner.follow_until(lambda: learner.is_done, play_on_the_phone)
    assert (bool(turns), learner.match.players[0].place) == (True, 1)


def test_a_phone_that_does_nothing_does_not_stop_the_lesson(learner):
    begin(learner)
    give_to_a_phone(learner, 1)
    learner.key("e")
    learner.table.wait(seconds=DEMO_PATIENCE_SECONDS + 15, frame=1)
    assert learner.match.turn_number > 2


def test_leaving_hands_over_every_seat(learner):
    begin(learner)
    learner.key("e")
    learner.tap("leave")
    waiting = learner.match
    learner.table.wait(seconds=10, frame=0.5)
    assert learner.match == waiting
    assert learner.stage.find("leave") is None


def test_free_play_begins_at_set_up(learner):
    learner.tap("Free play")
    assert (learner.showing, learner.context.navigation.dialog) == (Screen.SETUP, None)
    assert learner.screens.advice is None
