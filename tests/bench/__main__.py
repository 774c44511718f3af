"""`./setup.sh bench [NAME[=AMOUNT] ...]`: measures, prints a table, and exits with 1 on a miss."""

import os
import pkgutil
import platform
import sys
from importlib import import_module
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

PREFIX = "bench_"
modules = pkgutil.iter_modules([str(Path(__file__).parent)])
NAMES = [module.name.removeprefix(PREFIX) for module in modules if module.name.startswith(PREFIX)]


def main(requests):
    if unknown := [request for request in requests if request.partition("=")[0] not in NAMES]:
        sys.exit(f"There is no benchmark '{unknown[0]}'. Choose from: {', '.join(NAMES)}.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    missed = 0
    for name, _, amount in (request.partition("=") for request in requests or NAMES):
        print(f"\n{name}", flush=True)
        measure = import_module(f"tests.bench.{PREFIX}{name}").measure
        for figure in measure(int(amount)) if amount else measure():
            print(f"  {figure}", flush=True)
            missed += figure.missed
    sys.exit(f"\n{missed} target(s) missed." if missed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
