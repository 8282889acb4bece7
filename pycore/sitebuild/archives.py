"""The containers that runtime files travel in. Each gives the same bytes for the same content."""

import gzip
import io
import zipfile
from pathlib import Path

from sitebuild.cache import cached_folder


def plain_zip(files: dict[str, bytes]) -> bytes:
    """A zip without compression: the browser undoes one outer gzip faster than Python inflates each member."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Otherwise it records the system that built it.
            archive.writestr(member, content)
    return buffer.getvalue()


def gzipped(name: str, content: bytes) -> bytes:
    def compress(folder: Path) -> None:
        (folder / "gzip").write_bytes(gzip.compress(content, mtime=0))

    return (cached_folder(f"gzip-{name}", [content], compress) / "gzip").read_bytes()
