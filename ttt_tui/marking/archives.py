"""A scratch folder, into which zips are unpacked within limits."""

import lzma
import zipfile
import zlib
from itertools import count
from pathlib import Path, PurePosixPath

from ttt_tui.game.errors import UnreadableError

MOST_MEGABYTES, MOST_FILES = 200, 10_000
"""For one zip. All the zips of a run may hold five times as much."""

_DEEPEST_FOLDER = 40
_NOT_HOMEWORK = {"__MACOSX", "__pycache__", "site-packages", ".git", "node_modules"}
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    NotImplementedError,
    ValueError,
)


class Scratch:
    def __init__(self, root: Path) -> None:
        self._root, self._numbers = root, count()
        self._bytes_left, self._files_left = 5 * MOST_MEGABYTES << 20, 5 * MOST_FILES

    def new_folder(self) -> Path:
        (folder := self._root / str(next(self._numbers))).mkdir()
        return folder

    def unpack(self, file: Path) -> Path:
        """The folder with a zip's files. Raises `UnreadableError`, which says why not."""
        if not file.is_file():
            raise UnreadableError("the zip is no ordinary file")
        try:
            with _open(file) as archive:
                members = [member for member in archive.infolist() if _is_wanted(member)]
                size = sum(member.file_size for member in members)
                if size > min(MOST_MEGABYTES << 20, self._bytes_left):
                    raise UnreadableError(f"the zip is too large: it may hold {MOST_MEGABYTES} MB")
                if len(members) > min(MOST_FILES, self._files_left):
                    raise UnreadableError(f"the zip has too many files: it may hold {MOST_FILES:,}")
                if any(member.filename.count("/") > _DEEPEST_FOLDER for member in members):
                    raise UnreadableError(f"the zip has folders over {_DEEPEST_FOLDER} deep")
                self._bytes_left -= size
                self._files_left -= len(members)
                # This drops `..` and a leading `/` from a name, writes a link as an ordinary file,
                # and reads no more of a member than its stated size.
                archive.extractall(folder := self.new_folder(), members)
                return folder
        except UnreadableError:
            raise
        except _DAMAGE:
            raise UnreadableError("the zip is damaged, or of a kind that can't be read") from None
        except RuntimeError:
            raise UnreadableError("the zip needs a password") from None
        except OSError as error:
            raise UnreadableError(f"the zip can't be unpacked: {error.strerror or error}") from None


def _open(file: Path) -> zipfile.ZipFile:
    """macOS writes names in UTF-8 without saying so."""
    try:
        return zipfile.ZipFile(file, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(file)


def _is_wanted(member: zipfile.ZipInfo) -> bool:
    member.filename = member.filename.replace("\\", "/")  # Some Windows programs write these.
    return _NOT_HOMEWORK.isdisjoint(PurePosixPath(member.filename).parts)
