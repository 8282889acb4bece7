"""Choosing the modules that ship: all that the core can reach by import statements, lazy ones included."""

from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase

# Loaded by the interpreter, by C code or by a computed name, so no import statement leads to them.
KEEP = (
    "_pyodide*",
    "pyodide*",
    "encodings*",
    "_sysconfigdata*",
    "_strptime",
    "_pylong",
    "numpy._core._exceptions",
    "numpy._core._dtype*",
    "numpy._core._internal",
    "numpy._core._methods",
    # The readers import these on first use.
    "markdown_it",
    "python_calamine",
)

# Libraries mention these in code that the page never runs: debuggers, self-tests, networking, unused parts of NumPy.
# Only an import in the core itself brings one in. numpy.ma is not listed because np.unique and np.median use it.
DO_NOT_FOLLOW = frozenset(
    {
        *("_pydatetime", "_pyrepl", "argparse", "doctest", "optparse", "pdb", "pydoc", "unittest"),
        *("ftplib", "http.cookiejar", "http.server", "multiprocessing", "plistlib", "sqlite3", "statistics", "xml"),
        *("numpy.core", "numpy.ctypeslib", "numpy.f2py", "numpy.fft", "numpy.matlib", "numpy.polynomial"),
        *("numpy.random", "numpy.testing", "numpy.typing"),
    }
)


def module_name(path: str) -> str | None:
    """The module that a .pyc or extension file holds; None for any other file."""
    if not path.endswith((".pyc", ".so")):
        return None
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def with_parents(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.rpartition(".")[0]


def needed_modules(wanted: Iterable[str], imports: Mapping[str, Iterable[str]]) -> set[str]:
    """The modules of `imports` (each with the names it imports) that `wanted` and the keep-list lead to."""
    kept = [module for module in imports if any(fnmatchcase(module, pattern) for pattern in KEEP)]
    waiting = [module for name in wanted for module in with_parents(name)]
    avoided = DO_NOT_FOLLOW.difference(waiting)
    waiting += kept
    needed: set[str] = set()
    while waiting:
        module = waiting.pop()
        if module in needed or module not in imports:
            continue
        needed.add(module)
        for name in imports[module]:
            if avoided.isdisjoint(with_parents(name)):
                waiting.extend(with_parents(name))
    return needed
