"""PC/SC readers, such as the ACR122U, through pyscard."""

from pathlib import Path
from typing import Any

from companion.core.clock import MILLISECOND, SECOND, Clock
from companion.core.errors import CompanionError
from companion.devices.obstacles import trouble_and_cure
from companion.devices.table_file import TableFile
from companion.portable.answers import EMPTY, GARBLED, SEVERAL
from companion.sensing.signals import Obstacle, Scan

GET_UID = [0xFF, 0xCA, 0x00, 0x00, 0x00]
_DONE, _FAILED = [0x90, 0x00], [0x63, 0x00]
KERNEL_DRIVER = Path("/sys/bus/usb/drivers/pn533_usb")
_RETRY_AFTER = 250 * MILLISECOND
# A service that has just found a reader again may not yet have noticed the tag on it.
_WAKING_TIME = SECOND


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
        # For each device: its state, which counts arrivals too, and the answer read in that state.
        self._read: dict[str, tuple[int, str]] = {}
        self._refusal: Obstacle | None = None

    @property
    def obstacle(self) -> Obstacle:
        """The likeliest reason for a device to be missing."""
        taken = any(KERNEL_DRIVER.glob("*:*"))
        return self._refusal or (Obstacle.KERNEL_DRIVER if taken else Obstacle.UNPLUGGED)

    def answers(self) -> dict[str, str | Obstacle]:
        """For each device that is there, by its name."""
        states = self._states()
        self._read = {name: read for name, read in self._read.items() if name in states}
        return {name: self._answer(name, state) for name, state in states.items()}

    def close(self) -> None:
        if self._context is not None:
            self._scard.SCardReleaseContext(self._context)
        self._context = None

    def _states(self) -> dict[str, int]:
        scard = self._scard
        if self._clock.now < self._retry_at:
            return {}
        result, names, states = 0, [], []
        if self._context is None:
            result, context = scard.SCardEstablishContext(scard.SCARD_SCOPE_USER)
            self._context = None if result else context
        if not result:
            result, names = scard.SCardListReaders(self._context, [])
        if not result and names:
            unknown = [(name, scard.SCARD_STATE_UNAWARE) for name in names]
            result, states = scard.SCardGetStatusChange(self._context, 0, unknown)
        self._refusal = self._refusal_in(result)
        if result:
            # A context does not outlive its service, which Windows stops with the last reader.
            self.close()
            self._retry_at = self._clock.now + _RETRY_AFTER
            return {}
        gone = scard.SCARD_STATE_UNKNOWN | scard.SCARD_STATE_UNAVAILABLE
        return {name: state for name, state, _atr in states if not state & gone}

    def _refusal_in(self, result: int) -> Obstacle | None:
        scard = self._scard
        return {
            scard.SCARD_E_NO_SERVICE: Obstacle.NO_SERVICE,
            scard.SCARD_E_SERVICE_STOPPED: Obstacle.NO_SERVICE,
            scard.SCARD_W_SECURITY_VIOLATION: Obstacle.POLKIT,
            scard.SCARD_E_SHARING_VIOLATION: Obstacle.BUSY,
        }.get(result)

    def _answer(self, name: str, state: int) -> str | Obstacle:
        scard = self._scard
        state &= ~scard.SCARD_STATE_INUSE
        read_in, answer = self._read.get(name, (None, EMPTY))
        if state != read_in:
            answer = self._ask(name) if state & scard.SCARD_STATE_PRESENT else EMPTY
            if answer != GARBLED and not isinstance(answer, Obstacle):
                self._read[name] = state, answer
        return answer

    def _ask(self, name: str) -> str | Obstacle:
        scard = self._scard
        protocols = scard.SCARD_PROTOCOL_T0 | scard.SCARD_PROTOCOL_T1
        result, card, protocol = scard.SCardConnect(
            self._context, name, scard.SCARD_SHARE_SHARED, protocols
        )
        if result:
            return self._refusal_in(result) or GARBLED
        result, reply = scard.SCardTransmit(card, protocol, GET_UID)
        scard.SCardDisconnect(card, scard.SCARD_LEAVE_CARD)
        uid, status = bytes(reply[:-2]), reply[-2:]
        if result or status == _FAILED:
            return GARBLED
        # Any other refusal is from something that is no tag, such as a security key.
        return uid.hex().upper() if uid and status == _DONE else EMPTY


class PcscReaders:
    """`UsbReaders`. A slot that is not named hears every device that no pad has taken."""

    def __init__(self, table: TableFile, clock: Clock, service: PcscService) -> None:
        self._table, self._clock, self._service = table, clock, service
        self._with_tag: set[str] = set()
        self._lost: dict[str, tuple[int, Obstacle]] = {}

    def look(self) -> tuple[dict[str, str | Obstacle], list[Scan]]:
        found = self._service.answers()
        return {reader: self._answer(reader, found) for reader in self._table.readers}, []

    def close(self) -> None:
        self._service.close()

    def _answer(self, reader: str, found: dict[str, str | Obstacle]) -> str | Obstacle:
        named, now = self._table.devices, self._clock.now
        heard = [
            answer
            for name, answer in found.items()
            if (name == named[reader] if reader in named else name not in named.values())
        ]
        if not heard:
            self._lost[reader] = now, self._service.obstacle
            return self._service.obstacle
        if news := [answer for answer in heard if answer != EMPTY]:
            self._lost.pop(reader, None)
            self._with_tag.add(reader)
            return news[0] if len(news) == 1 or isinstance(news[0], Obstacle) else SEVERAL
        if reader in self._with_tag and reader in self._lost:
            lost_at, obstacle = self._lost[reader]
            if now - lost_at < _WAKING_TIME:
                return obstacle
        self._with_tag.discard(reader)
        return EMPTY
