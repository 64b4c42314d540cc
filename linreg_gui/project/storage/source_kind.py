"""The kind of a source in a project file.

Earlier releases refuse a field that they don't know, and tell the kind by the read options. So it is written only
where those would give another.
"""

from typing import Any

from linreg_gui.data.reading.source import SourceKind

Data = dict[str, Any]


def as_stored(source: Data, kind: SourceKind) -> Data:
    stored = {name: value for name, value in source.items() if name != "kind"}
    return stored if kind == _kind_by_options(stored) else stored | {"kind": kind.value}


def with_kind(stored: Data) -> Data:
    return {"kind": _kind_by_options(stored).value} | stored


def _kind_by_options(stored: Data) -> SourceKind:
    understood = stored.get("understood", {})
    if understood.get("sheet") is not None:
        return SourceKind.WORKBOOK
    return SourceKind.TEXT_FILE if understood.get("encoding") else SourceKind.PASTED
