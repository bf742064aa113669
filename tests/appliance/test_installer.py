import pytest

from tests.appliance.scratch import Pi, need
from tests.rig import play

UNIT = "etc/systemd/system/kaitenban.service"
WANTS = "etc/systemd/system/multi-user.target.wants"
COMMAND = "etc/kaitenban/command"
PACKAGES = "var/lib/dpkg/packages"


@pytest.fixture
def pi(tmp_path):
    need("systemctl")
    return Pi(tmp_path)


def test_a_fresh_card_is_made_to_boot_into_the_table(pi):
    pi.appliance()
    assert pi.has(f"{WANTS}/kaitenban.service")
    assert (pi.read(COMMAND), pi.has("etc/kaitenban/first-start")) == ("table\n", True)
    assert pi.installed == "1"
    assert pi.has(f"{PACKAGES}/python3-lgpio")
    assert "venv --system-site-packages" in pi.commands
    assert all(line.endswith(":_kaitenban") for line in pi.read("etc/group").splitlines())
    assert pi.tree()["usr/local/bin/kaitenban"][0] & 0o777 == 0o755


@pytest.mark.parametrize(
    ("release", "sound"), [("bookworm", "libasound2"), ("trixie", "libasound2t64")]
)
def test_each_release_gets_its_own_package_names(pi, release, sound):
    pi.write("etc/os-release", f'VERSION_CODENAME="{release}"\n')
    pi.appliance()
    assert pi.has(f"{PACKAGES}/{sound}")


def test_a_second_run_changes_nothing_and_needs_no_network(pi):
    pi.boot()
    pi.appliance()
    pi.write("offline")
    before = pi.tree()
    pi.appliance()
    assert pi.tree() == before
    assert "pip install" not in pi.commands
    assert "restart kaitenban" not in pi.commands


def test_a_dry_run_changes_nothing(pi):
    def plan(*options):
        before = (pi.tree(), set(pi.root.rglob("*")))
        printed = pi.appliance("--dry-run", *options)
        assert (pi.tree(), set(pi.root.rglob("*"))) == before
        assert "chown" not in pi.commands
        return printed

    pi.boot()
    assert "apt-get install" in plan()
    pi.appliance()
    pi.pull("2")
    assert "pip install" in plan("--kiosk")
    assert "userdel" in plan("--uninstall")


@pytest.mark.parametrize(
    ("file", "text", "reason"),
    [
        ("var/lib/dpkg/arch", "armhf", "32-bit"),
        ("etc/os-release", "VERSION_CODENAME=bullseye", "This is bullseye"),
        ("etc/os-release", "", "This is unknown"),
        ("usr/local/bin/kaitenban", "from pip", "another installation"),
    ],
)
def test_an_unsuitable_system_is_refused_untouched(pi, file, text, reason):
    pi.write(file, text)
    before = pi.tree()
    assert reason in pi.refusal()
    assert pi.tree() == before


def test_another_system_is_refused(pi):
    (pi.root / "etc/rpi-issue").unlink()
    assert "not Raspberry Pi OS" in pi.refusal()


def test_a_desktop_is_refused(pi):
    pi.write("usr/lib/systemd/system/graphical.target", "[Unit]\n")
    units = pi.root / "etc/systemd/system"
    units.mkdir(parents=True)
    (units / "display-manager.service").symlink_to("/usr/lib/systemd/system/lightdm.service")
    (units / "default.target").symlink_to("/usr/lib/systemd/system/graphical.target")
    assert "boots to a desktop" in pi.refusal()


def test_a_mistyped_option_does_nothing(pi):
    assert "no option --dryrun" in pi.refusal("--dryrun")
    assert pi.commands == ""


