"""Invented tables of the kinds that people have."""

import numpy as np
import pandas as pd
import xlsxwriter

from linreg_gui.data.cells import Cells
from linreg_gui.data.table import Column, Table
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.model import Model
from linreg_gui.project.project import Project
from linreg_gui.project.spec import Spec


def regression(rows, features):
    rng = np.random.default_rng(0)
    x = rng.standard_normal((rows, features))
    x *= rng.uniform(1, 100, features)
    x += rng.uniform(0, 100, features)
    return x, x @ rng.normal(size=features) + 50 * rng.normal(size=rows)


def write_csv(path, rows, messy=False):
    """20 columns with four decimals."""
    x, y = regression(rows, 19)
    frame = pd.DataFrame(np.column_stack([x, y]).round(4), columns=[*(f"x{n}" for n in range(19)), "y"])
    if not messy:
        frame.to_csv(path, index=False)
        return path
    frame.insert(0, "shop", np.random.default_rng(1).choice(["North", "South", "East"], rows))
    lines = frame.to_csv(index=False, sep=";", decimal=",", lineterminator="\n").split("\n")
    for place, row in enumerate(range(rows // 7, rows, rows // 6), 1):
        fields = lines[row].split(";")
        fields[place] = "ask Sam"
        lines[row] = ";".join(fields)
    path.write_text("Invented sales figures\n" + "\n".join(lines))
    return path


def sales(rows):
    rng = np.random.default_rng(2)
    visitors, budget, rate = (
        rng.integers(500, 5_000_000, rows),
        rng.integers(900, 900_000, rows),
        rng.integers(0, 300, rows),
    )
    return pd.DataFrame(
        {
            "Date": np.datetime64("2018-01-01") + rng.integers(0, 2500, rows),
            "Region": rng.choice(["East", "West", "North", "South", "Islands"], rows),
            "Visitors": visitors,
            "Budget": budget,
            "Discount": rate / 10,
            "Revenue": visitors + 3 * budget + rng.integers(0, 400_000, rows),
        }
    )


def write_formatted(path, rows):
    forms = {"Visitors": "{:,}", "Budget": "${:,}", "Discount": "{}%", "Revenue": "${:,}"}
    frame = sales(rows)
    frame.assign(**{name: frame[name].map(form.format) for name, form in forms.items()}).to_csv(path, index=False)
    return path


def write_towns(path, rows, towns):
    x, y = regression(rows, 5)
    town = np.random.default_rng(3).integers(0, towns, rows)
    frame = pd.DataFrame(x.round(3)).add_prefix("x")
    frame.assign(Town=[f"Town {one}" for one in town], y=(y + 9 * (town % 11)).round(3)).to_csv(path, index=False)
    return path


def write_near_twins(path, rows):
    x, y = regression(rows, 20)
    x[:, 1] = x[:, 0] + x[:, 1] / 1000
    pd.DataFrame(x).add_prefix("x").assign(y=y).round(5).to_csv(path, index=False)
    return path


def write_workbook(path, rows):
    frame = sales(rows).join(pd.DataFrame(regression(rows, 6)[0].round(3)).add_prefix("x"))
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        for position, (name, values) in enumerate(frame.items()):
            sheet.write_column(0, position, [name, *values.tolist()])
    return path


def as_project(x, y):
    columns = (Column(key, f"x{key}", Cells(values)) for key, values in enumerate([*x.T, y]))
    table = Table(tuple(columns), np.arange(2, len(y) + 2), np.zeros(len(y), dtype=np.uint8))
    return Project(table, (Model(Spec(x.shape[1], tuple(map(Variable, range(x.shape[1]))))),))


def write_customers(path, rows, is_yes_no=False, seed=3):
    """Six features, of which one is a date and one a category, and a shop that `write_shops` describes."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "Date": np.datetime64("2018-01-01") + rng.integers(0, 2500, rows),
            "Shop": np.char.add("S", rng.integers(0, 40, rows).astype(str)),
            "Ads": rng.uniform(0, 100, rows).round(2),
            "Visits": rng.poisson(20, rows),
            "Age": rng.integers(18, 80, rows),
            "Discount": rng.uniform(0, 30, rows).round(1),
        }
    )
    pull = 0.02 * frame.Ads + 0.1 * frame.Visits - 0.01 * frame.Age - 2.5 + rng.logistic(size=rows)
    target = {"Churn": np.where(pull > 0, "yes", "no")} if is_yes_no else {"Sales": (500 + 40 * pull).round(2)}
    frame.assign(**target).to_csv(path, index=False)
    return path


def write_shops(path):
    pd.DataFrame({"Shop": [f"S{number}" for number in range(40)], "Floor": np.arange(40) ** 2 % 97}).to_csv(
        path, index=False
    )
    return path


def write_wide(path, rows, columns):
    x, y = regression(rows, columns - 1)
    pd.DataFrame(x.round(3)).add_prefix("x").assign(y=y.round(3)).to_csv(path, index=False)
    return path
