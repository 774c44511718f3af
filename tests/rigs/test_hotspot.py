"""The hotspot's profile, written and read by the real nmcli. Offline, it touches no network."""

import subprocess
import tomllib
from configparser import ConfigParser

import pytest

from tests.hardware.stand_in_pi import HOTSPOT_CARD, HOTSPOT_PROFILE, StandInPi


@pytest.fixture(scope="module")
def nmcli(tmp_path_factory):
    """Only unpacked: once installed, NetworkManager would take over this computer's network."""
    folder = tmp_path_factory.mktemp("network-manager")
    subprocess.run(["apt-get", "-qq", "download", "network-manager"], cwd=folder, check=True)
    subprocess.run(["dpkg", "--extract", *folder.glob("*.deb"), folder], check=True)
    return str(folder / "usr/bin/nmcli")


def test_the_profile_is_a_protected_network_with_the_password_that_the_game_shows(tmp_path, nmcli):
    pi = StandInPi(tmp_path)
    assert pi.setup("--build", "usb", "--hotspot", REAL_NMCLI=nmcli).returncode == 0
    written, card = pi.read(HOTSPOT_PROFILE), tomllib.loads(pi.read(HOTSPOT_CARD))
    read_back = [nmcli, "--offline", "connection", "modify", "connection.autoconnect", "yes"]
    profile = ConfigParser()
    profile.read_string(subprocess.check_output(read_back, input=written, text=True))
    assert dict(profile["wifi"]) == {"band": "bg", "mode": "ap", "ssid": card["name"]}
    assert dict(profile["wifi-security"]) == {
        "key-mgmt": "wpa-psk",
        "proto": "rsn;",
        "pairwise": "ccmp;",
        "group": "ccmp;",
        "pmf": "1",
        "psk": card["password"],
    }
    assert dict(profile["ipv4"]) == {"address1": f"{card['address']}/24", "method": "shared"}

    pi.write(HOTSPOT_CARD, f'name = "{"ö" * 30}"\npassword = "long enough"\n')
    refused = pi.setup("--hotspot", REAL_NMCLI=nmcli, LC_ALL="C.UTF-8")
    assert "refuses the name or password" in refused.stderr
    assert pi.read(HOTSPOT_PROFILE) == written
