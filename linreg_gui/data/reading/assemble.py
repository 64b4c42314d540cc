"""From a grid to a typed table, with a notice for every row that is set aside."""

from collections import Counter
from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.base.notices import Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.limits import check_size
from linreg_gui.data.names import distinct_names, neutral_names
from linreg_gui.data.parsing.kinds import Habits
from linreg_gui.data.reading.blocks import comment_rows, page_banners, title_rows, with_unlike_blocks_left_out
from linreg_gui.data.reading.headers import combine_header
from linreg_gui.data.reading.layout import Layout, find_layout
from linreg_gui.data.reading.layouts import laid_out
from linreg_gui.data.reading.notices import EMPTY_FILE, NO_ROWS, Dismiss, ReadAgain, read_as
from linreg_gui.data.reading.outline import Outline, Taken
from linreg_gui.data.reading.ranges import cropped
from linreg_gui.data.reading.source import Grid, Reading, ReadOptions, StepKind
from linreg_gui.data.reading.typed import typed_table
from linreg_gui.data.table import Column, LeftOut, Place, Table
from linreg_gui.data.words import UNDECODED, folded

MOSTLY_TOO_WIDE = NoticeKind(
    "mostly_too_wide",
    Severity.REFUSAL,
    later(
        "Most rows ({rows}) have more fields than the header's {fields}. A comma inside numbers may be splitting "
        "them: choose another separator or header row, or save the file as xlsx."
    ),
    read_as,
)
SKIPPED_ABOVE = NoticeKind(
    "skipped_above",
    Severity.REMARK,
    later_n(
        "Row {rows} of the file was taken as a title, not as data.",
        "{count} rows above the table ({rows}) were taken as titles, not as data.",
    ),
)
SKIPPED_BELOW = NoticeKind(
    "skipped_below",
    Severity.REMARK,
    later_n(
        "Row {rows} of the file was taken as a note, not as data.",
        "{count} rows below the table ({rows}) were taken as notes, not as data.",
    ),
)
SKIPPED_REPEATED_HEADER = NoticeKind(
    "skipped_repeated_header",
    Severity.REMARK,
    later_n(
        "Row {rows} of the file repeats the header and was skipped.",
        "{count} rows of the file ({rows}) repeat the header and were skipped.",
    ),
)
NO_HEADER = NoticeKind(
    "no_header", Severity.REMARK, later("The file has no header row, so the columns are numbered."), read_as
)
HEADER_ROWS = NoticeKind(
    "header_rows", Severity.REMARK, later("Rows {rows} of the file were read together as the header.")
)
ROW_NAMES = NoticeKind(
    "row_names",
    Severity.WARNING,
    later("The header is one field short, so the first column was taken as row names."),
    read_as,
)
UNNAMED_LAST_COLUMN = NoticeKind(
    "unnamed_last_column",
    Severity.WARNING,
    later(
        "The last column ({column}) has no name in the header. If a decimal comma has split “{previous}” into two "
        "fields, both columns are wrong: save the file again as xlsx."
    ),
    read_as,
)
HEADER_TOO_WIDE = NoticeKind(
    "header_too_wide",
    Severity.WARNING,
    later(
        "The header has {names} names, but the rows have values for only {fields}. If a separator inside a name has "
        "split it, the names after it stand over the wrong columns: rename them."
    ),
)
REPEATED_NAMES = NoticeKind("repeated_names", Severity.REMARK, later("Repeated column names were numbered: {columns}."))

