"""No module leads back to itself through its imports, even those for types or inside functions."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import companion


def imported_by(file, package, modules):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                submodule = f"{source}.{alias.name}"
                yield submodule if submodule in modules else source


def circle_in(folder):
    """The modules of one circle, or none."""
    files = {}
    for file in folder.rglob("*.py"):
        package = ".".join(file.parent.relative_to(folder.parent).parts)
        files[f"{package}.{file.stem}".removesuffix(".__init__")] = file, package
    imports = {module: {*imported_by(*files[module], files)} for module in files}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()


def test_there_is_no_circle_of_imports():
    assert circle_in(Path(companion.__file__).parent) == set()


@pytest.mark.parametrize(
    "way_back",
    [
        "import farm.hen",
        "from farm import hen",
        "from .hen import Hen",
        "if TYPE_CHECKING:\n    from farm.hen import Hen",
        "def hatch():\n    from farm.hen import Hen",
    ],
)
def test_a_circle_is_found(tmp_path, way_back):
    farm = tmp_path / "farm"
    farm.mkdir()
    (farm / "hen.py").write_text("from farm.egg import Egg")
    (farm / "egg.py").write_text(way_back)
    assert circle_in(farm) == {"farm.hen", "farm.egg"}
