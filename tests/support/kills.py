"""Killing the program in mid-match, or while it writes whole files."""

import shutil
import subprocess
import sys
import time
from dataclasses import replace
from itertools import count

from companion.core.match import Narrator
from companion.journal import archive
from companion.journal.journal import Journal
from tests.support.matches import random_match, script_for

KILLED = 9
DIES_AT_A_STEP = f"""
import itertools, os, pathlib, sys
from companion.journal.journal import Journal
steps = itertools.count()
def deadly(step):
    return lambda *args: os._exit({KILLED}) if next(steps) == int(sys.argv[2]) else step(*args)
os.fsync, os.rename, os.replace = map(deadly, (os.fsync, os.rename, os.replace))
with Journal(pathlib.Path(sys.argv[1])) as journal:
    exec(sys.argv[3])
"""


def kill_at_each_disk_step(start, code=""):
    """Copies of a folder, whose journal ran `code` and died at each sync or renaming in turn."""
    for step in count():
        folder = shutil.copytree(start, start.with_name(f"killed-{step}"))
        run = subprocess.run([sys.executable, "-c", DIES_AT_A_STEP, folder, str(step), code])
        if run.returncode == 0:
            return
        assert run.returncode == KILLED
        yield folder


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
    assert stored.header == archive.outcomes(folder)[-1].header
    # A script names its players, and the table gives each an id.
    players = zip(match.header.players, stored.header.players, strict=True)
    named = tuple(replace(player, person=kept.person) for player, kept in players)
    assert stored.header == replace(match.header, players=named)
    return shown, Narrator(stored.header).catch_up(stored.records)
