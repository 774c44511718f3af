"""Puts the compiled catalogues in the wheel. Hatch runs this, and the program never does."""

from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Catalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        here = Path(__file__).parent
        # The package cannot be imported yet.
        compiled = run_path(str(here / "__init__.py"))["compiled"]
        self._scratch = TemporaryDirectory()
        for source in here.glob("*.po"):
            file = Path(self._scratch.name, f"{source.stem}.mo")
            file.write_bytes(compiled(source))
            build_data["force_include"][str(file)] = f"companion/locale/{file.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self._scratch.cleanup()
