"""Tables in the archive. The project's own is at the top, and each further one in a folder of its own."""

import json
import zipfile
from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import NO_TEXT, Cells
from linreg_gui.data.limits import check_size
from linreg_gui.data.table import LeftOut, RowOrigins, Table
from linreg_gui.project.storage.description import StoredColumn

_COLUMN_MEMBERS = "/numbers", "/codes", "/texts.json"


def folder_of(place: int) -> str:
    """For the table at this place in the description's `tables`."""
    return f"tables/{place}/"


def require(condition: object) -> None:
    if not condition:
        raise ValueError("the project contradicts itself")


def table_at(tables: Sequence[Table], place: int) -> Table:
    require(place in range(len(tables)))
    return tables[place]


def check_names(archive: zipfile.ZipFile) -> None:
    """No checksum covers a member's name, and one that may be absent would pass for absent under a damaged name.

    Opening a member compares its name with the second copy that the archive has.
    """
    for member in archive.infolist():
        if not member.filename.endswith(_COLUMN_MEMBERS):
            archive.open(member).close()


def write_cells(archive: zipfile.ZipFile, table: Table, folder: str = "") -> None:
    def write(name: str, values: np.ndarray, layout: str) -> None:
        archive.writestr(folder + name, np.ascontiguousarray(values, dtype=layout).view(np.uint8).data)

    write("row_numbers", table.row_numbers, "<i8")
    write("left_out", table.left_out, "u1")
    if table.arrival is not None:
        write("arrival", table.arrival, "<i8")
    if table.origins:
        write("row_sources", table.origins.sources, "<i4")
        write("source_rows", table.origins.numbers, "<i8")
        archive.writestr(folder + "source_names.json", json.dumps(dict(table.origins.names)))
    for position, column in enumerate(table.columns):
        checkpoint(position / len(table.columns))
        cells = column.cells.without_unused_texts()
        write(f"{position}/numbers", cells.numbers, "<f8")
        if cells.codes is not None:
            write(f"{position}/codes", cells.all_codes, "<i4")
        archive.writestr(f"{folder}{position}/texts.json", json.dumps(cells.texts))


def read_table(archive: zipfile.ZipFile, rows: int, described: Sequence[StoredColumn], folder: str = "") -> Table:
    def array(name: str, layout: str) -> Any:
        values = np.frombuffer(archive.read(folder + name), dtype=layout)
        require(len(values) == rows > 0)
        return values

    check_size(rows, len(described))
    columns = []
    for position, stored in enumerate(described):
        checkpoint(position / len(described))
        texts = tuple(json.loads(archive.read(f"{folder}{position}/texts.json")))
        codes = array(f"{position}/codes", "<i4") if texts else None
        cells = Cells(array(f"{position}/numbers", "<f8"), codes, texts)
        require(codes is None or NO_TEXT <= codes.min() <= codes.max() < len(texts))
        require(all(isinstance(text, str) for text in texts))
        require(stored.format.decimal in (".", ",") and not np.isinf(cells.numbers).any())
        columns.append(stored.with_cells(cells))
    arrival = array("arrival", "<i8") if folder + "arrival" in archive.namelist() else None
    origins = None
    if folder + "row_sources" in archive.namelist():
        names = {int(key): str(name) for key, name in json.loads(archive.read(folder + "source_names.json")).items()}
        origins = RowOrigins(array("row_sources", "<i4"), array("source_rows", "<i8"), names)
    table = Table(tuple(columns), array("row_numbers", "<i8"), array("left_out", "u1"), arrival, origins)
    require(len(table.positions) == len(columns) > 0 and table.left_out.max() <= max(LeftOut))
    require(all(key in table.positions for column in columns if column.formula for key in column.formula.keys))
    return table