HIDDEN_ROWS = NoticeKind(
    "hidden_rows",
    Severity.QUESTION,
    later_n(
        "Row {rows} is hidden or filtered out in the sheet, but is fitted like the others.",
        "{count} rows ({rows}) are hidden or filtered out in the sheet, but are fitted like the others.",
    ),
    lambda _: [ReadAgain(later("Leave them out")), Dismiss("hidden_rows")],
)
STRUCK_ROWS = NoticeKind(
    "struck_rows",
    Severity.QUESTION,
    later_n(
        "Row {rows} is struck through in the sheet, but is fitted like the others.",
        "{count} rows ({rows}) are struck through in the sheet, but are fitted like the others.",
    ),
    lambda _: [ReadAgain(later("Leave them out")), Dismiss("struck_rows")],
)
UNDECODED_BYTES = NoticeKind(
    "undecoded_bytes",
    Severity.WARNING,
    later(
        "Some bytes in {columns} can't be read as {encoding}, and their cells are marked. Another encoding may read "
        "them."
    ),
    read_as,
)
_LEFT_OUT_REASONS = {
    LeftOut.SUMMARY: later("A total or an average."),
    LeftOut.TOO_WIDE: later("It has more fields than the header."),
    LeftOut.OTHER_TABLE: later("Part of another table."),
    LeftOut.DUPLICATE: later("A duplicate of an earlier row."),
    LeftOut.HEADING: later("A title."),
    LeftOut.COMMENT: later("A comment."),
    LeftOut.HIDDEN: later("Hidden or struck through in the sheet."),
}


def assemble(grid: Grid, options: ReadOptions, locale_decimal: str) -> Reading:
    """Uses the grid up, so that a large file is not held twice."""
    outline, units = Outline.of(grid.columns, grid.first_row, grid.first_column), grid.units
    grid = cropped(grid, options.cells) if options.cells else grid
    layout = find_layout(grid, options.header_row)
    if not len(layout.body):
        raise Refusal(NO_ROWS() if layout.header or len(layout.below) or len(layout.above) else EMPTY_FILE())
    main, names, captions = 0, [""] * len(grid.columns), [""] * len(grid.columns)
    if layout.header:
        main, names, captions = combine_header(
            [[cells.written(row) for cells in grid.columns] for row in layout.header]
        )
    repeated = _repeated_headers(grid, layout.header, layout.body)
    repeated |= page_banners(grid, layout, repeated)
    body = layout.body[~repeated]
    if not len(body):
        raise Refusal(NO_ROWS())
    notices = _layout_notices(
        grid, {SKIPPED_ABOVE: layout.above, SKIPPED_BELOW: layout.below, SKIPPED_REPEATED_HEADER: layout.body[repeated]}
    )
    if not layout.header and options.header_row is None:
        notices.append(NO_HEADER())
    if len(layout.header) > 1:
        notices.append(HEADER_ROWS(rows=[row + grid.first_row for row in layout.header]))

    title = "".join(cells.written(int(layout.above[-1])) for cells in grid.columns[:3]) if len(layout.above) else ""
    columns = _body_cells(grid, body)
    row_numbers = body + grid.first_row
    left_out = np.where(layout.other_table[~repeated], LeftOut.OTHER_TABLE, LeftOut.NO).astype(np.uint8)
    left_out[title_rows(columns, np.searchsorted(body, layout.body[repeated]))] = LeftOut.HEADING
    if grid.field_counts:
        left_out[comment_rows(columns[0])] = LeftOut.COMMENT
    for kind, marked in ((HIDDEN_ROWS, grid.hidden_rows), (STRUCK_ROWS, grid.struck_rows)):
        if (
            len(marked)
            and len(rows := np.flatnonzero(np.isin(row_numbers, marked)))
            and kind.code not in options.declined
        ):
            left_out[rows] = LeftOut.HIDDEN if options.leave_out_hidden else left_out[rows]
            notices += [kind(count=len(rows), rows=row_numbers[rows][:7].tolist())] * (not options.leave_out_hidden)
    if grid.field_counts and layout.header and layout.header[main] < len(grid.field_counts):
        fields = grid.field_counts[layout.header[main]]
        too_wide = _wider_than(columns, fields) & (left_out == LeftOut.NO)
        if too_wide.all() and _holds_row_names(columns, fields):
            names, captions = ["", *names[:-1]], ["", *captions[:-1]]
            notices.append(ROW_NAMES())
        elif too_wide.mean() > 0.5:
            raise Refusal(MOSTLY_TOO_WIDE(rows=row_numbers[too_wide][:7].tolist(), fields=fields))
        else:
            left_out[too_wide] = LeftOut.TOO_WIDE
        longest = max((grid.field_counts[row] for row in body[body < len(grid.field_counts)].tolist()), default=fields)
        if any(names[longest:fields]) and not _wider_than(columns, longest).any():
            notices.append(HEADER_TOO_WIDE(names=sum(map(bool, names)), fields=longest))

    kept = [at for at, cells in enumerate(columns) if names[at] or cells.filled.any()]
    check_size(len(body), len(kept))
    names, captions = ([texts[at] for at in kept] for texts in (names, captions))
    columns = [columns[at] for at in kept]
    final_names = distinct_names(names)
    if layout.header:
        notices += _name_notices(names, final_names, bool(grid.field_counts) and not left_out.any())
    neutral = neutral_names(names)
    merged = {position for position, first, _ in grid.merged_down if body[0] <= first <= body[-1]}
    draft = tuple(
        Column(key, name, cells, ColumnFormat(), caption, Place(grid.first_column + at, at in merged), neutral[key])
        for key, (name, cells, caption, at) in enumerate(zip(final_names, columns, captions, kept, strict=True))
    )
    if spoilt := [one.name for one in draft if options.encoding and UNDECODED in one.name + "".join(one.cells.texts)]:
        notices.append(UNDECODED_BYTES(columns=spoilt, encoding=options.encoding))
    known = {key: grid.known[at] for key, at in enumerate(kept) if at in grid.known}
    habits = Habits(options.decimal, options.separator or "", locale_decimal)
    plain = with_unlike_blocks_left_out(
        typed_table(Table(draft, row_numbers, left_out), habits, known, options.declined)
    )
    table, layout_notices, steps = laid_out(plain, title, options)
    table = table.with_columns(
        *(
            replace(one, format=replace(one.format, styled_unit=unit))
            for one in table.columns
            if one.place and one.kind == Kind.NUMBER and (unit := units.get(one.place.column))
        )
    )
    marks = Counter(column.format.decimal for column in table.columns if column.kind == Kind.NUMBER)
    understood = replace(
        options,
        header_row=layout.header[main] + grid.first_row if layout.header else 0,
        decimal=marks.most_common(1)[0][0] if marks else options.decimal,
        steps=steps,
    )
    outline = _explained(outline, layout, grid.first_row, table if any(one.place for one in table.columns) else plain)
    if any(step.kind in (StepKind.STACK, StepKind.SET_ASIDE) for step in steps):
        notices = [notice for notice in notices if notice.kind not in (REPEATED_NAMES, UNNAMED_LAST_COLUMN)]
    return Reading(table, understood, (*notices, *layout_notices), outline=outline)


