"""A Pi 5's kernel, for programs that preload shim.c: its GPIO chips, SPI and a few files."""

import errno
import os
import selectors
import socket
import struct
import threading
import traceback
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rigs.pins import spi
from tests.rigs.pins.lines import ACTIVE_LOW, GET_LINES, OUTPUT, USED, Claim, GpioChip, Line
from tests.rigs.preload import build

OPEN = 0  # The shim's own request, beside the ioctls.
# The request, the inode of the device that it is for, and the inode of the asking socket.
HEADING = struct.Struct("QQQ")


class FakePi:
    """Serves from a thread, within `with`. Its header is gpiochip`header`, wired to `board`."""

    def __init__(self, board, header=0):
        # At power-on, GPIO 0 to 8 are pulled up and the rest down.
        self.pins = [Line(n, int(n <= 8), on_level=board.drive) for n in range(54)]
        for pin in self.pins:
            board.drive(pin.offset, pin.level)
        others = range(max(0, header - 4), header) if header else range(10, 14)
        self._chips = [GpioChip(f"gpiochip{number}") for number in others]
        self._chips += [
            GpioChip(f"gpiochip{header}", "pinctrl-rp1", "raspberrypi,rp1-gpio", self.pins)
        ]
        self._devices = {chip.name: chip for chip in self._chips}
        for device, select in enumerate((8, 7)):
            self._devices[f"spidev0.{device}"] = spi.SpiDevice(board, select)
            self.pins[select] = Line(select, 1, USED | OUTPUT | ACTIVE_LOW, b"spi0 CS%d" % device)
        # An open file is a connection. These give its device by inode, and its inode.
        self._open, self._inodes = {}, {}
        self.lock = threading.RLock()

    def __enter__(self):
        with ExitStack() as stack:
            self.root = Path(stack.enter_context(TemporaryDirectory()))
            self._lay_out_files()
            self.library = build(Path(__file__).with_name("shim.c"), self.root)
            self._listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
            self._listener.bind(str(self.root / "kernel"))
            self._listener.listen()
            self._selector = stack.enter_context(selectors.DefaultSelector())
            self._selector.register(self._listener, selectors.EVENT_READ)
            self._stopping, thread = threading.Event(), threading.Thread(target=self._serve)
            thread.start()
            stack.callback(thread.join)
            stack.callback(self._stopping.set)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    @property
    def env(self):
        """What to add to a program's environment."""
        return {"FAKE_PI": str(self.root), "LD_PRELOAD": str(self.library)}

    @property
    def in_use(self):
        return bool(self._open)

    def _lay_out_files(self):
        def place(name):
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            return self.root / name

        place("proc/device-tree/model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
        place("proc/device-tree/system/linux,revision").write_bytes(struct.pack(">I", 0xD04170))
        for name in self._devices:
            place(f"dev/{name}").touch()
        for chip in self._chips:
            parent = f"sys/devices/platform/{chip.name}.gpio"
            driver = place(f"sys/bus/platform/drivers/{chip.driver}/uevent").parent
            place(f"{parent}/{chip.name}/of_node/compatible").write_text(f"{chip.compatible}\0")
            place(f"{parent}/driver").symlink_to(driver)
            place(f"sys/bus/gpio/devices/{chip.name}").symlink_to(self.root / parent / chip.name)

    def _serve(self):
        while not self._stopping.is_set():
            for key, _ in self._selector.select(0.05):
                if key.fileobj is self._listener:
                    self._selector.register(self._listener.accept()[0], selectors.EVENT_READ)
                elif key.fileobj.fileno() >= 0:
                    with self.lock:
                        self._hear(key.fileobj)
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()

    def _hear(self, connection):
        try:
            message = connection.recv(8192, socket.MSG_DONTWAIT)
        except BlockingIOError:
            return
        except OSError:
            message = b""
        if not message:
            self._close(connection)
            return
        try:
            result, answer = self._answer(connection, message)
        except OSError as error:
            result, answer = -error.errno, b""
        except Exception:  # A fault of the rig's own must not leave the program waiting.
            traceback.print_exc()
            result, answer = -errno.EIO, b""
        with suppress(OSError):
            connection.send(struct.pack("i", result) + answer)

    def _answer(self, connection, message):
        request, target, own = HEADING.unpack_from(message)
        call, data, device = request & 0xFFFF, message[HEADING.size :], self._open.get(target)
        if call == OPEN:
            path = (self.root / os.fsdecode(data).lstrip("/")).resolve(strict=True)
            opened = self._devices[path.name]
        elif call == GET_LINES:
            # A program may have just closed the very lines that it now asks for again.
            for claim in {line.holder for line in device.lines} - {None}:
                self._hear(claim.connection)
            opened = device.claim(connection, data)
        elif isinstance(device, spi.SpiDevice):
            answer = device.ioctl(call, data, reading=request >> 31)
            return len(answer) if call == spi.MESSAGE else 0, answer
        else:
            return 0, device.ioctl(call, data)
        self._open[own], self._inodes[connection] = opened, own
        return 0, b""

    def _close(self, connection):
        device = self._open.pop(self._inodes.pop(connection, None), None)
        if isinstance(device, Claim):
            device.release()
        self._selector.unregister(connection)
        connection.close()
