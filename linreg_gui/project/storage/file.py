"""A zip of JSON and raw little-endian arrays."""

import hashlib
import json
import math
import os
import zipfile
import zlib
from pathlib import Path
from typing import Any

from linreg_gui.base.atomic import atomic_write
from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.reading.notices import FILE_MISSING, UNREADABLE
from linreg_gui.data.table import Table
from linreg_gui.model.families import FAMILIES
from linreg_gui.model.run import MOST_ITERATIONS
from linreg_gui.model.solvers import SOLVERS
from linreg_gui.project import asked_cases
from linreg_gui.project.combining.lookup import linked_columns
from linreg_gui.project.combining.steps import Lookup
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.model import EXACT_RUN
from linreg_gui.project.other_rows import OtherRows
from linreg_gui.project.project import Project
from linreg_gui.project.storage.description import (
    Description,
    FromLaterVersion,
    StoredColumn,
    StoredOtherRows,
    StoredTable,
    as_plain_data,
    from_plain_data,
)
from linreg_gui.project.storage.meanings import changed_meanings, with_todays_meanings
from linreg_gui.project.storage.migration import from_version_1, with_families, with_lines_kept, with_log_flags
from linreg_gui.project.storage.steps import check_steps, read_step, stored_step, table_to_store
from linreg_gui.project.storage.tables import check_names, folder_of, read_table, require, table_at, write_cells
from linreg_gui.project.storage.version_2 import is_known_to_version_2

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
    table, other = project.table, _other_rows_to_store(project)
    further = [(other.name, other.table)] if other else []
    steps = tuple(stored_step(step, place) for place, step in enumerate(project.steps, len(further)))
    further += [(step.source.name if step.source else "", table_to_store(step, project)) for step in project.steps]
    stored = Description(
        len(table),
        tuple(map(StoredColumn.of, table.columns)),
        project.models,
        project.source,
        project.active,
        project.cases,
        project.report,
        tables=tuple(StoredTable.of(*named) for named in further),
        other_rows=StoredOtherRows(0, other.naming_keys, other.matches, other.notices) if other else None,
        steps=steps,
    )
    data = with_log_flags(as_plain_data(stored))
    # The oldest version in which it means the same, so that earlier releases open what they can.
    version = 2 if is_known_to_version_2(data) and not changed_meanings(project) else VERSION
    description = {"format": FORMAT, "version": version, **data}
    cell_count = len(table) * len(table.columns) + sum(part.rows * len(part.columns) for part in stored.tables)
    method = zipfile.ZIP_DEFLATED if cell_count < _MOST_COMPRESSED_CELLS else zipfile.ZIP_STORED
    with atomic_write(path) as file, zipfile.ZipFile(file, "w", method) as archive:
        archive.writestr("project.json", json.dumps(description, indent=1))
        write_cells(archive, table)
        for place, (_, further_table) in enumerate(further):
            write_cells(archive, further_table, folder_of(place))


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
            check_names(archive)
            tables = [
                read_table(archive, table.rows, table.columns, folder_of(place))
                for place, table in enumerate(description.tables)
            ]
            project = Project(
                read_table(archive, description.rows, description.columns),
                description.models,
                description.source,
                description.active,
                cases=description.cases,
                report=description.report,
                other_rows=_other_rows(description, tables),
                steps=tuple(read_step(stored, tables) for stored in description.steps),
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


def _description(data: dict[str, Any]) -> tuple[int, Description]:
    require(data.pop("format") == FORMAT)
    if (version := data.pop("version")) > VERSION:
        raise FromLaterVersion
    require(version in range(1, VERSION + 1))
    return version, from_plain_data(with_families(from_version_1(data) if version == 1 else data))


def _other_rows_to_store(project: Project) -> OtherRows | None:
    if project.other_rows is None:
        return None
    table = project.table
    sources = {source for model in project.models for key in model.spec.features for source in source_keys(table, key)}
    for step in project.steps:
        if isinstance(step.action, Lookup) and any(column.key in sources for column in linked_columns(table, step.id)):
            sources |= {pair.ours for pair in step.action.keys}
    return project.other_rows.trimmed(table, {key for key in sources if not table.column(key).is_derived})


def _other_rows(description: Description, tables: list[Table]) -> OtherRows | None:
    if (stored := description.other_rows) is None:
        return None
    table = table_at(tables, stored.table)
    require(set(stored.naming_keys) <= table.positions.keys())
    require(all(math.isfinite(match.factor) for match in stored.matches.units))
    require(all(notice.text for notice in stored.notices))
    name = description.tables[stored.table].name
    return OtherRows(name, table, stored.naming_keys, stored.matches, notices=stored.notices)


def _check(project: Project) -> None:
    """What the types alone don't ensure."""
    ids = {model.id for model in project.models}
    require(project.active in ids and len(ids) == len(project.models))
    require(all(notice.text for source in project.sources for notice in source.notices))
    check_steps(project.table, project.steps)
    # Every edit reads the cases in the report's questions.
    asked_cases.with_each_case(project.report, lambda case: case)
    for model in project.models:
        require(model.spec == model.spec.suited_to(project.table) and all(notice.text for notice in model.passed_over))
        if not {model.spec.family, model.spec.before_search.family} <= FAMILIES.keys():
            raise FromLaterVersion
        compared = model.comparison.runs if model.comparison else ()
        require({run.id for run in model.runs} >= {EXACT_RUN, model.selected, *compared})
        for settings in (run.settings for run in model.runs):
            if settings.solver not in SOLVERS:
                raise FromLaterVersion
            require((settings.rate is None or settings.rate > 0) and settings.threshold > 0)
            require(settings.limit is None or settings.limit in range(1, MOST_ITERATIONS + 1))
            require(settings.carry is None or 0 <= settings.carry < 1)
            require(all(map(math.isfinite, settings.start)))
