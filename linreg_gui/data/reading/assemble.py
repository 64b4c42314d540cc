"""From a grid to a typed table, with a notice for every row that is set aside."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from linreg_gui.data.cells import Cells, Flags, Rows
from linreg_gui.data.kinds import Habits, type_columns
from linreg_gui.data.limits import check_size
from linreg_gui.data.names import distinct_names
from linreg_gui.data.reading.headers import combine_header
from linreg_gui.data.reading.layout import find_layout
from linreg_gui.data.reading.source import Grid, Reading, ReadOptions
from linreg_gui.data.summaries import summary_rows
from linreg_gui.data.table import Column, LeftOut, Place, Table
from linreg_gui.data.words import folded
from linreg_gui.notices import Notice, Refusal, notice

_JAPANESE = re.compile("[ぁ-ヿ一-龥]")


def assemble(grid: Grid, options: ReadOptions, locale_decimal: str) -> Reading:
    """Uses the grid up, so that a large file is not held twice."""
    layout = find_layout(grid, options.header_row)
    if not len(layout.body):
        raise Refusal("no_rows" if layout.header or len(layout.below) or len(layout.above) else "empty_file")
    main, names, captions = 0, [""] * len(grid.columns), [""] * len(grid.columns)
    if layout.header:
        main, names, captions = combine_header(
            [[cells.written(row) for cells in grid.columns] for row in layout.header]
        )
    repeated = _repeated_headers(grid, layout.header, layout.body)
    body = layout.body[~repeated]
    if not len(body):
        raise Refusal("no_rows")
    notices = _layout_notices(grid, above=layout.above, below=layout.below, repeated_header=layout.body[repeated])
    if not layout.header and options.header_row is None:
        notices.append(notice("no_header"))
    if len(layout.header) > 1:
        notices.append(notice("header_rows", rows=[row + grid.first_row for row in layout.header]))

    columns = _body_cells(grid, body)
    row_numbers = body + grid.first_row
    left_out = np.where(layout.other_table[~repeated], LeftOut.OTHER_TABLE, LeftOut.NO).astype(np.uint8)
    if grid.field_counts and layout.header and layout.header[main] < len(grid.field_counts):
        fields = grid.field_counts[layout.header[main]]
        too_wide = _wider_than(columns, fields) & (left_out == LeftOut.NO)
        if too_wide.all() and _holds_row_names(columns, fields):
            names, captions = ["", *names[:-1]], ["", *captions[:-1]]
            notices.append(notice("row_names"))
        elif too_wide.mean() > 0.5:
            raise Refusal("mostly_too_wide", rows=row_numbers[too_wide][:7].tolist(), fields=fields)
        else:
            left_out[too_wide] = LeftOut.TOO_WIDE

    kept = [at for at, cells in enumerate(columns) if names[at] or cells.filled.any()]
    check_size(len(body), len(kept))
    names, captions = ([texts[at] for at in kept] for texts in (names, captions))
    columns = [columns[at] for at in kept]
    final_names = distinct_names(names)
    if layout.header:
        notices += _name_notices(names, final_names, bool(grid.field_counts) and not left_out.any())
    counted = left_out == LeftOut.NO
    habits = Habits(options.decimal, options.separator or "", locale_decimal, bool(_JAPANESE.search("".join(names))))
    typed = type_columns(columns, habits, counted)
    merged = {position for position, first, _ in grid.merged_down if body[0] <= first <= body[-1]}
    table_columns = tuple(
        Column(key, name, cells, form, caption, Place(grid.first_column + at, at in merged))
        for key, (name, (cells, form), caption, at) in enumerate(zip(final_names, typed, captions, kept, strict=True))
    )
    left_out[summary_rows(table_columns, counted)] = LeftOut.SUMMARY
    marks = Counter(column.form.decimal for column in table_columns if column.kind == "number")
    understood = replace(
        options,
        header_row=layout.header[main] + grid.first_row if layout.header else 0,
        decimal=marks.most_common(1)[0][0] if marks else options.decimal,
    )
    return Reading(Table(table_columns, row_numbers, left_out), understood, tuple(notices))


def _layout_notices(grid: Grid, **rows_by_place: Rows) -> list[Notice]:
    return [
        notice(f"skipped_{place}", count=len(rows), rows=(rows[:7] + grid.first_row).tolist())
        for place, rows in rows_by_place.items()
        if len(rows)
    ]


def _name_notices(names: list[str], final_names: list[str], may_be_split: bool) -> list[Notice]:
    notices = []
    if not names[-1] and may_be_split and len(names) > 1:
        notices.append(notice("unnamed_last_column", column=final_names[-1], previous=final_names[-2]))
    if renamed := [final for name, final in zip(names, final_names, strict=True) if name and name != final]:
        notices.append(notice("repeated_names", columns=renamed))
    return notices


def _repeated_headers(grid: Grid, header: list[int], body: Rows) -> Flags:
    repeated = np.zeros(len(body), dtype=bool)
    for row in header:
        named = [cells for cells in grid.columns[:100] if cells.written(row)]
        places = body if len(named) >= min(2, len(grid.columns)) else body[:0]
        for cells in named:
            if not len(places):
                break
            if text := cells.text(row):
                wanted = folded(text)
                codes = [
                    code
                    for code, other in enumerate(cells.texts)
                    if len(other) == len(text) and folded(other) == wanted
                ]
                same = cells.text_rows[np.isin(cells.text_codes, codes)]
                places = same[np.isin(same, places, kind="table")]
            else:
                places = places[cells.numbers[places] == cells.numbers[row]]
        repeated[np.searchsorted(body, places)] = True
    return repeated


def _body_cells(grid: Grid, body: Rows) -> list[Cells]:
    sources: dict[int, Rows] = {}
    for position, first, last in grid.merged_down:
        # A label merged over several rows belongs to each; a merged number may be their total.
        if 0 <= position < len(grid.columns) and body[0] <= first < grid.height and grid.columns[position].text(first):
            sources.setdefault(position, np.arange(grid.height))[first : last + 1] = first
    unbroken = slice(int(body[0]), int(body[-1]) + 1) if body[-1] - body[0] + 1 == len(body) else body
    columns = []
    for position in range(len(grid.columns)):
        columns.append(grid.columns.pop(0).take(sources[position][body] if position in sources else unbroken))
    return columns


def _wider_than(columns: list[Cells], fields: int) -> Flags:
    wider = np.zeros(len(columns[0]), dtype=bool)
    for cells in columns[fields:]:
        wider |= cells.filled
    return wider


def _holds_row_names(columns: list[Cells], fields: int) -> bool:
    """R writes no heading over its row names, which are counting numbers or words, all different."""
    labels = [columns[0].written(row) for row in range(min(len(columns[0]), 1000))]
    numbers = [int(label) for label in labels if label.isdecimal()]
    counting = len(numbers) == len(labels) and numbers == sorted(set(numbers)) and numbers[-1] <= 3 * len(numbers)
    words = len(set(labels)) == len(labels) and all(label[:1].isalpha() for label in labels)
    return not _wider_than(columns, fields + 1).any() and (counting or words)
