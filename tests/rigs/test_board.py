"""The committed circuit board, checked and plotted by the real KiCad."""

import re
import shutil
from zipfile import ZipFile

import pytest

from companion.core.errors import CompanionError
from hardware.build import fabricate
from hardware.generator.builds import HARDWARE


@pytest.fixture
def board(tmp_path):
    return shutil.copytree(HARDWARE / "board", tmp_path / "board") / "board.kicad_pcb"


def uncommented(order):
    """The comments hold the date."""
    with ZipFile(order) as files:
        texts = {name: files.read(name).decode() for name in files.namelist()}
    return {name: re.sub(r"(?m)^(G04|;).*", "", text) for name, text in texts.items()}


def test_it_passes_and_plots_as_the_committed_gerbers(board, tmp_path):
    fabricate(board, tmp_path)
    assert "Found 0 unconnected pads" in (tmp_path / "check.txt").read_text()
    plotted = uncommented(board.with_name("gerbers.zip"))
    committed = uncommented(HARDWARE / "board/gerbers.zip")
    assert plotted.keys() == committed.keys()
    assert [name for name in plotted if plotted[name] != committed[name]] == []
    assert "%TF" not in plotted["board-F_Cu.gtl"]


@pytest.mark.parametrize(
    ("suffix", "old", "new", "finding"),
    [
        (".kicad_pcb", r"\(via .*", "", "unconnected_items"),
        (".kicad_pcb", r'\(width 0.25\) \(layer "B.Cu"\)', '(width 4) (layer "B.Cu")', "clearance"),
        (".kicad_pro", '"min_track_width": 0.25', '"min_track_width": 0.3', "track_width"),
    ],
    ids=["vias left out", "a track too wide", "our own rules are the ones used"],
)
def test_a_fault_is_found_and_leaves_nothing_to_order(board, tmp_path, suffix, old, new, finding):
    file = board.with_suffix(suffix)
    file.write_text(re.sub(old, new, file.read_text(), count=9))
    with pytest.raises(CompanionError, match=rf"\[{finding}\]"):
        fabricate(board, tmp_path)
    assert not board.with_name("gerbers.zip").exists()
