"""ZIP files, opened only when what they unpack to is within the limit."""

import io
import zipfile
import zlib
from collections.abc import Mapping

from brierly.base import limits
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


class Archive:
    def __init__(self, data: bytes, limit: int) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise _damaged("The ZIP file or workbook is damaged or cut short.") from None
        members = [member for member in self._zip.infolist() if not member.filename.endswith("/")]
        self.unpacked_size = sum(member.file_size for member in members)
        limits.check_size(self.unpacked_size, limit, "Unpacked, the file")
        self.names = [member.filename for member in members if not _is_litter(member.filename)]

    def read(self, name: str) -> bytes:
        """A member that holds more than it declares is cut at the declared size, and then fails its checksum."""
        member = self._zip.getinfo(name)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _damaged(f"{quoted(name)} is packed by an unusual method.")
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except _DAMAGE:
            raise _damaged(f"{quoted(name)} in the ZIP file is damaged or needs a password.") from None


def packed(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def _is_litter(name: str) -> bool:
    return name.startswith("__MACOSX/") or name.rsplit("/", 1)[-1].startswith("._")


def _damaged(cause: str) -> BrierlyError:
    return BrierlyError("damaged-file", cause, "Download or save it again, or unpack it and open the file inside.")
