"""The licences of everything that the page ships, as one text."""

import json
from collections.abc import Iterator

from sitebuild.paths import PYODIDE, ROOT, SITEBUILD, read_tree
from sitebuild.runtime import SHIPPED_WHEELS
from sitebuild.wheels import download_wheels, read_zip


def licenses_text() -> str:
    rule = "=" * 80
    sections = (f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in _sections())
    return "\n\n".join(sections).replace("\r\n", "\n")


def _sections() -> Iterator[tuple[str, str]]:
    yield "Brierly", (ROOT / "LICENSE").read_text(encoding="utf-8")
    # Pyodide's npm package holds no licence text, for itself or for what is compiled into it.
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    for name, notice in read_tree(SITEBUILD / "notices").items():
        yield f"Pyodide {version}: {name.removesuffix('.txt')}", notice.decode()
    for wheel in download_wheels(SHIPPED_WHEELS):
        library = " ".join(wheel.name.split("-")[:2])
        for path, content in read_zip(wheel).items():
            if path.rpartition("/")[2].startswith(("LICENSE", "COPYING")) or ".dist-info/licenses/" in path:
                yield f"{library}: {path.partition('/')[2]}", content.decode()
            elif path.endswith(".cyclonedx.json"):
                yield f"{library}: components compiled into it", _components(content)


def _components(bill_of_materials: bytes) -> str:
    lines = []
    for component in json.loads(bill_of_materials)["components"]:
        terms = ", ".join(entry.get("expression", "") for entry in component.get("licenses", []))
        author = f", by {component['author']}" if "author" in component else ""
        lines.append(f"{component['name']} {component['version']} ({terms}){author}")
    return "\n".join(lines)
