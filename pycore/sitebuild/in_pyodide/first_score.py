"""Score a few pasted texts with the modules in site-packages.zip, and note what Python imports and compiles."""

import importlib
import json
import sys
import zipfile
from pathlib import Path

PASTED = [
    "70%, yes\n20%, no\n" * 12,
    "My list\nRain by May: 70% (market 60%) yes\nSnow 1 in 5, no\nHail 10%\nFog, often",
    "Rain: 70%\nSnow: 20%",
    "question\tdate\tprobability\toutcome\nRain\t2026-01-02\t0.7\t1\nSnow\t2026-01-03\t0.2\t0",
]


def main() -> None:
    with zipfile.ZipFile("site-packages.zip") as archive:
        archive.extractall("/tmp/site-packages")
    sys.path.append("/tmp/site-packages")
    precompiled = importlib.import_module("brierly_precompiled")
    noted = precompiled.start_noting()
    from brierly.frontends.page import browser

    browser.warm_up()
    for text in PASTED:
        browser.handle(json.dumps({"action": "score", "options": {}, "view": {}}), text.encode())
    # Some modules go by a second name too, such as os.path.
    names = {spec.name for module in list(sys.modules.values()) if (spec := getattr(module, "__spec__", None))}
    Path("modules.json").write_text(json.dumps(sorted(names)))
    Path(precompiled.FILE_NAME).write_bytes(noted())


if __name__ == "__main__":
    main()
