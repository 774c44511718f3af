"""Switching the computer off."""

import shlex
import subprocess

from companion.core.errors import CompanionError
from companion.core.words import _

_WAYS = (("systemctl", "poweroff"), ("sudo", "-n", "systemctl", "poweroff"))
# In seconds. systemctl may wait for a password that nobody is there to type.
_PATIENCE = 15


def power_off() -> None:
    """Raises CompanionError, with each way's reason, if none works."""
    reasons = []
    for command in _WAYS:
        if (reason := _refusal(command)) is None:
            return
        reasons.append(f"{shlex.join(command)}: {reason}")
    heading = _("The computer would not shut down, but everything is saved.")
    raise CompanionError("\n".join([heading, *reasons]))


def _refusal(command: tuple[str, ...]) -> str | None:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_PATIENCE,
        )
    except OSError as error:
        return error.strerror or str(error)
    except subprocess.TimeoutExpired:
        return _("no answer")
    if done.returncode == 0:
        return None
    return done.stderr.strip().partition("\n")[0] or _("refused")
