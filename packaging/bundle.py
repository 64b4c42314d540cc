"""Builds the download that needs no Python into dist/, then unpacks it elsewhere and runs its self-test."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from licences import collect_licences
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from linreg_gui import __version__

ROOT = Path(__file__).resolve().parents[1]
BUILD, DIST, ICON = ROOT / "build", ROOT / "dist", ROOT / "resources" / "icons" / "linreg.svg"
LARGEST_MB = 120
_HELPING_VARIABLES = ("PYTHON", "VIRTUAL_ENV", "QT_", "LD_", "DYLD_")


def main() -> int:
    BUILD.mkdir(exist_ok=True)
    shutil.rmtree(DIST / "linreg", ignore_errors=True)
    draw_icons()
    options = ["--noconfirm", "--log-level", "WARN", "--distpath", str(DIST), "--workpath", str(BUILD)]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, ROOT / "packaging" / "linreg.spec"], check=True)
    folder = DIST / "linreg"
    if sys.platform == "darwin":
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(DIST / "Linreg.app", folder / "Linreg.app")
    elif sys.platform == "linux":
        shutil.copytree(ROOT / "packaging" / "linux", folder, dirs_exist_ok=True)
        # Python's own libraries may carry debugging symbols, several times their size.
        for library in (*folder.glob("_internal/libpython*"), *folder.glob("_internal/python3*/lib-dynload/*.so")):
            subprocess.run(["strip", "--strip-debug", library], check=True)
        shutil.copyfile(ICON, folder / "linreg.svg")
    collect_licences(folder / "licences", (BUILD / "bundled.txt").read_text(encoding="utf-8").splitlines())
    name = f"linreg-{__version__}-{platform.system()}-{platform.machine()}".lower()
    archive = Path(shutil.make_archive(str(DIST / name), "zip" if os.name == "nt" else "gztar", DIST, "linreg"))
    size = archive.stat().st_size / 1e6
    print(f"{archive.name}: {size:.0f} MB (at most {LARGEST_MB})", flush=True)
    return self_test(archive) or int(size > LARGEST_MB)


def draw_icons() -> None:
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    for suffix in (".ico", ".icns"):
        image.save(str(BUILD / f"linreg{suffix}"))


def self_test(archive: Path) -> int:
    """With an empty PATH and no Python variables, so that nothing outside the archive can help."""
    with tempfile.TemporaryDirectory() as scratch:
        shutil.unpack_archive(archive, scratch)
        programs = Path(scratch, "linreg", "Linreg.app/Contents/MacOS" if sys.platform == "darwin" else "")
        kept = {name: value for name, value in os.environ.items() if not name.upper().startswith(_HELPING_VARIABLES)}
        environment = kept | {"PATH": ""} | ({"QT_QPA_PLATFORM": "offscreen"} if sys.platform == "linux" else {})
        commands = [["linreg-gui", "--self-test", "out"], ["linreg", "fit", "out/long.csv", "--json"]]
        for program, *arguments in commands:
            done = subprocess.run(
                [programs / program, *arguments],
                cwd=scratch,
                env=environment,
                timeout=300,
                capture_output=True,
                check=False,
            )
            if done.returncode:
                print(f"{program} failed:", (done.stdout + done.stderr).decode(errors="replace"))
                return 1
        print(Path(scratch, "out", "outcome.txt").read_text(encoding="utf-8"))
    return 0


if __name__ == "__main__":
    sys.exit(main())
