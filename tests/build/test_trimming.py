import ast

import pytest

from sitebuild.in_pyodide.compile_sources import imported_names
from sitebuild.trimming import module_name, needed_modules

IMPORTS = {
    "csv": ["re.compile"],
    "re": ["re._parser", "doctest"],
    "re._parser": [],
    "re._unused": [],
    "doctest": ["pdb"],
    "pdb": [],
    "wave": [],
    "encodings": [],
    "encodings.cp437": [],
}
ALWAYS = {"encodings", "encodings.cp437"}


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ([], ALWAYS),
        (["csv.reader", "sys"], {*ALWAYS, "csv", "re", "re._parser"}),
        (["doctest"], {*ALWAYS, "doctest"}),
    ],
    ids=["keep-list", "follows imports but not into debugging tools", "the core may ask for one of those"],
)
def test_needed_modules(wanted, expected):
    assert needed_modules(wanted, IMPORTS) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def lazily():\n    import a.b", ["a.b"]),
        ("try:\n    import a\nexcept ImportError:\n    import b", ["a", "b"]),
        ("from . import a\nfrom ..b import c", ["top.inner.a", "top.b.c"]),
        ("if TYPE_CHECKING:\n    import a\nelse:\n    import b", ["b"]),
        ('if __name__ == "__main__":\n    import a', []),
    ],
)
def test_imported_names(source, expected):
    assert list(imported_names(ast.parse(source), "top.inner")) == expected


@pytest.mark.parametrize(
    ("path", "expected"),
    [("a/__init__.pyc", "a"), ("a/b.pyc", "a.b"), ("a/_c.cpython-314-wasm32-emscripten.so", "a._c"), ("a/b.txt", None)],
)
def test_module_name(path, expected):
    assert module_name(path) == expected
