"""Files on disk. No writer loses another's work, and no crash leaves half a file."""

import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from brierly.base import limits
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.predictions.settings import FILE_NAME, Settings, resolve_settings, settings_from_file


def read_path(path: Path, limit: int = limits.NATIVE_BYTES) -> bytes:
    try:
        limits.check_size(path.stat().st_size, limit, quoted(path, 200))
        with path.open("rb") as file:
            return read_stream(file, limit)
    except OSError as error:
        cause = f"{quoted(path, 200)} cannot be opened: {error.strerror}."
        raise BrierlyError("unreadable-file", cause, "Check the name and its permissions.") from None


def read_stream(stream: BinaryIO, limit: int = limits.NATIVE_BYTES) -> bytes:
    """Stops at the limit, so that an endless pipe is refused."""
    chunks, size = [], 0
    while chunk := stream.read(1 << 27):
        chunks.append(chunk)
        size += len(chunk)
        limits.check_size(size, limit)
    return b"".join(chunks)


def named_files(paths: Sequence[str], read: Callable[[str], bytes]) -> dict[str, bytes | str]:
    """Each is called by its own name, or by its path where two have the same. A file given twice counts once."""
    distinct = list({os.path.realpath(path): path for path in paths}.values())
    names, size = Counter(Path(path).name for path in distinct), 0
    files: dict[str, bytes | str] = {}
    for path in distinct:
        name = "Standard input" if path == "-" else Path(path).name if names[Path(path).name] == 1 else path
        files[name] = data = read(path)
        size += len(data)
        limits.check_size(size, limits.NATIVE_BYTES, "Together, the input")
    return files


def settings_beside(file: Path) -> Settings:
    path = file.parent / FILE_NAME
    return (
        settings_from_file(read_path(path, limits.PREDICTIONS_BYTES), str(path))
        if path.exists()
        else resolve_settings()
    )


@contextmanager
def exclusive(path: Path) -> Iterator[Path]:
    """Hold the lock for the file, and give its real path. The system frees the lock if the holder dies."""
    from filelock import FileLock  # Slow to import, and most commands write nothing.

    real = Path(os.path.realpath(path))
    try:
        real.parent.stat()  # The lock would make a missing folder.
        with FileLock(lock := real.with_name(f".{real.name}.lock")):
            try:
                yield real
            finally:
                # A waiting writer sees that its lock file is gone, and makes another. Windows refuses this.
                with suppress(OSError):
                    lock.unlink()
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
            keeps_owner = not path.exists() or _take_over(path, spare)
            _write_through(file, content)
        if keeps_owner:
            spare.replace(path)
        else:
            _write_in_place(path, content, spare)
    finally:
        spare.unlink(missing_ok=True)


def _write_in_place(path: Path, content: bytes, spare: Path) -> None:
    """The only way to leave another user's file theirs. It can be cut short, so a whole copy stands by until done."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".copy")
    os.close(descriptor)
    copy = spare.replace(name)  # Under a name that no later writer clears away.
    try:
        with path.open("r+b") as file:
            _write_through(file, content)
    except OSError as error:
        raise OSError(error.errno, f"{error.strerror}. All of it, with this edit, is in {copy.name}") from None
    copy.unlink()


def _write_through(file: BinaryIO, content: bytes) -> None:
    file.write(content)
    file.truncate()
    os.fsync(file.fileno())


def _take_over(old: Path, new: Path) -> bool:
    """Gives the new file the old one's permissions, and its owner and group if this user may."""
    shutil.copymode(old, new)
    was, is_now = old.stat(), new.stat()
    try:
        if (was.st_uid, was.st_gid) != (is_now.st_uid, is_now.st_gid):
            os.chown(new, was.st_uid, was.st_gid)
    except PermissionError:
        return False
    return True
