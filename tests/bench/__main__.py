"""`./setup.sh bench [--write] [NAME[=AMOUNT] ...]`: measures, and exits with 1 on a miss."""

import os
import pkgutil
import platform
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


def main(arguments):
    requests = [argument for argument in arguments if argument != "--write"]
    if unknown := [request for request in requests if request.partition("=")[0] not in NAMES]:
        sys.exit(f"There is no benchmark '{unknown[0]}'. Choose from: {', '.join(NAMES)}.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    missed = 0
    for name, _, amount in (request.partition("=") for request in requests or NAMES):
        print(f"\n{name}", flush=True)
        measure = import_module(f"tests.bench.{PREFIX}{name}").measure
        figures = []
        for figure in measure(int(amount)) if amount else measure():
            figures.append(figure)
            print(f"  {figure}", flush=True)
        missed += sum(figure.missed for figure in figures)
        if "--write" in arguments:
            page = with_table(PAGE.read_text(encoding="utf-8"), name, figures)
            PAGE.write_text(page, encoding="utf-8")
    sys.exit(f"\n{missed} target(s) missed." if missed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
