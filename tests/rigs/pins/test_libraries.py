"""The stand-ins' own tests, on the real libraries."""

import subprocess
import sys
from pathlib import Path

CONTRACT = Path(__file__).parents[2] / "devices/test_pi_libraries.py"


def test_the_real_libraries_do_what_the_stand_ins_do(build_table):
    # gpiozero 2.0.1, left to itself, knows a Pi 5's header only as chip 4.
    table = build_table('wiring = "spi"', header=4, reset_pin=25)
    command = [sys.executable, "-m", "pytest", "-q", CONTRACT]
    done = subprocess.run(command, env=table.env, cwd=table.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
