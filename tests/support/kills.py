"""Killing `companion run` in mid-match, and comparing what it had told with what it had stored."""

import subprocess
import sys
import time

from companion.core.match import Narrator
from companion.journal import archive
from companion.journal.journal import Journal
from tests.support.matches import random_match, script_for


def kill_during_match(folder, random):
    """Gives the moves that were printed, and those that the next start finds."""
    match = random_match(random.choice(["monkeyland", "durian"]), random.randrange(10**6))
    script = folder / "match.table"
    script.write_text(script_for(match), encoding="utf-8")
    command = [sys.executable, "-u", "-m", "companion", "run", script, "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        lines = [process.stdout.readline() for _ in range(random.randint(1, len(match.records)))]
        time.sleep(random.uniform(0, 0.005))  # Anywhere within a poll, a verdict or a commit.
        process.kill()
        lines += process.stdout.readlines()
    shown = [line.strip() for line in lines if line.startswith("  ") and line.endswith("\n")]
    with Journal(folder) as journal:
        assert journal.warnings == ()
        stored = journal.latest(simulated=True).match
    assert stored.header == archive.outcomes(folder)[-1].header == match.header
    return shown, Narrator(stored.header).catch_up(stored.records)
