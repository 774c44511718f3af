"""Where the companion listens, and what phones should type."""

import re
import socket
from ipaddress import ip_address
from typing import NamedTuple

from companion.core.errors import CompanionError

_EVERYWHERE = "0.0.0.0"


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
        everywhere = self.host in (_EVERYWHERE, "::")
        return str(self._replace(host=_on_the_network()) if everywhere else self)


def _on_the_network() -> str:
    import ifaddr

    virtual = ("docker", "virbr", "br-")
    adapters = (a for a in ifaddr.get_adapters() if not a.name.startswith(virtual))
    found = (ip_address(ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str))
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Homes use 192.168. The other private ranges are more often a VPN's.
    usable.sort(key=lambda ip: not ip.startswith("192.168."))
    return usable[0] if usable else f"{socket.gethostname()}.local"
