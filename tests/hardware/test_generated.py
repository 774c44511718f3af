"""What is committed under hardware/ is what its sources make."""

import shutil

import pypdfium2
import pytest

from companion.core.errors import CompanionError
from hardware.generator.builds import HARDWARE
from hardware.generator.outputs import (
    BOARD,
    TEMPLATES,
    fingerprint,
    is_drawn,
    picture_sources,
    texts,
)
from hardware.generator.template import template

REMAKE = "Run: python -m hardware.build"


def stale_texts(hardware):
    return {
        name
        for name, text in texts(hardware)
        if (hardware / name).read_text(encoding="utf-8") != text
    }


def stale_pictures(hardware):
    return {source.name for source in picture_sources(hardware) if not is_drawn(source)}


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(HARDWARE, tmp_path / "hardware")


def edit(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_nothing_has_drifted():
    assert stale_texts(HARDWARE) | stale_pictures(HARDWARE) == set(), REMAKE


def test_a_moved_pin_is_noticed_wherever_it_shows(copy):
    edit(copy / "full/table.toml", "liana-9 = 26", "liana-9 = 18")
    assert stale_texts(copy) == {
        *("full/wiring.md", "full/header.svg", "full/selects.yml"),
        *(BOARD, "board/board.kicad_sch", "board/schematic.svg"),
    }


def test_a_changed_size_is_noticed_in_the_pictures(copy):
    edit(copy / "parts/sizes.scad", "fit = 0.3", "fit = 0.4")
    assert "reader-tray.scad" in stale_pictures(copy)


def test_a_deleted_picture_or_solid_is_made_again(copy):
    (copy / "lead.png").unlink()
    (copy / "parts/card-slot.stl").unlink()
    assert stale_pictures(copy) == {"lead.yml", "card-slot.scad"}


@pytest.mark.parametrize(("pin", "refusal"), [(25, "also used"), (10, "reserved"), (8, "CE0")])
def test_a_doubled_or_reserved_pin_is_refused(copy, pin, refusal):
    edit(copy / "full/table.toml", "liana-9 = 26", f"liana-9 = {pin}")
    with pytest.raises(CompanionError, match=refusal):
        stale_texts(copy)


def test_every_picture_has_a_source_and_is_small():
    pictures = set(HARDWARE.rglob("*.png"))
    assert pictures == {source.with_suffix(".png") for source in picture_sources(HARDWARE)}
    assert max(picture.stat().st_size for picture in pictures) < 150_000


def test_each_printed_part_has_a_whole_and_current_stl():
    sources = [source for source in picture_sources(HARDWARE) if source.suffix == ".scad"]
    assert len(sources) == 4
    for source in sources:
        solid = source.with_suffix(".stl").read_bytes()
        assert solid.startswith(fingerprint(source).encode()), REMAKE
        assert len(solid) == 84 + 50 * int.from_bytes(solid[80:84], "little") > 84


@pytest.mark.parametrize("name", TEMPLATES)
def test_the_lids_templates_are_current(name):
    def look(pdf):
        return [page.render().to_pil().tobytes() for page in pypdfium2.PdfDocument(pdf)]

    current = look(HARDWARE / name) == look(template(TEMPLATES[name]))
    assert current, REMAKE
