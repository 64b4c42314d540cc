"""Sets Linreg up on first use, and starts it. Needs only the standard library of Python 3.11 or later.

python packaging/launch.py [FILE]    open the app
python packaging/launch.py test      run the tests; further arguments go to pytest
python packaging/launch.py lint      run ruff, mypy and import-linter
python packaging/launch.py bundle    build the download that needs no Python
python packaging/launch.py installer build it, and then the Windows installer or the macOS disk image
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"

TASKS: dict[str, list[list[str | Path]]] = {
    "test": [[PYTHON, "-m", "pytest"]],
    "lint": [
        [PROGRAMS / "ruff", "check", "."],
        [PROGRAMS / "ruff", "format", "--check", "."],
        [PROGRAMS / "mypy"],
        [PROGRAMS / "lint-imports"],
    ],
    "bundle": [[PYTHON, ROOT / "packaging" / "bundle.py"]],
    "installer": [[PYTHON, ROOT / "packaging" / "bundle.py"], [PYTHON, ROOT / "packaging" / "installer.py"]],
}
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Linreg needs Python 3.11 or later.")
    task = arguments[0] if arguments and arguments[0] in TASKS else ""
    set_up("bundle" if task == "installer" else task)
    if not task:
        return subprocess.call([PROGRAMS / "linreg-gui", *arguments])
    return max(abs(subprocess.call([*command, *arguments[1:]], cwd=ROOT)) for command in TASKS[task])


def set_up(task: str) -> None:
    """Skipped when it was done before, in this folder and for these versions."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + os.fsencode(ROOT)
    stamp = ENVIRONMENT / f"ready-{task or 'app'}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Setting up Linreg. This takes a few minutes, once.", flush=True)
    try:
        complete = install_system_packages()
        subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
        project = f".[{task}]" if task else "."
        subprocess.run([PYTHON, "-m", "pip", "install", "-q", "-c", CONSTRAINTS, "-e", project], check=True, cwd=ROOT)
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed; the reason is above. Check the network connection, and run this again.")
    if complete:
        stamp.touch()


def install_system_packages() -> bool:
    """On Debian and Ubuntu. False if some are still missing."""
    if not shutil.which("apt-get") or sys.platform != "linux" or not (missing := missing_packages()):
        return True
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing]
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    print("Linreg needs these system packages:", *missing, flush=True)
    if as_root and not (sys.stdin.isatty() and input("Install them with sudo? [y/N] ").lower().startswith("y")):
        print("Going on without them. To install them yourself: sudo", *install, flush=True)
        return False
    subprocess.run([*as_root, "apt-get", "update", "-qq"], check=False)
    subprocess.run([*as_root, *install], check=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
    return True


def missing_packages() -> list[str]:
    missing = [package for library, package in QT_LIBRARIES.items() if not can_load(library)]
    if importlib.util.find_spec("ensurepip") is None:
        missing.append(f"python3.{sys.version_info.minor}-venv")
    if not (
        shutil.which("fc-list") and subprocess.run(["fc-list", ":lang=ja"], capture_output=True, check=False).stdout
    ):
        missing += ["fontconfig", "fonts-dejavu-core", "fonts-noto-cjk"]
    return missing


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
