"""The table file: how the readers and buttons are wired."""

import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from companion.core.errors import CompanionError, suggest
from companion.devices.pinout import KERNEL_SELECTS, PI, PICO, Pinout
from companion.files.text import read_text
from companion.portable.registers import GAINS
from companion.sensing.signals import LIANA_PADS, PADS, READER_NAMES, SLOT, Button

USB_WIRINGS = ("keyboard", "pcsc")
WIRINGS = ("simulated", "spi", "hub", *USB_WIRINGS)
_USB_SETTINGS = ("wiring", "devices", "pads")
_SIDES = ("left", "right")
_LIGHT_WIRES = ("data", "clock")
_SECTIONS: dict[str, Collection[str]] = {
    "select_pins": READER_NAMES,
    "button_pins": [button.value for button in Button],
    "light_pins": _LIGHT_WIRES,
    "pads": _SIDES,
    "devices": (SLOT, *PADS),
}
_SPEEDS_HZ = range(100_000, 10_000_001)


@dataclass(frozen=True)
class TableFile:
    wiring: str = "simulated"
    select_pins: Mapping[str, int] = field(default_factory=lambda: {SLOT: PI.lone_select})
    button_pins: Mapping[Button, int] = field(default_factory=dict)
    gain_db: int = 33
    spi_speed_hz: int = 1_000_000
    second_bus: frozenset[str] = frozenset()
    # None finds the hub by its USB ID.
    hub_port: str | None = None
    # The pin that every reader's RST is wired to. None when RST is tied to 3.3 V.
    reset_pin: int | None = None
    # As named under [pads], the left one first. See `order_pads`.
    pads: tuple[str, ...] = ()
    # Which USB device each reader is. A slot that is not named is any other such reader.
    devices: Mapping[str, str] = field(default_factory=dict)
    # Both wires, or none. The chain has a light for each of `readers`, in that order.
    light_pins: Mapping[str, int] = field(default_factory=dict)

    @property
    def readers(self) -> tuple[str, ...]:
        fitted = {SLOT, *self.devices} if self.wiring in USB_WIRINGS else self.select_pins
        return tuple(reader for reader in READER_NAMES if reader in fitted)

    @property
    def order_pads(self) -> tuple[str, ...]:
        """The readers that are the left and the right pad. Empty if the table has no pair."""
        left, right = PADS
        pairs = (self.pads, PADS, (SLOT, right), (left, SLOT), LIANA_PADS)
        return next((pair for pair in pairs if pair and set(pair) <= set(self.readers)), ())


_SETTINGS = tuple(setting.name for setting in fields(TableFile))


class _Mistake(Exception):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")


def default_table_path() -> Path:
    return user_config_path("companion", appauthor=False) / "table.toml"


def find_table_file(path: Path | None) -> TableFile:
    """That file, or else the user's own. With neither, the table is simulated."""
    if path is None and not default_table_path().exists():
        return TableFile()
    return load_table_file(path or default_table_path())


def load_table_file(path: Path) -> TableFile:
    document = _parse(path)
    try:
        return _table(_known(document, _SETTINGS))
    except _Mistake as mistake:
        raise CompanionError(f"{path}: {mistake}") from None


def _parse(path: Path) -> dict[str, Any]:
    # Text pasted from a web page or a word processor brings odd spaces with it.
    text = re.sub(r"[^\S\n]|[\u200b\ufeff]", " ", read_text(path))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", place)
        number = int(found[1]) if found else text.rstrip().count("\n") + 1
        line = _shown(text.split("\n")[number - 1].strip())
        raise CompanionError(
            f"{path}:{number}: {line} cannot be read: {cause[:80]}. Give each key once, as"
            ' key = value, with words in straight quotes (wiring = "spi") and pins as bare'
            " numbers (slot = 8)."
        ) from None


def _shown(value: object) -> str:
    if not isinstance(value, str | int | float):
        return f"a {type(value).__name__}"
    if isinstance(value, int) and value.bit_length() > 64:
        return "that number"
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:60]}…"


def _known(entries: Mapping[str, Any], keys: Collection[str], section: str = "") -> dict[str, Any]:
    """The entries under their tidied keys, all of which must be among `keys`."""
    tidied = {}
    for written, value in entries.items():
        key = written.strip().casefold()
        name = f"{section}.{key[:60]}".lstrip(".")
        if key not in keys:
            raise _Mistake(name, f"unknown key. {_right_section(key) or suggest(key, keys)}")
        if key in tidied:
            raise _Mistake(name, "given twice. Remove one of the two.")
        tidied[key] = value
    return tidied


