"""Finding the reader on which a tag is tapped, and writing the table file for it."""

import json
import sys
import threading
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from companion.core.clock import MonotonicClock
from companion.core.errors import CompanionError
from companion.core.words import _
from companion.devices import typing_readers
from companion.devices.hub import HubBackend
from companion.devices.hub_port import find_port
from companion.devices.obstacles import trouble_and_cure
from companion.devices.pcsc import PcscService, is_uid
from companion.devices.table_file import TableFile
from companion.devices.usb import TICK_SECONDS
from companion.sensing.signals import (
    LIANAS,
    PADS,
    SLOT,
    Button,
    ChipTest,
    Obstacle,
    Poll,
    Scan,
    Signal,
)

# As the hub build is wired.
HUB = TableFile(
    "hub",
    {SLOT: 17, **{liana: pin for pin, liana in enumerate(LIANAS, start=1)}},
    dict(zip(Button, (20, 21, 22, 26, 27), strict=True)),
)
_HUB_RETRY_SECONDS = 1.0


class ReaderFinder:
    """The screen's `Finder`."""

    def __init__(self, path: Path, table: TableFile) -> None:
        self.connected = False
        self.can_add_pad = table.wiring == "pcsc" or (
            table.wiring == "keyboard" and sys.platform == "linux"
        )
        self._path, self._wiring = path, table.wiring
        self._search: _Search | None = None
        self._threads: list[threading.Thread] = []
        # The tag on each device. It outlasts a search, so that one tap is not offered twice.
        self._resting: dict[str, str | None] = {}

    @property
    def searching(self) -> bool:
        return self._search is not None

    @property
    def found(self) -> bool:
        return bool(self._search and self._search.table_file)

    @property
    def advice(self) -> str:
        return self._search.advice if self._search else ""

    def watch(self) -> None:
        if self._search is None:
            self._begin(_Search(self._resting, asked=False))

    def search(self, for_pad: bool) -> None:
        self._resting = {}
        self._begin(_Search(self._resting, pad_of=self._wiring if for_pad else None))

    def hear_typing(self) -> None:
        if self._search:
            self._search.hear_typing()

    def connect(self) -> None:
        if not (self._search and self._search.table_file):
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_text(self._search.table_file, encoding="utf-8")
        except OSError as error:
            self._search.failure = f"{self._path}: cannot be written: {error.strerror}."
        else:
            self.connected = True

    def stop(self) -> None:
        """It does not wait: a Pico that is no hub keeps its thread for seconds."""
        if self._search:
            self._search.over.set()
        self._search = None

    def close(self) -> None:
        self.stop()
        for thread in self._threads:
            thread.join()

    def _begin(self, search: "_Search") -> None:
        self.stop()
        self._search = search
        fresh = [threading.Thread(target=watch, daemon=True) for watch in search.watches]
        self._threads = [*filter(threading.Thread.is_alive, self._threads), *fresh]
        for thread in fresh:
            thread.start()


