"""Runs under MicroPython: gives it a Pico's modules, backed by `pretend_pico.py`, then boots."""

# ruff: noqa: PTH123, PTH208, SIM115

import io
import json
import os
import sys
import time as real_time

import micropython

CALLS = open(int(os.getenv("PICO_CALLS")), "w")
ANSWERS = open(int(os.getenv("PICO_ANSWERS")))
GET_FILENO = 10
TICKS_PERIOD = 1 << 30
# The ticks wrap a third of a second after the boot.
TICKS_ORIGIN = real_time.ticks_us() + 300_000
pins = {}


def call(*message):
    CALLS.write(json.dumps(message) + "\n")
    return json.loads(ANSWERS.readline())


class Pin:
    """An input reads low unless it is pulled up, and an output starts low unless told otherwise."""

    IN, OUT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 4, 8

    def __init__(self, number, mode=None, pull=None, value=0):
        if not 0 <= number < 30:
            raise ValueError("invalid pin")
        self.number, self.handler = number, None
        self.init(mode, pull, value)
        pins[number] = self

    def init(self, mode, pull=None, value=0):
        self.mode, self.level = mode, value if mode == Pin.OUT else int(pull == Pin.PULL_UP)

    def irq(self, handler, trigger=0, hard=False):
        self.handler = handler

    def value(self, level=None):
        if level is None:
            return self.level
        if self.mode == Pin.OUT:
            self.level = level
        return None

    __call__ = value


class SPI:
    def __init__(self, bus, baudrate, *, sck, mosi, miso):
        for pin, job in ((miso, 0), (sck, 2), (mosi, 3)):
            if (pin.number >> 3 & 1, pin.number & 3) != (bus, job):
                raise ValueError("bad pin")
        self.bus, self.baudrate = bus, baudrate

    def write(self, sent):
        self.write_readinto(sent, bytearray(len(sent)))

    def write_readinto(self, sent, received):
        if len(memoryview(sent)) != len(received):
            raise ValueError("buffers must be the same length")
        low = [number for number, pin in pins.items() if pin.mode == Pin.OUT and not pin.level]
        received[:] = bytes(call("transfer", self.bus, self.baudrate, low, list(sent)))


class SoftSPI:
    def __init__(self, baudrate, *, sck, mosi, miso):
        miso.init(Pin.IN)
        self.mosi = mosi

    def write(self, sent):
        if self.mosi.mode == Pin.OUT:
            call("lights", list(sent))


class WDT:
    def __init__(self, timeout):
        if timeout > 8388:
            raise ValueError("timeout exceeds 8388")
        call("note", "watchdog", timeout)

    def feed(self):
        call("note", "fed")


class Timer:
    """Fires once only: this port has nothing that could call it from the prompt."""

    def __init__(self, period, callback):
        call("note", "timer", period)
        callback(self)


class machine:
    Pin, SPI, SoftSPI, WDT, Timer = Pin, SPI, SoftSPI, WDT, Timer

    @staticmethod
    def reset():
        call("reset")


class time:
    sleep_ms = real_time.sleep_ms

    @staticmethod
    def ticks_us():
        return (real_time.ticks_us() - TICKS_ORIGIN) % TICKS_PERIOD

    @staticmethod
    def ticks_diff(later, earlier):
        return (later - earlier + TICKS_PERIOD // 2) % TICKS_PERIOD - TICKS_PERIOD // 2

    @staticmethod
    def sleep_us(duration):
        for number, level in call("edges"):
            pin = pins[number]
            pin.level = level
            micropython.heap_lock()  # as in a hard interrupt
            pin.handler(pin)
            micropython.heap_unlock()
            real_time.sleep_us(1_000)  # as long as a struck bell stays closed
        real_time.sleep_us(duration)


class Keyboard(io.IOBase):
    """A Pico's USB driver turns byte 03 into an interrupt. A pty's master does not."""

    @property
    def buffer(self):
        return self

    def ioctl(self, request, argument):
        return sys.stdin.fileno() if request == GET_FILENO else 0

    def readinto(self, buffer):
        sys.stdin.buffer.readinto(buffer)
        if buffer == b"\x03":
            raise KeyboardInterrupt


class pico_sys:
    stdin, stdout, implementation = Keyboard(), sys.stdout, sys.implementation


sys.modules.update({"machine": machine, "time": time, "sys": pico_sys})
sys.path[:] = [""]
if "main.py" in os.listdir():
    try:
        __import__("main")
    except KeyboardInterrupt:
        print("KeyboardInterrupt")
