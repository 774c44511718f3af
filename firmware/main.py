"""Jungle Companion hub. MicroPython runs this at the start; flashing knows it by this line."""

from time import sleep_us

from hub import Hub

hub = Hub()
try:
    while True:
        sleep_us(hub.step())
finally:
    hub.rest()
