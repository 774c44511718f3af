import sys
import tomllib

import pytest

from tests.hardware.stand_in_pi import HOTSPOT_CARD, HOTSPOT_PROFILE, StandInPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")


@pytest.fixture
def pi(tmp_path):
    pi = StandInPi(tmp_path)
    pi.write("home/maya/.config/companion/table.toml", 'wiring = "keyboard"')
    return pi


def test_it_starts_keeps_its_password_and_goes_again(pi):
    before = pi.files()
    done = pi.setup("--hotspot")
    card, started = tomllib.loads(pi.read(HOTSPOT_CARD)), pi.files()
    assert (done.returncode, pi.commands[-1]) == (0, "nmcli connection up companion-hotspot")
    assert len(card["password"]) == 12
    assert card["password"] in done.stdout
    assert "apt-get update" not in pi.commands
    for secret in (HOTSPOT_CARD, HOTSPOT_PROFILE):
        assert (pi.root / secret).stat().st_mode & 0o777 == 0o600
    assert (pi.setup("--hotspot").returncode, pi.files()) == (0, started)
    assert (pi.setup("--no-hotspot").returncode, pi.files()) == (2, started)
    assert (pi.setup("--no-hotspot", typed="y\n").returncode, pi.files()) == (0, before)


@pytest.mark.parametrize(("typed", "leaves"), [("", False), ("\n", False), ("Yes\n", True)])
def test_it_asks_before_it_leaves_another_network(pi, typed, leaves):
    pi.write("var/devices", "wifi:School: staff\nethernet:\n")
    before = pi.files()
    assert "will leave the network 'School: staff'" in pi.setup("--hotspot", typed=typed).stdout
    assert (pi.files() != before, "School" not in pi.read("var/devices")) == (leaves, leaves)


def test_a_dry_run_asks_nothing_and_changes_nothing(pi):
    pi.write("var/devices", "wifi:Home\n")
    before = pi.files()
    assert "+ sudo nmcli connection up" in pi.setup("--hotspot", "--dry-run").stdout
    assert (pi.files(), pi.read("var/devices")) == (before, "wifi:Home\n")


@pytest.mark.parametrize(("lacking", "words"), [("devices", "no Wi-Fi"), ("country", "country")])
def test_it_says_what_the_radio_lacks(pi, lacking, words):
    pi.write(f"var/{lacking}", "")
    before = pi.files()
    assert words in pi.setup("--hotspot").stderr
    assert pi.files() == before


def test_a_password_of_ones_own_must_be_long_enough(pi):
    pi.write(HOTSPOT_CARD, 'name = "Class 4b"\npassword = "short"\n')
    assert "the password 8 to 63" in pi.setup("--hotspot").stderr
    pi.write(HOTSPOT_CARD, 'name = "Class 4b"\npassword = "long enough"\n')
    assert "is Class 4b, with the password long enough." in pi.setup("--hotspot").stdout
