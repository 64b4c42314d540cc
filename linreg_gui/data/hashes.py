"""Numbers that stand for cells and rows, by which those of different tables are compared."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import Cells

BLANK_HASH = 1
Hashes = NDArray[np.uint64]


def cell_hashes(cells: Cells) -> Hashes:
    """Equal for equal values, also in another table."""
    hashes = (cells.numbers + 0.0).view(np.uint64)
    if (has_no_number := np.isnan(cells.numbers)).any():
        of_texts = np.array([*map(hash, cells.texts), BLANK_HASH], dtype=np.int64).view(np.uint64)
        hashes = np.where(has_no_number, of_texts[cells.all_codes], hashes)
    return hashes


def row_hashes(columns: Sequence[Cells]) -> Hashes:
    keys = np.zeros(len(columns[0]), dtype=np.uint64)
    for cells in columns:
        checkpoint()
        hashes = cell_hashes(cells)
        keys = (keys ^ hashes ^ (hashes >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys
