"""A run's β and its starting point are saved with it."""

import zipfile
from pathlib import Path

import numpy as np
import pytest

from linreg_gui.fitting.results import compute
from linreg_gui.project.storage.file import fingerprint, load_project, save_project
from tests.helpers import project_with, refusal_of

FROZEN = Path(__file__).parent / "saved" / "version-3-start.linreg"


def test_the_frozen_project_takes_the_same_steps_and_saves_as_it_was(tmp_path):
    project = load_project(FROZEN)
    assert [run.settings.carry for run in project.model.runs] == [None, None, 0, 0.5]
    x, y = np.array([[1, 2, 4, 5, 7, 9], [8, 6, 7, 5, 8, 6]]).T, np.array([52, 55, 66, 64, 83, 88])
    scaled = np.column_stack([np.ones(6), (x - x.mean(0)) / x.std(0, ddof=1)])
    theta, velocity = np.array([0, -20, 12.5]), 0
    for _ in range(2):
        velocity = 0.5 * velocity - 0.25 * scaled.T @ (scaled @ theta - y) / 6
        theta = theta + velocity
    np.testing.assert_allclose(compute(project).lab.run.history.thetas[-1], theta)
    save_project(project, tmp_path / "p.linreg")
    assert fingerprint(tmp_path / "p.linreg") == fingerprint(FROZEN)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(('"carry": 0.5', f'"carry": {carry}') for carry in ("1", "-0.1", "NaN")),
        *(("12.5", start) for start in ("NaN", "Infinity", '"far"')),
    ],
)
def test_a_beta_or_start_that_no_run_can_have_is_damage(tmp_path, old, new):
    with zipfile.ZipFile(FROZEN) as source, zipfile.ZipFile(tmp_path / "d.linreg", "w") as damaged:
        for name in source.namelist():
            damaged.writestr(name, source.read(name).replace(old.encode(), new.encode()))
    assert refusal_of(load_project, tmp_path / "d.linreg").code == "damaged_project"


def test_the_command_line_takes_a_beta_for_momentum_only():
    text = "x,y\n1,2\n2,5\n4,7\n"
    for typed, carry in (("0", 0), ("0.9", 0.9), ("auto", None)):
        assert project_with(text, "--solver", "momentum", "--beta", typed).model.selected_run.settings.carry == carry
    for options in (("--solver", "momentum", "--beta", "1"), ("--solver", "gd", "--beta", "0.5"), ("--beta", "0.5")):
        assert refusal_of(project_with, text, *options).code == "bad_arguments"
