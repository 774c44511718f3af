"""Finding the reader on which a tag is tapped, and writing the table file for it."""

import json
import sys
import threading
from collections.abc import Callable, Mapping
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
from companion.devices.pcsc import PcscService
from companion.devices.table_file import TableFile
from companion.devices.usb import TICK_SECONDS
from companion.portable.answers import EMPTY, GARBLED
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
    """The screen's `Finder`. Each kind of reader is watched by a thread of its own."""

    def __init__(self, path: Path, table: TableFile) -> None:
        self.connected = False
        self.can_add_pad = table.wiring == "pcsc" or (
            table.wiring == "keyboard" and sys.platform == "linux"
        )
        self._path, self._table = path, table
        self._clock = MonotonicClock()
        self._for_pad = False
        # In a search for a pad, the device that was tapped first.
        self._slot: str | None = None
        self._over = threading.Event()
        self._saving = threading.Lock()
        self._threads: list[threading.Thread] = []
        self._obstacle: Obstacle | None = None
        self._failure = ""

    @property
    def advice(self) -> str:
        if self._failure or not self._obstacle:
            return self._failure
        trouble, cure = trouble_and_cure(self._obstacle)
        if self._for_pad:
            return f"{trouble} {cure}"
        return _("Only for a PC/SC reader: {trouble} {cure}").format(trouble=trouble, cure=cure)

    def search(self, for_pad: bool) -> None:
        self.close()
        self._for_pad, self._obstacle, self._failure = for_pad, None, ""
        self._slot = None
        self._over.clear()
        watches: list[Callable[[], None]] = [self._watch_pcsc, self._watch_hub]
        if for_pad:
            watches = [self._watch_pcsc if self._table.wiring == "pcsc" else self._watch_keyboards]
        self._threads = [threading.Thread(target=watch, daemon=True) for watch in watches]
        for thread in self._threads:
            thread.start()

    def hear_typing(self) -> None:
        if not self._for_pad:
            self._save("keyboard")

    def close(self) -> None:
        self._over.set()
        for thread in self._threads:
            thread.join()

    def _watch_pcsc(self) -> None:
        try:
            service = PcscService(self._clock)
        except CompanionError:
            self._obstacle = Obstacle.NO_LIBRARY
            return
        with closing(service):
            while not self._over.wait(TICK_SECONDS):
                answers = service.answers()
                is_clear = answers or service.obstacle is Obstacle.UNPLUGGED
                self._obstacle = None if is_clear else service.obstacle
                for device, answer in answers.items():
                    if answer not in (EMPTY, GARBLED, *Obstacle):
                        self._found("pcsc", device)

    def _watch_keyboards(self) -> None:
        devices: dict[str, typing_readers.KeyboardDevice] = {}
        with ExitStack() as opened:
            while not self._over.wait(TICK_SECONDS):
                for path in sorted(typing_readers.BY_SOCKET.glob("*-event-kbd")):
                    if path.name not in devices:
                        device = typing_readers.KeyboardDevice(path, self._clock, grab=False)
                        devices[path.name] = opened.enter_context(closing(device))
                    if devices[path.name].scans():
                        self._found("keyboard", path.name)
                    self._obstacle = devices[path.name].obstacle

    def _watch_hub(self) -> None:
        while not self._over.is_set():
            with suppress(CompanionError):  # No Pico is no news.
                find_port(None)
                self._listen_to_hub()
            self._over.wait(_HUB_RETRY_SECONDS)

    def _listen_to_hub(self) -> None:
        signals: SimpleQueue[Signal | Scan] = SimpleQueue()
        answering: dict[str, bool] = {}
        with closing(HubBackend(HUB)) as hub:
            hub.examine(True)
            try:
                hub.start(signals.put)
            except CompanionError as error:
                self._failure = str(error)
                return
            self._failure = ""
            while not self._over.is_set():
                with suppress(Empty):
                    match signals.get(timeout=TICK_SECONDS):
                        case ChipTest(reader=reader, reads_back=reads_back):
                            answering[reader] = reads_back
                        case Poll(uid=str()) if len(answering) == len(HUB.readers):
                            self._save_hub([liana for liana in LIANAS if answering[liana]])

    def _save_hub(self, lianas: list[str]) -> None:
        """If most lianas answer it is a full table, and the doctor should miss a dead one."""
        fitted = LIANAS if len(lianas) > len(LIANAS) / 2 else lianas
        selects = {reader: HUB.select_pins[reader] for reader in (SLOT, *fitted)}
        buttons = {button.value: pin for button, pin in HUB.button_pins.items()}
        self._save("hub", select_pins=selects, button_pins=buttons)

    def _found(self, wiring: str, device: str) -> None:
        if not self._for_pad:
            self._save(wiring)
        elif self._slot in (None, device):
            # Were the only reader made the pad, the table would be left with no slot.
            self._slot = device
        else:
            self._save(wiring, devices={PADS[1]: device})

    def _save(self, wiring: str, **sections: Mapping[str, str | int]) -> None:
        lines = [f'wiring = "{wiring}"']
        for name, entries in sections.items():
            lines += ["", f"[{name}]"]
            lines += [f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in entries.items()]
        with self._saving:
            if self._over.is_set():
                return
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._path.write_text("\n".join([*lines, ""]), encoding="utf-8")
            except OSError as error:
                self._failure = f"{self._path}: cannot be written: {error.strerror}."
            else:
                self.connected = True
                self._over.set()
