"""A disk that is full, read-only or failing: what is not saved is refused, and play goes on."""

import json
import os
import resource
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from kaitenban.storage.database import FILE_NAME
from kaitenban_engine.match.state import Face
from tests.evenings import play_on
from tests.proofs.strace import needs_strace, traced
from tests.rig import Script, play


@contextmanager
def full(_folder):
    """The kernel lets no file of this process take another byte."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    """The open log can be read but not written, as when the kernel protects a failing card."""
    log = (folder / f"{FILE_NAME}-wal").resolve()
    for each in Path("/proc/self/fd").iterdir():
        with suppress(FileNotFoundError):
            if each.readlink() == log:
                descriptor = int(each.name)
    with log.open("rb") as for_reading, os.fdopen(os.dup(descriptor), "r+b") as as_it_was:
        os.dup2(for_reading.fileno(), descriptor)
        try:
            yield
        finally:
            os.dup2(as_it_was.fileno(), descriptor)


@pytest.mark.parametrize("fault", [full, read_only])
def test_the_screen_says_so_and_play_goes_on_afterwards(table, screen, fault):
    table.sit()
    table.press_roll(lands_on=Face.P)
    with fault(table.folder):
        table.turn_and_rest(degrees=90)
        assert "Nothing was saved" in screen.text
        table.wait(seconds=40, frame=1)
        screen.tap("Undo")
        assert "Nothing was saved" in screen.text
        assert (table.piles, table.match.next_cost) == ((0, 1, 2, 3), 1)
    table.wait(seconds=4, frame=0.5)
    assert table.piles == (1, 2, 3, 0), "the table was turned meanwhile"
    with fault(table.folder):
        table.press_roll(lands_on=Face.BLANK)
        assert ("Nothing was saved" in screen.text, table.match.next_cost) == (True, 1)
    table.press_roll(lands_on=Face.BLANK)
    assert "Nothing was saved" not in screen.text
    screen.restart()
    assert (table.piles, table.match.next_cost) == ((1, 2, 3, 0), 2)


def test_a_backup_that_does_not_fit_leaves_nothing_behind(table, screen):
    table.sit()
    with full(table.folder):
        table.host.records.back_up()
        table.wait(seconds=0.1)
    assert "Cannot write" in screen.text
    assert list((table.folder / "backups").iterdir()) == []


def may_be_stored(commands, answers):
    """All that was answered. A write whose sync failed may be there too, if none followed it."""
    saved, doubtful = [], []
    for command, answer in zip(commands, answers, strict=False):
        if answer["ok"]:
            saved, doubtful = [*saved, command], []
        elif answer["error"] == "not_saved":
            doubtful.append([command])
    return (play(*saved, *extra, {"do": "state"})[-1] for extra in ([], *doubtful))


@needs_strace
def test_a_run_of_failing_calls_loses_nothing_that_was_answered(tmp_path, size):
    whims, refused, not_started = Random(5), 0, 0
    with ExitStack() as stack:
        commands = [command for command, _ in islice(play_on(Script(stack), whims), 40)]
    for run in range(runs := size(quick=4, full=120)):
        call, most = ("pwrite64", 200) if run % 2 else ("fdatasync,fsync", 40)
        first, error = whims.randint(1, most), ("ENOSPC", "EROFS", "EIO")[run % 3]
        inject = f"{call}:error={error}:when={first}..{first + 5}"
        data = ("--data", tmp_path / str(run))
        done, _calls = traced(tmp_path / "calls", "play", *data, commands=commands, inject=inject)
        answers = [json.loads(line) for line in done.stdout.splitlines()]
        if not answers:
            assert done.stderr.startswith(b"Error: Cannot"), inject
            not_started += 1
        assert play({"do": "state"}, options=data)[0] in may_be_stored(commands, answers), inject
        refused += sum(each.get("error") == "not_saved" for each in answers)
    assert refused
    print(f"\n{runs} runs of failing calls: {refused} actions refused, {not_started} starts")
