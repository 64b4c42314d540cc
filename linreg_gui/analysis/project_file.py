"""The .linreg file: a zip of JSON and raw little-endian arrays. `docs/project-format.md` describes it."""

import hashlib
import json
import os
import zipfile
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from linreg_gui.analysis.choices import HIGHEST_DEGREE, Choices, Feature, SetAside
from linreg_gui.analysis.messages import message
from linreg_gui.analysis.project import EXACT_RUN, Comparison, KeptRun, Project, Source
from linreg_gui.atomic import atomic_write
from linreg_gui.data.cells import NO_TEXT, Cells
from linreg_gui.data.dates import ORDERS
from linreg_gui.data.limits import check_size
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.data.table import KINDS, Column, Form, LeftOut, Place, Table
from linreg_gui.memory import require_memory
from linreg_gui.model.run import MOST_ITERATIONS, STOP_RULES, Settings
from linreg_gui.model.scaling import SCALINGS
from linreg_gui.model.solvers import SOLVERS
from linreg_gui.notices import Notice, Refusal
from linreg_gui.progress import checkpoint

FORMAT, VERSION = "linreg-project", 1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, AttributeError, RuntimeError)


def save_project(project: Project, path: Path) -> None:
    table = project.table
    description = {
        "format": FORMAT,
        "version": VERSION,
        "rows": len(table),
        "columns": [
            {"key": column.key, "name": column.name, "caption": column.caption, "form": asdict(column.form)}
            | {"place": column.place and asdict(column.place)}
            for column in table.columns
        ],
        "choices": asdict(project.choices),
        "source": asdict(project.source),
        "runs": [asdict(run) for run in project.runs],
        "selected": project.selected,
        "comparison": project.comparison and asdict(project.comparison),
        "passed_over": [asdict(notice) for notice in project.passed_over],
    }
    # Measurements hardly compress, and trying would make saving a large table ten times slower.
    method = zipfile.ZIP_DEFLATED if len(table) * len(table.columns) < 500_000 else zipfile.ZIP_STORED
    with atomic_write(path) as file, zipfile.ZipFile(file, "w", method) as archive:
        archive.writestr("project.json", json.dumps(description, indent=1))
        _write_array(archive, "row_numbers", table.row_numbers, "<i8")
        _write_array(archive, "left_out", table.left_out, "u1")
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
        raise Refusal("file_missing", path=str(path)) from None
    except OSError as error:
        raise Refusal("unreadable", path=str(path), reason=error.strerror) from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            require_memory(2 * sum(member.file_size for member in archive.infolist()))
            description = json.loads(archive.read("project.json"))
            _require(description["format"] == FORMAT)
            if description["version"] > VERSION:
                raise Refusal("newer_project")
            return _project(description, _table(archive, description))
    except (*_DAMAGE, OSError) as error:
        raise Refusal("damaged_project") from error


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


def _table(archive: zipfile.ZipFile, description: dict[str, Any]) -> Table:
    def array(name: str, layout: str) -> Any:
        values = np.frombuffer(archive.read(name), dtype=layout)
        _require(len(values) == description["rows"] > 0)
        return values

    check_size(description["rows"], len(description["columns"]))
    columns = []
    for position, entry in enumerate(description["columns"]):
        checkpoint(position / len(description["columns"]))
        texts = tuple(json.loads(archive.read(f"{position}/texts.json")))
        codes = array(f"{position}/codes", "<i4") if texts else None
        cells, form = Cells(array(f"{position}/numbers", "<f8"), codes, texts), Form(**entry["form"])
        _require(codes is None or NO_TEXT <= codes.min() <= codes.max() < len(texts))
        _require(
            all(isinstance(text, str) for text in (*texts, entry["name"], entry["caption"], form.unit, form.doubt))
        )
        _require(form.kind in KINDS and form.decimal in (".", ",") and not np.isinf(cells.numbers).any())
        _require({form.order, form.other_order} <= set(ORDERS))
        place = Place(**entry["place"]) if entry.get("place") else None
        columns.append(Column(int(entry["key"]), entry["name"], cells, form, entry["caption"], place))
    table = Table(tuple(columns), array("row_numbers", "<i8"), array("left_out", "u1"))
    _require(len(table.positions) == len(columns) > 0 and table.left_out.max() <= max(LeftOut))
    return table


def _project(description: dict[str, Any], table: Table) -> Project:
    chosen, source, compared = description["choices"], description["source"], description["comparison"]
    features = tuple(Feature(**feature) for feature in chosen["features"])
    products = tuple((first, second) for first, second in chosen["products"])
    if aside := chosen.get("set_aside"):
        pairs = tuple((place, (first, second)) for place, (first, second) in aside["products"])
        aside = SetAside(Feature(**aside["feature"]), aside["place"], pairs)
    choices = Choices(chosen["target"], features, products, bool(chosen["intercept"]), bool(chosen["automatic"]), aside)
    _require(choices == choices.suited_to(table) and all(f.degree in range(HIGHEST_DEGREE + 1) for f in features))
    runs = tuple(
        KeptRun(run["id"], _settings(run["settings"]), run["name"], run["visible"]) for run in description["runs"]
    )
    comparison = compared and Comparison(compared["kind"], tuple(compared["runs"]))
    _require({run.id for run in runs} >= {EXACT_RUN, description["selected"], *(comparison.runs if comparison else ())})
    origin = Source(str(source["name"]), ReadOptions(**source["understood"]), _notices(source["notices"]))
    return Project(
        table, choices, origin, runs, description["selected"], comparison, _notices(description["passed_over"])
    )


def _settings(entry: dict[str, Any]) -> Settings:
    settings = Settings(**entry)
    _require(settings.solver in SOLVERS and settings.scaling in SCALINGS and settings.stop in STOP_RULES)
    _require(settings.rate is None or settings.rate > 0)
    _require(settings.limit is None or settings.limit in range(1, MOST_ITERATIONS + 1))
    return settings


def _notices(entries: list[dict[str, Any]]) -> tuple[Notice, ...]:
    notices = tuple(Notice(**entry) for entry in entries)
    _require(all(map(message, notices)))
    return notices
