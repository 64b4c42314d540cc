"""Small tables and their results."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.base.notices import Refusal
from linreg_gui.cli.choices import as_chosen
from linreg_gui.cli.options import make_parser
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.fitting.results import compute
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.expressions.power import Power
from linreg_gui.project.expressions.product import Product
from linreg_gui.project.project import project_from


def as_csv(**columns):
    rows = zip(*(np.asarray(values).tolist() for values in columns.values()), strict=True)
    return ",".join(columns) + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def flats(rows=30, seed=0):
    """Invented flats: two number columns, a text column and a price."""
    rng = np.random.default_rng(seed)
    area, age, ward = rng.integers(20, 100, rows), rng.integers(1, 40, rows), np.resize(["East", "North", "West"], rows)
    price = (500 + 40 * area - 25 * age + 800 * (ward == "North") + rng.normal(0, 90, rows)).round()
    return {"Area": area, "Age": age, "Ward": ward, "Price": price}


def flats_matrix(data):
    return np.column_stack([data["Area"], data["Age"], data["Ward"] == "North", data["Ward"] == "West"]).astype(float)


def project_of(text):
    return project_from(read_pasted(text), "test.csv")


def results_of(text, *terms, without=(), categories=(), settings=None, **changes):
    """The default model, with more or fewer terms."""
    project = project_of(text)
    spec = project.spec.without_terms(*without).with_terms(project.table, *terms)
    for chosen in categories:
        spec = spec.with_categories(project.table, chosen)
    project = project.with_spec(replace(spec, **changes))
    return compute(project.with_run(settings) if settings else project)


def powers_of(key, degree):
    return Power(Variable(key), degree)


def log_of(key):
    return Logarithm(Variable(key))


def product_of(*keys):
    return Product(tuple(map(Variable, keys)))


def codes(notices):
    return [notice.code for notice in notices]


def refusal_of(action, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **options)
    return caught.value.notice


def contents(table):
    """All that a user can see of a table, as plain values."""
    rows = range(len(table))
    columns = [
        (c.key, c.name, c.format, c.caption, [(c.value(r), c.cells.text(r)) for r in rows]) for c in table.columns
    ]
    return columns, table.row_numbers.tolist(), table.left_out.tolist()


def values(table):
    return {column.name: [column.value(row) for row in range(len(table))] for column in table.columns}


def project_with(text, *options):
    """The project that these command-line options ask for."""
    return as_chosen(project_of(text), make_parser().parse_args(["fit", "test.csv", *map(str, options)]))


def fit_of(data, *options):
    return compute(project_with(data if isinstance(data, str) else as_csv(**data), *options)).exact
