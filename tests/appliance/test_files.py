"""The files that the installer puts in place, and the project's shell scripts."""

import os
import re
import subprocess

import pytest

from tests.appliance.scratch import PROJECT, TEMPLATES, need, program, write

UNIT = (TEMPLATES / "kaitenban.service").read_text(encoding="utf-8")


def test_every_shell_script_passes_shellcheck():
    need("shellcheck")
    folders = (".ci", "firmware_stubs", "scripts", "tests")
    files = (path for folder in folders for path in (PROJECT / folder).rglob("*") if path.is_file())
    scripts = [path for path in files if re.match(rb"#!.*\b(ba)?sh\b", path.read_bytes())]
    assert PROJECT / "scripts/appliance" in scripts
    done = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    need("systemd-analyze")
    write(tmp_path / "etc/systemd/system/kaitenban.service", UNIT)
    write(tmp_path / "etc/systemd/system/sysinit.target", "[Unit]\nDefaultDependencies=no\n")
    for path in ("opt/kaitenban/start", "usr/bin/chvt", "bin/sh"):
        program(tmp_path / path, "")
    verify = ["systemd-analyze", "verify", f"--root={tmp_path}", "kaitenban.service"]
    done = subprocess.run(verify, capture_output=True, text=True)
    # A misspelt setting is only a warning, so the exit code is not enough.
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def wrap(folder, arguments, service, status=0):
    """Run the `kaitenban` wrapper. Gives its exit code, and what it did in order."""
    program(folder / "id", "echo 0")
    program(folder / "runuser", f'echo "$*"; exit {status}')
    program(
        folder / "systemctl",
        f'case $1 in is-active) echo {service} ;; start | stop) echo "$1" ;; esac',
    )
    done = subprocess.run(
        [TEMPLATES / "kaitenban", *arguments.split()],
        env={"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    return done.returncode, done.stdout.splitlines()


@pytest.mark.parametrize("service", ["active", "activating"])
def test_the_doctor_gets_the_pins_and_the_game_comes_back_after_a_fault(tmp_path, service):
    status, (before, command, after) = wrap(tmp_path, "doctor --live", service, status=1)
    assert (status, before, after) == (1, "stop", "start")
    assert command.endswith("/start doctor --live")


@pytest.mark.parametrize(
    ("arguments", "service"),
    [("backup x", "active"), ("deck list", "active"), ("doctor", "inactive")],
)
def test_the_game_is_neither_stopped_nor_started_without_need(tmp_path, arguments, service):
    status, (command,) = wrap(tmp_path, arguments, service)
    assert status == 0
    assert command.endswith(arguments)


def test_a_deck_is_added_while_the_game_is_stopped(tmp_path):
    assert wrap(tmp_path, "deck add a.csv", "active")[1][::2] == ["stop", "start"]


def test_the_wrapper_has_the_user_and_the_folders_of_the_service(tmp_path):
    _, (command,) = wrap(tmp_path, "backup x", "active")
    user = re.search(r"^User=(.*)", UNIT, re.M)[1]
    assert command.startswith(f"-u {user} ")
    assert re.findall(r"XDG_\S+", command) == re.findall(r"XDG_\S+", UNIT) != []
    assert f'"{user}"' in (TEMPLATES / "50-kaitenban.rules").read_text(encoding="utf-8")
