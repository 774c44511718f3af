"""Every generated file, by its path under `hardware/`."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from hardware.generator import drawings, gate_board, harnesses, pages, shopping
from hardware.generator.builds import load_builds


def texts(hardware: Path) -> Iterator[tuple[str, str]]:
    yield "layout.svg", drawings.box_plan()
    yield "positions.md", pages.positions_page()
    yield "gate-board.svg", gate_board.circuit()
    yield "lead.yml", harnesses.reader_lead()
    for build in load_builds(hardware):
        yield f"{build.folder}/wiring.md", pages.wiring_page(build)
        yield f"{build.folder}/parts.csv", shopping.parts_csv(build)
        yield f"{build.folder}/header.svg", drawings.header_map(build)
        for name in build.harnesses:
            yield f"{build.folder}/{name}.yml", harnesses.host_harness(build, name)
        if build.gates:
            yield f"{build.folder}/chips.svg", gate_board.chips(build)


def picture_sources(hardware: Path) -> list[Path]:
    """Each is drawn as a PNG of the same name."""
    diagrams = [hardware / name for name, _ in texts(hardware) if name.endswith(".yml")]
    return diagrams + sorted(p for p in hardware.glob("parts/*.scad") if p.stem != "sizes")


def fingerprint(source: Path) -> str:
    """Kept inside a picture, so that a stale one is found without the tools that drew it."""
    files = [source, source.with_stem("sizes")] if source.suffix == ".scad" else [source]
    words = "".join(file.read_text(encoding="utf-8") for file in files)
    return hashlib.sha256(words.encode()).hexdigest()
