"""Where the hub's firmware is: inside the package in a wheel, and beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
FIRMWARE = (_PACKAGE if (_PACKAGE / "firmware").is_dir() else _PACKAGE.parent) / "firmware"