def _explained(outline: Outline, layout: Layout, first_row: int, table: Table) -> Outline:
    for rows, taken, reason in (
        (layout.above, Taken.SKIPPED, later("A title.")),
        (layout.below, Taken.SKIPPED, later("A note.")),
        (layout.body, Taken.SKIPPED, later("A heading, or the header again.")),
        (np.array(layout.header, dtype=np.intp), Taken.HEADER, later("The header.")),
    ):
        outline = outline.with_rows(rows + first_row, taken, reason)
    outline = outline.with_rows(table.row_numbers, Taken.DATA, later("Data."))
    for left_out, reason in _LEFT_OUT_REASONS.items():
        outline = outline.with_rows(table.row_numbers[table.left_out == left_out], Taken.SKIPPED, reason)
    return replace(outline, read_columns={column.place.column for column in table.columns if column.place})


def _layout_notices(grid: Grid, skipped: dict[NoticeKind, Rows]) -> list[Notice]:
    return [
        kind(count=len(rows), rows=(rows[:7] + grid.first_row).tolist()) for kind, rows in skipped.items() if len(rows)
    ]


def _name_notices(names: list[str], final_names: list[str], may_be_split: bool) -> list[Notice]:
    notices = []
    if not names[-1] and may_be_split and len(names) > 1:
        notices.append(UNNAMED_LAST_COLUMN(column=final_names[-1], previous=final_names[-2]))
    if renamed := [final for name, final in zip(names, final_names, strict=True) if name and name != final]:
        notices.append(REPEATED_NAMES(columns=renamed))
    return notices


def _repeated_headers(grid: Grid, header: list[int], body: Rows) -> Mask:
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


def _wider_than(columns: list[Cells], fields: int) -> Mask:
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
