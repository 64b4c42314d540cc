import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from linreg_gui.cli.command import main
from tests.helpers import as_csv, flats, flats_matrix
from tests.oracle import digits, exact_fit
from tests.shared import CASES, needs_cases

DATA = flats()
GROUPS = (
    "core",
    "sheets",
    "accuracy",
    "solvers",
    "files",
    "reading",
    "conclusions",
    "shaping",
    "penalties",
    "formulas",
    "picks",
    "families",
    "answers",
    "layouts",
)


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
    code = (
        "import sys; from linreg_gui.cli.command import main; main(sys.argv[1:]); assert 'PySide6' not in sys.modules"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, "fit", csv_file("売上,y\n1,3\n2,5\n4,9\n5,\n")], capture_output=True, check=True
    )
    assert done.stdout.decode().startswith("y = 1 + 2 × 売上")
    assert done.stderr.decode().startswith("Row 5 has a blank y")


@needs_cases
def test_the_acceptance_cases():
    command = f"'{sys.executable}' -c 'import sys; from linreg_gui.cli.command import run; sys.exit(run())'"
    done = subprocess.run(
        [sys.executable, CASES.parent / "check_cases.py", "--command", command, *GROUPS],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout


@needs_cases
@pytest.mark.skipif(not hasattr(os, "fork"), reason="the checker forks")
def test_conclusions_hold_on_real_data_sets():
    done = subprocess.run([sys.executable, CASES.parent / "check_real.py"], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


COMMAND = [sys.executable, "-c", "import sys; from linreg_gui.cli.command import run; sys.exit(run())", "fit"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
@pytest.mark.parametrize("options", [["--json"], [], ["--json", "--target", "Nope"]])
def test_output_onto_a_full_disk_gives_a_message_and_2(csv_file, options):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*COMMAND, csv_file(as_csv(**DATA)), *options], stdout=full, stderr=subprocess.PIPE, check=False
        )
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) == 1 and (b"No space left" in done.stderr or b"Nope" in done.stderr)


def test_a_projects_source_is_not_overwritten_either(fit, tmp_path):
    fit("--export", tmp_path / "p.linreg")
    assert fit("--export", tmp_path / "data.csv", file=tmp_path / "p.linreg")[0] == 2
    assert (tmp_path / "data.csv").read_text() == as_csv(**DATA)


def test_rows_with_a_blank_target_are_predicted(fit, csv_file):
    _, summary = fit(file=csv_file(as_csv(**DATA) + "70,10,North,\n"))
    (row,) = summary["predicted_rows"]
    assert (row["row"], row["value"]) == (32, pytest.approx(np.dot(estimates(summary), [1, 70, 10, 1, 0])))
    assert row["low"] < row["value"] < row["high"]


def test_the_draft_of_a_killed_export_goes_with_the_next_write(fit, tmp_path):
    writer = (
        "import sys, pathlib; from linreg_gui.base.atomic import atomic_write\n"
        "with atomic_write(pathlib.Path(sys.argv[1])): print(flush=True); input()"
    )
    (tmp_path / ".theirs.1a2b3c4d.part").touch()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", writer, tmp_path / "big.xlsx"], **pipes) as process:
        process.stdout.readline()
        fit("--export", tmp_path / "r.csv")
        assert len(list(tmp_path.glob(".*.part"))) == 2
        process.kill()
    fit("--export", tmp_path / "r.csv")
    assert [path.name for path in tmp_path.glob(".*.part")] == [".theirs.1a2b3c4d.part"]


def test_terms_are_the_same_in_every_language(fit, csv_file, monkeypatch):
    path = csv_file(",列1,Ward,\n" + as_csv(**DATA).partition("\n")[2])
    english = fit(file=path)[1]
    monkeypatch.setenv("LANGUAGE", "ja")
    japanese = fit("--target", "Column 4", file=path)[1]
    assert japanese["verdict"] != english["verdict"]
    for summary in (english, japanese):
        terms = [one["term"] for one in summary["coefficients"]]
        assert terms == ["(intercept)", "Column 1", "列1", "Ward = North (vs East)", "Ward = West (vs East)"]
        assert summary["target"] == "Column 4"
