import subprocess
import sys

import pytest

from tests.hardware.stand_in_pi import ROOT, StandInPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

TABLE = "home/maya/.config/companion/table.toml"
LITE_UNIT = "etc/systemd/system/companion.service"
DESKTOP_UNIT = "home/maya/.config/systemd/user/companion.service"
AUTOSTART = "home/maya/.config/autostart/companion.desktop"
RULES = {"etc/udev/rules.d/70-companion-hub.rules", "etc/sudoers.d/companion-shut-down"}


@pytest.fixture
def pi(tmp_path):
    return StandInPi(tmp_path)


def succeeds(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("desktop", "unit", "starter"),
    [(False, LITE_UNIT, "enabled"), (True, DESKTOP_UNIT, AUTOSTART)],
    ids=["lite", "desktop"],
)
def test_installing_twice_and_uninstalling(tmp_path, tool, desktop, unit, starter):
    pi = StandInPi(tmp_path, desktop, release="bookworm" if desktop else "trixie")
    pi.write("home/maya/.local/share/companion/companion.sqlite3", "our matches")
    before = pi.files()
    assert "Ready." in succeeds(pi.setup("--build", "full"))
    installed = pi.files()
    written = {name for name in installed.keys() - before.keys() if ".venv" not in name}
    assert written == {TABLE, "home/maya/.config/companion/build", "spi", unit, starter, *RULES}
    assert pi.read(TABLE) == (ROOT / "hardware/full/table.toml").read_text()
    assert f'ExecStart="{pi.checkout}/.venv/bin/companion" play --kiosk' in pi.read(unit)
    assert "SyslogIdentifier=companion" in pi.read(unit)
    assert ("OnSuccess=getty@tty1.service" in pi.read(unit)) != desktop
    assert "Restart=on-failure" in pi.read(unit)
    assert ("User=maya" in pi.read(unit)) != desktop
    assert "raspi-config nonint do_blanking 1" in pi.commands
    assert any(line.startswith("python3 -m venv --system-site-packages") for line in pi.commands)
    verify = [tool("systemd-analyze"), "verify", "--recursive-errors=no", pi.root / unit]
    succeeds(subprocess.run(verify, capture_output=True, text=True))

    succeeds(pi.setup("--build", "full"))
    assert pi.files() == installed

    succeeds(pi.setup("--uninstall"))
    assert installed.keys() - pi.files().keys() == {unit, starter, *RULES}
    assert pi.read("home/maya/.local/share/companion/companion.sqlite3") == "our matches"


def test_the_natural_voice_is_installed_and_a_failed_download_stops_nothing(pi):
    pi.write("no-voices", "")
    done = pi.setup("--build", "usb")
    assert "Ready." in succeeds(done)
    assert any(line.endswith("[voice]") for line in pi.commands)
    assert "companion voice" in pi.commands
    assert "espeak-ng speaks for now" in done.stderr


def test_the_plug_in_build_cures_what_keeps_a_pcsc_reader_away(pi):
    cures = {"etc/modprobe.d/companion-nfc.conf", "etc/polkit-1/rules.d/50-companion-pcsc.rules"}
    assert "pyscard loads" in succeeds(pi.setup("--build", "usb"))
    assert cures <= pi.files().keys()
    assert "systemctl enable --now pcscd.socket" in pi.commands
    assert "plugdev" in pi.read("var/groups")
    assert not any("do_spi" in line for line in pi.commands)
    assert 'wiring = "keyboard"' in pi.read(TABLE)
    succeeds(pi.setup("--uninstall"))
    assert not cures & pi.files().keys()


@pytest.mark.slow
def test_an_edited_table_file_is_kept_or_backed_up(pi):
    succeeds(pi.setup("--build", "starter"))
    edited = 'wiring = "spi"\nsecond_bus = ["slot"]\n[button_pins]\nok = 14\n'
    pi.write(TABLE, edited)
    for _ in range(2):
        succeeds(pi.setup("--build=Starter"))
    assert pi.read(TABLE) == edited
    assert pi.read("boot/firmware/config.txt").endswith("nospi10\n[all]\ndtoverlay=spi1-1cs\n")
    assert "raspi-config nonint do_serial_cons 1" in pi.commands
    succeeds(pi.setup("--build", "hub"))
    assert pi.read(f"{TABLE}.~1~") == edited
    assert not any("do_spi" in line for line in pi.commands)


def test_a_dry_run_changes_nothing(pi):
    before = pi.files()
    assert "+ sudo raspi-config nonint do_spi 0" in succeeds(pi.setup("--build=full", "--dry-run"))
    assert pi.files() == before
    assert {line.split()[0] for line in pi.commands} <= {"id", "dpkg", "systemctl"}


def test_under_sudo_it_goes_back_to_being_the_player(pi):
    succeeds(pi.setup("--build", "hub", FAKE_UID="0", SUDO_USER="maya"))
    assert pi.commands[-1].startswith("sudo --set-home --user maya ")


def test_stopping_frees_the_pins(pi):
    assert "not set up" in pi.setup("--stop").stderr
    succeeds(pi.setup("--build", "starter"))
    succeeds(pi.setup("--stop"))
    assert pi.commands[-1] == "systemctl stop companion.service"


@pytest.mark.parametrize(
    ("trouble", "complaint"),
    [
        ("stuck", "SPI is on"),
        ("offline", "failed"),
        ("usr/lib/python3/lgpio.py", "missing or empty"),
    ],
)
def test_a_step_that_does_not_take_is_noticed(pi, trouble, complaint):
    pi.write(trouble, "")
    done = pi.setup("--build", "starter")
    assert done.returncode == 2
    assert complaint in done.stderr


@pytest.mark.parametrize(
    ("machine", "arguments", "complaint"),
    [
        ({"model": "Some Laptop"}, ["--build", "full"], "not a Raspberry Pi"),
        ({"model": "Raspberry Pi Zero W"}, ["--build", "full"], "3, 4, 5 or Zero 2"),
        ({"release": "bullseye"}, ["--build", "full"], "this is bullseye"),
        ({"architecture": "armhf"}, ["--build", "full"], "this system is 32-bit"),
        ({}, ["--build", "deluxe"], "no build 'deluxe'"),
        ({}, ["--build"], "Choose usb, starter, full or hub"),
        ({}, [], "say which wiring"),
    ],
)
def test_refusals_change_nothing(tmp_path, machine, arguments, complaint):
    pi = StandInPi(tmp_path, **machine)
    before = pi.files()
    done = pi.setup(*arguments)
    assert (done.returncode, pi.files()) == (2, before)
    assert complaint in done.stderr