def _right_section(key: str) -> str | None:
    if key in _SETTINGS:
        return "Move it to the top of the file, above every [section]."
    if key in READER_NAMES:
        return "Move it under [select_pins]. A USB reader goes under [devices]."
    if key in _LIGHT_WIRES:
        return "Move it under [light_pins]."
    return "Move it under [button_pins]." if key in list(Button) else None


def _table(settings: dict[str, Any]) -> TableFile:
    if "wiring" not in settings:
        # It may have been written below a section's heading, which has a better message.
        for name in _SECTIONS:
            _section(settings, name)
        choices = '"keyboard", "pcsc", "spi", "hub" or "simulated"'
        raise _Mistake("wiring", f"missing. Begin with wiring = {choices}.")
    if isinstance(word := settings["wiring"], str) and word.strip().casefold() == "usb":
        kinds = '"keyboard" for a reader that types, "pcsc" for a PC/SC one, or "hub" for a Pico'
        raise _Mistake("wiring", f"say which kind of USB device. Write {kinds}.")
    wiring = _word("wiring", settings["wiring"], WIRINGS)
    table = (_usb_table if wiring in USB_WIRINGS else _wired_table)(wiring, settings)
    if "pads" in settings:
        table = replace(table, pads=_pads(_section(settings, "pads"), table.readers))
    return table


def _usb_table(wiring: str, settings: dict[str, Any]) -> TableFile:
    if stray := next((key for key in settings if key not in _USB_SETTINGS), None):
        raise _Mistake(stray, f'has no use with wiring = "{wiring}". Remove it.')
    users: dict[str, str] = {}
    for reader, device in _section(settings, "devices").items():
        key = f"devices.{reader}"
        if not isinstance(device, str) or not device.strip() or "\0" in device:
            raise _Mistake(key, "must name a device, in quotes. Or remove the line.")
        if (user := users.setdefault(device.strip(), reader)) != reader:
            raise _Mistake(key, f"that device is also {user}. Give each its own reader.")
    return TableFile(wiring, {}, devices={reader: device for device, reader in users.items()})


def _wired_table(wiring: str, settings: dict[str, Any]) -> TableFile:
    if "devices" in settings and wiring != "simulated":
        raise _Mistake("devices", f'has no use with wiring = "{wiring}". Remove it.')
    selects = _section(settings, "select_pins")
    buttons = _section(settings, "button_pins")
    pinout = PICO if wiring == "hub" else PI
    if "select_pins" not in settings:
        selects = {SLOT: pinout.lone_select}
    if SLOT not in selects:
        raise _Mistake("select_pins", "there is no slot reader. Add a line such as slot = 5.")
    table = TableFile(
        wiring=wiring,
        select_pins=selects,
        button_pins={Button(name): pin for name, pin in buttons.items()},
        gain_db=_number(settings, "gain_db", GAINS, f"one of {', '.join(map(str, GAINS))}"),
        spi_speed_hz=_number(settings, "spi_speed_hz", _SPEEDS_HZ, "100_000 to 10_000_000"),
        second_bus=_second_bus(settings.get("second_bus", []), selects),
        hub_port=_hub_port(settings.get("hub_port")),
        reset_pin=settings.get("reset_pin"),
        light_pins=_light_pins(settings, pinout),
    )
    _check_pins(table, pinout)
    if pinout is PI:
        _check_kernel_selects(table)
    return table


def _section(settings: Mapping[str, Any], name: str) -> dict[str, Any]:
    entries = settings.get(name, {})
    if not isinstance(entries, dict):
        raise _Mistake(name, f"must be a section. Write [{name}], with its lines below.")
    return _known(entries, _SECTIONS[name], name)


def _word(key: str, value: object, words: Collection[str]) -> str:
    word = value.strip().casefold() if isinstance(value, str) else ""
    if word not in words:
        raise _Mistake(key, f"{_shown(value)} is not known. {suggest(word, words)}")
    return word


def _quoted_number(value: object) -> str | None:
    found = isinstance(value, str) and re.fullmatch(r"\s*(\d[\d_]{0,15})\s*", value)
    return found[1] if found else None


