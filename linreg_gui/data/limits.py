"""The largest input that is accepted."""

from linreg_gui.notices import Refusal

MOST_ROWS = 10_000_000
MOST_COLUMNS = 16_384
MOST_CELLS = 200_000_000
MOST_LEVELS = 1_000
MOST_UNPACKED_BYTES = 1_000_000_000


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise Refusal("too_many_rows", limit=MOST_ROWS)
    if columns > MOST_COLUMNS:
        raise Refusal("too_many_columns", limit=MOST_COLUMNS)
    if rows * columns > MOST_CELLS:
        raise Refusal("too_many_cells", limit=MOST_CELLS)
