"""The largest input that is accepted."""

from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later

TOO_MANY_ROWS = NoticeKind(
    "too_many_rows",
    Severity.REFUSAL,
    later("There are more than {limit} rows, which is the limit. Use a part of the data."),
)
TOO_MANY_COLUMNS = NoticeKind(
    "too_many_columns",
    Severity.REFUSAL,
    later("There are more than {limit} columns, which is the limit. Use a part of the data."),
)
TOO_MANY_CELLS = NoticeKind(
    "too_many_cells",
    Severity.REFUSAL,
    later("There are more than {limit} cells, which is the limit. Use a part of the data."),
)


MOST_ROWS = 10_000_000
MOST_COLUMNS = 16_384
MOST_CELLS = 200_000_000
MOST_LEVELS = 1_000
MOST_SEARCHED = 2_000
"""Terms that a search may start from."""
MOST_UNPACKED_BYTES = 1_000_000_000


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise Refusal(TOO_MANY_ROWS(limit=MOST_ROWS))
    if columns > MOST_COLUMNS:
        raise Refusal(TOO_MANY_COLUMNS(limit=MOST_COLUMNS))
    if rows * columns > MOST_CELLS:
        raise Refusal(TOO_MANY_CELLS(limit=MOST_CELLS))
