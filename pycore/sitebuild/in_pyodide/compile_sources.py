"""Compile sources.zip into compiled.zip, and list what each module imports in imports.json.

Only the interpreter that will load the bytecode can write it, or be sure to parse its own standard library.
"""

import ast
import importlib.util
import json
import marshal
import zipfile
from collections.abc import Iterator
from pathlib import Path

# The magic number, then the flag for "hash-based, never checked against a source", then an empty hash.
PYC_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# Elsewhere in the core, docstrings and annotations describe the operations and check their arguments.
NEVER_INSPECTED = ("brierly/reading/", "brierly/analysis/", "brierly/views/")
NEVER_TRUE_ON_IMPORT = {"TYPE_CHECKING", "typing.TYPE_CHECKING", "t.TYPE_CHECKING", "__name__ == '__main__'"}


def imported_names(node: ast.AST, package: str) -> Iterator[str]:
    """Every dotted name that an import statement could load, including those inside functions."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
        yield from (f"{base}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test) in NEVER_TRUE_ON_IMPORT:
        for statement in node.orelse:
            yield from imported_names(statement, package)
    elif not isinstance(node, ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from imported_names(child, package)


def drop_what_only_people_read(tree: ast.Module) -> None:
    """Remove the docstrings, and the annotations of functions. Those of a class are its fields, and stay."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None


def name_dataclasses(tree: ast.Module) -> None:
    """A dataclass with no docstring works one out from its signature, which is slow."""
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.decorator_list and not ast.get_docstring(node):
            node.body.insert(0, ast.fix_missing_locations(ast.Expr(ast.Constant(node.name))))


def main() -> None:
    keep_docstrings = tuple(json.loads(Path("keep-docstrings.json").read_text()))
    imports = {}
    with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("compiled.zip", "w") as compiled:
        for path in sources.namelist():
            tree = ast.parse(sources.read(path), path)
            if path.startswith(NEVER_INSPECTED):
                drop_what_only_people_read(tree)
            name_dataclasses(tree)
            code = compile(tree, path, "exec", dont_inherit=True, optimize=0 if path.startswith(keep_docstrings) else 2)
            compiled.writestr(f"{path}c", PYC_HEADER + marshal.dumps(code))
            imports[f"{path}c"] = sorted(set(imported_names(tree, path.rpartition("/")[0].replace("/", "."))))
    Path("imports.json").write_text(json.dumps(imports))


if __name__ == "__main__":
    main()
