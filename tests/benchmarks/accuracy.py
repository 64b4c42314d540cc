"""The table of docs/accuracy.md: `python -m tests.benchmarks.accuracy [CASES_FOLDER]`."""

import json
import sys
import warnings
from pathlib import Path

import numpy as np
import sklearn
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

from linreg_gui.model.design import with_ones
from tests.benchmarks.measuring import run_python
from tests.oracle import digits
from tests.shared import CASES


def row(case, folder):
    path, arguments = folder / case["file"], case["args"]
    output = run_python(
        "from linreg_gui.cli.command import main; main(sys.argv[1:])", "fit", path, "--json", *arguments
    )[1]
    ours = json.loads(output)["coefficients"]
    data = np.loadtxt(path, delimiter=",", skiprows=1)
    degree, intercept = int(arguments[arguments.index("--degree") + 1]), "--no-intercept" not in arguments
    y, x = data[:, 0], np.column_stack([values**power for values in data[:, 1:].T for power in range(1, degree + 1)])
    learnt, ols = LinearRegression(fit_intercept=intercept).fit(x, y), sm.OLS(y, with_ones(x, intercept)).fit()
    estimates = [
        [term["estimate"] for term in ours],
        np.linalg.lstsq(with_ones(x, intercept), y)[0],
        [*[learnt.intercept_] * intercept, *learnt.coef_],
        ols.params,
    ]
    errors = [[term["classical_std_error"] for term in ours], ols.bse]
    return [digits(found, case["estimates"]) for found in estimates] + [
        digits(found, case["std_errors"]) for found in errors
    ]


def main():
    warnings.simplefilter("ignore")
    folder = Path(sys.argv[1]) if sys.argv[1:] else CASES
    cases = [
        case for case in json.loads((folder / "cases.json").read_text("utf-8")) if case["file"].startswith("nist/")
    ]
    rows = {Path(case["file"]).stem: row(case, folder) for case in cases}
    rows |= {"**Worst**": np.min(list(rows.values()), axis=0), "**Mean**": np.mean(list(rows.values()), axis=0)}
    peers = f"NumPy {np.__version__} `lstsq` | scikit-learn {sklearn.__version__} | statsmodels {sm.__version__}"
    print(f"| Problem | Linreg | {peers} | Linreg, std. errors | statsmodels, std. errors |\n|---|{'--:|' * 6}")
    for name, found in rows.items():
        print(f"| {name} | " + " | ".join(f"{value:.1f}" for value in found) + " |")


if __name__ == "__main__":
    main()