def test_a_game_outlasts_an_upgrade_an_uninstall_and_a_new_install(pi):
    data = ("--data", pi.root / "var/lib/kaitenban")
    pi.boot()
    pi.appliance()
    start = {"do": "start", "players": ["A", "B", "C"], "first": 0}
    left = play(start, {"do": "roll", "face": "blank"}, options=data)[-1]["match"]
    pi.write("etc/kaitenban/config.toml", "[encoder]\ncounts = 400\n")

    pi.pull("2")
    pi.appliance()
    assert pi.running == "2"
    assert len(list(pi.root.glob("opt/kaitenban/bookworm-*"))) == 1
    pi.appliance("--uninstall")
    pi.appliance()

    assert left["next_cost"] == 1
    assert play({"do": "state"}, options=data)[0]["match"] == left
    assert pi.read("etc/kaitenban/config.toml") == "[encoder]\ncounts = 400\n"


@pytest.mark.parametrize("code", ["breaks pip", "breaks on import"])
def test_an_upgrade_that_cannot_be_installed_changes_nothing(pi, code):
    pi.boot()
    pi.appliance()
    before = pi.tree()
    pi.pull(code)
    assert "still in place" in pi.refusal()
    assert pi.tree() == before


def test_an_upgrade_that_does_not_start_is_taken_back(pi):
    pi.boot()
    pi.appliance()
    unit = pi.read(UNIT)
    pi.pull("breaks the screen")
    (pi.clone / "scripts/appliance.d/kaitenban.service").write_text(f"{unit}# newer\n")
    assert "back in place" in pi.refusal("--kiosk")
    assert (pi.installed, pi.running, pi.read(UNIT)) == ("1", "1", unit)


def test_a_first_install_that_does_not_start_says_so(pi):
    pi.boot()
    pi.pull("breaks the screen")
    assert "kaitenban doctor" in pi.refusal()
    assert pi.has("usr/local/bin/kaitenban")


def test_an_install_cut_off_from_the_network_can_be_run_again(pi):
    pi.write("offline")
    assert pi.attempt().returncode != 0
    assert not pi.has(UNIT)
    (pi.root / "offline").unlink()
    pi.appliance()
    assert pi.installed == "1"


def test_a_kiosk_stays_a_kiosk_until_told_otherwise(pi):
    pi.appliance("--kiosk")
    pi.pull("2")
    pi.appliance()
    assert pi.read(COMMAND) == "kiosk\n"
    pi.appliance("--table")
    assert pi.read(COMMAND) == "table\n"


def test_the_last_releases_kiosk_stays_one_and_is_asked_no_first_questions(pi):
    pi.write(UNIT, "ExecStart=/opt/kaitenban/current/bin/kaitenban kiosk --fullscreen $OPTIONS\n")
    pi.write("etc/kaitenban/config.toml")
    pi.appliance()
    assert (pi.read(COMMAND), pi.has("etc/kaitenban/first-start")) == ("kiosk\n", False)


def test_the_broker_it_adds_does_not_run_by_itself(pi):
    pi.boot()
    pi.appliance()
    assert pi.has(f"{PACKAGES}/mosquitto")
    assert not pi.has(f"{WANTS}/mosquitto.service")
    assert "systemctl stop mosquitto.service" in pi.commands


def test_a_broker_that_was_there_is_left_alone(pi):
    pi.write(f"{PACKAGES}/mosquitto", "manual\n")
    pi.appliance()
    assert "mosquitto.service" not in pi.commands
    pi.appliance("--uninstall")
    assert pi.read(f"{PACKAGES}/mosquitto") == "manual\n"


def test_uninstalling_leaves_only_packages_that_apt_may_remove(pi):
    pi.boot()
    before = pi.tree()
    pi.appliance()
    pi.appliance("--uninstall")
    after = pi.tree()
    del after["usr/lib/systemd/system/mosquitto.service"]  # the package's own
    assert {name: after[name] for name in before} == before
    assert {after[name][1] for name in after.keys() - before.keys()} == {b"auto\n"}
    assert "not installed" in pi.appliance("--uninstall")
