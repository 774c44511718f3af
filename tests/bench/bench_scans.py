"""A reader that types: from its Enter to the changed picture, in the real window. Needs Xvfb."""

import shutil
import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from unittest.mock import patch

from companion.core.sets import Sets
from companion.games.durian.rules.cards import DECK
from companion.journal.journal import Journal
from companion.screen.app import App
from companion.simulator.simulation import tag_of
from tests.bench.figures import Figure, percentile_95
from tests.rigs.usb.desktop import X_OFFSET, play, x_server
from tests.support.usb import linux_codes, until


def scan_and_undo(person, scans, shown):
    """Delays in ms. The clock starts just before xdotool is told to strike the Enter."""
    person.click("durian", "play")
    until(lambda: person.view.match)
    with subprocess.Popen(["xdotool", "-"], stdin=subprocess.PIPE, text=True, bufsize=1) as reader:
        for number in range(scans):
            if person.view.match.phase == "side":
                before = person.view.revision
                person.click("undo")
                until(lambda before=before: person.view.revision != before)
            sleep(0.5)
            card = DECK[number if number < 3 else 3 + number % 20]
            *keys, enter = (code + X_OFFSET for code in linux_codes(f"{tag_of(card)}\n"))
            revision = person.view.revision + 1
            print("key --delay 2", *keys, file=reader.stdin)
            sleep(0.05)
            entered = perf_counter()
            print("key --delay 0", enter, file=reader.stdin)
            until(lambda revision=revision: revision in shown)
            yield 1000 * (shown[revision] - entered)


def measure(scans=100):
    if not all(map(shutil.which, ("Xvfb", "setxkbmap", "xdotool"))):
        print("  Not measured. It needs Xvfb and xdotool, which `./setup.sh rigs` installs.")
        return
    shown, draw = {}, App._draw

    def timed_draw(app):
        frame = draw(app)
        shown.setdefault(frame.view.revision, perf_counter())
        return frame

    with TemporaryDirectory() as name, x_server("us"), patch.object(App, "_draw", timed_draw):
        table = Path(name) / "table.toml"
        table.write_text('wiring = "keyboard"')
        with Journal(Path(name)) as journal:
            journal.assign({card: tag_of(card) for card in Sets().all_pieces})
        options = ("--table", table, "--data", name)
        delays = play(lambda person: [*scan_and_undo(person, scans, shown)], *options)
    yield Figure(
        f"A scan's Enter to the new picture, p95 of {scans}", percentile_95(delays), "ms", 50
    )
    yield Figure("  the median", median(delays), "ms")
    yield Figure("  the slowest", max(delays), "ms")
