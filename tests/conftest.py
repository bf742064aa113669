import gc
import os
import shutil
from contextlib import ExitStack, closing

import pytest
from hypothesis import settings

from kaitenban_ui.display.kivy.window import configure_kivy
from kaitenban_ui.language import language
from tests.desktop import xvfb
from tests.rig import Rig, Script

os.environ["SDL_AUDIODRIVER"] = "dummy"
configure_kivy()  # Kivy reads its settings as it is imported, which collecting a test may do
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run proofs and long tests in full")


def pytest_runtest_setup(item):
    if item.get_closest_marker("long") and not item.config.getoption("full"):
        pytest.skip("scripts/prove runs it")


def pytest_collection_finish():
    """Spare the collector its walks over every module and test."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture
def size(request):
    """`size(quick=20, full=1000)`: everyday runs take a seeded slice of each long test."""
    return lambda quick, full: full if request.config.getoption("full") else quick


@pytest.fixture(autouse=True)
def _own_home(monkeypatch, tmp_path, tmp_path_factory):
    """No test may find, or leave, a real user's files, Wi-Fi or language."""
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    # One for the whole run, or every window would compile its shaders again.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)  # a hidden window leaves it set
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    monkeypatch.delenv("XDG_CURRENT_DESKTOP", raising=False)
    monkeypatch.setenv("LANGUAGE", "en")
    language.set("en")


@pytest.fixture
def game():
    """A session driven by script commands."""
    with ExitStack() as stack:
        yield Script(stack)


@pytest.fixture
def table(tmp_path):
    """The whole product but its screen: mock pins, the host and a journal on disk."""
    rig = Rig(tmp_path / "data")
    yield rig
    rig.close()


@pytest.fixture(scope="module")
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")) and not os.environ.get("CI"):
        pytest.skip("needs the Debian packages xvfb and xdotool")
    with xvfb() as name:
        yield name


@pytest.fixture(scope="session")
def window():
    from kaitenban_ui.display.kivy.window import Options, open_window

    open_window(Options(), hidden=True)


@pytest.fixture
def screen(request, table):
    """The screens of `table`: on a recording pen, or in the real `window` if the test has that."""
    if "window" in request.fixturenames:
        request.getfixturevalue("window")
        from tests.ui.finger import Finger as Hand
    else:
        from tests.ui.hand import Hand
    with closing(Hand(table)) as hand:
        yield hand
