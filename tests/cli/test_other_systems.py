"""Windows and macOS have none of the Pi's modules, and Windows none of POSIX's."""

import subprocess
import sys

import pytest

WITHOUT_LINUX = """
import sys
for name in "RPi spidev lgpio mfrc522 gpiozero fcntl termios tty pty pwd grp resource".split():
    sys.modules[name] = None
import companion.screen.app, companion.testing
from companion.cli import main
main(sys.argv[1:])
"""


@pytest.mark.slow
def test_the_simulated_table_imports_nothing_that_only_linux_has(tmp_path):
    command = [sys.executable, "-c", WITHOUT_LINUX, "demo", "--text"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Won by" in done.stdout
