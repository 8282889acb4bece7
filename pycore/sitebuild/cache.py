"""Results of slow steps, kept under .build/ by a hash of everything that went into them."""

import hashlib
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from sitebuild.paths import CACHE

SUPERSEDED_RESULT_LIFETIME_SECONDS = 3600


def fingerprint(parts: Iterable[str | bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return digest.hexdigest()[:16]


def cached_folder(step: str, inputs: Iterable[str | bytes], fill: Callable[[Path], None]) -> Path:
    """The folder that `fill` wrote for these inputs, made now if there is none."""
    result = CACHE / step / fingerprint(inputs)
    if not result.is_dir():
        result.parent.mkdir(parents=True, exist_ok=True)
        _remove_superseded(result.parent)
        # Filled aside and renamed, so an interrupted or simultaneous build never sees half a result.
        with tempfile.TemporaryDirectory(dir=result.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(result)
            except OSError:
                if not result.is_dir():
                    raise
    result.touch()
    return result


def _remove_superseded(step_folder: Path) -> None:
    for entry in step_folder.iterdir():
        if time.time() - entry.stat().st_mtime > SUPERSEDED_RESULT_LIFETIME_SECONDS:
            shutil.rmtree(entry, ignore_errors=True)
