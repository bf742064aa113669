"""The wheel, used away from the checkout; and the demo's screenshots."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from PIL import Image

from tests.rig import run

ROOT = Path(__file__).parents[3]


def without_display():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    return {name: value for name, value in os.environ.items() if name not in hidden}


def assert_drawn(path, size):
    with Image.open(path) as image:
        assert image.size == size
        assert len(image.getcolors(1 << 24)) > 1000


def test_the_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    install = ["install", "--no-deps", "--no-index", "--target", tmp_path / "site", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    assert len(list(tmp_path.glob("site/*.dist-info/licenses/LICENSE*"))) == 2

    # -S leaves out the .pth file that would lead back to the checkout.
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])
    demo = ["demo", "--screenshot", "help.png", "--screen", "help", "--lang", "ja"]
    environment = {**without_display(), "PYTHONPATH": path}
    script = tmp_path / "site/bin/kaitenban"
    subprocess.run([sys.executable, "-S", script, *demo], cwd=tmp_path, env=environment, check=True)
    assert_drawn(tmp_path / "help.png", (800, 480))


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("table", (1920, 1080)),
        ("board", (1280, 720)),
        ("kiosk", (1920, 1080)),
        ("rotation", (800, 480)),
        ("result", (800, 480)),
    ],
)
def test_a_screenshot_needs_no_display_and_saves_no_game(tmp_path, name, size):
    options = ("--screen", name, "--size", f"{size[0]}x{size[1]}")
    done = run("demo", "--screenshot", tmp_path / "shot.png", *options, env=without_display())
    assert (done.returncode, done.stderr) == (0, b"")
    assert_drawn(tmp_path / "shot.png", size)
    assert not Path(os.environ["XDG_DATA_HOME"]).exists()
