"""`python -m hardware.build`: remake every generated table, diagram, picture and part."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from itertools import filterfalse
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image, ImageChops, ImageOps, PngImagePlugin

from companion.core.errors import CompanionError
from hardware.generator.builds import HARDWARE
from hardware.generator.outputs import (
    GERBERS,
    TEMPLATES,
    fingerprint,
    is_drawn,
    picture_sources,
    texts,
)
from hardware.generator.pcb.picture import picture as board_picture
from hardware.generator.template import template

_OPENSCAD_VIEW = ("--imgsize=1600,1000", "--colorscheme=Tomorrow", "--viewall", "--autocenter")
_STL_HEADER = 80
_PACKAGES = "graphviz kicad openscad xauth xvfb"


def fabricate(board: Path, scratch: Path) -> None:
    """KiCad's design-rule check, and then the files that a board house takes, beside the board."""
    order = board.with_name(GERBERS)
    # An older board must not be ordered in place of one that failed.
    order.unlink(missing_ok=True)
    _run("/usr/bin/python3", "-I", HARDWARE / "generator/pcb/fabricate.py", board, scratch)
    with ZipFile(order, "w", ZIP_DEFLATED) as archive:
        archive.comment = fingerprint(board).encode()
        for file in sorted((scratch / "gerbers").iterdir()):
            archive.write(file, file.name)


def _openscad() -> list[str]:
    headless = sys.platform == "linux" and not os.environ.get("DISPLAY")
    return ["xvfb-run", "--auto-servernum", "openscad"] if headless else ["openscad"]


def _run(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    if done.returncode:
        raise CompanionError(f"{command[-1]} could not be made:\n{done.stdout}{done.stderr}")


def _export_solid(source: Path) -> None:
    solid = source.with_suffix(".stl")
    _run("openscad", "--hardwarnings", "--export-format=binstl", "-o", solid, source)
    header = fingerprint(source).encode().ljust(_STL_HEADER)
    solid.write_bytes(header + solid.read_bytes()[_STL_HEADER:])


def _draw(source: Path, scratch: Path) -> None:
    drawn = scratch / f"{source.stem}.png"
    if source.suffix == ".yml":
        _run(sys.executable, "-m", "wireviz.wv_cli", "-f", "p", "-o", scratch, source)
        picture = Image.open(drawn).convert("RGB")
    elif source.suffix == ".kicad_pcb":
        fabricate(source, scratch)
        picture = board_picture(scratch / "layers")
    else:
        _export_solid(source)
        _run(*_openscad(), *_OPENSCAD_VIEW, "-o", drawn, source)
        picture = Image.open(drawn).convert("RGB")
        paper = tuple(picture.tobytes()[:3])  # the corner's colour
        inked = ImageChops.difference(picture, Image.new("RGB", picture.size, paper)).getbbox()
        picture = ImageOps.expand(picture.crop(inked), 40, paper).reduce(2)
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Source", fingerprint(source))
    small = picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    small.save(source.with_suffix(".png"), pnginfo=notes, optimize=True)


def main() -> None:
    for name, text in dict(texts(HARDWARE)).items():
        (HARDWARE / name).parent.mkdir(exist_ok=True)
        (HARDWARE / name).write_text(text, encoding="utf-8", newline="\n")
    for name, lid in TEMPLATES.items():
        (HARDWARE / name).write_bytes(template(lid))
    tools = ("dot", _openscad()[0], "openscad", "pcbnew")
    missing = [tool for tool in tools if not shutil.which(tool)]
    if missing or not importlib.util.find_spec("wireviz"):
        raise CompanionError(
            "The tables are remade, but the pictures need more tools:"
            f" sudo apt install --no-install-recommends {_PACKAGES}, then ./setup.sh hardware"
        )
    with tempfile.TemporaryDirectory() as scratch:
        # Another computer's fonts would change every diagram, and so block a `git pull`.
        for source in filterfalse(is_drawn, picture_sources(HARDWARE)):
            _draw(source, Path(scratch))
            print(source.with_suffix(".png").relative_to(HARDWARE.parent))


if __name__ == "__main__":
    try:
        main()
    except (CompanionError, ValueError) as error:
        sys.exit(str(error))
