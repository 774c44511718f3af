"""`python -m hardware.build`: remake every generated table, diagram and picture."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from companion.core.errors import CompanionError
from hardware.generator.builds import HARDWARE
from hardware.generator.outputs import fingerprint, picture_sources, texts

_OPENSCAD_VIEW = ("--imgsize=1600,1000", "--colorscheme=Tomorrow", "--viewall", "--autocenter")


def _openscad() -> list[str]:
    headless = sys.platform == "linux" and not os.environ.get("DISPLAY")
    return ["xvfb-run", "--auto-servernum", "openscad"] if headless else ["openscad"]


def _run(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    if done.returncode:
        raise CompanionError(f"{command[-1]} could not be drawn:\n{done.stdout}{done.stderr}")


def _draw(source: Path, scratch: Path) -> None:
    from PIL import Image, ImageChops, ImageOps, PngImagePlugin

    drawn = scratch / f"{source.stem}.png"
    if source.suffix == ".yml":
        _run(sys.executable, "-m", "wireviz.wv_cli", "-f", "p", "-o", scratch, source)
        picture = Image.open(drawn).convert("RGB")
    else:
        # Making the solid as well proves that the part can be exported.
        _run(*_openscad(), "--hardwarnings", "-o", drawn.with_suffix(".stl"), source)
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
    missing = [tool for tool in ("dot", _openscad()[0], "openscad") if not shutil.which(tool)]
    if missing or not importlib.util.find_spec("wireviz"):
        raise CompanionError(
            "The tables are remade, but the pictures need more tools:"
            " sudo apt install graphviz openscad xvfb, then ./setup.sh hardware"
        )
    with tempfile.TemporaryDirectory() as scratch:
        for source in picture_sources(HARDWARE):
            _draw(source, Path(scratch))
            print(source.with_suffix(".png").relative_to(HARDWARE.parent))


if __name__ == "__main__":
    try:
        main()
    except (CompanionError, ValueError) as error:
        sys.exit(str(error))
