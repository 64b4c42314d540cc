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

from linreg_gui.notices import Refusal

_CAUSES = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EFBIG: "disk_full",
    errno.ENOENT: "folder_missing",
    errno.ENOTDIR: "folder_missing",
    errno.EACCES: "file_locked",
    errno.EPERM: "file_locked",
    errno.EROFS: "file_locked",
    errno.EBUSY: "file_locked",
}
_MACHINE = f"{zlib.crc32(platform.node().encode()):08x}"
_DRAFT = re.compile(r"\..*\.linreg-(?P<machine>[0-9a-f]{8})-(?P<process>\d{1,9})\.part", re.DOTALL)
_ABANDONED_SECONDS = 24 * 3600


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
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
        code = _CAUSES.get(error.errno or 0, "unwritable")
        raise Refusal(code, path=str(path), reason=error.strerror or str(error)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def sweep_drafts(folder: Path) -> None:
    """Remove what killed writers left. On a shared drive only its age tells that another machine's is given up."""
    with suppress(OSError, ValueError):
        for found in filter(None, map(_DRAFT.fullmatch, os.listdir(folder))):  # noqa: PTH208
            import psutil

            draft = folder / found.string
            with suppress(OSError):
                is_dead = found["machine"] == _MACHINE and not psutil.pid_exists(int(found["process"]))
                if is_dead or time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                    draft.unlink()
