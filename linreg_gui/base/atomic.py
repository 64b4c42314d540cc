"""Writing a file so that a failure at any point leaves the old one whole."""

import errno
import os
import platform
import re
import secrets
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later

DISK_FULL = NoticeKind(
    "disk_full",
    Severity.REFUSAL,
    later(
        "“{path}” was not written, because the disk is full. Free some space or choose another place. Any earlier "
        "file is unchanged."
    ),
)
FOLDER_MISSING = NoticeKind(
    "folder_missing",
    Severity.REFUSAL,
    later("“{path}” can't be written, because its folder doesn't exist. Choose another folder."),
)
FILE_LOCKED = NoticeKind(
    "file_locked",
    Severity.REFUSAL,
    later(
        "“{path}” can't be written: it is open in another program such as Excel, or read-only. Close it there, or "
        "choose another name. Any earlier file is unchanged."
    ),
)
UNWRITABLE = NoticeKind(
    "unwritable", Severity.REFUSAL, later("“{path}” can't be written ({reason}). Choose another name or folder.")
)


_CAUSES = {
    errno.ENOSPC: DISK_FULL,
    errno.EDQUOT: DISK_FULL,
    errno.EFBIG: DISK_FULL,
    errno.ENOENT: FOLDER_MISSING,
    errno.ENOTDIR: FOLDER_MISSING,
    errno.EACCES: FILE_LOCKED,
    errno.EPERM: FILE_LOCKED,
    errno.EROFS: FILE_LOCKED,
    errno.EBUSY: FILE_LOCKED,
}
_MACHINE = f"{zlib.crc32(platform.node().encode()):08x}"
_DRAFT = re.compile(r"\..*\.linreg-(?P<machine>[0-9a-f]{8})-(?P<process>\d{1,9})\.part", re.DOTALL)
_DEVICE, _LONGEST_STEM = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)"), 70
_ABANDONED_SECONDS = 24 * 3600
# It leaves room for the longer name of a draft.
_SAFE_PATH_LENGTH = 200


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    target = long_path(Path(os.path.realpath(path)) if os.path.islink(path) else path.absolute())  # noqa: PTH114
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.linreg-{_MACHINE}-{os.getpid()}.part")
    sweep_drafts(target.parent)
    try:
        # Renaming would replace a read-only file that its owner meant to protect.
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            if target.is_file():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, UNWRITABLE)
        raise Refusal(cause(path=str(path), reason=error.strerror or str(error))) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_bytes(content: bytes, path: Path) -> None:
    with atomic_write(path) as file:
        file.write(content)


def write_text(text: str, path: Path) -> None:
    write_bytes(text.encode(), path)


def sweep_drafts(folder: Path) -> None:
    """Remove what killed writers left. On a shared drive only its age tells that another machine's is given up."""
    with suppress(OSError, ValueError):
        for name in filter(None, map(_DRAFT.fullmatch, os.listdir(folder))):  # noqa: PTH208
            import psutil

            draft = folder / name.string
            with suppress(OSError):
                is_dead = name["machine"] == _MACHINE and not psutil.pid_exists(int(name["process"]))
                if is_dead or time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                    draft.unlink()


def safe_stem(name: str) -> str:
    """A name to suggest for a file, which every system allows."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", name).split())[:_LONGEST_STEM].strip(" .") or "linreg"
    return "_" + stem if _DEVICE.match(stem) else stem


def long_path(path: Path) -> Path:
    """Windows takes over 260 characters only in this spelling."""
    if os.name != "nt" or len(whole := os.path.abspath(path)) < _SAFE_PATH_LENGTH or whole.startswith("\\\\?\\"):  # noqa: PTH100
        return path
    return Path("\\\\?\\UNC" + whole[1:] if whole.startswith("\\\\") else "\\\\?\\" + whole)
