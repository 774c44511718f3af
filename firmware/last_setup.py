"""The last wiring, kept in flash. After a restart, nothing else says where the readers are."""

# MicroPython has no pathlib or contextlib.
# ruff: noqa: PTH123

from companion.portable.hub_lines import VERSION, Line

_FILE = "last_setup.txt"


def recall() -> Line:
    """Raises ValueError if there is none."""
    return Line(f"JC{VERSION} 0 0 setup {_read()}")


def remember(setup: Line) -> None:
    """Flash wears out, so only a change is written. A full one must not stop the game."""
    try:
        if _read() != setup.fields_text:
            with open(_FILE, "w") as file:
                file.write(setup.fields_text)
    except OSError:
        pass


def _read() -> str:
    try:
        with open(_FILE) as file:
            return file.read()
    except (OSError, ValueError):
        return ""
