"""The memory that an owner's eight large pictures take."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from companion.games.monkeyland.rules.pieces import FRUITS
from tests.bench.figures import Figure

LOAD = """
import re, sys
from pathlib import Path
from companion.games.monkeyland.own_set import load_fruits
if sys.argv[1:]:
    load_fruits(Path(sys.argv[1]))
print(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def peak_mb(*fruit_list):
    return int(subprocess.check_output([sys.executable, "-c", LOAD, *fruit_list])) / 1000


def measure():
    with TemporaryDirectory() as folder:
        photo = Image.linear_gradient("L").resize((6000, 4000)).convert("RGBA")
        for fruit in FRUITS:
            photo.save(Path(folder, f"{fruit}.png"), compress_level=1)
        fruit_list = Path(folder, "fruits.csv")
        fruit_list.write_text("fruit,picture\n" + "".join(f"{f},{f}.png\n" for f in FRUITS))
        yield Figure("Peak memory with no pictures", peak_mb(), "MB")
        yield Figure("  with eight", peak_mb(fruit_list), "MB")
