"""Databases with one flipped bit, and the memory that a long history takes to list."""

import subprocess
import sys
import traceback
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from companion.journal.database import COPY_NAME, FILE_NAME
from tests.bench.bench_journal import fill
from tests.bench.figures import Figure
from tests.support.bit_flips import family_files, harm_from_flip, put_files, use

PAGE_SIZE = 4096
PEAK_OF_HISTORY = """
import atexit, sys
from companion.cli import main
peak = lambda: open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
atexit.register(lambda: print(peak(), file=sys.stderr))
main(["history", "--json", "--data", sys.argv[1]])
"""


def flips(label, files, name, bits, root, *, power_cut):
    harms, failures = [], 0
    with TemporaryDirectory(dir=root) as folder:
        sound = use(put_files(files, Path(folder)))
    for bit in bits:
        try:
            with TemporaryDirectory(dir=root) as folder:
                harms.append(harm_from_flip(files, name, bit, Path(folder), sound))
        except Exception:
            failures += 1
            print(f"Bit {bit}:", traceback.format_exc(), file=sys.stderr)
    lasting, to_the_last_match, silent, noticed = map(sum, zip(*harms, strict=True))
    yield Figure(f"Databases with one flipped bit, {label}", len(bits))
    yield Figure("  that stopped a start or gave a traceback", failures, at_most=0)
    yield Figure("  that gave a warning", noticed)
    yield Figure("  that lost or changed a finished match or a tag", lasting, at_most=0)
    most = None if power_cut else 0
    yield Figure("  that lost or changed anything else", to_the_last_match, at_most=most)
    yield Figure("  that changed anything with no warning", silent, at_most=0)


def peak_megabytes(folder, matches):
    fill(folder, matches)
    command = [sys.executable, "-c", PEAK_OF_HISTORY, folder]
    run = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(run.stderr) / 1000


def measure(databases=500, matches=50_000):
    random = Random(0)
    with TemporaryDirectory() as name:
        root = Path(name)
        closed = family_files(root / "closed", power_cut=False)
        cut = family_files(root / "cut", power_cut=True)
        anywhere = range(8 * len(closed[FILE_NAME]))
        # Few random flips meet the headers, where one bit can do the most harm.
        in_headers = [bit for bit in anywhere if bit // 8 < 112 or bit // 8 % PAGE_SIZE < 12]
        for label, files, name, bits, count in (
            ("anywhere", closed, FILE_NAME, anywhere, databases),
            ("anywhere, after a power cut", cut, FILE_NAME, anywhere, databases),
            ("in a header, after a power cut", cut, FILE_NAME, in_headers, databases // 5),
            ("in the second copy", closed, COPY_NAME, anywhere, databases // 5),
        ):
            chosen = random.sample(bits, count)
            yield from flips(label, files, name, chosen, root, power_cut=files is cut)
        short = peak_megabytes(root / "short", 1)
        yield Figure("Peak memory of `history --json`, with 1 match", short, "MB")
        growth = peak_megabytes(root / "long", matches) - short
        yield Figure(f"  growth with {matches:,} matches", growth, "MB", at_most=10)
