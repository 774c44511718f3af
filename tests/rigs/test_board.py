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


def test_it_passes_and_the_order_has_every_layer_and_hole(board, tmp_path):
    fabricate(board, tmp_path)
    assert "Found 0 unconnected pads" in (tmp_path / "check.txt").read_text()
    with ZipFile(tmp_path / "gerbers.zip") as order:
        kinds = {name.rpartition(".")[2] for name in order.namelist()}
        assert b"%TF" not in order.read("board-F_Cu.gtl")
        holes = re.findall(r"(?m)^X", order.read("board.drl").decode())
    assert kinds == {"gtl", "gbl", "gts", "gbs", "gto", "gbo", "gm1", "drl"}
    assert len(holes) == board.read_text().count("(drill ")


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
    (tmp_path / "gerbers.zip").write_text("an older board")
    with pytest.raises(CompanionError, match=rf"\[{finding}\]"):
        fabricate(board, tmp_path)
    assert not (tmp_path / "gerbers.zip").exists()
