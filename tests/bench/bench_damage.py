"""Databases with one flipped bit, and the memory that a long history takes to list."""

import subprocess
import sys
import traceback
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from companion.journal.pages import PAGE_SIZE
from tests.bench.bench_journal import fill
from tests.bench.figures import Figure
from tests.support.bit_flips import contents, family_database, loss_from_flip

PEAK_OF_HISTORY = """
import atexit, sys
from companion.cli import main
peak = lambda: open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
atexit.register(lambda: print(peak(), file=sys.stderr))
main(["history", "--json", "--data", sys.argv[1]])
"""


def flips(label, data, bits, root, before):
    losses, failures = [], 0
    for bit in bits:
        try:
            with TemporaryDirectory(dir=root) as folder:
                losses.append(loss_from_flip(data, bit, Path(folder, "data"), before))
        except Exception:
            failures += 1
            print(f"Bit {bit}:", traceback.format_exc(), file=sys.stderr)
    yield Figure(f"Databases with one flipped bit, {label}", len(bits))
    yield Figure("  that stopped a start or gave a traceback", failures, at_most=0)
    yield Figure("  that were set aside", sum(loss.set_aside for loss in losses))
    costs = [loss.matches + loss.tags for loss in losses]
    yield Figure("  that lost or changed one match or one tag", costs.count(1))
    yield Figure("  that lost or changed more", sum(cost > 1 for cost in costs), at_most=0)


def peak_megabytes(folder, matches):
    fill(folder, matches)
    command = [sys.executable, "-c", PEAK_OF_HISTORY, folder]
    run = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(run.stderr) / 1000


def measure(databases=500, matches=50_000):
    random = Random(0)
    with TemporaryDirectory() as name:
        root = Path(name)
        data = family_database(root / "sound", 4)
        before = contents(root / "sound")
        anywhere = range(8 * len(data))
        # Few random flips meet the headers, where one bit can do the most harm.
        in_headers = [bit for bit in anywhere if bit // 8 < 112 or bit // 8 % PAGE_SIZE < 12]
        yield from flips("anywhere", data, random.sample(anywhere, databases), root, before)
        yield from flips(
            "in a header", data, random.sample(in_headers, databases // 5), root, before
        )
        short = peak_megabytes(root / "short", 1)
        yield Figure("Peak memory of `history --json`, with 1 match", short, "MB")
        growth = peak_megabytes(root / "long", matches) - short
        yield Figure(f"  growth with {matches:,} matches", growth, "MB", at_most=10)
