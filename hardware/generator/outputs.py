"""Every generated file, by its path under `hardware/`."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from hardware.generator import drawings, gate_board, harnesses, layout, pages, shopping
from hardware.generator.builds import load_builds
from hardware.generator.pcb import kicad, order
from hardware.generator.pcb.design import Board
from hardware.generator.pcb.schematic import schematic

BOARD, GERBERS = "board/board.kicad_pcb", "gerbers.zip"
TEMPLATES = {"lid.pdf": layout.FULL_LID, "starter/lid.pdf": layout.STARTER_LID}


def circuit_board(hardware: Path) -> Board:
    builds = {build.folder: build for build in load_builds(hardware)}
    return Board(builds["full"], builds["hub"])


def texts(hardware: Path) -> Iterator[tuple[str, str]]:
    yield "layout.svg", drawings.box_plan()
    yield "starter/box.svg", drawings.starter_plan()
    yield "positions.md", pages.positions_page()
    yield "gate-board.svg", gate_board.circuit()
    yield "lead.yml", harnesses.reader_lead()
    yield "usb/parts.csv", shopping.parts_csv(shopping.plug_in_parts())
    for build in load_builds(hardware):
        yield f"{build.folder}/wiring.md", pages.wiring_page(build)
        yield f"{build.folder}/parts.csv", shopping.parts_csv(shopping.parts(build))
        yield f"{build.folder}/header.svg", drawings.header_map(build)
        for name in build.harnesses:
            yield f"{build.folder}/{name}.yml", harnesses.host_harness(build, name)
        if not build.table.order_pads:
            yield f"{build.folder}/second-reader.yml", harnesses.second_reader(build.host)
        if build.gates:
            yield f"{build.folder}/chips.svg", gate_board.chips(build)
    board = circuit_board(hardware)
    yield BOARD, kicad.board_file(board)
    yield "board/board.kicad_pro", kicad.project_file()
    yield "board/parts.csv", order.parts_csv(board)
    yield "board/placement.csv", order.placement_csv(board)
    sheet = schematic(board)
    yield "board/board.kicad_sch", sheet.kicad_file()
    yield "board/schematic.svg", sheet.picture()


def picture_sources(hardware: Path) -> list[Path]:
    """Each is drawn as a PNG of the same name."""
    diagrams = [hardware / name for name, _ in texts(hardware) if name.endswith((".yml", BOARD))]
    return diagrams + sorted(p for p in hardware.glob("parts/*.scad") if p.stem != "sizes")


def is_drawn(source: Path) -> bool:
    """Whether its picture, and a part's STL or the board's Gerbers, were made from it as it is."""
    others = {".scad": [source.with_suffix(".stl")], ".kicad_pcb": [source.with_name(GERBERS)]}
    made = [source.with_suffix(".png"), *others.get(source.suffix, [])]
    mark = fingerprint(source).encode()
    return all(file.exists() and mark in file.read_bytes() for file in made)


def fingerprint(source: Path) -> str:
    """Kept inside what is made from it, to find a stale file without the tools that made it."""
    others = {
        ".scad": [source.with_stem("sizes")],
        ".kicad_pcb": [source.with_suffix(".kicad_pro")],
    }
    files = [source, *others.get(source.suffix, [])]
    words = "".join(file.read_text(encoding="utf-8") for file in files)
    return hashlib.sha256(words.encode()).hexdigest()
