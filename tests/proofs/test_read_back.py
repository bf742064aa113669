"""Nothing is committed that cannot be read back, and what release 1 stored unreadably opens."""

import math
import shutil
import zlib
from contextlib import ExitStack
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect
from msgspec.structs import replace

from kaitenban.storage.journal import Journal
from kaitenban_engine import commands as do
from kaitenban_engine.refusal import BadCommand, Refusal
from kaitenban_ui.state.preferences import Preferences, Seating
from tests.rig import DATA, NAMES, Script, play, run

WORDS = st.sampled_from(["Aoi", "葵", "dmedh", "day", "", " ", "a\0", "\ud800", "x" * 300])
WRONG = st.sampled_from([None, True, -1, 1.5, math.nan, 2**70, "text", b"\xff", (), {}, object()])


def values(kind):
    """Values of a field's type: within its limits, at and beyond them, and now and then neither."""
    return st.integers(0, 19).flatmap(lambda luck: WRONG if luck == 7 else of_type(kind))


def of_type(kind):
    match kind:
        case inspect.IntType(ge=least, le=most, lt=above):
            limits = [each for each in (least, most, above) if each is not None] or [2**64]
            edges = [limit + step for limit in limits for step in (-1, 0, 1)]
            return st.sampled_from([1] * 10 + [0, 2, 3, 4] + edges)
        case inspect.StrType():
            return WORDS
        case inspect.BoolType():
            return st.booleans()
        case inspect.NoneType():
            return st.none()
        case inspect.LiteralType(values=choices) | inspect.EnumType(cls=choices):
            return st.sampled_from([*choices, "other"])
        case inspect.UnionType(types=kinds):
            return st.one_of([*map(of_type, kinds)])
        case inspect.VarTupleType(item_type=item):
            sizes = st.sampled_from([kind.min_length or 1] * 4 + [0, 1, 4, 5, 9])
            return sizes.flatmap(lambda size: st.tuples(*[values(item)] * size))
        case inspect.TupleType(item_types=items):
            return st.tuples(*map(values, items))
        case inspect.DictType():
            return (WRONG | st.integers(0, 9)).map(lambda value: {"team_battle_every": value})
        case inspect.StructType(cls=shape, fields=fields):
            needed = {each.name: values(each.type) for each in fields if each.required}
            others = {each.name: values(each.type) for each in fields if not each.required}
            return st.fixed_dictionaries(needed, optional=others).map(lambda f: built(shape, f))
    raise AssertionError(f"teach this test to make a {kind}")


def built(shape, fields):
    """`None` where the struct's own check refuses it, so that it reaches no journal."""
    try:
        return shape(**fields)
    except (Refusal, TypeError, AttributeError):
        return None


def in_a_match(game):
    game.campaign()
    game.round()
    game.sit()
    game.cast(card=0)
    game.roll(face="blank")
    game.end_turn()
    game.undo()


def between_games(game):
    game.campaign()
    game.round()
    game.result(places={"genbu": 1, "seiryu": 2, "suzaku": 3, "byakko": 4})


def at_a_fight(game):
    game.campaign(battles="reported", seed=1)
    game.move()


def in_a_simulation(game):
    game.campaign(battles="simulated", turns=1)


def in_an_event(game):
    game.event()
    game.enter(players=[{"name": name} for name in NAMES[1:3]])
    game.seat()


def with_a_result(game):
    in_an_event(game)
    game.report(round=1, table=1, places=[1, 2])


def games_for(command):
    """Where it has a chance of being carried out."""
    if issubclass(command, do.EventCommand):
        return [in_an_event, with_a_result]
    if issubclass(command, do.CampaignCommand):
        return [in_a_match, between_games, at_a_fight, in_a_simulation]
    return [in_a_match]


def dump(game):
    return list(game.connection.iterdump())


