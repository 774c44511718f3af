"""`companion doctor --report`: asks the screen and the sound, and saves the report."""

import sys
from pathlib import Path

from companion.devices.table_file import TableFile
from companion.files.text import writing
from companion.journal.database import default_folder


def save_report(path: Path, wiring: TableFile | None, readings: str, data: Path | None) -> None:
    from companion.doctor.report import bug_report
    from companion.screen.display import describe_display

    text = bug_report(wiring, readings, describe_display(), _audio(), data or default_folder())
    with writing(path) as file:
        file.write(text.encode(errors="replace"))
    print(f"Saved the report in {path}.", file=sys.stderr)


def _audio() -> list[str]:
    """The driver, and then each output."""
    from pygame import mixer

    from companion.sound.outputs import best_first, find_outputs, open_mixer

    opened = any(open_mixer(output) for output in best_first(find_outputs(), ""))
    driver = f"Driver: {mixer.get_driver()}" if opened else "No output can be opened."
    outputs = [f"Output: {output.label}" for output in find_outputs()]
    mixer.quit()
    return [driver, *outputs]
