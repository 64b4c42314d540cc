"""Collecting the licence texts of everything in the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|copyright", re.IGNORECASE)


def collect_licences(folder: Path, binaries: list[str]) -> None:
    index = ["This folder holds the licences of the software that Linreg is built with.", ""]
    distributions = [*_dependencies("linreg-gui", {}).values(), metadata.distribution("pyinstaller")]
    for distribution in sorted(distributions, key=lambda distribution: distribution.name.lower()):
        _copy_licence_files(distribution, folder / distribution.name)
        index.append(f"{distribution.name} {distribution.version}: {_stated_licence(distribution)}")
    python = (path for home in (sysconfig.get_path("stdlib"), sys.base_prefix) for path in Path(home).glob("LICENSE*"))
    _copy(next(python), folder / "Python" / "LICENSE.txt")
    # PySide6's wheel carries no licence text.
    shutil.copytree(Path(__file__).parent / "qt-licences", folder / "Qt", dirs_exist_ok=True)
    for package in _debian_packages(binaries):
        _copy(Path("/usr/share/doc") / package / "copyright", folder / "system" / f"{package}.txt")
    if Path("/usr/share/common-licenses").is_dir():
        shutil.copytree("/usr/share/common-licenses", folder / "common", dirs_exist_ok=True)
    index += [
        "",
        "Qt and PySide6 are used under the LGPL, version 3, as unmodified shared libraries that you may replace.",
        "Their source is at https://download.qt.io/official_releases/.",
    ]
    (folder / "README.txt").write_text("\n".join(index) + "\n", encoding="utf-8")


def _copy_licence_files(distribution: metadata.Distribution, folder: Path) -> None:
    for file in distribution.files or []:
        if ".dist-info" in file.parts[0] and _LICENCE_FILE.search(str(file)):
            _copy(Path(file.locate()), folder.joinpath(*file.parts[1:]))


def _stated_licence(distribution: metadata.Distribution) -> str:
    facts = distribution.metadata.json
    return str(facts.get("license_expression") or facts.get("license") or "see its folder").splitlines()[0]


def _dependencies(name: str, collected: dict[str, metadata.Distribution]) -> dict[str, metadata.Distribution]:
    for requirement in map(Requirement, metadata.requires(name) or []):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            distribution = metadata.distribution(requirement.name)
            if distribution.name not in collected:
                collected[distribution.name] = distribution
                _dependencies(requirement.name, collected)
    return collected


def _debian_packages(binaries: list[str]) -> set[str]:
    names = [f"*/{Path(path).name}" for path in binaries if path.startswith(("/lib", "/usr/lib"))]
    if not (names and shutil.which("dpkg-query")):
        return set()
    owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True, check=False).stdout
    return {line.split(":")[0] for line in owners.splitlines()}


def _copy(source: Path, target: Path) -> None:
    if source.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
