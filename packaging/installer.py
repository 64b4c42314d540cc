"""Wraps the bundle in dist/ for its system: a Windows installer, with NSIS on any system, or a macOS disk image."""

import os
import platform
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUNDLE = ROOT / "dist" / "linreg"
VERSION = runpy.run_path(str(ROOT / "linreg_gui" / "__init__.py"))["__version__"]


def main() -> int:
    if (BUNDLE / "linreg-gui.exe").exists():
        return windows_installer()
    if (BUNDLE / "Linreg.app").exists():
        return disk_image()
    sys.exit("There is no Windows or macOS bundle in dist/. On Linux, the archive is the download.")


def windows_installer() -> int:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if not (makensis := shutil.which("makensis") or shutil.which("makensis", path=usual)):
        sys.exit("Install NSIS, and run this again.")
    defined = {
        "BUNDLE": BUNDLE,
        "OUT": BUNDLE.with_name(f"linreg-{VERSION}-setup.exe"),
        "ICON": ROOT / "build" / "linreg.ico",
        "VERSION": VERSION,
        # NSIS for Windows comes with 32-bit stubs only, and a 64-bit Wine can't run those.
        "TARGET": "x86-unicode" if os.name == "nt" else "amd64-unicode",
    }
    options = [f"-D{name}={value}" for name, value in defined.items()]
    return subprocess.call([makensis, "-V2", "-INPUTCHARSET", "UTF8", *options, ROOT / "packaging" / "linreg.nsi"])


def disk_image() -> int:
    (BUNDLE / "Applications").unlink(missing_ok=True)
    (BUNDLE / "Applications").symlink_to("/Applications")
    image = BUNDLE.with_name(f"linreg-{VERSION}-{platform.machine()}.dmg")
    return subprocess.call(
        ["hdiutil", "create", "-volname", "Linreg", "-srcfolder", BUNDLE, "-format", "UDZO", "-ov", image]
    )


if __name__ == "__main__":
    sys.exit(main())
