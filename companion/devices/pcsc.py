"""PC/SC readers, such as the ACR122U, through pyscard.

The service lists more than tag readers: a reader's SAM slot, a laptop's SIM, a security key.
"""

import sys
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.core.clock import MILLISECOND, SECOND, Clock
from companion.core.errors import CompanionError
from companion.devices.obstacles import trouble_and_cure
from companion.devices.table_file import TableFile
from companion.portable.answers import EMPTY, GARBLED, SEVERAL
from companion.sensing.signals import SLOT, Obstacle, Scan

GET_UID = [0xFF, 0xCA, 0x00, 0x00, 0x00]
_DONE, _FAILED = [0x90, 0x00], [0x63, 0x00]
KERNEL_DRIVER = Path("/sys/bus/usb/drivers/pn533_usb")
USB_DEVICES = Path("/sys/bus/usb/devices")
# Begins a device's name in the table file where that is its USB socket.
SOCKET = "usb-"
# The errors for a card that is "unresponsive" and "unpowered".
_STILL_MUTE = (0x80100066, 0x80100067)
_RETRY_AFTER = 250 * MILLISECOND
_ASK_AGAIN_AFTER = 200 * MILLISECOND
_LONGEST_REST = 30 * SECOND
# A service that has just found a reader again may not yet have noticed the tag on it.
_WAKING_TIME = SECOND

Answer = str | Obstacle


def is_uid(answer: Answer) -> bool:
    return answer not in (EMPTY, GARBLED, *Obstacle)


def _is_contactless(atr: list[int]) -> bool:
    """A reader makes up a tag's answer to reset, and PC/SC says that it begins 3B 8n 80 01."""
    return len(atr) > 3 and (atr[0], atr[1] >> 4, atr[2], atr[3]) == (0x3B, 8, 0x80, 1)


@dataclass
class _Device:
    # As the service gives it. It counts arrivals too.
    state: int | None = None
    # None while it holds a card that is no tag.
    answer: Answer | None = None
    # It has been empty or has held a tag, as a SIM and a SAM never have.
    takes_tags: bool = False
    # The handle and the protocol. With none open, the service would switch a resting tag off, and
    # might then miss another that takes its place.
    connection: tuple[int, int] | None = None
    # Since when its card has been mute. pcsc-lite sleeps for 400 ms if asked about such a device.
    mute_since: int | None = None
    ask_at: int = 0


class PcscService:
    """The system's smart card service. It may stop and start at any time."""

    def __init__(self, clock: Clock) -> None:
        try:
            from smartcard import scard
        except ImportError as error:
            raise CompanionError(" ".join(trouble_and_cure(Obstacle.NO_LIBRARY))) from error
        self._scard: Any = scard
        self._clock = clock
        self._context: int | None = None
        self._retry_at = 0
        self._devices: dict[str, _Device] = {}
        self._sockets: dict[str, str | None] = {}
        self._refusal: Obstacle | None = None

    @property
    def obstacle(self) -> Obstacle:
        """The likeliest reason for a device to be missing."""
        taken = any(KERNEL_DRIVER.glob("*:*"))
        return self._refusal or (Obstacle.KERNEL_DRIVER if taken else Obstacle.UNPLUGGED)

    def answers(self) -> dict[str, Answer]:
        """For each device that may be a tag reader, by its name."""
        for name, state, atr in self._states():
            self._follow(name, state & ~self._scard.SCARD_STATE_INUSE, atr)
        devices = self._devices.items()
        return {name: device.answer or EMPTY for name, device in devices if device.takes_tags}

    def socket_of(self, name: str) -> str | None:
        """Where Linux says that it is plugged in. Its name follows the order of plugging in."""
        if name not in self._sockets:
            sockets = _sockets_by_address()
            self._sockets[name] = sockets.get(self._address_of(name)) if sockets else None
        return self._sockets[name]

    def close(self) -> None:
        self._keep_only([])
        if self._context is not None:
            self._scard.SCardReleaseContext(self._context)
        self._context = None

    def _states(self) -> list[tuple[str, int, list[int]]]:
        scard = self._scard
        if self._clock.now < self._retry_at:
            return []
        result, names, states = 0, [], []
        if self._context is None:
            result, context = scard.SCardEstablishContext(scard.SCARD_SCOPE_USER)
            self._context = None if result else context
        if not result:
            result, names = scard.SCardListReaders(self._context, [])
        if not result:
            self._keep_only(names)
            if awake := [(name, scard.SCARD_STATE_UNAWARE) for name in names if self._awake(name)]:
                result, states = scard.SCardGetStatusChange(self._context, 0, awake)
        self._refusal = self._refusal_in(result)
        if result:
            # A context does not outlive its service, which Windows stops with the last reader.
            self.close()
            self._retry_at = self._clock.now + _RETRY_AFTER
            return []
        return states

    def _keep_only(self, names: list[str]) -> None:
        if {*names} != self._devices.keys():
            for name in self._devices.keys() - names:
                self._disconnect(self._devices[name])
            self._devices = {name: self._devices.get(name, _Device()) for name in names}
            self._sockets.clear()

    def _awake(self, name: str) -> bool:
        """A mute card is tried more and more seldom: it may be a bad read, or a SAM slot."""
        device, now = self._devices[name], self._clock.now
        if device.mute_since is not None and now >= device.ask_at:
            device.ask_at = now + min(now - device.mute_since, _LONGEST_REST)
            if self._connect(name, device) not in _STILL_MUTE:
                device.mute_since = None
        return device.mute_since is None

    def _refusal_in(self, result: int) -> Obstacle | None:
        scard = self._scard
        return {
            scard.SCARD_E_NO_SERVICE: Obstacle.NO_SERVICE,
            scard.SCARD_E_SERVICE_STOPPED: Obstacle.NO_SERVICE,
            scard.SCARD_W_SECURITY_VIOLATION: Obstacle.POLKIT,
            scard.SCARD_E_SHARING_VIOLATION: Obstacle.BUSY,
        }.get(result)

    def _follow(self, name: str, state: int, atr: list[int]) -> None:
        scard, device, now = self._scard, self._devices[name], self._clock.now
        is_news, device.state = state != device.state, state
        if is_news:
            self._disconnect(device)
        if state & (scard.SCARD_STATE_UNKNOWN | scard.SCARD_STATE_UNAVAILABLE):
            self._devices[name] = _Device()
        elif not state & scard.SCARD_STATE_PRESENT:
            device.answer = EMPTY
        elif not atr:
            device.answer, device.mute_since, device.ask_at = None, now, now + _RETRY_AFTER
            device.state = None
        elif is_news or (device.answer and now >= device.ask_at):
            device.answer = self._ask(name, device)
            if device.answer and is_uid(device.answer):
                device.ask_at = now + _ASK_AGAIN_AFTER
            else:
                self._disconnect(device)
                device.answer = device.answer if _is_contactless(atr) else None
                device.ask_at = now
        device.takes_tags |= device.answer is not None or _is_contactless(atr)

    def _ask(self, name: str, device: _Device) -> Answer | None:
        if device.connection and (answer := self._get_uid(*device.connection)) != GARBLED:
            return answer
        # Another program may have reset the tag, or another tag may have taken its place.
        self._disconnect(device)
        result = self._connect(name, device)
        if device.connection:
            return self._get_uid(*device.connection)
        return self._refusal_in(result) or GARBLED

    def _get_uid(self, card: int, protocol: int) -> str | None:
        result, reply = self._scard.SCardTransmit(card, protocol, GET_UID)
        uid, status = bytes(reply[:-2]), reply[-2:]
        if result or len(reply) < len(_DONE) or status == _FAILED:
            return GARBLED
        # Any other refusal is from something that is no tag, such as a security key.
        return uid.hex().upper() if uid and status == _DONE else None

    def _connect(self, name: str, device: _Device) -> int:
        scard = self._scard
        protocols = scard.SCARD_PROTOCOL_T0 | scard.SCARD_PROTOCOL_T1
        result, card, protocol = scard.SCardConnect(
            self._context, name, scard.SCARD_SHARE_SHARED, protocols
        )
        device.connection = None if result else (card, protocol)
        return int(result)

    def _disconnect(self, device: _Device) -> None:
        if device.connection:
            self._scard.SCardDisconnect(device.connection[0], self._scard.SCARD_LEAVE_CARD)
        device.connection = None

    def _address_of(self, name: str) -> int:
        """As the CCID driver gives it: the USB bus, and below that the device's number."""
        scard = self._scard
        result, card, _ = scard.SCardConnect(self._context, name, scard.SCARD_SHARE_DIRECT, 0)
        if result:
            return 0
        result, channel = scard.SCardGetAttrib(card, scard.SCARD_ATTR_CHANNEL_ID)
        scard.SCardDisconnect(card, scard.SCARD_LEAVE_CARD)
        return 0 if result else int.from_bytes(channel, sys.byteorder) & 0xFFFF


