"""Switching the computer off."""

import shlex
import subprocess

from companion.core.errors import CompanionError
from companion.core.words import _

_COMMANDS = (("systemctl", "poweroff"), ("sudo", "-n", "systemctl", "poweroff"))
# In seconds. systemctl may wait for a password that nobody is there to type.
_TIME_LIMIT = 15


def power_off() -> None:
    """Raises CompanionError, with each command's reason, if none works."""
    reasons = []
    for command in _COMMANDS:
        if (reason := _failure_of(command)) is None:
            return
        reasons.append(f"{shlex.join(command)}: {reason}")
    heading = _("The computer would not shut down, but everything is saved.")
    raise CompanionError("\n".join([heading, *reasons]))


def _failure_of(command: tuple[str, ...]) -> str | None:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_TIME_LIMIT,
        )
    except OSError as error:
        return error.strerror or str(error)
    except subprocess.TimeoutExpired:
        return _("no answer")
    if done.returncode == 0:
        return None
    return done.stderr.strip().partition("\n")[0] or _("refused")
