import json
import subprocess
import sys

import numpy as np
import pytest

from linreg_gui.cli import main
from tests.helpers import as_csv, flats, flats_matrix
from tests.oracle import digits, exact_fit
from tests.shared import CASES, needs_cases

DATA = flats()


@pytest.fixture
def fit(capsys, csv_file):
    def run(*arguments, file=None):
        status = main(["fit", str(file or csv_file(as_csv(**DATA))), "--json", *map(str, arguments)])
        return status, json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return run


def estimates(summary):
    return [term["estimate"] for term in summary["coefficients"]]


def test_defaults(fit):
    status, summary = fit()
    assert (status, summary["target"], summary["status"], summary["rows_used"]) == (0, "Price", "exact", 30)
    assert digits(estimates(summary), exact_fit(flats_matrix(DATA), DATA["Price"])[0]) >= 14


def test_features_keep_the_order_given_with_powers_ascending(fit):
    _, summary = fit("--target", " AREA", "--features", "@4", "age", "--degree", 2, "--no-intercept")
    x = np.column_stack([DATA["Price"], DATA["Price"] ** 2, DATA["Age"], DATA["Age"] ** 2])
    assert digits(estimates(summary), exact_fit(x, DATA["Area"], intercept=False)[0]) >= 14


def test_unfinished_runs_exit_with_1_and_carry_no_inference(fit, tmp_path):
    status, stopped = fit("--solver", "gd", "--max-iterations", 3)
    assert (status, stopped["status"], stopped["coefficients"][1]["std_error"]) == (1, "stopped", None)
    status, diverged = fit("--solver", "gd", "--learning-rate", 50, "--export", tmp_path / "r.csv")
    assert (status, diverged["status"], set(estimates(diverged))) == (1, "diverged", {None})
    assert not (tmp_path / "r.csv").exists()


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["--target", "Nope"], "unknown_column"),
        (["--target", "@9"], "unknown_column"),
        (["--target", "Ward"], "target_is_text"),
        (["--target", "Age", "--features", "Age"], "target_as_feature"),
        (["--learning-rate", "-1"], "bad_arguments"),
        (["--degree", "11"], "bad_arguments"),
        (["--encoding", "nope"], "unknown_encoding"),
        (["--export", "r.doc"], "unknown_format"),
        (["--export", "no/such/folder/r.csv"], "folder_missing"),
    ],
)
def test_refusals_exit_with_2(fit, arguments, code):
    status, summary = fit(*arguments)
    assert (status, summary["error"]["code"]) == (2, code)


def test_the_file_being_read_is_never_overwritten(fit, csv_file):
    path = csv_file(as_csv(**DATA))
    assert fit("--export", path, file=path)[1]["error"]["code"] == "would_overwrite_source"
    assert path.read_text() == as_csv(**DATA)


def test_a_project_gives_the_same_result_without_its_source(fit, tmp_path):
    first = fit("--solver", "cg", "--degree", 2, "--export", tmp_path / "p.linreg")
    (tmp_path / "data.csv").unlink()
    assert fit(file=tmp_path / "p.linreg") == first


def test_it_prints_a_table_without_loading_qt(csv_file):
    code = "import sys; from linreg_gui.cli import main; main(sys.argv[1:]); assert 'PySide6' not in sys.modules"
    done = subprocess.run(
        [sys.executable, "-c", code, "fit", csv_file("売上,y\n1,3\n2,5\n4,9\n5,\n")], capture_output=True, check=True
    )
    assert done.stdout.decode().startswith("y = 1 + 2 × 売上")
    assert done.stderr.decode().startswith("Row 5 has a blank")


@needs_cases
def test_the_acceptance_cases():
    command = f"'{sys.executable}' -c 'import sys; from linreg_gui.cli import run; sys.exit(run())'"
    done = subprocess.run(
        [sys.executable, CASES.parent / "check_cases.py", "--command", command],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout
