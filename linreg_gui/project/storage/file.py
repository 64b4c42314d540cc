"""A zip of JSON and raw little-endian arrays."""

import hashlib
import json
import math
import os
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from linreg_gui.base.atomic import atomic_write
from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import NO_TEXT, Cells
from linreg_gui.data.limits import check_size
from linreg_gui.data.reading.notices import FILE_MISSING, UNREADABLE
from linreg_gui.data.table import LeftOut, Table
from linreg_gui.model.families import FAMILIES
from linreg_gui.model.run import MOST_ITERATIONS
from linreg_gui.model.solvers import SOLVERS
from linreg_gui.project.model import EXACT_RUN
from linreg_gui.project.project import Project
from linreg_gui.project.storage.description import (
    Description,
    FromLaterVersion,
    StoredColumn,
    as_plain_data,
    from_plain_data,
)
from linreg_gui.project.storage.meanings import needs_version_3, with_todays_meanings
from linreg_gui.project.storage.migration import from_version_1, with_families, with_lines_kept, with_log_flags

DAMAGED_PROJECT = NoticeKind(
    "damaged_project",
    Severity.REFUSAL,
    later("The project file is damaged, or is not a Linreg project. Open an earlier copy, or the original data."),
)
NEWER_PROJECT = NoticeKind(
    "newer_project",
    Severity.REFUSAL,
    later("This project was saved by a newer version of Linreg. Update Linreg to open it."),
)


FORMAT, VERSION = "linreg-project", 3
# Measurements hardly compress, and trying would make saving a large table ten times slower.
_MOST_COMPRESSED_CELLS = 500_000
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    RuntimeError,
    OverflowError,
)


def save_project(project: Project, path: Path) -> None:
    table = project.table
    stored = Description(
        len(table),
        tuple(map(StoredColumn.of, table.columns)),
        project.models,
        project.source,
        project.active,
        project.cases,
        project.report,
    )
    # The oldest version in which it means the same, so that earlier releases open what they can.
    version = VERSION if needs_version_3(project) else 2
    description = {"format": FORMAT, "version": version, **with_log_flags(as_plain_data(stored))}
    method = zipfile.ZIP_DEFLATED if len(table) * len(table.columns) < _MOST_COMPRESSED_CELLS else zipfile.ZIP_STORED
    with atomic_write(path) as file, zipfile.ZipFile(file, "w", method) as archive:
        archive.writestr("project.json", json.dumps(description, indent=1))
        _write_array(archive, "row_numbers", table.row_numbers, "<i8")
        _write_array(archive, "left_out", table.left_out, "u1")
        if table.arrival is not None:
            _write_array(archive, "arrival", table.arrival, "<i8")
        for position, column in enumerate(table.columns):
            checkpoint(position / len(table.columns))
            cells = column.cells.without_unused_texts()
            _write_array(archive, f"{position}/numbers", cells.numbers, "<f8")
            if cells.codes is not None:
                _write_array(archive, f"{position}/codes", cells.all_codes, "<i4")
            archive.writestr(f"{position}/texts.json", json.dumps(cells.texts))


def load_project(path: Path) -> Project:
    try:
        file = path.open("rb")
    except FileNotFoundError:
        raise Refusal(FILE_MISSING(path=str(path))) from None
    except OSError as error:
        raise Refusal(UNREADABLE(path=str(path), reason=error.strerror)) from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            require_memory(2 * sum(member.file_size for member in archive.infolist()))
            version, description = _description(json.loads(archive.read("project.json")))
            project = Project(
                _table(archive, description),
                description.models,
                description.source,
                description.active,
                cases=description.cases,
                report=description.report,
            )
            _check(project)
            project = with_lines_kept(project)
            return with_todays_meanings(project) if version < 3 else project
    except FromLaterVersion:
        raise Refusal(NEWER_PROJECT()) from None
    except (*_DAMAGE, OSError) as error:
        raise Refusal(DAMAGED_PROJECT()) from error


def fingerprint(path: Path) -> str | None:
    """Changes with the content, and not when a backup or a sync only touches the file. None if there is no file."""
    try:
        with zipfile.ZipFile(path) as archive:
            return hashlib.sha256(repr([(m.filename, m.CRC) for m in archive.infolist()]).encode()).hexdigest()
    except (*_DAMAGE, OSError):
        return "unreadable" if os.path.isfile(path) else None  # noqa: PTH113


def _write_array(archive: zipfile.ZipFile, name: str, values: np.ndarray, layout: str) -> None:
    archive.writestr(name, np.ascontiguousarray(values, dtype=layout).view(np.uint8).data)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("the project contradicts itself")


def _description(data: dict[str, Any]) -> tuple[int, Description]:
    _require(data.pop("format") == FORMAT)
    if (version := data.pop("version")) > VERSION:
        raise FromLaterVersion
    return version, from_plain_data(with_families(from_version_1(data) if version == 1 else data))


def _table(archive: zipfile.ZipFile, description: Description) -> Table:
    def array(name: str, layout: str) -> Any:
        values = np.frombuffer(archive.read(name), dtype=layout)
        _require(len(values) == description.rows > 0)
        return values

    check_size(description.rows, len(description.columns))
    columns = []
    for position, stored in enumerate(description.columns):
        checkpoint(position / len(description.columns))
        texts = tuple(json.loads(archive.read(f"{position}/texts.json")))
        codes = array(f"{position}/codes", "<i4") if texts else None
        cells = Cells(array(f"{position}/numbers", "<f8"), codes, texts)
        _require(codes is None or NO_TEXT <= codes.min() <= codes.max() < len(texts))
        _require(all(isinstance(text, str) for text in texts))
        _require(stored.format.decimal in (".", ",") and not np.isinf(cells.numbers).any())
        columns.append(stored.with_cells(cells))
    arrival = array("arrival", "<i8") if "arrival" in archive.namelist() else None
    table = Table(tuple(columns), array("row_numbers", "<i8"), array("left_out", "u1"), arrival)
    _require(len(table.positions) == len(columns) > 0 and table.left_out.max() <= max(LeftOut))
    return table


def _check(project: Project) -> None:
    """What the types alone don't ensure."""
    ids = {model.id for model in project.models}
    _require(project.active in ids and len(ids) == len(project.models))
    _require(all(notice.text for notice in project.source.notices))
    formulas = [column.formula for column in project.table.columns if column.formula]
    _require(all(key in project.table.positions for formula in formulas for key in formula.keys))
    for model in project.models:
        _require(model.spec == model.spec.suited_to(project.table) and all(notice.text for notice in model.passed_over))
        if not {model.spec.family, model.spec.before_search.family} <= FAMILIES.keys():
            raise FromLaterVersion
        compared = model.comparison.runs if model.comparison else ()
        _require({run.id for run in model.runs} >= {EXACT_RUN, model.selected, *compared})
        for settings in (run.settings for run in model.runs):
            if settings.solver not in SOLVERS:
                raise FromLaterVersion
            _require((settings.rate is None or settings.rate > 0) and settings.threshold > 0)
            _require(settings.limit is None or settings.limit in range(1, MOST_ITERATIONS + 1))
            _require(settings.carry is None or 0 <= settings.carry < 1)
            _require(all(map(math.isfinite, settings.start)))