def _sockets_by_address() -> dict[int, str]:
    sockets = {}
    for folder in USB_DEVICES.glob("*-*"):
        with suppress(OSError):  # It is a part of a device, or has just been unplugged.
            bus, number = (int((folder / name).read_text()) for name in ("busnum", "devnum"))
            sockets[bus << 8 | number] = SOCKET + folder.name
    return sockets


class PcscReaders:
    """`UsbReaders`. A slot that is not named hears every device that no pad has taken."""

    def __init__(self, table: TableFile, clock: Clock, service: PcscService) -> None:
        self._table, self._clock, self._service = table, clock, service
        self._with_tag: set[str] = set()
        self._lost: dict[str, tuple[int, Obstacle]] = {}
        self._have_read_a_tag: set[str] = set()

    def look(self) -> tuple[dict[str, Answer], list[Scan]]:
        found = self._service.answers()
        self._have_read_a_tag.update(name for name in found if is_uid(found[name]))
        return {reader: self._answer(reader, found) for reader in self._table.readers}, []

    def close(self) -> None:
        self._service.close()

    def _reader_of(self, name: str) -> str:
        for reader, device in self._table.devices.items():
            if device == (self._service.socket_of(name) if device.startswith(SOCKET) else name):
                return reader
        return "" if SLOT in self._table.devices else SLOT

    def _answer(self, reader: str, found: dict[str, Answer]) -> Answer:
        now = self._clock.now
        heard = {name: found[name] for name in found if self._reader_of(name) == reader}
        if not heard or self._hears_only_a_card_slot(reader, heard):
            self._lost[reader] = now, self._service.obstacle
            return self._service.obstacle
        if news := [answer for answer in heard.values() if answer != EMPTY]:
            self._lost.pop(reader, None)
            self._with_tag.add(reader)
            uids = [*filter(is_uid, news)]
            return SEVERAL if len(uids) > 1 else (uids or news)[0]
        if reader in self._with_tag and reader in self._lost:
            lost_at, obstacle = self._lost[reader]
            if now - lost_at < _WAKING_TIME:
                return obstacle
        self._with_tag.discard(reader)
        return EMPTY

    def _hears_only_a_card_slot(self, reader: str, heard: Collection[str]) -> bool:
        """A laptop's own looks like an empty reader, while the kernel holds the real one."""
        in_doubt = reader not in self._table.devices and self._have_read_a_tag.isdisjoint(heard)
        return in_doubt and self._service.obstacle is Obstacle.KERNEL_DRIVER