def _number(settings: Mapping[str, Any], key: str, allowed: Collection[int], hint: str) -> int:
    value = settings.get(key, getattr(TableFile, key))
    if digits := _quoted_number(value):
        raise _Mistake(key, f"the number is in quotes. Drop the quotes: write {digits}.")
    if type(value) is not int or value not in allowed:
        raise _Mistake(key, f"{_shown(value)} is not allowed. Write {hint}, without quotes.")
    return value


def _second_bus(value: object, fitted: Collection[str]) -> frozenset[str]:
    if not isinstance(value, list):
        raise _Mistake("second_bus", 'must be a list of readers. Write ["liana-8", "liana-9"].')
    readers = [_word("second_bus", name, READER_NAMES) for name in value]
    for reader in readers:
        if reader not in fitted:
            raise _Mistake("second_bus", f"{reader} has no select pin. Add it to [select_pins].")
    return frozenset(readers)


def _pads(named: Mapping[str, object], fitted: Collection[str]) -> tuple[str, ...]:
    pads: list[str] = []
    for side, usual in zip(_SIDES, LIANA_PADS, strict=True):
        key = f"pads.{side}"
        if side not in named:
            raise _Mistake(key, f'missing. Add a line such as {side} = "{usual}".')
        reader = _word(key, named[side], READER_NAMES)
        if reader not in fitted:
            raise _Mistake(key, f"{reader} is not fitted. Choose from: {', '.join(fitted)}.")
        if reader in pads:
            raise _Mistake(key, f"{reader} is also the left pad. Give each pad its own reader.")
        pads.append(reader)
    return tuple(pads)


def _light_pins(settings: Mapping[str, Any], pinout: Pinout) -> dict[str, int]:
    pins = _section(settings, "light_pins")
    for wire, usual in pinout.light_pins.items() if "light_pins" in settings else ():
        if wire not in pins:
            raise _Mistake(f"light_pins.{wire}", f"missing. Add a line such as {wire} = {usual}.")
    return pins


def _hub_port(value: object) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str) or not value.strip():
        raise _Mistake("hub_port", 'must name a port. Write "/dev/ttyACM0" or "COM3", or omit it.')
    return value.strip()


def _check_pins(table: TableFile, pinout: Pinout) -> None:
    reserved = {pin: f"the SPI bus's {job}" for pin, job in pinout.first_bus.items()}
    if table.second_bus:
        reserved |= {pin: f"the second SPI bus's {job}" for pin, job in pinout.second_bus.items()}
    pins = {f"select_pins.{name}": pin for name, pin in table.select_pins.items()}
    pins |= {f"button_pins.{name}": pin for name, pin in table.button_pins.items()}
    pins |= {f"light_pins.{name}": pin for name, pin in table.light_pins.items()}
    if table.reset_pin is not None:
        pins["reset_pin"] = table.reset_pin
    users: dict[int, str] = {}
    for key, pin in pins.items():
        if digits := _quoted_number(pin):
            raise _Mistake(key, f"the pin number is in quotes. Drop the quotes: write {digits}.")
        if type(pin) is not int or pin not in pinout.pins:
            advice = f"Write {pinout.description}, without quotes."
            raise _Mistake(key, f"{_shown(pin)} is not a usable pin. {advice}")
        if pin in users:
            raise _Mistake(key, f"pin {pin} is also used by {users[pin]}. Give each its own pin.")
        kernel_select = pinout is PI and pin in KERNEL_SELECTS and key.startswith("select_pins")
        if pin in reserved and not kernel_select:
            raise _Mistake(key, f"pin {pin} is reserved as {reserved[pin]}. Choose another pin.")
        users[pin] = key


def _check_kernel_selects(table: TableFile) -> None:
    """The kernel lowers CE0 in every transfer, so a reader on it would hear all the others'."""
    pins = table.select_pins
    on_kernel = [reader for reader in table.readers if pins[reader] in KERNEL_SELECTS]
    if not on_kernel:
        return
    reader = on_kernel[0]
    cause = f"pin {pins[reader]} is the kernel's own {PI.first_bus[pins[reader]]}, which cannot be"
    advice = "Leave pins 7 and 8 unwired, and give this reader another pin."
    if other := next((name for name in table.readers if name not in on_kernel), None):
        mixed = f"mixed with other selects such as {other} = {pins[other]}."
        raise _Mistake(f"select_pins.{reader}", f"{cause} {mixed} {advice}")
    if table.second_bus:
        raise _Mistake(f"select_pins.{reader}", f"{cause} used with second_bus. {advice}")
