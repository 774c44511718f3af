"""The real pcscd, with vsmartcard's virtual reader. We play the tags, over TCP on loopback."""

import os
import socket
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from tests.rigs.preload import build
from tests.support.usb import TAG_ATR

DRIVER = "/usr/lib/pcsc/drivers/serial/libifdvpcd.so"
ASK_FOR_ATR, GET_UID = b"\x04", bytes.fromhex("FFCA000000")


class Antenna:
    """One virtual reader. A tag lies on it for as long as we are connected to its port."""

    def __init__(self, port):
        self.uid, self.port = None, port
        self.atr = TAG_ATR
        # The status for any command, if this is to be no tag.
        self.refusal = None
        # Whether the service is told when one tag takes another's place.
        self.notices_swaps = True
        self._closed = threading.Event()
        threading.Thread(target=self._keep_calling, daemon=True).start()

    def close(self):
        self._closed.set()

    def _keep_calling(self):
        while not self._closed.wait(0.02):
            if uid := self.uid:
                with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as call:
                    self._be_a_tag(call, uid)

    def _be_a_tag(self, call, uid):
        while length := int.from_bytes(call.recv(2, socket.MSG_WAITALL)):
            message = call.recv(length, socket.MSG_WAITALL)
            if self.uid is None or (uid != self.uid and self.notices_swaps):
                return
            if message == ASK_FOR_ATR or length > 1:
                replies = {
                    ASK_FOR_ATR: self.atr,
                    GET_UID: self.refusal or bytes.fromhex(f"{self.uid}9000"),
                }
                reply = replies.get(message, b"\x6d\x00")
                call.sendall(len(reply).to_bytes(2) + reply)


def two_free_ports():
    """The driver makes two readers, on neighbouring ports, at every address.

    They lie below the kernel's own range, where any outgoing connection might take one first.
    """
    lowest = int(Path("/proc/sys/net/ipv4/ip_local_port_range").read_text().split()[0])
    for port in range(lowest - 2 - 2 * (os.getpid() % 4000), 1024, -2):
        with (
            suppress(OSError),
            socket.create_server(("", port)),
            socket.create_server(("", port + 1)),
        ):
            return port, port + 1
    raise OSError(f"No two neighbouring ports below {lowest} are free.")


class Pcscd:
    def __init__(self, run_folder, settings_folder):
        self.antennas = [Antenna(port) for port in two_free_ports()]
        port = self.antennas[0].port
        settings = f'FRIENDLYNAME "Virtual"\nDEVICENAME /dev/null:{port}\nLIBPATH {DRIVER}\n'
        self._settings_folder = settings_folder
        settings_folder.mkdir()
        (settings_folder / "reader.conf").write_text(settings)
        # With a /run of its own, it meets no other pcscd.
        script = 'mount --bind "$0" /run && exec /usr/sbin/pcscd --foreground --config "$1"'
        private = ["unshare", "--map-root-user", "--mount"]
        self._command = [*private, "sh", "-c", script, run_folder, settings_folder]
        self._socket = run_folder / "pcscd/pcscd.comm"
        self._process = None

    def add_a_sam_slot(self):
        source = Path(__file__).with_name("sam_slot.c")
        driver = build(source, self._settings_folder.parent, "-I/usr/include/PCSC")
        settings = f'FRIENDLYNAME "SAM"\nDEVICENAME /dev/null\nLIBPATH {driver}\n'
        (self._settings_folder / "sam.conf").write_text(settings)

    def start(self):
        self._process = subprocess.Popen(self._command)

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.wait()
        self._socket.unlink(missing_ok=True)

    def close(self):
        self.kill()
        for antenna in self.antennas:
            antenna.close()
