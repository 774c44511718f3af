"""`./setup.sh bench [--write] [NAME[=AMOUNT] ...]`: measures, and exits with 1 on a miss."""

import os
import pkgutil
import platform
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from tests.bench.figures import with_table

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

PAGE = Path(__file__).parents[2] / "docs/developers/benchmarks.md"
PREFIX = "bench_"
modules = pkgutil.iter_modules([str(Path(__file__).parent)])
NAMES = [module.name.removeprefix(PREFIX) for module in modules if module.name.startswith(PREFIX)]


def run(request, write):
    """One benchmark. Returns whether it missed a target."""
    name, _, amount = request.partition("=")
    print(f"\n{name}: Python {platform.python_version()}, {os.cpu_count()} cores", flush=True)
    measure = import_module(f"tests.bench.{PREFIX}{name}").measure
    figures = []
    for figure in measure(int(amount)) if amount else measure():
        figures.append(figure)
        print(f"  {figure}", flush=True)
    if write and figures:
        page = with_table(PAGE.read_text(encoding="utf-8"), name, figures)
        PAGE.write_text(page, encoding="utf-8")
    return any(figure.missed for figure in figures)


def main(arguments):
    write = [argument for argument in arguments if argument == "--write"]
    requests = [argument for argument in arguments if argument != "--write"] or NAMES
    if unknown := [request for request in requests if request.partition("=")[0] not in NAMES]:
        sys.exit(f"There is no benchmark '{unknown[0]}'. Choose from: {', '.join(NAMES)}.")
    if len(requests) == 1:
        sys.exit(run(requests[0], write))
    # A process each, so that none meets the display, the caches or the heap that another left.
    command = [sys.executable, "-m", "tests.bench", *write]
    failed = [request for request in requests if subprocess.call([*command, request])]
    sys.exit(f"\nMissed or failed: {', '.join(failed)}." if failed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
