"""From a grid to a typed table, with a notice for every row that is set aside."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from linreg_gui.base.notices import Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.doubts import LEFT_OUT_KINDS
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.limits import check_size
from linreg_gui.data.names import distinct_names, neutral_names
from linreg_gui.data.parsing.habits import Habits
from linreg_gui.data.reading.blocks import with_unlike_blocks_left_out
from linreg_gui.data.reading.body import Body, leave_out_marked_rows, take_body
from linreg_gui.data.reading.excel_output import without_excel_output
from linreg_gui.data.reading.field_counts import match_fields
from linreg_gui.data.reading.headers import Header, read_header
from linreg_gui.data.reading.layout import find_layout
from linreg_gui.data.reading.layouts import laid_out
from linreg_gui.data.reading.notices import EMPTY_FILE, NO_ROWS, read_as
from linreg_gui.data.reading.outline import Outline
from linreg_gui.data.reading.ranges import cropped
from linreg_gui.data.reading.reasons import layout_notices, with_reasons
from linreg_gui.data.reading.rows_apart import several_tables_notices, without_rows_apart
from linreg_gui.data.reading.source import Grid, Reading, ReadOptions, StepKind
from linreg_gui.data.reading.typed import typed_table
from linreg_gui.data.table import Column, LeftOut, Place, Table
from linreg_gui.data.units import unit_stated
from linreg_gui.data.words import UNDECODED

UNNAMED_LAST_COLUMN = NoticeKind(
    "unnamed_last_column",
    Severity.WARNING,
    later(
        "The last column ({column}) has no name in the header. If a decimal comma has split “{previous}” into two "
        "fields, both columns are wrong: save the file again as xlsx."
    ),
    read_as,
)
REPEATED_NAMES = NoticeKind("repeated_names", Severity.REMARK, later("Repeated column names were numbered: {columns}."))
UNDECODED_BYTES = NoticeKind(
    "undecoded_bytes",
    Severity.WARNING,
    later(
        "Some bytes in {columns} can't be read as {encoding}, and their cells are marked. Another encoding may read "
        "them."
    ),
    read_as,
)

_TITLE_COLUMNS = 3
_UNIT_TITLE_ROWS, _UNIT_TITLE_COLUMNS = 5, 200


def assemble(grid: Grid, options: ReadOptions, locale_decimal: str) -> Reading:
    """Uses the grid up, so that a large file is not held twice."""
    outline, units = Outline.of(grid.columns, grid.first_row, grid.first_column), grid.units
    if options.cells:
        grid = cropped(grid, options.cells)
    grid, output_notices = without_excel_output(grid, options)
    layout = find_layout(grid, options.header_row, options.declined)
    if not len(layout.body):
        has_text = layout.header or len(layout.below) or len(layout.above)
        raise Refusal(NO_ROWS() if has_text else EMPTY_FILE())
    header = read_header(grid, layout.header)
    title = _row_text(grid, int(layout.above[-1])) if len(layout.above) else ""
    title_unit = _title_unit(grid, layout.above[-_UNIT_TITLE_ROWS:].tolist())

    body = take_body(grid, layout, options.declined)
    title = body.corner_title or title
    notices = layout_notices(layout, body.repeated_headers, grid.first_row, options.header_row is not None)
    notices += output_notices
    notices += leave_out_marked_rows(body, grid, options)
    header, field_notices = match_fields(header, body, grid, options.declined)
    notices += field_notices

    draft, known_formats = _draft(header, body, grid)
    draft = _brought_back(draft, options)
    if layout.header:
        notices += _name_notices(draft, header, grid)
    notices += _undecoded_notices(draft, options.encoding)
    habits = Habits(options.decimal, options.separator or "", locale_decimal)
    as_written = with_unlike_blocks_left_out(typed_table(draft, habits, known_formats, options.declined))
    block_starts, headers = layout.after_blank_rows + grid.first_row, body.repeated_headers + grid.first_row
    as_written, apart_notices = without_rows_apart(as_written, block_starts, headers, options.declined)
    notices += apart_notices + several_tables_notices(as_written, block_starts, options.declined)
    as_written = _brought_back(as_written, options)

    table, reshaping_notices, steps = laid_out(as_written, title, options)
    table = _with_styled_units(_brought_back(table, options), units)
    had_blocks_beside = any(step.kind in (StepKind.STACK, StepKind.SET_ASIDE) for step in steps)
    if had_blocks_beside or len(as_written.columns) < len(draft.columns):
        # The odd names were those of the figures beside the table, or under it.
        notices = [notice for notice in notices if notice.kind not in (REPEATED_NAMES, UNNAMED_LAST_COLUMN)]

    header_row = 0 if header.row is None else header.row + grid.first_row
    understood = replace(options, header_row=header_row, decimal=_usual_decimal(table, options), steps=steps)
    is_in_place = any(column.place for column in table.columns)
    outline = with_reasons(outline, layout, grid.first_row, table if is_in_place else as_written)
    return Reading(table, understood, (*notices, *reshaping_notices), outline=outline, title_unit=title_unit)


def _brought_back(table: Table, options: ReadOptions) -> Table:
    """With the rows whose reason for being left out the user has turned down."""
    if not (reasons := [reason for reason, kind in LEFT_OUT_KINDS.items() if kind.code in options.declined]):
        return table
    left_out = table.left_out.copy()
    left_out[np.isin(left_out, reasons)] = LeftOut.NO
    return replace(table, left_out=left_out)


def _row_text(grid: Grid, row: int) -> str:
    return "".join(cells.written(row) for cells in grid.columns[:_TITLE_COLUMNS])


def _title_unit(grid: Grid, rows: list[int]) -> str:
    """The one nearest to the header. It often stands at the far right."""
    titles = (cells.text(row) for row in reversed(rows) for cells in grid.columns[:_UNIT_TITLE_COLUMNS])
    return unit_stated(*titles).name


def _draft(header: Header, body: Body, grid: Grid) -> tuple[Table, dict[int, ColumnFormat]]:
    """The columns that have a name or a value, not yet typed; and by key, the formats that are known already."""
    positions = [at for at, cells in enumerate(body.columns) if header.names[at] or cells.filled.any()]
    check_size(len(body.rows), len(positions))
    written_names = [header.names[at] for at in positions]
    names, neutral = distinct_names(written_names), neutral_names(written_names)
    merged = {position for position, first, _ in grid.merged_down if body.rows[0] <= first <= body.rows[-1]}
    columns = []
    for key, at in enumerate(positions):
        place = Place(grid.first_column + at, at in merged)
        caption = header.captions[at]
        columns.append(Column(key, names[key], body.columns[at], ColumnFormat(), caption, place, neutral[key]))
    known_formats = {key: grid.known[at] for key, at in enumerate(positions) if at in grid.known}
    # The empty columns need not be held while the others are typed.
    body.columns.clear()
    return Table(tuple(columns), body.row_numbers, body.left_out), known_formats


def _name_notices(draft: Table, header: Header, grid: Grid) -> list[Notice]:
    names = [column.name for column in draft.columns]
    written = [header.names[column.place.column - grid.first_column] for column in draft.columns if column.place]
    notices = []
    may_be_split = grid.field_counts and not draft.left_out.any()
    if may_be_split and len(names) > 1 and not written[-1]:
        notices.append(UNNAMED_LAST_COLUMN(column=names[-1], previous=names[-2]))
    if renamed := [name for name, heading in zip(names, written, strict=True) if heading and heading != name]:
        notices.append(REPEATED_NAMES(columns=renamed))
    return notices


def _undecoded_notices(draft: Table, encoding: str | None) -> list[Notice]:
    if not encoding:
        return []
    spoilt = [column.name for column in draft.columns if UNDECODED in column.name + "".join(column.cells.texts)]
    return [UNDECODED_BYTES(columns=spoilt, encoding=encoding)] if spoilt else []


def _with_styled_units(table: Table, units: Mapping[int, str]) -> Table:
    styled = []
    for column in table.columns:
        if column.place and column.kind == Kind.NUMBER and (unit := units.get(column.place.column)):
            styled.append(replace(column, format=replace(column.format, styled_unit=unit)))
    return table.with_columns(*styled)


def _usual_decimal(table: Table, options: ReadOptions) -> str | None:
    marks = Counter(column.format.decimal for column in table.columns if column.kind == Kind.NUMBER)
    return marks.most_common(1)[0][0] if marks else options.decimal
