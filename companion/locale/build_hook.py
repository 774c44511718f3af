"""Compiles the catalogues. Hatch runs this for each install, so that players need no Babel."""

from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_catalogues(folder: Path) -> None:
    """A file that is up to date is left alone, as a running program may be reading it."""
    for source in folder.glob("*.po"):
        compiled, fresh = source.with_suffix(".mo"), BytesIO()
        write_mo(fresh, read_po(BytesIO(source.read_bytes()), abort_invalid=True))
        if not compiled.exists() or compiled.read_bytes() != fresh.getvalue():
            compiled.write_bytes(fresh.getvalue())


class Catalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogues(Path(__file__).parent)
