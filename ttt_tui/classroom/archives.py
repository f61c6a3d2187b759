"""A scratch folder, into which zips are unpacked within limits.

A member that can't be unpacked costs nobody else their mark. An empty placeholder takes its place,
so that its owner still gets a row, which says what happened.
"""

import lzma
import os
import shutil
import tempfile
import zipfile
import zlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

from ttt_tui.game import UnreadableError, quoted

MOST_MEGABYTES = 200
MOST_FILES = 10_000
"""These two limits are for one zip. All the zips of a run may hold five times as much."""

_DEEPEST_FOLDER = 40
_LONGEST_NAME = 255
"""In bytes, as most file systems count it."""
_NOT_HOMEWORK = {"__MACOSX", "__pycache__", "site-packages", ".git", "node_modules"}
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    NotImplementedError,
    ValueError,
)


@dataclass
class _Quota:
    """How much may be unpacked, and how much has been."""

    holder: str
    most_megabytes: int
    most_files: int
    size: int = 0
    files: int = 0

    @property
    def has_too_many_files(self) -> bool:
        return self.files > self.most_files

    def take(self, member: ZipInfo) -> None:
        """Even a member that is refused takes a file, and a damaged one may fill its whole size."""
        self.files += 1
        if self.has_too_many_files:
            raise UnreadableError(f"{self.holder} may hold only {self.most_files:,} files")
        if self.size + member.file_size > self.most_megabytes << 20:
            raise UnreadableError(f"{self.holder} may hold only {self.most_megabytes:,} MB")
        self.size += member.file_size


class Scratch:
    """Holds the unpacked zips and the copied files of one run."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._quota = _Quota("the zips of one run", 5 * MOST_MEGABYTES, 5 * MOST_FILES)
        self.refusals: dict[Path, str] = {}
        """Why a member of a zip was not unpacked, by the placeholder that stands for it."""

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._root))

    def folder_with(self, file: Path) -> Path:
        """The `new_folder` that holds a file. A file from anywhere else stands alone."""
        return next((folder for folder in file.parents if folder.parent == self._root), file)

    def copy(self, file: Path, target: Path) -> Path:
        """The copy of an ordinary file. Whatever can't be copied is returned as it is."""
        with suppress(OSError):
            is_ordinary = file.is_file() and file not in self.refusals
            if is_ordinary and file.stat().st_size <= MOST_MEGABYTES << 20:
                return shutil.copyfile(file, target)
        return file

    def unpack(self, file: Path) -> Path:
        """The folder with a zip's files. Raises `UnreadableError` if the whole zip is refused."""
        folder = self.new_folder()
        quotas = (_Quota("a zip", MOST_MEGABYTES, MOST_FILES), self._quota)
        with _open(file) as archive:
            for member in _smallest_work_first(archive):
                path = _path(member)
                if (folder / path).parent in self.refusals:
                    continue
                try:
                    for quota in quotas:
                        quota.take(member)
                    _extract(archive, member, folder)
                except UnreadableError as error:
                    # Without room for one more file, one placeholder stands for a whole folder.
                    is_full = any(quota.has_too_many_files for quota in quotas)
                    place = _placeholder(folder, path.parent if is_full else path, is_full)
                    reason = f"{quoted(member.filename, 80)} was not unpacked: {error}"
                    self.refusals.setdefault(place, reason)
        if folder in self.refusals:
            raise UnreadableError(self.refusals[folder])
        return folder


def _extract(archive: ZipFile, member: ZipInfo, folder: Path) -> None:
    if len(_path(member).parts) > _DEEPEST_FOLDER + 1:
        raise UnreadableError(f"folders may lie only {_DEEPEST_FOLDER} deep")
    try:
        # This drops `..` and a leading `/` from a name, writes a link as an ordinary file,
        # and reads no more of a member than its stated size.
        archive.extract(member, folder)
    except _DAMAGE:
        raise UnreadableError("it is damaged, or of a kind that can't be read") from None
    except RuntimeError:
        raise UnreadableError("it needs a password") from None
    except (FileExistsError, IsADirectoryError, NotADirectoryError):
        raise UnreadableError("a file and a folder have the same name") from None
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from None


def _open(file: Path) -> ZipFile:
    if not file.is_file():
        raise UnreadableError("the zip is no ordinary file")
    try:
        with suppress(UnicodeDecodeError):  # macOS writes names in UTF-8 without saying so.
            return ZipFile(file, metadata_encoding="utf-8")
        return ZipFile(file)
    except _DAMAGE:
        raise UnreadableError("the zip is damaged, or of a kind that can't be read") from None
    except OSError as error:
        raise UnreadableError(f"the zip can't be read: {error.strerror or error}") from None


def _path(member: ZipInfo) -> PurePosixPath:
    """Where a member belongs in the folder into which it is unpacked."""
    return PurePosixPath(*(part for part in member.filename.split("/") if part != ".."))


def _smallest_work_first(archive: ZipFile) -> list[ZipInfo]:
    """The members, with each folder's smallest entries first, so that a limit hits the largest."""
    chains: dict[ZipInfo, list[tuple[str, ...]]] = {}
    shares: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for member in archive.infolist():
        member.filename = member.filename.replace("\\", "/")  # Some Windows programs write these.
        parts = _path(member).parts[:_DEEPEST_FOLDER]
        if parts and _NOT_HOMEWORK.isdisjoint(parts):
            chains[member] = [parts[: depth + 1] for depth in range(len(parts))]
            for entry in chains[member]:
                shares[entry] += member.file_size / (MOST_MEGABYTES << 20) + 1 / MOST_FILES
    return sorted(chains, key=lambda member: [(shares[entry], entry) for entry in chains[member]])


def _placeholder(folder: Path, path: PurePosixPath, is_a_folder: bool) -> Path:
    """An entry as near to that path as the file system allows. It is made if it is not there."""
    place = folder.joinpath(*map(_shortened, path.parts[:_DEEPEST_FOLDER]))
    with suppress(OSError):
        (place if is_a_folder else place.parent).mkdir(parents=True, exist_ok=True)
        place.touch()
    return next(filter(os.path.exists, (place, *place.parents)))


def _shortened(name: str) -> str:
    """A name that any system allows. Its two ends are kept, since they tell whose it is."""
    if len(name.encode()) > _LONGEST_NAME:
        start = name.encode()[:100].decode(errors="ignore")
        name = f"{start}~{zlib.crc32(name.encode()):x}~{name[-12:]}"
    # On Windows a colon could name another drive.
    return name.replace(":", "_") if os.name == "nt" else name
