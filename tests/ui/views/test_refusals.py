"""Every refusal's cause has words, so that none reaches a Japanese screen in English."""

import ast
from pathlib import Path

import pytest

from kaitenban.storage.journal import _DISK_CAUSES
from kaitenban_engine.refusal import Code
from kaitenban_ui.state.scene import Refused
from kaitenban_ui.views.refusals import by_cause, by_code

ROOT = Path(__file__).parents[3]
CAUSE_AT = {"Refusal": 2, "BadCommand": 1}
COMPUTED = {
    "names.py: f'long_{what}'": ("long_name", "long_reason"),
    "names.py: f'control_in_{what}'": ("control_in_name", "control_in_reason"),
    "names.py: f'empty_{what}'": ("empty_name", "empty_reason"),
    "journal.py: cause": tuple(_DISK_CAUSES.values()),
}
ANY = Refused(0, Code.BAD_COMMAND, "")


def causes(source, name):
    """A computed cause that is not listed above is given as its code, which has no words."""
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call):
            continue
        if (at := CAUSE_AT.get(ast.unparse(call.func).rpartition(".")[2])) is None:
            continue
        named = [each.value for each in call.keywords if each.arg == "cause"]
        for cause in call.args[at : at + 1] + named:
            if isinstance(cause, ast.Constant):
                yield cause.value
            else:
                code = f"{name}: {ast.unparse(cause)}"
                yield from COMPUTED.get(code, [code])


def test_every_cause_has_words_and_no_words_are_left_over():
    files = [path for folder in ("engine", "app", "ui") for path in (ROOT / folder).rglob("*.py")]
    found = {each for path in files for each in causes(path.read_text(encoding="utf-8"), path.name)}
    assert found == set(by_cause(ANY))


def test_every_code_but_the_general_one_has_words():
    assert set(by_code(ANY)) == set(Code) - {Code.BAD_COMMAND}


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("raise Refusal(Code.NO_MATCH, 'No.', 'new')", ["new"]),
        ("raise refusal.BadCommand('No.', cause='new')", ["new"]),
        ("raise BadCommand('No.', why)", ["file.py: why"]),
    ],
)
def test_a_cause_is_found_however_it_is_given(source, found):
    assert list(causes(source, "file.py")) == found
