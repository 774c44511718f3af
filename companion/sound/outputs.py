"""Where sound can come out, and which place to try first."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame._sdl2.audio import get_audio_device_names

CARDS, DEVICES = Path("/proc/asound"), Path("/dev/snd")
# As in " 1 [Device         ]: USB-Audio - USB Audio Device".
_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: .*? - (.+)", re.MULTILINE)


class Output(NamedTuple):
    # What the settings store. It stays the same from one boot to the next.
    name: str
    label: str
    is_card: bool = False
    # A USB card's address, which is new each time that it is plugged in.
    usb: str = ""


SYSTEM_DEFAULT = Output("", "")


def find_outputs() -> tuple[Output, ...]:
    """The sound system's outputs. Pi OS Lite has none but ALSA, and there they are the cards."""
    if pygame.mixer.get_init() and pygame.mixer.get_driver() != "alsa":
        return tuple(Output(name, name) for name in get_audio_device_names(False))
    # SDL's own list of them misses a late card, and opens HDMI in a format that a Pi refuses.
    return tuple(
        Output(name, re.sub(r"^vc4-hdmi-?", "HDMI ", label).strip(), True, _usb_address(number))
        for number, name, label in _CARD.findall(_read(CARDS / "cards"))
        # A microphone has no such device, and a new card's is out of reach for a moment.
        if os.access(DEVICES / f"pcmC{number}D0p", os.W_OK)
    )


def best_first(outputs: tuple[Output, ...], chosen: str) -> list[Output]:
    """The chosen one, a USB speaker, the system's default, and then any card."""
    wanted = [output for output in outputs if output.name == chosen]
    cards = [output for output in outputs if output.is_card]
    speakers = [card for card in cards if card.usb]
    return list(dict.fromkeys([*wanted, *speakers, SYSTEM_DEFAULT, *cards]))


def open_mixer(output: Output) -> bool:
    """Returns whether it opened."""
    hints = {}
    if output.is_card:
        hints["AUDIODEV"] = f"sysdefault:CARD={output.name}"
    elif sys.platform == "linux" and not DEVICES.exists():
        # With no sound card, ALSA would fill the terminal with complaints.
        hints["SDL_AUDIODRIVER"] = os.environ.get("SDL_AUDIODRIVER", "pipewire,pulseaudio")
    before = {name: os.environ[name] for name in hints if name in os.environ}
    os.environ.update(hints)
    with suppress(pygame.error):
        pygame.mixer.init(buffer=1024, devicename=None if output.is_card else output.name or None)
    for name in hints:
        del os.environ[name]
    os.environ.update(before)
    return pygame.mixer.get_init() is not None


def _usb_address(card: str) -> str:
    return _read(CARDS / f"card{card}/usbbus")


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
