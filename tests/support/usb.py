"""What lies beneath the USB back ends: a smart card service, and key codes."""

import inspect
import sys
import time
from types import SimpleNamespace
from unittest.mock import patch

from companion.devices.finder import ReaderFinder
from companion.devices.pcsc import GET_UID, PcscReaders, PcscService
from companion.devices.table_file import TableFile
from companion.devices.typing_readers import INPUT_EVENT, KEYS
from companion.devices.usb import TICK_SECONDS, sweep
from companion.simulator.backends.mock import MockBackend


def linux_codes(text):
    codes = {key: code for code, key in reversed(KEYS.items())} | {"\n": 28, "\t": 15}
    return [codes[character] for character in text]


def input_events(text):
    edges = ((code, value) for code in linux_codes(text) for value in (1, 0))
    return b"".join(INPUT_EVENT.pack(0, 0, 1, code, value) for code, value in edges)


def plug_into_sockets(folder, addresses):
    """Make the folder look like Linux's list of USB devices."""
    for socket, number in addresses.items():
        (folder / f"{socket}:1.0").mkdir()
        (folder / socket).mkdir()
        (folder / socket / "busnum").write_text("1\n")
        (folder / socket / "devnum").write_text(f"{number}\n")


# What an ACR122U makes up for an NTAG, and what a SIM says.
TAG_ATR = bytes.fromhex("3B8F8001804F0CA0000003060300030000000068")
SIM_ATR = bytes.fromhex("3B9F96801FC78031E073FE211B63F100AD830F900000")


class Scard:
    """In place of `smartcard.scard`. Each plugged-in spot of the world is a device."""

    SCARD_SCOPE_USER = SCARD_STATE_UNAWARE = SCARD_LEAVE_CARD = 0
    SCARD_PROTOCOL_T0, SCARD_PROTOCOL_T1, SCARD_SHARE_SHARED = 1, 2, 2
    SCARD_STATE_UNKNOWN, SCARD_STATE_UNAVAILABLE = 0x04, 0x08
    SCARD_STATE_PRESENT, SCARD_STATE_INUSE = 0x20, 0x100
    SCARD_E_NO_SERVICE, SCARD_E_SERVICE_STOPPED = 0x8010001D, 0x8010001E
    SCARD_E_SHARING_VIOLATION, SCARD_W_SECURITY_VIOLATION = 0x8010000B, 0x8010006A
    SCARD_E_NO_READERS_AVAILABLE = 0x8010002E
    SCARD_SHARE_DIRECT, SCARD_ATTR_CHANNEL_ID = 3, 0x20110

    def __init__(self, world, devices):
        self._spots = {device: world.spots[device] for device in devices}
        self._history = {device: [()] for device in devices}
        self.refusal = 0
        self.status = [0x90, 0x00]
        # Each device's number on USB bus 1.
        self.addresses = {}

    def installed(self):
        return patch.dict(sys.modules, smartcard=SimpleNamespace(scard=self))

    def SCardEstablishContext(self, scope):
        return self.refusal, 1

    def SCardReleaseContext(self, context):
        return 0

    def SCardListReaders(self, context, groups):
        names = [name for name, spot in self._spots.items() if spot.plugged]
        return self.refusal or (0 if names else self.SCARD_E_NO_READERS_AVAILABLE), names

    def SCardGetStatusChange(self, context, timeout, states):
        return 0, [(name, self._state(name), [*TAG_ATR]) for name, _ in states]

    def SCardConnect(self, context, name, share, protocols):
        return 0, name, self.SCARD_PROTOCOL_T1

    def SCardTransmit(self, card, protocol, command):
        assert command == GET_UID
        return 0, [*bytes.fromhex(self._spots[card].uids[0]), *self.status]

    def SCardGetAttrib(self, card, attribute):
        return 0, [*(0x200100 | self.addresses[card]).to_bytes(4, sys.byteorder)]

    def SCardDisconnect(self, card, disposition):
        return 0

    def _state(self, name):
        history, uids = self._history[name], self._spots[name].uids
        if uids != history[-1]:
            history.append(uids)
        return len(history) << 16 | (self.SCARD_STATE_PRESENT if uids else 0x10)


class SimulatedPcsc(MockBackend):
    """The PC/SC back end on the simulated clock."""

    def __init__(self, world, clock, readers):
        super().__init__(world, clock, readers)
        table = TableFile("pcsc", {}, devices={reader: reader for reader in readers[1:]})
        self.scard = Scard(world, readers)
        with self.scard.installed():
            self._usb = PcscReaders(table, clock, PcscService(clock))

    def step(self):
        for signal in sweep(self._usb, self._clock.now, self._schedule.examining):
            self._send(signal)
        return round(TICK_SECONDS * 1_000_000)


class WindowFinder(ReaderFinder):
    """It hears only what is typed into the window, and so needs no threads."""

    def __init__(self, path=None):
        super().__init__(path, TableFile())

    def _begin(self, search):
        search.watches = []
        super()._begin(search)


def until(condition, seconds=60):
    """Wait for another thread or process. Gives the condition's value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(inspect.getsource(condition).strip())
        time.sleep(0.005)
    return value
