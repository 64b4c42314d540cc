"""What the steps have to say."""

from collections.abc import Sequence

from linreg_gui.base.notices import Facts, Fix, Notice, NoticeKind, RunCommand, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.project.combining.steps import TableStep


def _show_steps(_: Facts) -> list[Fix]:
    return [RunCommand("sources", later("Sources and steps"))]


IN_SOURCE = NoticeKind("in_source", Severity.WARNING, later("In {source}: {text}"), _show_steps)
KEYS_REPEAT = NoticeKind(
    "keys_repeat",
    Severity.REFUSAL,
    later("{source} has several rows for {keys}. Choose how to combine them: as a sum, mean, count, min or max."),
    _show_steps,
)
KEYS_UNMATCHED = NoticeKind(
    "keys_unmatched",
    Severity.WARNING,
    later_n(
        "{count} row has no match in {source}, so it is blank in {columns}: {keys}.",
        "{count} rows have no match in {source}, so they are blank in {columns}: {keys}.",
    ),
    _show_steps,
)
MATCHED_BY_PERIOD = NoticeKind(
    "matched_by_period",
    Severity.REMARK,
    later("The dates of {source} are matched by period, such as {first} to {last}."),
    _show_steps,
)
YEAR_UNCLEAR = NoticeKind(
    "year_unclear",
    Severity.REFUSAL,
    later(
        "{ours} and {theirs} of {source} don't tell whether the years are calendar or fiscal ones. Choose when a year "
        "begins: in “Add columns”, or with --year-begins or --year-ends."
    ),
    _show_steps,
)
YEAR_RUNS = NoticeKind(
    "year_runs",
    Severity.REMARK,
    later("To match {source}, the year {year} is taken to run from {first} to {last}."),
    _show_steps,
)
PERIODS_LONGER = NoticeKind(
    "periods_longer",
    Severity.WARNING,
    later(
        "The dates in {column} seem to stand for periods such as {longer}, but {source} is still matched by shorter "
        "ones, such as {shorter}. Check “Match dates” in that step."
    ),
    _show_steps,
)
WEEKS_NOT_SPLIT = NoticeKind(
    "weeks_not_split",
    Severity.WARNING,
    later(
        "A week counts wholly in the period of its date, so in {columns} some periods have a week more than others. "
        "A mean doesn't grow with the number of weeks."
    ),
    _show_steps,
)
PARTLY_COVERED = NoticeKind(
    "partly_covered",
    Severity.WARNING,
    later("The rows cover only a part of {periods}, so the figures in {columns} are of that part."),
    _show_steps,
)
PARTS_NOT_SUMMED = NoticeKind(
    "parts_not_summed",
    Severity.WARNING,
    later("The rows cover only a part of {periods}, so there is no sum or count for that in {columns}."),
    _show_steps,
)
BLANKS_NOT_SUMMED = NoticeKind(
    "blanks_not_summed",
    Severity.WARNING,
    later("Some of the cells that were summed in {columns} are blank or unreadable, so those sums may be too low."),
)
VALUES_DIFFER = NoticeKind(
    "values_differ",
    Severity.WARNING,
    later("Texts and dates can't be summed or averaged, so {columns} is blank where the combined rows differ."),
)
ROWS_WITHOUT_KEY = NoticeKind(
    "rows_without_key",
    Severity.WARNING,
    later_n(
        "{count} row has no value in {columns}, and is not in the summary.",
        "{count} rows have no value in {columns}, and are not in the summary.",
    ),
)
NOTHING_TO_SUMMARISE = NoticeKind(
    "nothing_to_summarise", Severity.REFUSAL, later("No row has a value in {columns}. Summarise by another column.")
)
STEP_NEEDS_COLUMN = NoticeKind(
    "step_needs_column",
    Severity.REFUSAL,
    later("A lookup or a summary needs the column “{column}”, which would be gone. Change or remove that step first."),
    _show_steps,
)
LOOKUP_LACKS_COLUMN = NoticeKind(
    "lookup_lacks_column",
    Severity.REFUSAL,
    later(
        "{source} has no column “{column}”, which the lookup needs. Give it that name in the file, or remove the "
        "lookup and add the columns afresh."
    ),
    _show_steps,
)
LATER_STEPS = NoticeKind(
    "later_steps",
    Severity.REFUSAL,
    later("A later step needs {columns}, which the table lacks without this step. Change or remove that step first."),
)
LATER_ROWS = NoticeKind(
    "later_rows",
    Severity.REFUSAL,
    later(
        "The rows from {sources} were added to the table that this step makes, and don't fit the one before it. "
        "Remove them first."
    ),
)
ROWS_REPEATED = NoticeKind(
    "rows_repeated",
    Severity.WARNING,
    later_n(
        "{source} repeats {count} earlier row, which was not added again. Rows added: {added}.",
        "{source} repeats {count} earlier rows, which were not added again. Rows added: {added}.",
    ),
    _show_steps,
)
REPEATS_DIFFER = NoticeKind(
    "repeats_differ",
    Severity.WARNING,
    later(
        "Among the rows that {source} repeats, these have other values there: {rows}. The earlier values are kept. "
        "If it is another period, tick “Also add the rows that repeat earlier ones”. If it corrects all of the data, "
        "choose “Use with another file”."
    ),
    _show_steps,
)
ROWS_AMID_REPEATS = NoticeKind(
    "rows_amid_repeats",
    Severity.WARNING,
    later("Among the rows that {source} repeats, these are new, and were added: {rows}."),
    _show_steps,
)
ROWS_MAY_REPEAT = NoticeKind(
    "rows_may_repeat",
    Severity.WARNING,
    later_n(
        "{count} row of {source} equals an earlier one in the columns that both have. It was added, since the other "
        "columns differ, so check that it is not counted twice.",
        "{count} rows of {source} equal earlier ones in the columns that both have. They were added, since the other "
        "columns differ, so check that they are not counted twice.",
    ),
    _show_steps,
)
COLUMNS_NOT_SHARED = NoticeKind(
    "columns_not_shared",
    Severity.WARNING,
    later("{source} has no column for {columns}, so its rows are blank there."),
    _show_steps,
)
COLUMNS_BROUGHT = NoticeKind(
    "columns_brought",
    Severity.REMARK,
    later("{columns} came with {source}, so the earlier rows are blank there."),
    _show_steps,
)
NO_COLUMN_SHARED = NoticeKind(
    "no_column_shared",
    Severity.REFUSAL,
    later("No column of {source} is matched to one of the table. Match them in “Add rows”, or name them alike."),
)
MATCHED_TWICE = NoticeKind(
    "matched_twice", Severity.REFUSAL, later("Two columns of {source} are matched to {column}. Choose one of them.")
)
UNIT_CONVERTED = NoticeKind(
    "unit_converted", Severity.REMARK, later("{column} in {source} was converted from “{found}” to “{expected}”.")
)
UNITS_CLASH = NoticeKind(
    "units_clash",
    Severity.REFUSAL,
    later("{column} is in “{found}” in {source}, and in “{expected}” in the table. Write it in the same unit."),
)
UNIT_IN_DOUBT = NoticeKind(
    "unit_in_doubt",
    Severity.REFUSAL,
    later(
        "{column} may be in another unit in {source}: it has “{example}”. Say what that means in “Add rows”, or write "
        "it as it is in the table."
    ),
    _show_steps,
)
DATE_ORDER_SHOWN = NoticeKind(
    "date_order_shown",
    Severity.REMARK,
    later("The order of day and month in {column} was unclear, and is now read as {source} writes it."),
)


def step_notices(steps: Sequence[TableStep]) -> list[Notice]:
    notices: list[Notice] = []
    for step in steps:
        notices += step.notices
        of_source = (*step.source.notices, *step.cell_notices) if step.source else ()
        serious = (notice for notice in of_source if notice.severity != Severity.REMARK)
        notices += (IN_SOURCE(source=step.title, text=notice.text) for notice in serious)
    return notices
