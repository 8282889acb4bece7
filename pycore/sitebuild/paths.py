"""Where things are in the checkout."""

from pathlib import Path

SITEBUILD = Path(__file__).resolve().parent
ROOT = SITEBUILD.parents[1]
PYPROJECT = ROOT / "pyproject.toml"
WEB = ROOT / "web"
NODE_MODULES = WEB / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
VENV = ROOT / ".venv"
CACHE = ROOT / ".build"
DIST = ROOT / "dist"


def read_tree(folder: Path) -> dict[str, bytes]:
    """Every file below a folder by its relative path, in a fixed order, without Python's own caches."""
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return dict(sorted((path.relative_to(folder).as_posix(), path.read_bytes()) for path in files))


def write_tree(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
