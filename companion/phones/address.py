"""Where the companion listens, and how phones can reach it."""

import re
import socket
import tomllib
from ipaddress import IPv4Interface, ip_network
from typing import NamedTuple

from companion.core.errors import CompanionError
from companion.devices.table_file import default_table_path
from companion.session.phones import Hotspot

_EVERYWHERE = "0.0.0.0"
# How Linux, macOS and Windows name the adapters of containers, virtual machines and VPNs.
_VIRTUAL = re.compile(
    r"^(docker|podman|cni|lx[cd]|br-|bridge|virbr|veth|vbox|vmnet|vnic|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|vpn|tunnel|wireguard|tailscale|zerotier|hamachi|nordlynx",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless", re.IGNORECASE)
_SHARED_BY_PROVIDERS = ip_network("100.64.0.0/10")


class Address(NamedTuple):
    host: str = _EVERYWHERE
    # The same on every start, so that phones find their way back.
    port: int = 8765

    @classmethod
    def parse(cls, text: str) -> "Address":
        parts = re.fullmatch(r"(?:\[([\w:.%]+)\]|([\w.-]*)):(\d{1,5})", text.strip(), re.ASCII)
        if not parts or int(parts[3]) > 65_535:
            raise CompanionError(
                f"'{text[:60]}' is not HOST:PORT. Write it like 192.168.1.20:8765, or :8765."
            )
        return cls(parts[1] or parts[2] or _EVERYWHERE, int(parts[3]))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def as_phones_see_it(self) -> str:
        return self.ways_in()[0][0]

    def ways_in(self) -> tuple[tuple[str, ...], Hotspot | None]:
        """What phones might type, the likeliest first, and the Pi's own network if it is up."""
        hosts = _on_the_network() if self.host in (_EVERYWHERE, "::") else [self.host]
        hotspot = _hotspot_at(hosts)
        if hotspot:
            hosts.sort(key=lambda host: host != hotspot.address)
        return tuple(str(self._replace(host=host)) for host in hosts), hotspot


def _on_the_network() -> list[str]:
    import ifaddr

    found = [
        (IPv4Interface((ip.ip, ip.network_prefix)), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda each: _doubts(*each))
    usable = [str(own.ip) for own, _adapter in found if not own.ip.is_loopback]
    return [*dict.fromkeys(usable)] or [f"{socket.gethostname()}.local"]


def _doubts(own: IPv4Interface, adapter: str) -> tuple[bool, ...]:
    """Reasons to think that no phone is on this network, the strongest first."""
    is_a_tunnel = own.network.num_addresses <= 4 or own.ip in _SHARED_BY_PROVIDERS
    # At home the first address is the router's. A computer has it on networks that it made up.
    made_up = own.ip == own.network.network_address + 1
    return (
        is_a_tunnel or bool(_VIRTUAL.search(adapter)),
        own.ip.is_link_local,
        not _WIRELESS.search(adapter),
        made_up,
    )


def _hotspot_at(hosts: list[str]) -> Hotspot | None:
    """`./setup.sh pi --hotspot` leaves this file."""
    try:
        card = default_table_path().with_name("hotspot.toml").read_text(encoding="utf-8-sig")
        hotspot = Hotspot(**tomllib.loads(card))
    except (OSError, ValueError, TypeError):
        return None
    return hotspot if hotspot.address in hosts else None