@pytest.mark.parametrize("shape", get_args(do.Command), ids=lambda shape: shape.__name__)
def test_any_command_is_refused_whole_or_reads_back_as_it_was_stored(shape, size):
    commands = of_type(inspect.type_info(shape))

    @settings(max_examples=size(quick=10, full=200))
    @given(st.sampled_from(games_for(shape)), st.lists(commands, min_size=4, max_size=4))
    def check(prepare, commands):
        with ExitStack() as stack:
            game = Script(stack)
            prepare(game)
            for command in filter(None, commands):
                before = dump(game), game.session.game
                try:
                    game.session.carry_out(command)
                except Refusal:
                    assert (dump(game), game.session.game) == before
                reopened = Journal(game.connection)
                assert reopened.head == game.session.journal.head
                assert reopened.game == game.session.game

    check()


@given(of_type(inspect.type_info(Preferences)))
def test_any_note_is_refused_or_reads_back(preferences):
    with ExitStack() as stack:
        journal = Script(stack).session.journal
        try:
            journal.save_note("preferences", preferences)
        except BadCommand:
            assert journal.note("preferences", Preferences) is None
        else:
            assert isinstance(journal.note("preferences", Preferences), Preferences)


def test_the_journal_itself_refuses_what_would_not_read_back(game):
    in_a_match(game)
    journal, before = game.session.journal, dump(game)
    entry, good = replace(journal.head, id=journal.head.id + 1), journal.game
    bad_round = replace(good.campaign.rounds[0], pips=(("six",),))
    for each in (
        (replace(entry, command=do.Enter(())), replace(good, match=replace(good.match, minutes=5))),
        (entry, replace(good, match=replace(good.match, started_at=math.nan))),
        (entry, replace(good, campaign=replace(good.campaign, battles="other"))),
        (entry, replace(good, campaign=replace(good.campaign, rounds=(bad_round,)))),
    ):
        with pytest.raises(BadCommand, match="could not be read back"):
            journal.append(*each)
    with pytest.raises(BadCommand, match="could not be read back"):
        journal.save_note("preferences", Preferences(seats=(Seating("nobody's"),)))
    assert (dump(game), journal.game) == (before, good)


def test_an_event_whose_list_was_uploaded_twice_opens_undoes_backs_up_and_exports(tmp_path):
    folder = shutil.copytree(DATA / "same-list-twice", tmp_path / "event")
    backup, exported = tmp_path / "backup.sqlite3", tmp_path / "exported"
    for command in (["backup", backup], ["export", exported], ["restore", backup]):
        done = run(*command, "--data", tmp_path, "--event")
        assert done.returncode == 0, done.stderr
    assert "ひなた" in (exported / "players.csv").read_text(encoding="utf-8-sig")
    asked = ({"do": name} for name in ("state", "undo", "undo", "redo", "redo"))
    answers = play(*asked, options=("--data", folder))
    assert [len(each["event"]["players"]) for each in answers] == [9, 9, 8, 9, 9]
    assert (len(answers[0]["event"]["rounds"]), answers[0]["campaign"]["turn"]) == (1, 3)


@pytest.mark.parametrize(
    "stored",
    [
        {"do": "enter", "players": []},
        {"do": "shields", "seat": 0, "count": 100},
        {"do": "rotate", "seats": 0},
        {"do": "adjust", "faction": "genbu", "points": 1000, "reason": "Prize"},
        {"do": "pin", "name": "", "owner": 0},
    ],
    ids=lambda stored: stored["do"],
)
def test_any_stored_command_outside_its_limits_leaves_the_history_whole(game, stored):
    game.sit()
    game.shields(seat=0, count=3)
    entry = msgspec.to_builtins(game.session.journal.head)
    entry["command"] = entry["action"]["command"] = stored
    body = zlib.compress(msgspec.json.encode(entry))
    with game.connection:
        game.connection.execute("UPDATE entries SET body = ? WHERE id = ?", [body, entry["id"]])
    game = Script(None, connection=game.connection)
    game.session.save_clock()
    assert game.state(show=["log", "archive"])["match"]["shields"][0] == 3
    assert [game.ask(step)["match"]["shields"][0] for step in ("undo", "redo")] == [7, 3]
