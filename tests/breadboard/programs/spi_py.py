"""A driver of its own, on the module `spi`."""

import time

import spi

spi.openSPI(device="/dev/spidev0.0", speed=1000000)


def put(register, *values):
    for value in values:
        spi.transfer((register << 1, value))


def get(register):
    return spi.transfer((register << 1 | 0x80, 0))[1]


def ask(last_bits, *frame):
    put(0x0A, 0x80)
    put(0x09, *frame)
    put(0x01, 0x0C)
    put(0x0D, 0x80 | last_bits)
    time.sleep(0.005)
    return bytes(get(0x09) for _ in range(get(0x0A)))


put(0x15, 0x40)
put(0x14, 0x83)
while True:
    if ask(7, 0x26):
        print(ask(0, 0x93, 0x20)[:4].hex())
    time.sleep(0.5)
