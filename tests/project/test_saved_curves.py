from pathlib import Path

import numpy as np

from linreg_gui.fitting.results import compute
from linreg_gui.project.storage.file import load_project
from tests.helpers import values


def test_the_frozen_curves_for_zeros_open_and_are_fitted():
    project = load_project(Path(__file__).parent / "saved" / "version-2-curves.linreg")
    columns = values(project.table)
    x = np.column_stack([np.ones(8), np.sqrt(columns["Visits"]), np.log1p(columns["Calls"])])
    np.testing.assert_allclose(compute(project).exact.coefficients, np.linalg.lstsq(x, columns["Spent"])[0])
