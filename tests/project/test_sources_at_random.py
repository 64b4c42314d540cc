"""Whatever is done in whatever order, a step works or is refused, and saving and Reload change no cell."""

import random
from contextlib import suppress

import numpy as np
import pytest

from linreg_gui.base.notices import Refusal
from linreg_gui.data import edits
from linreg_gui.data.reading.reshaping import Reshape
from linreg_gui.data.reading.source import Step, StepKind
from linreg_gui.fitting.results import project_notices
from linreg_gui.project.combining.steps import Combine, Grain
from linreg_gui.project.formulas.columns import with_formula
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.reshaping import with_step
from linreg_gui.project.sources.changing import plan_first_removal, plan_removal
from linreg_gui.project.sources.replay import appends_of, stages
from linreg_gui.project.storage.file import load_project, save_project
from linreg_gui.wording.sources import step_line
from tests.helpers import as_csv, contents, values
from tests.sources import edited, opened, reloaded, with_lookup, with_rows, with_summary, written


def month_file(folder, month, **more):
    rng = np.random.default_rng(month)
    columns = {
        "Date": [f"2024-{month:02}-{day:02}" for day in range(1, 29, 3)],
        "Shop": rng.choice(["A", "B", "C", ""], 10),
        "Sales": rng.uniform(10, 99, 10).round(2),
    }
    return written(folder, f"{month}.csv", as_csv(**columns, **more))


def rows_of(project):
    """In no order of rows or columns, and whether each is left out."""
    columns = dict(sorted(values(project.table).items()))
    return list(columns), sorted(map(str, zip(*columns.values(), project.table.kept.tolist(), strict=True)))


@pytest.mark.parametrize("seed", range(40))
def test_any_sequence_of_steps(tmp_path, seed):
    rng = random.Random(seed)
    months = [month_file(tmp_path, 2), month_file(tmp_path, 3, Staff=range(3, 13)), month_file(tmp_path, 4)]
    shops = written(tmp_path, "shops.csv", "Shop,Area\nA,100\nB,250\n")
    prices = written(tmp_path, "prices.csv", "Date,Price\n2024-01-01,5\n2024-02-01,7\n2024-03-01,4\n")
    actions = [
        lambda p: with_rows(p, rng.choice(months), label_column=rng.choice(["", "From"])),
        lambda p: with_rows(p, *rng.sample(months, 2)),
        lambda p: with_lookup(p, shops, "Shop"),
        lambda p: with_lookup(p, prices, "Date"),
        lambda p: with_summary(p, ["Shop", "Date"], Grain.MONTH, True, Sales=Combine.SUM),
        lambda p: with_step(p, Reshape(Step(StepKind.FILL_DOWN, ("Shop",)))) if p.steps else p,
        lambda p: plan_removal(p, rng.choice(p.steps).id).after if p.steps else p,
        lambda p: edited(p, edits.set_left_out, np.array([rng.randrange(len(p.table))]), True),
        lambda p: edited(p, with_formula, "Twice", parse_formula(rng.choice(["[Sales]*2", "[Area]*2"]), p.table)),
        lambda p: reloaded(p).after,
        lambda p: plan_first_removal(p).after if appends_of(stages(p)[0]) else p,
    ]
    project = opened(month_file(tmp_path, 1))
    for _ in range(10):
        with suppress(Refusal):
            project = rng.choice(actions)(project)
        assert rows_of(reloaded(project).after) == rows_of(project)
    assert all(notice.text for notice in project_notices(project))
    assert all(step_line(project, step) for step in project.steps)
    save_project(project, tmp_path / "p.linreg")
    assert contents(load_project(tmp_path / "p.linreg").table) == contents(project.table)
