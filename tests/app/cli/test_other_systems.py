"""What Windows does to a clone and to a program's output."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.rig import run

ROOT = Path(__file__).parents[3]


def test_a_clone_made_with_autocrlf_keeps_its_scripts_and_fixtures_as_they_are(tmp_path):
    def git(*arguments):
        command = ["git", "-c", "core.autocrlf=true", *arguments]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    folders = ("scripts", ".ci", "firmware_stubs", "tests/data")
    for folder in folders:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__py*"))
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    git("init")
    git("add", *folders, ".gitattributes")
    git("checkout-index", "--all", "--prefix=clone/")
    cloned = [path for path in (tmp_path / "clone").rglob("*") if path.is_file()]
    assert tmp_path / "clone/scripts/appliance" in cloned
    for path in cloned:
        assert path.read_bytes() == (ROOT / path.relative_to(tmp_path / "clone")).read_bytes(), path


@pytest.mark.parametrize("group", [[], ["deck"], ["fights"], ["firmware"]])
def test_help_cuts_no_summary_short_in_80_columns(group):
    done = run(*group, "--help", env={**os.environ, "COLUMNS": "80"})
    summaries = done.stdout.partition(b"Commands:")[2]
    assert summaries
    assert b"..." not in summaries


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--help"], b"Duel Masters"),
        (["trace", "--help"], b"Edges a revolution"),
        (["roster"], b"keeper"),
        (["roster", "名簿.csv"], b"Cannot read"),
    ],
)
def test_a_console_that_lacks_kanji_gets_no_traceback(arguments, says, encoding):
    done = run(*arguments, env={**os.environ, "PYTHONIOENCODING": encoding})
    assert says in done.stdout + done.stderr
    assert b"UnicodeEncodeError" not in done.stderr
