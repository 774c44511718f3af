"""MicroPython runs this file when the Pico starts."""

from time import sleep_us

from hub import Hub

hub = Hub()
while True:
    sleep_us(hub.step())
