"""`/usr/bin/python3 fabricate.py BOARD FOLDER`: KiCad checks a board, and plots it if it passes.

It runs apart from the generator, because only the system's Python can import KiCad 6's library.
"""

import re
import sys
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import pcbnew  # type: ignore[import-not-found]

_LAYERS = ("F_Cu", "B_Cu", "F_Mask", "B_Mask", "F_SilkS", "B_SilkS", "Edge_Cuts")


def _check(board: Any, report: Path) -> None:
    """A warning fails it too."""
    pcbnew.WriteDRCReport(board, str(report), pcbnew.EDA_UNITS_MILLIMETRES, True)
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
    gerbers, order = folder / "gerbers", folder / "gerbers.zip"
    gerbers.mkdir(parents=True, exist_ok=True)
    # An older board must not be ordered in place of one that failed.
    for old in (order, *gerbers.iterdir()):
        old.unlink(missing_ok=True)
    board = pcbnew.LoadBoard(str(source))
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    _check(board, folder / "check.txt")
    _plot(board, folder / "layers", pcbnew.PLOT_FORMAT_SVG, pcbnew.PCB_PLOT_PARAMS.FULL_DRILL_SHAPE)
    _plot(board, gerbers, pcbnew.PLOT_FORMAT_GERBER, pcbnew.PCB_PLOT_PARAMS.NO_DRILL_SHAPE)
    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetFormat(True)
    drills.SetOptions(False, False, pcbnew.wxPoint(0, 0), True)  # not mirrored, and in one file
    drills.CreateDrillandMapFilesSet(str(gerbers), True, False)
    with ZipFile(order, "w", ZIP_DEFLATED) as archive:
        for file in sorted(gerbers.iterdir()):
            archive.write(file, file.name)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
