"""Which of this computer's addresses goes into the QR code."""

from ipaddress import IPv4Interface

import ifaddr
import pytest

from companion.devices.table_file import default_table_path
from companion.phones.address import Address
from companion.session.phones import Hotspot


def ways_in(monkeypatch, *adapters):
    made = []
    for name, address in [("lo", "127.0.0.1/8"), *adapters]:
        own = IPv4Interface(address)
        made.append(ifaddr.Adapter(name, name, [ifaddr.IP(str(own.ip), own.network.prefixlen, "")]))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
    return Address().ways_in()


@pytest.mark.parametrize("real", ["wlp2s0", "eth0", "en0", "Intel(R) Wi-Fi 6 AX201"])
@pytest.mark.parametrize(
    "other",
    [
        ("vboxnet0", "192.168.56.1/24"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.40.7/24"),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1/24"),
        ("tun0", "192.168.255.6/24"),
        ("office", "192.168.9.2/32"),
        ("mesh", "100.101.5.9/10"),
        ("unheard-of0", "192.168.122.1/24"),
        ("enp3s0", "169.254.3.4/16"),
    ],
)
def test_the_real_network_comes_first_and_the_other_is_kept(monkeypatch, real, other):
    addresses, _hotspot = ways_in(monkeypatch, other, (real, "10.0.0.23/24"))
    assert addresses == ("10.0.0.23:8765", f"{other[1].partition('/')[0]}:8765")


def test_the_hotspot_comes_first_while_it_is_up(monkeypatch):
    card = default_table_path().with_name("hotspot.toml")
    card.parent.mkdir(parents=True, exist_ok=True)
    card.write_text('name = "Jungle"\npassword = "bananas!"\naddress = "10.42.0.1"')
    home, own = ("wlan1", "192.168.1.20/24"), ("wlan0", "10.42.0.1/24")
    assert ways_in(monkeypatch, home) == (("192.168.1.20:8765",), None)
    assert ways_in(monkeypatch, home, own) == (
        ("10.42.0.1:8765", "192.168.1.20:8765"),
        Hotspot("Jungle", "bananas!", "10.42.0.1"),
    )
