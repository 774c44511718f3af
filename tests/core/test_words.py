import ast

from tests.support.catalogue import PACKAGE


def translated_at_import(node):
    """The lines that translate outside any function's body."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext", "pgettext"):
        yield node.lineno
    waits = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    for child in [node.args] if waits else ast.iter_child_nodes(node):
        yield from translated_at_import(child)


def test_nothing_is_translated_at_import():
    early = [
        f"{file}:{line}"
        for file in PACKAGE.rglob("*.py")
        for line in translated_at_import(ast.parse(file.read_bytes()))
    ]
    assert not early, "Mark these with N_(), and call _() where they are shown."
