"""The files that the driver opens."""

import csv
from datetime import date

import numpy as np

from linreg_gui.data.formats import Kind
from linreg_gui.export.table_file import table_rows
from tests.helpers import as_csv, flats
from tests.sources import workbook, written

YES_OR_NO, COUNT, AMOUNT = "Won", "Visits", "Sales"
# It has a target for every family, dates, groups and blanks.
RICHEST = "shops.csv"
_MOST_COPIED_ROWS = 24


def _outcomes(rng, drive):
    """A target for each family. The spread of the amount grows with it."""
    return {
        YES_OR_NO: np.where(rng.random(len(drive)) < 1 / (1 + np.exp(2 - 4 * drive)), "yes", "no"),
        COUNT: rng.poisson(np.exp(3 * drive - 0.5)),
        AMOUNT: np.exp(4 + 2 * drive**2 + rng.normal(0, 0.15, len(drive))).round(1),
    }


def _shops():
    rng, rows = np.random.default_rng(0), np.arange(108)
    ads = rng.integers(0, 11, len(rows))
    return {
        "Month": [date(2020 + row // 36, row // 3 % 12 + 1, 1) for row in rows],
        "Shop": ["Harbour", "Hillside", "Old Town"] * 36,
        "Ads": [spent if row % 17 else "" for row, spent in enumerate(ads.tolist(), 1)],
        **_outcomes(rng, ads / 14 + rows / 400),
    }


def _customers(count):
    rng = np.random.default_rng(1)
    ads, plan = rng.integers(1, 40, count), rng.choice(["Basic", "Plus"], count)
    columns = {"Plan": plan, "Ads": ads, "Weight (kg)": rng.integers(1, 5, count)}
    return columns | _outcomes(rng, ads / 50 + 0.2 * (plan == "Plus"))


ORDINARY = {
    RICHEST: as_csv(**_shops()),
    "customers.csv": as_csv(**_customers(80)),
    "flats.csv": as_csv(**flats()),
    "calibration.csv": "Conc,Signal\n0,0.01\n2,0.21\n4,0.39\n6,0.61\n8,0.8\n10,1.01\n,0.34\n,0.87\n",
}
AWKWARD = {
    "many.csv": as_csv(**_customers(2500)),
    "japanese.csv": "Title\n日付;売上;利益\n2024/1/5;1,5;▲3\n2024/1/9;2,5;4\n2024/2/1;?;9\n2024/3/1;7;11\n合計;11;21\n",
    "short.csv": "a,b,c,y\n1,2,3,4\n2,4,1,9\n",
    "wide.csv": as_csv(**{f"c{n}": np.random.default_rng(n).integers(0, 9, 5) for n in range(300)}),
    "empty.csv": "",
    "words.csv": "a,b\nx,y\n",
    "dollars.csv": as_csv(**_shops() | {AMOUNT: [f"${amount}" for amount in _shops()[AMOUNT]]}),
}
WORKBOOK = "sheets.xlsx"


def write_tables(folder):
    """Their paths by name."""
    paths = {name: written(folder, name, text) for name, text in (ORDINARY | AWKWARD).items()}
    shops = _shops()
    headings, rows = list(shops), list(zip(*(np.asarray(cells, dtype=object) for cells in shops.values()), strict=True))
    areas = [["Shop", "Area"], ["Harbour", 120], ["Hillside", 85], ["Old Town", 60]]
    sheets = {"First": [headings, *rows[:72]], "Later": [headings, *rows[72:]], "Shops": areas}
    return paths | {WORKBOOK: workbook(folder / WORKBOOK, **sheets)}


def write_similar(table, path, rng, respelt=False):
    """Some rows of the open table, as its next file would have them."""
    columns = [column for column in table.columns if not (column.formula or column.link)]
    picked = sorted(rng.sample(range(len(table)), min(len(table), _MOST_COPIED_ROWS)))
    rows = [[column.name for column in columns], *table_rows(columns, picked)]
    if respelt:
        rows = [
            [f"{cell.upper()}." if isinstance(cell, str) and cell.isalpha() else cell for cell in row] for row in rows
        ]
    return _write_rows(path, rows)


def write_lookup(table, path, rng):
    """A figure for most values of one column of the open table."""
    key = next((column for column in table.columns if column.kind == Kind.TEXT), table.columns[0])
    values = dict.fromkeys(row[0] for row in table_rows([key], range(len(table))))
    rows = [[value, rng.randrange(1, 99)] for value in values if rng.random() < 0.9]
    return _write_rows(path, [[key.name, "Staff"], *rows])


def _write_rows(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path
