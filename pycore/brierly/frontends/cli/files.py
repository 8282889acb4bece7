"""Changing a file on disk so that no writer loses another's work, and no crash leaves half a file."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted


@contextmanager
def exclusive(path: Path) -> Iterator[Path]:
    """Hold the lock for the file, and give its real path. The system frees the lock if the holder dies."""
    real = Path(os.path.realpath(path))
    try:
        with _lock(real):
            yield real
    except OSError as error:
        cause = f"{quoted(path, 200)} cannot be written: {error.strerror}."
        raise BrierlyError("unwritable-file", cause, "Check the folder, its permissions and its free space.") from None


def replace_whole(path: Path, content: bytes) -> None:
    """Call under `exclusive`. The spare file has a fixed name, so the next writer clears away a killed one's."""
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise PermissionError(13, "It is read-only, or not a plain file")
    spare = path.with_name(f".{path.name}.new")
    spare.unlink(missing_ok=True)
    try:
        with spare.open("xb") as file:
            if path.exists():
                shutil.copymode(path, spare)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        spare.replace(path)
    finally:
        spare.unlink(missing_ok=True)


if sys.platform == "win32":
    import errno
    import msvcrt

    @contextmanager
    def _lock(path: Path) -> Iterator[None]:
        with path.with_name(f".{path.name}.lock").open("ab") as file:
            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError as error:
                    if error.errno != errno.EDEADLOCK:  # which only says that ten seconds have passed
                        raise
            yield

else:
    import fcntl

    @contextmanager
    def _lock(path: Path) -> Iterator[None]:
        # The folder is locked, since the file itself is replaced and a lock file would be litter.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)