class _Search:
    """Each kind of reader is watched by a thread of its own, until one is tapped."""

    def __init__(
        self, resting: dict[str, str | None], *, asked: bool = True, pad_of: str | None = None
    ) -> None:
        """`pad_of` is the wiring of a table that is to get a second reader."""
        self.over = threading.Event()
        # The text of the one for the reader that was tapped.
        self.table_file = ""
        self.failure = ""
        self.watches = {
            None: [self._watch_pcsc, self._watch_hub],
            "pcsc": [self._watch_pcsc],
            "keyboard": [self._watch_keyboards],
        }[pad_of]
        self._resting, self._asked, self._for_pad = resting, asked, pad_of is not None
        self._clock = MonotonicClock()
        # In a search for a pad, the device that was tapped first.
        self._slot: str | None = None
        self._obstacle: Obstacle | None = None

    @property
    def advice(self) -> str:
        if self.failure or self.table_file or not self._obstacle:
            return self.failure
        trouble, cure = trouble_and_cure(self._obstacle)
        if self._for_pad:
            return f"{trouble} {cure}"
        return _("Only for a PC/SC reader: {trouble} {cure}").format(trouble=trouble, cure=cure)

    def hear_typing(self) -> None:
        if not self._for_pad:
            self._finish("keyboard")

    def _watch_pcsc(self) -> None:
        try:
            service = PcscService(self._clock)
        except CompanionError:
            self._obstacle = Obstacle.NO_LIBRARY
            return
        with closing(service):
            while not self.over.wait(TICK_SECONDS):
                answers, obstacle = service.answers(), service.obstacle
                self._obstacle = None if obstacle is Obstacle.UNPLUGGED else obstacle
                for name, answer in answers.items():
                    if self._is_a_tap(name, answer if is_uid(answer) else None):
                        self._tapped("pcsc", (self._for_pad and service.socket_of(name)) or name)

    def _watch_keyboards(self) -> None:
        devices: dict[Path, typing_readers.KeyboardDevice] = {}
        with ExitStack() as opened:
            while not self.over.wait(TICK_SECONDS):
                for path in typing_readers.keyboards():
                    if path not in devices:
                        device = typing_readers.KeyboardDevice(path, self._clock, grab=False)
                        devices[path] = opened.enter_context(closing(device))
                    if devices[path].scans():
                        self._tapped("keyboard", path.name)
                    self._obstacle = devices[path].obstacle

    def _watch_hub(self) -> None:
        while not self.over.is_set():
            with suppress(CompanionError):  # No Pico is no news.
                find_port(None)
                self._listen_to_hub()
                if not self._asked:  # It may be somebody's Pico that is no hub. Leave it alone.
                    return
            self.over.wait(_HUB_RETRY_SECONDS)

    def _listen_to_hub(self) -> None:
        signals: SimpleQueue[Signal | Scan] = SimpleQueue()
        answering: dict[str, bool] = {}
        with closing(HubBackend(HUB)) as hub:
            hub.examine(True)
            try:
                hub.start(signals.put)
            except CompanionError as error:
                self.failure = str(error)
                return
            self.failure = ""
            while not self.over.is_set():
                with suppress(Empty):
                    match signals.get(timeout=TICK_SECONDS):
                        case ChipTest(reader=reader, reads_back=reads_back):
                            answering[reader] = reads_back
                        case Poll(reader=reader, uid=uid) if len(answering) == len(HUB.readers):
                            if self._is_a_tap(reader, uid):
                                self._finish_hub([liana for liana in LIANAS if answering[liana]])

    def _is_a_tap(self, device: str, uid: str | None) -> bool:
        before, self._resting[device] = self._resting.get(device), uid
        return uid not in (None, before)

    def _finish_hub(self, lianas: list[str]) -> None:
        """If most lianas answer it is a full table, and the doctor should miss a dead one."""
        fitted = LIANAS if len(lianas) > len(LIANAS) / 2 else lianas
        selects = {reader: HUB.select_pins[reader] for reader in (SLOT, *fitted)}
        buttons = {button.value: pin for button, pin in HUB.button_pins.items()}
        self._finish("hub", select_pins=selects, button_pins=buttons)

    def _tapped(self, wiring: str, device: str) -> None:
        if not self._for_pad:
            self._finish(wiring)
        elif self._slot in (None, device):
            # Were the only reader made the pad, the table would be left with no slot.
            self._slot = device
        else:
            self._finish(wiring, devices={PADS[1]: device})

    def _finish(self, wiring: str, **sections: Mapping[str, str | int]) -> None:
        lines = [f'wiring = "{wiring}"']
        for name, entries in sections.items():
            lines += ["", f"[{name}]"]
            lines += [f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in entries.items()]
        if not self.over.is_set():
            self.over.set()
            self.failure, self.table_file = "", "\n".join([*lines, ""])
