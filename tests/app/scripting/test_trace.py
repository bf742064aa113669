import json

import pytest

from tests.rig import DATA, run

EXPECTED = json.loads((DATA / "traces/expected.json").read_text())
HABITS = json.loads((DATA / "traces/habits/expected.json").read_text())
SHORT = "t_us,pin,level\n0,R,1\n0,E,1\n500000,R,0\n600000,R,1\n900000,E,0\n"
SHORT_ANSWER = [{"t": 0.5, "press": "roll"}, {"t": 0.9, "press": "end_turn"}]


def trace(path, counts=400):
    done = run("trace", path, "--counts", counts)
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name):
    events = trace(DATA / "traces" / name, EXPECTED[name]["counts"])
    assert [event["rest"] for event in events if "rest" in event] == EXPECTED[name]["rests"]
    assert sum("press" in event for event in events) == EXPECTED[name]["presses"]
    times = [event["t"] for event in events]
    assert times == sorted(times)


@pytest.mark.parametrize("name", HABITS)
def test_the_table_is_at_the_right_seat_after_each_turn_of_an_untidy_hand(name):
    rests, offset = [], 0
    for event in trace(DATA / "traces/habits" / name, HABITS[name]["counts"]):
        rests += [offset] * ("press" in event)
        offset = event.get("rest", offset)
    assert [*rests[1:], offset] == HABITS[name]["last_rests"]


def test_a_switch_that_closes_again_ends_one_turn():
    assert trace(DATA / "traces/end-turn-rebound.csv") == [{"t": 1.0, "press": "end_turn"}]


@pytest.mark.parametrize(
    "saved",
    [
        SHORT.replace("\n", "\r\n").encode("utf-8-sig"),
        SHORT.replace(",", "\t").encode("utf-16"),
        ("記録\n\n" + SHORT.upper().replace(",", "; ") + ";;\n").encode("cp932"),
        f"```csv\n{SHORT.replace('t_us', 'T Us')}```\n".encode(),
    ],
    ids=["excel", "unicode text", "title and semicolons", "from a chat"],
)
def test_a_trace_that_has_been_through_a_spreadsheet(tmp_path, saved):
    (tmp_path / "trace.csv").write_bytes(saved)
    assert trace(tmp_path / "trace.csv") == SHORT_ANSWER


def test_a_gap_of_years_takes_no_time(tmp_path):
    (tmp_path / "trace.csv").write_text(f"{SHORT}{10**15},R,0\n")
    assert trace(tmp_path / "trace.csv") == [*SHORT_ANSWER, {"t": 10**9, "press": "roll"}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header"),
        (SHORT + "1000000,Q,1", "row 7: pin"),
        (SHORT + "1000000,A", "row 7: level"),
        (SHORT + "nan,A,1", "row 7: t_us"),
        (SHORT + "# a note\n#VALUE!,A,1", "row 8: t_us"),
        (SHORT + "5,A,1", "back in time"),
        ("x" * 5000, "limit"),
    ],
    ids=lambda value: value[-12:],
)
def test_a_bad_trace_is_refused_whole(tmp_path, text, cause):
    (tmp_path / "trace.csv").write_text(text)
    done = run("trace", tmp_path / "trace.csv", "--counts", 400)
    assert (done.returncode, done.stdout) == (1, b"")
    assert cause in done.stderr.decode()
