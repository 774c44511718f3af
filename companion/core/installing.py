"""Where things are in this installation, and how to add to it, whichever way it was made."""

import shlex
import sys
from importlib.metadata import requires
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_CHECKOUT = _PACKAGE.parent


def shipped(name: str) -> Path:
    """A file or folder that is inside the package in a wheel, and beside it in a checkout."""
    return _PACKAGE / name if (_PACKAGE / name).exists() else _CHECKOUT / name


def extra_command(extra: str) -> str:
    """Installs one of the extras in pyproject.toml, such as `plots`."""
    if Path(sys.prefix) == _CHECKOUT / ".venv" and find_spec("pip"):
        return f"./setup.sh install {extra}"
    # By their own names, as an index may hold some other `companion`.
    needs = [line.partition(";") for line in requires("companion") or ()]
    return pip_command(*(package.strip() for package, _, when in needs if f"'{extra}'" in when))


def pip_command(*arguments: str) -> str:
    """`pip install ARGUMENTS` for the Python that is running. uv's environments have no pip."""
    if find_spec("pip"):
        return _typed(sys.executable, "-m", "pip", "install", *arguments)
    return _typed("uv", "pip", "install", "--python", sys.executable, *arguments)


def _typed(*words: str) -> str:
    """In double quotes where any are needed, which Windows understands too."""
    plain = str.maketrans("", "", "\\")
    return " ".join(
        word if shlex.quote(bare := word.translate(plain)) == bare else f'"{word}"'
        for word in words
    )
