"""Random tables and their labs, for the tests of starts and landscapes."""

from dataclasses import replace

import numpy as np

from linreg_gui.fitting.results import compute
from tests.helpers import as_csv, project_with


def random_table(rows, features, seed=0):
    """Features that overlap, in very different units."""
    random = np.random.default_rng(seed)
    plain = random.normal(size=(rows, features)) + random.normal(size=(rows, 1))
    y = 5 + plain @ random.normal(1, 2, features) + random.normal(size=rows)
    return ((plain + 3) * np.geomspace(1, 300, features)).round(4), y.round(4)


def scaled(x):
    return np.column_stack([np.ones(len(x)), (x - x.mean(0)) / x.std(0, ddof=1)])


def lab_of(x, y, *runs, penalty=None):
    columns = {f"x{number}": column for number, column in enumerate(x.T)}
    project = project_with(as_csv(**columns, y=y), "--target", "y", "--features", *columns)
    project = project.with_spec(replace(project.spec, penalty=penalty))
    for settings in runs:
        project = project.with_run(settings)
    return compute(project).lab
