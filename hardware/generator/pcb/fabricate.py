"""`/usr/bin/python3 fabricate.py BOARD FOLDER`: KiCad checks a board, and plots it if it passes.

It runs apart from the generator, because only the system's Python can import KiCad's library.
It calls only what both KiCad 6 and KiCad 9 have.
"""

import re
import sys
from pathlib import Path
from typing import Any

import pcbnew  # type: ignore[import-not-found]

_LAYERS = ("F_Cu", "B_Cu", "F_Mask", "B_Mask", "F_SilkS", "B_SilkS", "Edge_Cuts")
# The two versions give these values different names.
_MILLIMETRES, _NO_HOLES, _FULL_HOLES = 1, 0, 2


def _check(board: Any, report: Path) -> None:
    """A warning fails it too."""
    pcbnew.WriteDRCReport(board, str(report), _MILLIMETRES, True)
    findings = report.read_text(encoding="utf-8")
    if re.findall(r"\*\* Found (\d+) ", findings) != ["0", "0", "0"]:
        sys.exit(findings)


def _plot(board: Any, folder: Path, kind: int, holes: int) -> None:
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(str(folder))
    options.SetPlotFrameRef(False)
    options.SetUseGerberProtelExtensions(True)
    options.SetUseGerberX2format(False)  # Older viewers report its attributes as errors.
    options.SetDrillMarksType(holes)
    for layer in _LAYERS:
        plotter.SetLayer(getattr(pcbnew, layer))
        plotter.OpenPlotfile(layer, kind, layer)
        plotter.PlotLayer()
    plotter.ClosePlot()


def main(source: Path, folder: Path) -> None:
    gerbers = folder / "gerbers"
    gerbers.mkdir(parents=True)
    board = pcbnew.LoadBoard(str(source))
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    _check(board, folder / "check.txt")
    _plot(board, folder / "layers", pcbnew.PLOT_FORMAT_SVG, _FULL_HOLES)
    _plot(board, gerbers, pcbnew.PLOT_FORMAT_GERBER, _NO_HOLES)
    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetFormat(True)
    origin = board.GetDesignSettings().GetAuxOrigin()
    drills.SetOptions(False, False, origin, False)  # not mirrored; unplated holes in their own file
    drills.CreateDrillandMapFilesSet(str(gerbers), True, False)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
